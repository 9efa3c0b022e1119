package expect

import (
	"time"

	"github.com/raysim/raysim/internal/view"
)

var queueRecord = newRecord("queue", fields[view.Queue]{
	"pending":     count("pending workload", func(q view.Queue) int { return q.Counts().Pending }),
	"admitted":    count("admitted workload", func(q view.Queue) int { return q.Counts().Admitted }),
	"waitP95":     span("a p95 wait", func(s *view.State, q view.Queue) time.Duration { return s.WaitsIn(q).Quantile(0.95, s.Now) }),
	"waitMax":     span("a longest wait", func(s *view.State, q view.Queue) time.Duration { return s.WaitsIn(q).Quantile(1, s.Now) }),
	"preemptions": count("preemption", func(q view.Queue) int { return q.Counts().Preemptions }),
})
