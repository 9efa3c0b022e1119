package kueue

import (
	"fmt"
	"strconv"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/kueue/config"
)

// contend gives 30 queues in 5 cohorts small, medium and large workloads of rising priority,
// faster than they can run them, so that a long backlog builds up and the large ones preempt.
func contend(b *testing.B, workloads int, configure func(*config.Kueue)) (preemptions int) {
	const queues = 30
	c := newCluster(b.Fatal, 1, configure, "default")
	for i := range queues {
		queue := queueSpec("cohort-"+strconv.Itoa(i%5), cpus("default", 20))
		queue.Groups[0].Flavors[0].Quotas[0].BorrowingLimit = 100_000
		queue.WithinQueue, queue.ReclaimWithinCohort = PreemptLowerPriority, PreemptAny
		c.addQueue("queue-"+strconv.Itoa(i), queue)
	}
	finished := 0
	kube.Watch(c.API, func(w *Workload, _ kube.Change) {
		if w.Status.Finished {
			finished++
		} else if w.Status.Evicted && w.Reserving() {
			preemptions++
		}
	})
	for i := range workloads {
		name, queue := "w-"+strconv.Itoa(i), "queue-"+strconv.Itoa(i%queues)
		switch (i/queues + i%queues) % 10 {
		case 9:
			c.submit(name, queue, 200, 100*time.Second, 20)
		case 3, 6:
			c.submit(name, queue, 100, 50*time.Second, 5)
		default:
			c.submit(name, queue, 50, 20*time.Second, 1)
		}
		c.pass(250 * time.Millisecond)
	}
	c.pass(30 * 24 * time.Hour)
	if finished != workloads {
		b.Fatalf("%d of %d workloads finished", finished, workloads)
	}
	return preemptions
}

func BenchmarkWorkloads(b *testing.B) {
	for _, mode := range []struct {
		name      string
		configure func(*config.Kueue)
	}{{"classic", nil}, {"fair", func(k *config.Kueue) { k.FairSharing = &config.FairSharing{} }}} {
		for _, workloads := range []int{1500, 15_000, 150_000} {
			b.Run(fmt.Sprintf("%s/%d", mode.name, workloads), func(b *testing.B) {
				b.ReportAllocs()
				preemptions := 0
				for b.Loop() {
					preemptions = contend(b, workloads, mode.configure)
				}
				b.ReportMetric(float64(b.Elapsed().Microseconds())/float64(b.N*workloads), "µs/workload")
				b.ReportMetric(float64(preemptions), "preemptions")
			})
		}
	}
}
