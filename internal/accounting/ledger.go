package accounting

import (
	"maps"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// ledger is the account of one queue, one priority, or all jobs.
type ledger struct {
	jobs, finished, preemptions int
	waits                       view.Waits
	quotaWait, nodeWait, cost   view.Meter
	// nominal is a queue's own GPUs, and idle those of them that its pods do not use.
	nominal, lost float64
	used, idle    level
}

type ledgers map[string]*ledger

func (ls *ledgers) of(name string) *ledger {
	if *ls == nil {
		*ls = ledgers{}
	}
	if (*ls)[name] == nil {
		(*ls)[name] = &ledger{}
	}
	return (*ls)[name]
}

// level is a quantity, and its sum over the hours.
type level struct {
	value float64
	view.Meter
}

func (l *level) set(now time.Duration, value float64) {
	if value != l.value {
		l.AddRate(now, value-l.value)
		l.value = value
	}
}

func (l *ledger) use(now time.Duration, gpus, price float64) {
	l.used.set(now, l.used.value+gpus)
	l.idle.set(now, max(0, l.nominal-l.used.value))
	if price != 0 {
		l.cost.AddRate(now, price)
	}
}

// Measure returns the figures so far. A trial without jobs or GPUs has none.
func (b *Books) Measure() []metrics.Measurement {
	s := sheet{now: b.now(), scope: metrics.ScopeTrial}
	s.gpus = b.gpus.used.At(s.now)+b.gpus.idle.At(s.now) > 0
	s.priced = b.all.cost.At(s.now) > 0
	if s.gpus {
		s.add(metrics.GPUHoursUsed, metrics.Hours, b.gpus.used.At(s.now))
		s.add(metrics.GPUHoursIdle, metrics.Hours, b.gpus.idle.At(s.now))
		s.add(metrics.GPUHoursStranded, metrics.Hours, b.gpus.stranded.At(s.now))
	}
	if b.all.jobs == 0 {
		return s.figures
	}
	s.enter(&b.all, len(b.priorities) > 0)
	for _, group := range []struct {
		scope metrics.Scope
		ledgers
	}{{metrics.ScopeQueue, b.queues}, {metrics.ScopePriority, b.priorities}} {
		for _, name := range slices.Sorted(maps.Keys(group.ledgers)) {
			s.scope, s.subject = group.scope, name
			s.enter(group.ledgers[name], true)
		}
	}
	return s.figures
}

// sheet collects figures under one subject after another.
type sheet struct {
	now          time.Duration
	gpus, priced bool
	scope        metrics.Scope
	subject      string
	figures      []metrics.Measurement
}

func (s *sheet) add(name string, unit metrics.Unit, value float64) {
	s.figures = append(s.figures, metrics.Measurement{Metric: metrics.Metric{Scope: s.scope, Subject: s.subject, Name: name, Unit: unit}, Value: value})
}

func (s *sheet) enter(l *ledger, queued bool) {
	s.add(metrics.Jobs, "", float64(l.jobs))
	s.add(metrics.JobsFinished, "", float64(l.finished))
	s.add(metrics.WaitP50, metrics.Seconds, l.waits.Quantile(0.5, s.now).Seconds())
	s.add(metrics.WaitP95, metrics.Seconds, l.waits.Quantile(0.95, s.now).Seconds())
	s.add(metrics.WaitMax, metrics.Seconds, l.waits.Quantile(1, s.now).Seconds())
	forQuota, forNodes := l.quotaWait.At(s.now), l.nodeWait.At(s.now)
	s.add(metrics.NodeWait, metrics.Seconds, forNodes*time.Hour.Seconds())
	if queued {
		s.add(metrics.QuotaWait, metrics.Seconds, forQuota*time.Hour.Seconds())
		s.add(metrics.Preemptions, "", float64(l.preemptions))
		// Every job spends a moment in the queue and with the scheduler, and a share of that would say nothing.
		if forQuota+forNodes > float64(l.jobs)*time.Second.Hours() {
			s.add(metrics.QuotaWaitShare, metrics.Fraction, forQuota/(forQuota+forNodes))
		}
	}
	if s.gpus && queued {
		s.add(metrics.GPUHoursLost, metrics.Hours, l.lost)
	}
	if s.gpus && s.scope != metrics.ScopeTrial {
		s.add(metrics.GPUHoursUsed, metrics.Hours, l.used.At(s.now))
	}
	if s.gpus && s.scope == metrics.ScopeQueue {
		s.add(metrics.GPUHoursIdle, metrics.Hours, l.idle.At(s.now))
	}
	if s.priced {
		s.add(metrics.JobCost, metrics.Money, l.cost.At(s.now))
	}
}
