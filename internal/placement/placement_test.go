package placement

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/view"
)

const gpu = "nvidia.com/gpu"

// rig is a cache, and random nodes and pods for it.
type rig struct {
	*Cache
	random.Stream
	t    *testing.T
	pods []*Pod
}

func newRig(t *testing.T, seed uint64) *rig {
	r := &rig{Stream: random.New(seed, "", ""), t: t}
	var versions feature.Versions
	versions[feature.Kubernetes] = feature.Version{1, 32 + r.IntN(5)}
	r.Cache = NewCache(&view.State{}, versions)
	return r
}

func pick[T any](r *rig, choices ...T) T { return choices[r.IntN(len(choices))] }

func (r *rig) addNode() {
	node := &view.Node{Meta: view.Meta{Key: view.Key{Name: fmt.Sprint("n", r.state.Made())}}}
	r.label(node)
	r.equip(node)
	r.state.Add(node)
	r.AddNode(node)
}

func (r *rig) label(node *view.Node) {
	node.Labels = map[string]string{
		corev1.LabelHostname: node.Name, corev1.LabelTopologyZone: pick(r, "a", "b", "c"), "rack": fmt.Sprint(r.IntN(20)),
	}
	switch r.IntN(200) {
	case 0:
		node.Labels[corev1.LabelHostname] = "twin"
	case 1, 2, 3, 4, 5:
		delete(node.Labels, pick(r, corev1.LabelHostname, corev1.LabelTopologyZone))
	}
}

func (r *rig) equip(node *view.Node) {
	room := view.Resources{CPU: pick[int64](r, 2000, 4000, 4000), Memory: 8 << 30}
	node.Spec = view.NodeSpec{Allocatable: room, MaxPods: pick(r, 2, 9, 9, 9)}
	switch r.IntN(16) {
	case 0:
		node.Spec.Taints = []corev1.Taint{{Key: pick(r, "a", "b"), Effect: corev1.TaintEffectNoSchedule}}
	case 1:
		node.Spec.Taints = []corev1.Taint{{Key: "b", Effect: corev1.TaintEffectPreferNoSchedule}}
	case 2:
		node.Spec.Allocatable.AddAmount(gpu, 2)
	case 3:
		node.Spec.Images = []corev1.ContainerImage{{Names: []string{"app:1"}, SizeBytes: 5 << 30}}
	case 4:
		node.Spec.Unschedulable = true
	}
}

func (r *rig) app() map[string]string { return map[string]string{"app": fmt.Sprint(r.IntN(8))} }

func (r *rig) wish(s *corev1.PodSpec, own map[string]string) {
	term := corev1.PodAffinityTerm{
		LabelSelector: &metav1.LabelSelector{MatchLabels: pick(r, own, r.app())},
		TopologyKey:   pick(r, corev1.LabelHostname, corev1.LabelTopologyZone, "rack"),
	}
	required, preferred := []corev1.PodAffinityTerm{term}, []corev1.WeightedPodAffinityTerm{{Weight: 5, PodAffinityTerm: term}}
	switch r.IntN(11) {
	case 0:
		s.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 80, HostPort: 80}}
	case 1:
		s.Containers[0].Resources.Requests[gpu] = resource.MustParse(pick(r, "1", "2"))
	case 2:
		s.Tolerations = []corev1.Toleration{{Key: "b", Operator: corev1.TolerationOpExists}}
	case 3:
		s.NodeSelector = pick(r, map[string]string{corev1.LabelTopologyZone: "a"}, map[string]string{corev1.LabelHostname: pick(r, "n1", "n7", "twin")})
	case 4:
		racks := []corev1.NodeSelectorRequirement{{Key: "rack", Operator: corev1.NodeSelectorOpLt, Values: []string{"9"}}}
		s.Affinity.NodeAffinity = &corev1.NodeAffinity{PreferredDuringSchedulingIgnoredDuringExecution: []corev1.PreferredSchedulingTerm{
			{Weight: 7, Preference: corev1.NodeSelectorTerm{MatchExpressions: racks}},
		}}
	case 5:
		s.Affinity.PodAffinity = &corev1.PodAffinity{PreferredDuringSchedulingIgnoredDuringExecution: preferred}
	case 6:
		s.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{PreferredDuringSchedulingIgnoredDuringExecution: preferred}
	case 7:
		s.Affinity.PodAffinity = &corev1.PodAffinity{RequiredDuringSchedulingIgnoredDuringExecution: required}
	case 8:
		s.Affinity.PodAntiAffinity = &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: required}
	default:
		s.TopologySpreadConstraints = append(s.TopologySpreadConstraints, corev1.TopologySpreadConstraint{
			MaxSkew: 1, TopologyKey: term.TopologyKey, LabelSelector: term.LabelSelector,
			WhenUnsatisfiable: pick(r, corev1.DoNotSchedule, corev1.ScheduleAnyway),
			NodeTaintsPolicy:  new(pick(r, corev1.NodeInclusionPolicyHonor, corev1.NodeInclusionPolicyIgnore)),
		})
	}
}

