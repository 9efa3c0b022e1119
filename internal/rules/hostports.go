package rules

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// HostPort is a port that a pod takes on its node.
type HostPort struct {
	IP       string
	Protocol corev1.Protocol
	Port     int32
}

// HostPorts lists the ports that a pod holds for as long as it runs.
func HostPorts(spec *view.PodSpec) []HostPort {
	var ports []HostPort
	for container := range LastingContainers(spec.PodSpec) {
		for _, port := range container.Ports {
			taken := HostPort{IP: port.HostIP, Protocol: port.Protocol, Port: port.HostPort}
			if taken.Port == 0 && spec.HostNetwork {
				taken.Port = port.ContainerPort
			}
			if taken.Protocol == "" {
				taken.Protocol = corev1.ProtocolTCP
			}
			if taken.IP == "0.0.0.0" {
				taken.IP = ""
			}
			if taken.Port > 0 {
				ports = append(ports, taken)
			}
		}
	}
	return ports
}

// Conflicts reports whether two pods cannot hold these ports on one node.
func (p HostPort) Conflicts(o HostPort) bool {
	return p.Port == o.Port && p.Protocol == o.Protocol && (p.IP == "" || o.IP == "" || p.IP == o.IP)
}
