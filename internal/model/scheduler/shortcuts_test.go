package scheduler

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/placement"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// openCluster has one scheduler, into which the test can look.
func openCluster(t *testing.T, seed uint64, name string) (cluster, *scheduler) {
	env := spec.DefaultEnvironment(nil)
	version(feature.Version{1, 30 + int(seed%6), 0})(&env)
	coscheduling(&env)
	c := cluster{kube.NewAPI(&env, seed, nil), t}
	return c, start(c.API, name)
}

func (c cluster) remove(pod *view.Pod) {
	c.Remove(pod, c.Decide(diagnose.Deleted("the test deleted it")))
}

// plainLeastHarmful selects the victims on every node that it looks at, as kube-scheduler does.
func plainLeastHarmful(r *dryRun, fixable int, choices random.Stream) (tied []*placement.Node) {
	var candidates []*candidate
	for node := range r.query.Clearable(choices.IntN(fixable)) {
		harmless := slices.ContainsFunc(candidates, func(c *candidate) bool { return c.violations == 0 })
		if harmless && len(candidates) >= max(100, fixable/10) {
			break
		}
		if c := r.selectVictims(node); c != nil {
			candidates = append(candidates, c)
		}
	}
	for _, c := range candidates {
		if !slices.ContainsFunc(candidates, func(other *candidate) bool { return other.compare(&c.harm) < 0 }) {
			tied = append(tied, c.node)
		}
	}
	return tied
}

func TestRememberedProspectsGiveThePlainCandidates(t *testing.T) {
	compared := 0
	for seed := range uint64(8) {
		c, s := openCluster(t, seed, corev1.DefaultSchedulerName)
		draws := random.New(seed, "", "")
		c.nodes(20+20*int(seed), 6)
		probes := []*view.PodSpec{asking(3, c.priority(2)), asking(5, c.priority(3))}
		for round := range 40 {
			app := map[string]string{"app": fmt.Sprint(round)}
			c.pods(fmt.Sprint("p", round, "-"), 5+4*int(seed), asking(1+int64(draws.IntN(3)), c.priority(int32(draws.IntN(4)))), app)
			if round%10 == 9 {
				budget := &view.DisruptionBudget{Meta: view.Meta{Key: view.Key{Namespace: view.DefaultNamespace, Name: app["app"]}}}
				budget.Spec.Selector = labels.SelectorFromSet(labels.Set{"app": fmt.Sprint(draws.IntN(round))})
				budget.Spec.MinAvailable = new(intstr.FromInt(1))
				c.create(budget)
			}
			c.wait(time.Duration(draws.IntN(1500)) * time.Millisecond)
			probe := c.pod("probe", probes[round/5%2])
			p := s.pending.Get(&probe.Meta)
			query := s.cache.Ask(p.Pod)
			if found, _ := query.Search(0, 1); found == 0 {
				run, fixable := &dryRun{scheduler: s, pod: p, query: query, budgets: budgets{state: &c.State}}, query.Diagnose().Fixable
				want := plainLeastHarmful(run, fixable, s.choices)
				if got := run.leastHarmful(fixable); !slices.Equal(got, want) {
					t.Fatalf("seed %d, round %d: %d nodes tie, want %d", seed, round, len(got), len(want))
				}
				compared += len(want)
			}
			c.remove(probe)
		}
	}
	if compared < 500 {
		t.Errorf("only %d candidates were compared", compared)
	}
}

type binding struct {
	pod, node string
	waited    time.Duration
}

// drain lets work arrive faster than it ends, a minute apart, and lists where and in which minute each pod is bound.
func drain(t *testing.T, name string, seed uint64, longBacklog int, arrive arrival) (bindings []binding, events uint64) {
	const rounds = 150
	var all [][]*view.Pod
	c, s := openCluster(t, seed, name)
	s.queue.longBacklog = longBacklog
	c.nodes(3, 40)
	draws := random.New(seed, "", "")
	kube.Watch(c.API, func(pod *view.Pod, change kube.Change) {
		if change.Has(kube.Bound) {
			bindings = append(bindings, binding{pod.Name, pod.Status.NodeName, c.Now().Truncate(time.Minute) - pod.Created})
		}
	})
	for round := 0; round < rounds || len(all) > 0; round++ {
		if round > 10*rounds {
			t.Fatalf("seed %d: %d are never bound", seed, len(all))
		}
		if round < rounds {
			all = append(all, arrive(c, fmt.Sprint("w", round, "-"), &draws))
			c.wait(time.Minute)
		}
		if i := slices.IndexFunc(all, func(pods []*view.Pod) bool { return pods[0].Bound() }); i >= 0 && round%2 == 1 {
			for _, pod := range all[i] {
				c.remove(pod)
			}
			all = slices.Delete(all, i, i+1)
		}
		c.wait(time.Minute)
	}
	slices.SortFunc(bindings, func(a, b binding) int { return strings.Compare(a.pod, b.pod) })
	return bindings, c.Fired()
}

type arrival func(c cluster, name string, draws *random.Stream) []*view.Pod

func TestABacklogBindsThePodsThatEveryAttemptWould(t *testing.T) {
	pod := func(c cluster, name string, draws *random.Stream) []*view.Pod {
		return c.pods(name, 1, asking(1+int64(draws.IntN(40))), nil)
	}
	for seed := range uint64(6) {
		got, events := drain(t, corev1.DefaultSchedulerName, seed, 8, pod)
		want, plainEvents := drain(t, corev1.DefaultSchedulerName, seed, math.MaxInt, pod)
		if !slices.Equal(got, want) || events >= plainEvents {
			t.Errorf("seed %d: %d events bound\n%v, and without backlogs %d bound\n%v", seed, events, got, plainEvents, want)
		}
	}
}