func (r *rig) template(wishes int) *view.ReplicaSet {
	requests := view.ResourceList(fmt.Sprint(500*r.IntN(7), "m"), fmt.Sprint(r.IntN(6), "Gi"))
	spec := &corev1.PodSpec{
		Containers: []corev1.Container{{Image: "app:1", Resources: corev1.ResourceRequirements{Requests: requests}}},
		Priority:   new(int32(r.IntN(3))), Affinity: &corev1.Affinity{},
	}
	app := r.app()
	for range wishes {
		r.wish(spec, app)
	}
	set := &view.ReplicaSet{Meta: view.Meta{Key: view.Key{Name: fmt.Sprint(r.state.Made())}}}
	set.Spec.Template = view.Template{Labels: app, Spec: view.NewPodSpec(spec)}
	set.Spec.Selector = pick(r, labels.SelectorFromSet(set.Spec.Template.Labels), labels.Everything())
	r.state.Add(set)
	return set
}

func (r *rig) addPod(set *view.ReplicaSet) *Pod {
	pod := view.NewPod(set.Spec.Template, set)
	pod.Name = fmt.Sprint(r.state.Made())
	r.state.Add(pod)
	r.pods = append(r.pods, r.Sync(pod))
	return r.Known(pod)
}

func (r *rig) remove(p *Pod) {
	r.state.Remove(p.Pod)
	r.Sync(p.Pod)
	r.pods = without(r.pods, p)
}

func (r *rig) disturb() {
	n := pick(r, r.Nodes()...)
	switch r.IntN(8) {
	case 0:
		r.addNode()
	case 1:
		r.RemoveNode(n)
		r.addNode()
	case 2:
		r.label(n.Node)
		r.UpdateNode(n)
	case 3:
		r.equip(n.Node)
		r.UpdateNode(n)
	case 4:
		if p := pick(r, r.pods...); p.Node == nil {
			r.place(p)
		}
	default:
		r.remove(pick(r, r.pods...))
	}
}

// place holds each answer against the plain one, and then gives the pod its node or nominates it.
func (r *rig) place(p *Pod) {
	q, start, wanted := r.Ask(p), r.IntN(len(r.order)), pick(r, 1, 30, 100, 1000)
	r.checkTallies(q)
	feasible, wantVisited := plainSearch(q, start, wanted)
	found, visited := q.Search(start, wanted)
	if found != len(feasible) || visited != wantVisited {
		r.t.Fatalf("the search found %d of %d nodes, want %d of %d", found, visited, len(feasible), wantVisited)
	}
	if found == 0 {
		r.checkFailure(q)
		return
	}
	if need := p.Shape.Need(1); p.Nominee == nil && !r.MayMeet(p.Shape.Family(), &need) {
		r.t.Fatal("a pod has a node, and is said to have no room")
	}
	q.Search(start, wanted)
	same, tied := r.Stream, plainBest(q, feasible)
	got, want := q.Best(&r.Stream, Profile{}), tied[same.IntN(len(tied))]
	if got != want {
		r.t.Fatalf("the best node is %s, want %s", got.Name, want.Name)
	}
	r.Hold(p, got)
}

func (r *rig) checkTallies(q *Query) {
	for _, t := range q.filtering {
		counts := plainCounts(r.Cache, t)
		for i, n := range r.order {
			want, wantLabelled := plainCount(counts, t, n)
			if got, labelled := t.at(i); got != want || labelled != wantLabelled {
				r.t.Fatalf("%s counts %d by %s, want %d", n.Name, got, t.topologyKey, want)
			}
		}
	}
	for _, c := range q.spreads {
		counts := slices.Sorted(maps.Values(plainCounts(r.Cache, &c.tally)))
		if c.domains != len(counts) || len(counts) > 0 && counts[0] > 0 && c.leastCount() != counts[0] {
			r.t.Fatalf("%d domains have at least %d, want %v", c.domains, c.leastCount(), counts)
		}
	}
	for other := range r.held {
		for _, t := range other.Shape.terms {
			if t.repels() && t.matches(q.pod) && !slices.Contains(q.shunning, &t.bearers) {
				r.t.Fatal("another pod's anti-affinity is overlooked")
			}
		}
	}
}

