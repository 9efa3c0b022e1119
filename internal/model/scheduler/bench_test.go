package scheduler

import (
	"fmt"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

const month = 30 * 24 * time.Hour

// BenchmarkPlace times all from the moment the pods exist, binding included.
func BenchmarkPlace(b *testing.B) {
	app := map[string]string{"app": "web"}
	for _, size := range []struct{ pods, nodes int }{{5000, 500}, {50_000, 5000}, {150_000, 5000}} {
		for _, owned := range []bool{false, true} {
			b.Run(fmt.Sprintf("pods=%d/nodes=%d/spread=%t", size.pods, size.nodes, owned), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					c := newCluster(b, 1)
					for i := range size.nodes {
						c.node(fmt.Sprint("n", i), 64, func(n *view.Node) { n.Labels[corev1.LabelTopologyZone] = fmt.Sprint(i % 3) })
					}
					pods := c.pods("p", size.pods, asking(1), app)
					set := &view.ReplicaSet{Spec: view.ReplicaSetSpec{Selector: labels.SelectorFromSet(app)}}
					for i := 0; owned && i < len(pods); i++ {
						pods[i].Owner = set
					}
					b.StartTimer()
					c.wait(time.Hour)
					c.wantBound(pods, size.pods)
				}
			})
		}
	}
}

// BenchmarkBacklog frees the room of one pod at a time, until a long backlog is gone.
func BenchmarkBacklog(b *testing.B) {
	for _, backlog := range []int{2000, 20_000} {
		b.Run(fmt.Sprint("pods=", backlog), func(b *testing.B) {
			for b.Loop() {
				c := newCluster(b, 1)
				c.nodes(50, 1)
				pods := c.pods("p", backlog, asking(1), nil)
				for view.Count[*view.Pod](&c.State) > 0 {
					c.wait(time.Minute)
					for node := range view.All[*view.Node](&c.State) {
						c.wait(time.Second)
						if len(node.Status.Pods) > 0 {
							c.Remove(node.Status.Pods[0], c.Decide(diagnose.Deleted("the test deleted it")))
						}
					}
				}
				c.wantBound(pods, backlog)
			}
		})
	}
}

// BenchmarkStuck has pods that fit nowhere, and a gang that goes round in circles.
func BenchmarkStuck(b *testing.B) {
	for _, span := range []time.Duration{time.Minute, month} {
		b.Run(span.String(), func(b *testing.B) {
			for b.Loop() {
				c := newCluster(b, 1, coscheduling)
				c.nodes(2, 3)
				pods := append(c.pods("p", 10, asking(4), nil), c.gang("g", view.PodGroupSpec{MinMember: 3}, 3, 2)...)
				c.wait(span)
				c.wantBound(pods, 0)
			}
		})
	}
}

// BenchmarkStart includes the API server's own start.
func BenchmarkStart(b *testing.B) {
	for b.Loop() {
		newCluster(b, 1, coscheduling)
	}
}
