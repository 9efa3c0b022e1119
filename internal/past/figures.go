package past

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Wait is the time until the job's work began, as nearly as the source tells it.
func (j *Job) Wait() (wait time.Duration, known bool) {
	began := cmp.Or(j.Started, j.Admitted)
	return max(0, began.Sub(j.Submitted)), !began.IsZero()
}

// Waits are the figures of those jobs whose wait is known: of them all and, where there are several queues, of each.
func Waits(jobs []Job) []metrics.Measurement {
	var all view.Waits
	queues := map[string]*view.Waits{}
	for i := range jobs {
		wait, known := jobs[i].Wait()
		if !known {
			continue
		}
		queue := jobs[i].Queue
		queues[queue] = cmp.Or(queues[queue], &view.Waits{})
		for _, waits := range []*view.Waits{&all, queues[queue]} {
			waits.Begin(0)
			waits.End(0, wait)
		}
	}
	figures := waitFigures(metrics.ScopeTrial, "", &all)
	for _, queue := range slices.Sorted(maps.Keys(queues)) {
		if queue != "" && len(queues) > 1 {
			figures = append(figures, waitFigures(metrics.ScopeQueue, queue, queues[queue])...)
		}
	}
	return figures
}

func waitFigures(scope metrics.Scope, subject string, waits *view.Waits) []metrics.Measurement {
	if waits.Len() == 0 {
		return nil
	}
	figure := func(name string, p float64) metrics.Measurement {
		metric := metrics.Metric{Scope: scope, Subject: subject, Name: name, Unit: metrics.Seconds}
		return metrics.Measurement{Metric: metric, Value: waits.Quantile(p, 0).Seconds()}
	}
	return []metrics.Measurement{figure(metrics.WaitP50, 0.5), figure(metrics.WaitP95, 0.95), figure(metrics.WaitMax, 1)}
}

// FailedShare is 0 for a load that sent nothing.
func (l *Load) FailedShare() float64 { return l.Failed / max(l.Sent, 1) }

// TellsLatency is false too where failures, which are often quick, are mixed in so that no figure is that of the successes.
func (l *Load) TellsLatency() bool {
	const negligible = 0.01
	return !l.Latency.IsZero() && (!l.LatencyOfAll || l.FailedShare() < negligible)
}

// Figures are those that the source tells of a load of that name.
func (l *Load) Figures(name string) (figures []metrics.Measurement) {
	add := func(figure string, unit metrics.Unit, value float64) {
		if value > 0 || unit != metrics.Milliseconds {
			metric := metrics.Metric{Scope: metrics.ScopeLoad, Subject: name, Name: figure, Unit: unit}
			figures = append(figures, metrics.Measurement{Metric: metric, Value: value})
		}
	}
	if l.Sent > 0 && l.Duration > 0 {
		add(metrics.LoadRPS, metrics.PerSecond, (l.Sent-l.Failed)/l.Duration.Seconds())
	}
	if l.Sent > 0 && !l.Unanswered {
		add(metrics.LoadErrorShare, metrics.Fraction, l.FailedShare())
	}
	if l.TellsLatency() {
		add(metrics.LoadP50, metrics.Milliseconds, 1000*l.Latency.At(0.5))
		add(metrics.LoadP99, metrics.Milliseconds, 1000*l.Latency.At(0.99))
		add(metrics.LoadMean, metrics.Milliseconds, 1000*l.Latency.Mean)
	}
	add(metrics.LoadTTFTMean, metrics.Milliseconds, 1000*l.TTFT.Mean)
	add(metrics.LoadTTFTP50, metrics.Milliseconds, 1000*l.TTFT.At(0.5))
	add(metrics.LoadTTFTP99, metrics.Milliseconds, 1000*l.TTFT.At(0.99))
	add(metrics.LoadTPOTMean, metrics.Milliseconds, 1000*l.TPOT.Mean)
	add(metrics.LoadTPOTP50, metrics.Milliseconds, 1000*l.TPOT.At(0.5))
	return figures
}