func (r *rig) checkFailure(q *Query) {
	got, want := q.Diagnose(), plainDiagnosis(q)
	if fmt.Sprint(got) != fmt.Sprint(want) {
		r.t.Fatalf("the diagnosis is %v, want %v", got, want)
	}
	if got.Fixable == 0 {
		return
	}
	var (
		clearable, wantClearable []*Node
		verdicts                 Verdicts
		reasons                  Histogram
		withoutLesser            int
	)
	nth := r.IntN(got.Fixable)
	fixable := slices.DeleteFunc(slices.Clone(r.order), func(n *Node) bool { return !q.Check(n).Fixable })
	for _, n := range slices.Concat(fixable[nth:], fixable[:nth]) {
		switch v, vacated := plainClearing(q, n); {
		case !vacated:
			withoutLesser++
		case v.Fits():
			wantClearable = append(wantClearable, n)
		default:
			reasons.Add(1, q.Describe(v, n)...)
		}
	}
	for n := range q.Clearable(nth) {
		switch v, _ := plainClearing(q, n); {
		case v.Fits():
			clearable = append(clearable, n)
		case q.Relational() || n == q.pod.Nominee:
			verdicts.Add(q, v, n, 1)
		default:
			r.t.Fatalf("%s cannot be cleared: %v", n.Name, v)
		}
	}
	if !slices.Equal(clearable, wantClearable) || q.Unclearable(&verdicts) != withoutLesser ||
		verdicts.Histogram(q).String() != reasons.String() {
		r.t.Fatalf("%d nodes can be cleared and %v not, want %d and %v", len(clearable), verdicts.Histogram(q), len(wantClearable), reasons)
	}
	need := q.pod.Shape.Need(1)
	if !q.Relational() && q.pod.Nominee == nil && r.MayMeet(q.pod.Shape.Family(), &need) != (len(clearable) > 0) {
		r.t.Fatalf("%d nodes can be cleared, and MayMeet says otherwise", len(clearable))
	}
	if len(clearable) > 0 {
		r.Nominate(q.pod, clearable[0])
	}
}

func TestEveryAnswerIsThatOfThePlainSearch(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := newRig(t, seed)
			for range pick(r, 3, 64, 65, 150) {
				r.addNode()
			}
			var sets []*view.ReplicaSet
			for range 45 {
				sets = append(sets, r.template(r.IntN(1+int(seed%4))))
				set := pick(r, sets...)
				for range 2 + r.IntN(1+len(r.nodes)/6) {
					r.place(r.addPod(set))
				}
				r.disturb()
			}
		})
	}
}

func TestShapesAndTalliesThatAreGoneAreDropped(t *testing.T) {
	r := newRig(t, 1)
	r.addNode()
	for range 3000 {
		p := r.addPod(r.template(3))
		r.place(p)
		r.remove(p)
	}
	if shapes, tallies := max(len(r.shapes.shapes), len(r.shapes.families), len(r.shapes.relations), len(r.shapes.appetites)),
		len(r.census.tallies); shapes > 256 || tallies > 70 {
		t.Errorf("without a pod, the cache has %d shapes and %d tallies", shapes, tallies)
	}
}

func TestALineFindsWhatAListWould(t *testing.T) {
	seeded.Check(t, func(r *rapid.T) {
		amounts := func() view.Resources {
			some := view.Resources{CPU: rapid.Int64Range(0, 9).Draw(r, "cpu")}
			if rapid.Bool().Draw(r, "any gpu") {
				some.AddAmount(gpu, rapid.Int64Range(0, 9).Draw(r, "gpu"))
			}
			return some
		}
		var line Line[Rank]
		needs := map[Rank]*Need{}
		for _, uid := range rapid.SliceOfN(rapid.Uint64Range(0, 40), 30, 100).Draw(r, "uids") {
			rank, room := Rank{UID: uid}, amounts()
			if needs[rank] == nil {
				needs[rank] = &Need{All: amounts()}
				line.Join(rank, rank, *needs[rank])
			} else {
				delete(needs, rank)
				line.Leave(rank)
			}
			from := Rank{UID: rapid.Uint64Range(0, 40).Draw(r, "from")}
			met := func(need *Need) bool { return need.All.CPU <= room.CPU && need.All.Get(gpu) <= room.Get(gpu) }
			ranks := slices.SortedFunc(maps.Keys(needs), Rank.compare)
			i := slices.IndexFunc(ranks, func(rank Rank) bool { return rank.compare(from) >= 0 && met(needs[rank]) })
			if got, found := line.First(from, met); found != (i >= 0) || found && got != ranks[i] {
				r.Fatalf("the first is %v, want number %d of %v", got, i, ranks)
			}
		}
	})
}
