package ray

import (
	"fmt"
	"math"
	"strconv"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

var (
	codeMonitorKilled = codes.New("memory-monitor", diagnose.Blocks, "Ray's memory monitor killed a task, an actor or a replica.")
	codeKernelKilled  = codes.New("out-of-memory", diagnose.Blocks, "What runs in a Ray container passed its memory limit.")
)

// Bytes writes an amount of memory to three digits or so.
func Bytes(n int64) string {
	const gibibyte = 1 << 30
	if n < gibibyte {
		return fmt.Sprintf("%dMi", (n+mebibyte/2)/mebibyte)
	}
	return strconv.FormatFloat(math.Round(float64(n)/gibibyte*100)/100, 'f', -1, 64) + "Gi"
}

// usage is a Ray container's memory at one moment.
type usage struct {
	group                      string
	capacity, own, work, store int64
	processes                  int
	storeAssumed               bool
}

func (u usage) total() int64 { return u.own + u.work + u.store }

func (u usage) String() string {
	return fmt.Sprintf("%s of %s in use", Bytes(u.total()), Bytes(u.capacity))
}

func (u usage) parts() string {
	parts := []string{Bytes(u.own) + " for Ray itself"}
	if u.processes > 0 {
		parts = append(parts, fmt.Sprintf("%s for %d %s", Bytes(u.work), u.processes, diagnose.Agree(u.processes, "process", "processes")))
	}
	switch {
	case u.storeAssumed:
		parts = append(parts, Bytes(u.store)+" for an object store that is taken to be full")
	case u.store > 0:
		parts = append(parts, Bytes(u.store)+" in the object store")
	}
	return diagnose.ListOf(parts)
}

func (u usage) whose() string {
	if u.group == view.HeadGroup {
		return "the head group"
	}
	return "group " + u.group
}

func (u usage) advise(q *diagnose.Inquiry) {
	q.Mend(MoreMemory(u.group))
	q.Advice = "raise the memory limit of " + u.whose()
	if u.processes > 1 {
		q.Advice += ", or have the work ask Ray for `memory` or more CPU, so that less of it shares a pod"
	}
}

type monitorKill struct {
	usage
	threshold float64
}

func (r monitorKill) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeMonitorKilled, "Ray's memory monitor kills above %.0f%%, and a pod of %s had %s: %s", 100*r.threshold, r.whose(), r.usage,
		r.parts())
	r.advise(q)
}

type kernelKill struct{ usage }

func (r kernelKill) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeKernelKilled, "it needs %s of memory, and has %s: %s", Bytes(r.total()), Bytes(r.capacity), r.parts())
	r.advise(q)
}
