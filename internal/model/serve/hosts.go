package serve

import (
	"cmp"

	"github.com/raysim/raysim/internal/cpu"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/serve/flow"
	"github.com/raysim/raysim/internal/view"
)

const (
	millicores = 1000
	// workerBackground is a worker's part of a head's background load: its raylet and agents. It was not measured apart.
	workerBackground = 0.25
	// plentyOfCores is for a node that is not known.
	plentyOfCores = 1024
)

// host gives a pod its share of its node's CPU. Pods that run no Serve process are taken to be idle.
func (m *Model) host(pod *view.Pod) flow.Host {
	group := m.groups[pod]
	if group == nil {
		machine := m.machine(pod.Status.Node)
		background := m.api.Env.Serve.Costs.Background / machine.Speed
		if !pod.Ray.Head {
			background *= workerBackground
		}
		limit := pod.Spec.Containers[0].Resources.Limits.Cpu().AsApproximateFloat64()
		group = machine.NewGroup(float64(pod.Spec.Requests.CPU)/millicores, limit, background)
		group.Freeze(pod.Status.Node != nil && pod.Status.Node.Status.Silent)
		m.groups[pod] = group
	}
	return flow.Host{Pod: pod, CPU: group}
}

func (m *Model) machine(node *view.Node) *cpu.Machine {
	if node == nil {
		return cpu.NewMachine(&m.api.Engine, plentyOfCores, 1)
	}
	machine := m.machines[node]
	if machine == nil {
		cores, speed := float64(node.Spec.Allocatable.CPU)/millicores, node.Status.Speed
		if cores == 0 {
			cores = plentyOfCores
		}
		if m.poolOf(node) == nil {
			speed = cmp.Or(m.api.Env.Serve.OtherSpeed, speed)
		}
		machine = cpu.NewMachine(&m.api.Engine, cores, cmp.Or(speed, 1))
		m.machines[node] = machine
		if m.loaded() {
			m.assumeSpeed(node)
		}
	}
	return machine
}

func (m *Model) nodeChanged(node *view.Node, _ kube.Change) {
	if m.machines[node] == nil {
		return
	}
	for _, pod := range node.Status.Pods {
		if group := m.groups[pod]; group != nil {
			group.Freeze(node.Status.Silent)
		}
	}
	if node.Gone {
		delete(m.machines, node)
	}
}
