package clusterautoscaler

import (
	"fmt"
	"slices"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// plainPlanner is upstream's: each scan has a snapshot of its own, in which it moves the pods.
type plainPlanner struct {
	api      *kube.API
	unneeded []*view.Node
	hints    map[*view.Pod]*view.Node
	next     int
}

func (p *plainPlanner) plan(upperBound int) {
	cache := placement.NewCache(&p.api.State, p.api.Versions)
	for node := range view.All[*view.Node](&p.api.State) {
		cache.AddNode(node)
	}
	before := p.unneeded
	rank := func(n *placement.Node) int {
		return 2*min(len(n.Pods()), 1) - min(slices.Index(before, n.Node), 0)
	}
	candidates := slices.DeleteFunc(slices.Clone(cache.Nodes()), func(n *placement.Node) bool {
		return 2*n.Requested().CPU > n.Spec.Allocatable.CPU
	})
	slices.SortStableFunc(candidates, func(a, b *placement.Node) int { return rank(a) - rank(b) })
	p.unneeded = nil
	for _, n := range candidates {
		if len(p.unneeded) >= min(len(before)+20, upperBound) {
			return
		}
		for _, pod := range n.Status.Pods {
			if !slices.Contains(before, n.Node) {
				delete(p.hints, pod)
			}
		}
		emptied := p.empty(cache, n)
		if emptied {
			p.unneeded = append(p.unneeded, n.Node)
		}
	}
}

func (p *plainPlanner) empty(cache *placement.Cache, n *placement.Node) bool {
	pods := slices.Clone(n.Pods())
	if slices.ContainsFunc(pods, func(pod *placement.Pod) bool { return pod.Annotations[safeToEvict] == "false" }) {
		return false
	}
	for _, pod := range pods {
		cache.Release(pod)
	}
	for _, pod := range pods {
		takes := func(to *placement.Node) bool {
			return to != nil && to != n && !slices.Contains(p.unneeded, to.Node) && cache.Ask(pod).Check(to).Fits()
		}
		to, nodes := cache.Node(p.hints[pod.Pod]), cache.Nodes()
		for tried := 0; !takes(to) && tried < len(nodes); tried++ {
			to, p.next = nodes[p.next%len(nodes)], p.next%len(nodes)+1
		}
		if !takes(to) {
			for _, pod := range pods {
				cache.Release(pod)
				cache.Hold(pod, n)
			}
			return false
		}
		p.hints[pod.Pod] = to.Node
		cache.Hold(pod, to)
	}
	return true
}

const gadget = "example.com/gadget"

// testSpecs ends in one that keeps all other pods off its node.
func testSpecs() (specs []*view.PodSpec) {
	for _, cpu := range []string{"1", "2", "3", "1", "1"} {
		container := corev1.Container{Resources: corev1.ResourceRequirements{Requests: view.ResourceList(cpu, "0")}}
		specs = append(specs, view.NewPodSpec(&corev1.PodSpec{Containers: []corev1.Container{container}}))
	}
	specs[3] = specs[3].With(func(s *corev1.PodSpec) { s.Containers[0].Resources.Requests[gadget] = *view.Quantity(gadget, 1) })
	specs[4] = specs[4].With(func(s *corev1.PodSpec) {
		shunned := corev1.PodAffinityTerm{TopologyKey: corev1.LabelHostname, LabelSelector: &metav1.LabelSelector{}}
		s.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{
			RequiredDuringSchedulingIgnoredDuringExecution: []corev1.PodAffinityTerm{shunned},
		}}
	})
	return specs
}

func TestScansFindTheUnneededNodesThatFreshSnapshotsWould(t *testing.T) {
	specs, limited := testSpecs(), false
	has := view.Resources{CPU: 8000, Others: []view.Amount{{Name: gadget, Value: 1}, {Name: corev1.ResourcePods, Value: 5}}}
	seeded.Check(t, func(t *rapid.T) {
		stream := random.New(rapid.Uint64().Draw(t, "seed"), "scans", "")
		env := spec.DefaultEnvironment(nil)
		env.ClusterAutoscaler.ScaleDownUnneededTime = 20 * time.Second
		env.NodePools = []spec.NodePool{{Name: "n", Autoscale: true, Count: 15 + stream.IntN(50), Max: 100, Resources: has}}
		api := kube.NewAPI(&env, 1, nil)
		fleet := cloud.New(api)
		a, plain := start(api, fleet.Pools), &plainPlanner{api: api, hints: map[*view.Pod]*view.Node{}}
		fleet.Start()
		for scan := range 10 {
			changes, kinds := 4, specs[:len(specs)-1]
			if scan == 0 {
				changes = 2 * env.NodePools[0].Count
			} else if scan > 6 {
				kinds = specs
			}
			for range changes {
				disturb(api, &stream, kinds)
			}
			for _, s := range a.roll {
				s.unremovableUntil = 0
			}
			a.planScaleDown()
			a.undo(0)
			plain.plan(30)
			limited = limited || len(plain.unneeded) == 30
			for _, s := range a.roll {
				if got := s.unneededIn == a.round; got != slices.Contains(plain.unneeded, s.Node.Node) {
					t.Fatalf("in scan %d, that node %s is unneeded is %v", scan, s.Name, got)
				}
			}
		}
	})
	if !limited {
		t.Error("no scan reached its limit")
	}
}

// disturb changes one node, or its pods.
func disturb(api *kube.API, stream *random.Stream, specs []*view.PodSpec) {
	node := random.Pick(stream, slices.Collect(view.All[*view.Node](&api.State)), 1)[0]
	switch draw := stream.IntN(20); {
	case draw == 0 && len(node.Status.Pods) == 0:
		api.Remove(node, nil)
	case draw < 3:
		node.Spec.Unschedulable = !node.Spec.Unschedulable
		api.Changed(node, kube.SpecChanged)
	case draw < 6 && len(node.Status.Pods) > 0:
		api.Remove(node.Status.Pods[0], nil)
	default:
		pod := &view.Pod{Spec: specs[stream.IntN(len(specs))], Status: view.NewPodStatus()}
		pod.Name, pod.Annotations = fmt.Sprint(api.State.Made()), map[string]string{safeToEvict: fmt.Sprint(stream.IntN(30) > 0)}
		pod.Status.Node, pod.Status.NodeName = node, node.Name
		api.Restore(pod)
	}
}
