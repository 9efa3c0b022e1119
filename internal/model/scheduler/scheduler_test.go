package scheduler

import (
	"fmt"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func version(v feature.Version) func(*spec.Environment) {
	return func(env *spec.Environment) { env.Kubernetes.Version = v }
}

func tainted(key string) func(*view.Node) {
	return func(n *view.Node) {
		n.Spec.Taints = []corev1.Taint{{Key: key, Value: "yes", Effect: corev1.TaintEffectNoSchedule}}
	}
}

func TestMessageByVersion(t *testing.T) {
	const (
		named   = "0/3 nodes are available: 1 Insufficient cpu, 1 node(s) had untolerated taint {a: yes}, 1 node(s) had untolerated taint {b: yes}. "
		victims = "preemption: 0/3 nodes are available: 1 No preemption victims found for incoming pod, 2 Preemption is not helpful for scheduling."
		noHelp  = "no new claims to deallocate, preemption: 0/3 nodes are available: 3 Preemption is not helpful for scheduling."
	)
	for v, want := range map[feature.Version]string{
		{1, 28, 0}: named + victims + ".",
		{1, 33, 9}: named + victims,
		{1, 34, 1}: named + noHelp,
		{1, 34, 2}: "0/3 nodes are available: 1 Insufficient cpu, 2 node(s) had untolerated taint(s). " + noHelp,
	} {
		c := newCluster(t, 1, version(v))
		c.node("small", 1)
		c.node("a", 8, tainted("a"))
		c.node("b", 8, tainted("b"))
		pod := c.pod("p", asking(2))
		c.wait(time.Second)
		if got := pod.Waiting.Message(); got != want {
			t.Errorf("%v:\n got %s\nwant %s", v, got, want)
		}
	}
}

func TestBackoffIsSkippedByAnIdleSchedulerFrom133(t *testing.T) {
	for v, want := range map[feature.Version]int{{1, 32, 0}: 0, {1, 33, 0}: 1} {
		c := newCluster(t, 1, version(v))
		c.node("n", 1)
		holder := c.pod("holder", asking(1, on("n")))
		pods := c.pods("p", 1, asking(1), nil)
		c.wait(100 * time.Millisecond)
		c.Remove(holder, c.Decide(diagnose.Deleted("the test deleted it")))
		c.wait(500 * time.Millisecond)
		c.wantBound(pods, want)
		c.wait(2 * time.Second)
		c.wantBound(pods, 1)
	}
}

func TestPodWithoutNodesIsPolled(t *testing.T) {
	c := newCluster(t, 1)
	pods := c.pods("p", 1, asking(1), nil)
	c.wait(time.Hour)
	if got := pods[0].Waiting.Message(); got != "no nodes available to schedule pods" {
		t.Errorf("the message is %q", got)
	}
	c.node("n", 1)
	c.wait(12 * time.Second)
	c.wantBound(pods, 1)
}

func TestPreemptorKeepsItsRoomWhileVictimsTerminate(t *testing.T) {
	c := newCluster(t, 1)
	c.node("n", 2)
	victims := c.pods("victim", 2, asking(1, on("n")), nil)
	preemptor := c.pod("preemptor", asking(2, c.priority(10)))
	c.wait(time.Second)
	small := c.pods("small", 1, asking(1), nil)
	c.Remove(victims[0], c.Decide(diagnose.Deleted("the test deleted it")))
	c.wait(time.Minute)
	c.wantBound(small, 0)
	if got := preemptor.Waiting.Message(); !strings.HasSuffix(got, "preemption: not eligible due to a terminating pod on the nominated node.") {
		t.Errorf("the message is %q", got)
	}
	c.Remove(victims[1], c.Decide(diagnose.Deleted("the test deleted it")))
	c.wait(time.Second)
	c.wantBound([]*view.Pod{preemptor}, 1)
}

func TestLongBacklogCostsFewEventsAndKeepsItsOrder(t *testing.T) {
	c := newCluster(t, 1)
	c.node("n", 1)
	pods := c.pods("p", 500, asking(1), nil)
	for i, pod := range pods {
		c.wait(20 * time.Second)
		c.wantBound(pods, i+1)
		c.Remove(pod, c.Decide(diagnose.Deleted("the test deleted it")))
	}
	if events := c.Fired(); events > 12*500 {
		t.Errorf("%d events for 500 pods", events)
	}
}

func TestStuckMonthCostsFewEvents(t *testing.T) {
	for name, setUp := range map[string]func(cluster) []*view.Pod{
		"too large":       func(c cluster) []*view.Pod { return c.pods("p", 3, asking(4), nil) },
		"too few":         func(c cluster) []*view.Pod { return c.gang("g", view.PodGroupSpec{MinMember: 3}, 2, 1) },
		"going in circle": func(c cluster) []*view.Pod { return c.gang("g", view.PodGroupSpec{MinMember: 3}, 3, 2) },
		"one short":       func(c cluster) []*view.Pod { return c.gang("g", view.PodGroupSpec{MinMember: 13}, 13, 1) },
	} {
		for _, backoff := range []time.Duration{0, 20 * time.Second} {
			t.Run(fmt.Sprint(name, ", back-off ", backoff), func(t *testing.T) {
				c := newCluster(t, 1, coscheduling, func(env *spec.Environment) { env.Coscheduling.PodGroupBackoff = backoff })
				c.nodes(2, 3)
				if name == "one short" {
					c.node("large", 6)
				}
				pods := setUp(c)
				c.wait(month)
				c.wantBound(pods, 0)
				if events := c.Fired(); events > 150*uint64(len(pods)) {
					t.Errorf("%d events for %d pods", events, len(pods))
				}
			})
		}
	}
}

func TestRestingGangTakesNewRoomAtOnce(t *testing.T) {
	c := newCluster(t, 1, coscheduling)
	c.nodes(2, 3)
	pods := c.gang("g", view.PodGroupSpec{MinMember: 3}, 3, 2)
	c.wait(month)
	c.node("new", 3)
	c.wait(time.Second)
	c.wantBound(pods, 3)
}

func TestGangShortOfRoomFindsItOnlyAtAFlush(t *testing.T) {
	for _, stuck := range []time.Duration{time.Second, 10 * retryPeriod} {
		c := newCluster(t, 1, coscheduling)
		c.node("n", 2)
		holder := c.pod("holder", asking(1, on("n")))
		pods := c.gang("g", view.PodGroupSpec{MinMember: 2, MinResources: &view.Resources{CPU: 2000}}, 2, 1)
		c.wait(stuck + 10*time.Second)
		if got := pods[0].Waiting.Message(); !strings.Contains(got, ": resource gap: map[cpu:{{1000 -3} {<nil>}  DecimalSI}]. ") {
			t.Errorf("the message is %q", got)
		}
		c.Remove(holder, c.Decide(diagnose.Deleted("the test deleted it")))
		c.wait(4 * time.Minute)
		c.wantBound(pods, 0)
		c.wait(90 * time.Second)
		c.wantBound(pods, 2)
	}
}

func TestPermitTimeout(t *testing.T) {
	c := newCluster(t, 1, coscheduling)
	c.node("n", 9)
	pods := c.gang("g", view.PodGroupSpec{MinMember: 10}, 10, 1)
	c.wait(10*time.Second + 100*time.Millisecond)
	const want = "0/1 nodes are available: 1 rejected due to timeout after waiting 10s at plugin Coscheduling."
	if got := pods[0].Waiting.Message(); got != want {
		t.Errorf("the message is %q", got)
	}
}

func TestSearchStopsAtEnoughNodes(t *testing.T) {
	for percentage, want := range map[int]bool{0: false, 100: true} {
		c := newCluster(t, 1, func(env *spec.Environment) { env.Kubernetes.PercentageOfNodesToScore = percentage })
		c.nodes(300, 2)
		best := c.node("best", 64)
		pod := c.pod("p", asking(1))
		c.wait(time.Second)
		if got := pod.Status.Node == best; got != want {
			t.Errorf("at %d%%, the pod is on %s", percentage, pod.Status.NodeName)
		}
	}
}

// randomPod draws from every filter that depends on other pods.
func randomPod(t *rapid.T, c cluster, name string) *view.Pod {
	app := map[string]string{"app": rapid.SampledFrom([]string{"a", "b"}).Draw(t, "app")}
	selector := &metav1.LabelSelector{MatchLabels: app}
	wish := rapid.SampledFrom([]func(*corev1.PodSpec){
		func(*corev1.PodSpec) {},
		func(s *corev1.PodSpec) {
			s.Containers[0].Ports = []corev1.ContainerPort{{ContainerPort: 80, HostPort: 80}}
		},
		func(s *corev1.PodSpec) {
			terms := []corev1.PodAffinityTerm{{LabelSelector: selector, TopologyKey: corev1.LabelHostname}}
			s.Affinity = &corev1.Affinity{PodAntiAffinity: &corev1.PodAntiAffinity{RequiredDuringSchedulingIgnoredDuringExecution: terms}}
		},
		func(s *corev1.PodSpec) {
			s.TopologySpreadConstraints = []corev1.TopologySpreadConstraint{
				{MaxSkew: 1, TopologyKey: corev1.LabelHostname, WhenUnsatisfiable: corev1.DoNotSchedule, LabelSelector: selector},
			}
		},
	}).Draw(t, "wish")
	return newPod(name, asking(rapid.Int64Range(1, 3).Draw(t, "cpus"), wish, c.priority(rapid.Int32Range(0, 2).Draw(t, "priority"))), app)
}

// mayGo is the filters at their plainest, with none of the scheduler's bookkeeping.
func mayGo(c cluster, pod *view.Pod, node *view.Node) bool {
	alike := func(n *view.Node) (count int) {
		for _, other := range n.Status.Pods {
			if other.Labels["app"] == pod.Labels["app"] {
				count++
			}
		}
		return count
	}
	for _, other := range node.Status.Pods {
		if excludeEachOther(pod, other) {
			return false
		}
	}
	for other := range view.All[*view.Node](&c.State) {
		if len(pod.Spec.TopologySpreadConstraints) > 0 && alike(node) > alike(other) {
			return false
		}
	}
	_, lacking := rules.Lacking(pod.Spec, node)
	return !lacking
}

func excludeEachOther(a, b *view.Pod) bool {
	return len(a.Spec.Containers[0].Ports) > 0 && len(b.Spec.Containers[0].Ports) > 0 ||
		a.Labels["app"] == b.Labels["app"] && (a.Spec.Affinity != nil || b.Spec.Affinity != nil)
}

func checkNodes(t *rapid.T, c cluster) {
	for node := range view.All[*view.Node](&c.State) {
		if node.Free(corev1.ResourceCPU) < 0 {
			t.Fatalf("%s is overcommitted", node.Name)
		}
		for i, a := range node.Status.Pods {
			for _, b := range node.Status.Pods[:i] {
				if excludeEachOther(a, b) {
					t.Fatalf("%s and %s share %s", a.Name, b.Name, node.Name)
				}
			}
		}
	}
}

func TestNoNodeIsOvercommittedAndWhatFitsIsBound(t *testing.T) {
	seeded.Check(t, func(r *rapid.T) {
		c := newCluster(t, rapid.Uint64().Draw(r, "seed"), version(feature.Version{1, rapid.IntRange(28, 36).Draw(r, "minor"), 0}))
		settle := func(d time.Duration) {
			c.wait(d)
			for pod := range view.All[*view.Pod](&c.State) {
				if pod.Deleting || pod.Bound() && pod.Status.Node.Gone {
					c.Remove(pod, c.Decide(diagnose.Deleted("the test deleted it")))
				}
			}
			checkNodes(r, c)
		}
		var objects []view.Object
		for i := range rapid.IntRange(20, 80).Draw(r, "steps") {
			switch action := rapid.IntRange(0, 9).Draw(r, "action"); {
			case action == 9 || i < 2:
				objects = append(objects, c.node(fmt.Sprint("n", i), rapid.Int64Range(2, 6).Draw(r, "cpus")))
			case action >= 7:
				c.Delete(objects[rapid.IntRange(0, len(objects)-1).Draw(r, "deleted")], c.Decide(diagnose.Deleted("the test deleted it")))
			default:
				objects = append(objects, randomPod(r, c, fmt.Sprint("p", i)))
				c.create(objects[len(objects)-1])
			}
			settle(rapid.SampledFrom([]time.Duration{0, 5 * time.Millisecond, time.Second, time.Hour}).Draw(r, "wait"))
		}
		for range 10 {
			settle(time.Hour)
		}
		for pod := range view.All[*view.Pod](&c.State) {
			for node := range view.All[*view.Node](&c.State) {
				if !pod.Bound() && mayGo(c, pod, node) {
					r.Fatalf("%s fits on %s, but: %v", pod.Name, node.Name, pod.Waiting.Message())
				}
			}
		}
		if !c.Idle() {
			r.Fatal("the scheduler does not come to rest")
		}
	})
}
