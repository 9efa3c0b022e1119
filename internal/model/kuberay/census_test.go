package kuberay

import (
	"slices"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"pgregory.net/rapid"

	"github.com/raysim/raysim/internal/seeded"
	"github.com/raysim/raysim/internal/view"
)

func TestTheCensusIsWhatAListOfThePodsShows(t *testing.T) {
	spec, group := view.NewPodSpec(&corev1.PodSpec{}), &view.RayGroup{Name: "a", Replicas: 12, MaxReplicas: 12, Hosts: 1}
	seeded.Check(t, func(t *rapid.T) {
		var c census
		var pods []*view.Pod
		change := func(do func(*view.Pod)) func(*rapid.T) {
			return func(t *rapid.T) {
				if len(pods) == 0 {
					t.Skip()
				}
				pod := rapid.SampledFrom(pods).Draw(t, "pod")
				do(pod)
				c.note(pod)
				pods = slices.DeleteFunc(pods, func(pod *view.Pod) bool { return pod.Gone })
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"create": func(t *rapid.T) {
				name := rapid.SampledFrom([]string{"a", "a", "b", view.HeadGroup}).Draw(t, "group")
				pod := &view.Pod{Spec: spec, Ray: view.RayMember{Group: name, Head: name == view.HeadGroup}}
				pod.Ray.Replica = rapid.IntRange(0, 5).Draw(t, "index")
				pods = append(pods, pod)
				c.note(pod)
			},
			"probe":  change(func(pod *view.Pod) { pod.Status.Ready = !pod.Status.Ready }),
			"fail":   change(func(pod *view.Pod) { pod.Status.Phase = view.PodFailed }),
			"delete": change(func(pod *view.Pod) { pod.Deleting, pod.Gone = true, pod.Deleting }),
			"": func(t *rapid.T) {
				var want tally
				var head *view.Pod
				taken := map[int]bool{}
				for _, pod := range slices.Backward(pods) {
					if pod.Ray.Head {
						head = pod
					} else if pod.Ray.Group == group.Name {
						want.add(standing{pod.Status.Ready, pod.Status.Ready && pod.Active(), pod.Ended()}, +1)
						taken[pod.Ray.Replica] = true
					}
				}
				var free []int
				for index := 0; len(free) < group.Replicas-want.pods; index++ {
					if !taken[index] {
						free = append(free, index)
					}
				}
				got := c.group(group.Name)
				if got.tally != want || c.all.pods != len(pods) || c.head() != head || !slices.Equal(got.freeIndexes(group, want.pods), free) {
					t.Fatalf("the census has %+v, want %+v and the indexes %v", got, want, free)
				}
			},
		})
	})
}
