package nodes

import (
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/sim/internal/kube"
)

type pool struct {
	*spec.NodePool
	api      *kube.API
	template view.NodeSpec
	made     int
}

func startPool(f *Fleet, written *spec.NodePool) *pool {
	p := &pool{NodePool: written, api: f.api}
	p.template = view.NodeSpec{Allocatable: written.Resources.Clone(), MaxPods: 110, Taints: written.Taints}
	if slots := written.Resources.Get(corev1.ResourcePods); slots > 0 {
		p.template.MaxPods = int(slots)
		p.template.Allocatable.Others = slices.DeleteFunc(p.template.Allocatable.Others, func(a view.Amount) bool { return a.Name == corev1.ResourcePods })
	}
	for range written.Count {
		name := p.Name + "-" + strconv.Itoa(p.made)
		p.made++
		stream := p.api.Stream("node", name)
		node := &view.Node{Meta: view.Meta{Key: view.Key{Name: name}, Labels: map[string]string{corev1.LabelHostname: name}}, Spec: p.template}
		maps.Copy(node.Labels, p.Labels)
		node.Status = view.NodeStatus{Ready: true, Pool: p.Name, Speed: p.Speed.Draw(&stream)}
		p.api.State.Cost.AddRate(p.api.Now(), p.PricePerHour)
		p.api.Restore(node)
	}
	return p
}
