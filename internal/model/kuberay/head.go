package kuberay

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/view"
)

// missingPort is the name of a port that KubeRay looks for on a head, in vain.
type missingPort string

func (p missingPort) Error() string {
	return "the head container lists ports and none named " + string(p) + ", and KubeRay adds its default ports only to a head that lists none"
}

// dashboardPortError says why KubeRay cannot address a cluster's dashboard, through which it submits jobs and deploys applications.
func dashboardPortError(cluster *view.RayClusterSpec) error {
	const name = "dashboard"
	service := cluster.API.HeadGroupSpec.HeadService
	if offersPort(cluster, func(port string) bool { return port == name }) ||
		service != nil && slices.ContainsFunc(service.Spec.Ports, func(p corev1.ServicePort) bool { return p.Name == name }) {
		return nil
	}
	return missingPort(name)
}

// servePortError says why KubeRay cannot make the Service that takes a RayService's requests.
func servePortError(service *view.RayServiceSpec) error {
	const name = "serve"
	if service.API.ServeService != nil ||
		offersPort(&service.Cluster, func(port string) bool { return port == name || strings.HasPrefix(port, name+"-") }) {
		return nil
	}
	return missingPort(name)
}

func offersPort(cluster *view.RayClusterSpec, wanted func(name string) bool) bool {
	ports := cluster.Head.RayContainer().Ports
	return len(ports) == 0 || slices.ContainsFunc(ports, func(p corev1.ContainerPort) bool { return wanted(p.Name) })
}

// dashboardHiddenBy names the start parameter that keeps other pods from a head's dashboard, if there is one.
func dashboardHiddenBy(head *view.RayGroup) string {
	if _, own := ray.OwnStartCommand(head); own {
		return ""
	}
	// A second container may be a proxy in front of it.
	alone := len(head.Template.Spec.Containers)+len(head.Template.Spec.InitContainers) == 1
	switch host := head.StartParams["dashboard-host"]; {
	case strings.EqualFold(head.StartParams["include-dashboard"], "false"):
		return "include-dashboard"
	case alone && (host == "127.0.0.1" || host == "localhost"):
		return "dashboard-host"
	}
	return ""
}
