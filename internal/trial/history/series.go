package history

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/expect"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const (
	mostPoints           = 600
	mostSubjectsPerScope = 6
)

// copyNumber ends the names of a stream of arrivals, whose jobs count together.
var copyNumber = regexp.MustCompile(`-\d+$`)

type seriesSet struct {
	all      []*metrics.Series
	subjects map[metrics.Scope][]string
	longest  longestWaits
	// bounded are the series that only a bound has asked for.
	bounded []metrics.Metric
	// now holds the sums of the sample being taken. A series that nothing adds to falls to 0.
	now map[metrics.Metric]float64
}

// A series is named as the variable of an expectation is, where there is one.
func (t *seriesSet) sample(s *view.State, bounds []expect.Bound) (changed bool) {
	if t.now == nil {
		t.now, t.subjects = map[metrics.Metric]float64{}, map[metrics.Scope][]string{}
	}
	t.add(metrics.ScopeTrial, "", "running", "", float64(s.Pods.Running))
	t.add(metrics.ScopeTrial, "", "pending", "", float64(s.Pods.Pending))
	t.add(metrics.ScopePool, "", "nodes", "", float64(view.Count[*view.Node](s)))
	t.sampleRay(s)
	t.sampleQueues(s)
	t.sampleWaits(s)
	t.sampleUse(s)
	t.sampleCost(s)
	for _, name := range slices.Sorted(maps.Keys(s.Loads)) {
		if load := s.Loads[name]; !load.Done {
			t.add(metrics.ScopeLoad, name, "rps", metrics.PerSecond, load.Window.RPS)
			t.add(metrics.ScopeLoad, name, "p99", metrics.Milliseconds, milliseconds(load.Window.P99))
			t.add(metrics.ScopeLoad, name, "p50", metrics.Milliseconds, milliseconds(load.Window.P50))
			t.add(metrics.ScopeLoad, name, "errorShare", metrics.Fraction, load.Window.ErrorShare)
			t.sampleTokens(name, load)
		}
	}
	t.sampleBounded(s, bounds)
	for _, series := range t.all {
		changed = extend(series, s.Now.Seconds(), t.now[series.Metric]) || changed
		t.now[series.Metric] = 0
	}
	return changed
}

func (t *seriesSet) sampleTokens(name string, load *view.Load) {
	if load.Total.TTFT.Count == 0 {
		return
	}
	window := &load.Window
	t.add(metrics.ScopeLoad, name, "ttftP99", metrics.Milliseconds, milliseconds(window.TTFT.P99))
	t.add(metrics.ScopeLoad, name, "ttftP50", metrics.Milliseconds, milliseconds(window.TTFT.P50))
	t.add(metrics.ScopeLoad, name, "tpotP99", metrics.Milliseconds, milliseconds(window.TPOT.P99))
	t.add(metrics.ScopeLoad, name, "tpotP50", metrics.Milliseconds, milliseconds(window.TPOT.P50))
	t.add(metrics.ScopeLoad, name, metrics.LoadTokensPerSecond, metrics.PerSecond, window.TokensPerSecond)
}

func milliseconds(d time.Duration) float64 { return float64(d) / float64(time.Millisecond) }

func (t *seriesSet) sampleRay(s *view.State) {
	for cluster := range view.All[*view.RayCluster](s) {
		// The clusters of a job or a service come and go under generated names, so they count under their owner's.
		name := view.Root(cluster).Metadata().Name
		if _, ofJob := cluster.Owner.(*view.RayJob); ofJob {
			name = copyNumber.ReplaceAllString(name, "-*")
		}
		desired := cluster.Spec.DesiredWorkers()
		if cluster.Spec.Suspend {
			desired = 0
		}
		t.add(metrics.ScopeCluster, name, "readyWorkers", "", float64(cluster.Status.Workers.Ready))
		t.add(metrics.ScopeCluster, name, "desiredWorkers", "", float64(desired))
		t.add(metrics.ScopeCluster, name, "waitingWork", "", float64(cluster.Ray.Waiting))
	}
	for service := range view.All[*view.RayService](s) {
		target := 0
		for cluster := range view.Owned[*view.RayCluster](service) {
			if service.Status.Side(cluster.Name) == nil {
				continue
			}
			for _, application := range cluster.Serve {
				for _, deployment := range application.Deployments {
					target += deployment.Target
				}
			}
		}
		t.add(metrics.ScopeService, service.Name, "replicas", "", float64(service.Replicas()))
		t.add(metrics.ScopeService, service.Name, "targetReplicas", "", float64(target))
		t.add(metrics.ScopeService, service.Name, "newTrafficPercent", metrics.Fraction, float64(max(service.Status.Pending.Traffic, 0))/100)
	}
}

func (t *seriesSet) sampleQueues(s *view.State) {
	used, oldest := map[view.Queue]view.Resources{}, map[view.Queue]time.Duration{}
	for ticket := range view.Every[view.Ticket](s) {
		standing := ticket.Standing()
		if standing.Finished {
			continue
		}
		queue, named := ticket.Queues(s)
		job := view.Root(ticket)
		wait := waitOf(job, s)
		oldest[queue] = max(oldest[queue], wait)
		t.longest.offer(queue, job, wait)
		t.longest.offer(named, job, wait)
		if !standing.Pending {
			sum := used[queue]
			sum.AddTimes(ticket.Quota(), 1)
			used[queue] = sum
		}
	}
	for queue := range view.Every[view.Queue](s) {
		name := queue.Metadata().Name
		if queue.Metadata().Namespace != "" {
			continue
		}
		t.add(metrics.ScopeQueue, name, "admitted", "", float64(queue.Counts().Admitted))
		t.add(metrics.ScopeQueue, name, "pending", "", float64(queue.Counts().Pending))
		t.add(metrics.ScopeQueue, name, "waitP95", metrics.Seconds, s.WaitsIn(queue).Quantile(0.95, s.Now).Seconds())
		t.add(metrics.ScopeQueue, name, "oldestJob", metrics.Seconds, oldest[queue].Seconds())
		for resource, nominal := range queue.Nominal().All() {
			t.add(metrics.ScopeQueue, name, string(resource), metrics.Fraction, float64(used[queue].Get(resource))/float64(nominal))
		}
	}
}

func (t *seriesSet) add(scope metrics.Scope, subject, name string, unit metrics.Unit, value float64) {
	metric := metrics.Metric{Scope: scope, Subject: subject, Name: name, Unit: unit}
	if _, known := t.now[metric]; !known {
		if subjects := t.subjects[scope]; !slices.Contains(subjects, subject) {
			if len(subjects) == mostSubjectsPerScope {
				return
			}
			t.subjects[scope] = append(subjects, subject)
		}
		t.all = append(t.all, &metrics.Series{Metric: metric})
	}
	t.now[metric] += value
}

func extend(s *metrics.Series, at, value float64) (changed bool) {
	at, value = math.Round(at*1e3)/1e3, math.Round(value*1e4)/1e4
	if last := len(s.At) - 1; last >= 0 && s.At[last] == at {
		s.At, s.Values = s.At[:last], s.Values[:last]
	}
	// The bill runs straight from point to point, so it needs both ends of a level stretch, and no sample while it rises steadily.
	last, sloped := len(s.At)-1, s.Metric == metrics.Bill
	switch level := last >= 0 && s.Values[last] == value; {
	case level && !sloped:
		return false
	case level && last > 0 && s.Values[last-1] == value:
		s.At[last] = at
		return false
	}
	s.At, s.Values = append(s.At, at), append(s.Values, value)
	if len(s.At) > mostPoints {
		thin(s)
	}
	return !sloped
}

// thin cuts time into stretches and keeps the lowest, the highest and the last point of each, so that no dip or spike is lost.
func thin(s *metrics.Series) {
	const stretches = mostPoints / 4
	length := (s.At[len(s.At)-1] - s.At[0]) / (stretches - 1)
	at, values := []float64{s.At[0]}, []float64{s.Values[0]}
	for from, to := 1, 1; from < len(s.At); from = to {
		low, high := from, from
		for ; to < len(s.At) && int((s.At[to]-s.At[0])/length) == int((s.At[from]-s.At[0])/length); to++ {
			if s.Values[to] < s.Values[low] {
				low = to
			}
			if s.Values[to] > s.Values[high] {
				high = to
			}
		}
		for _, i := range slices.Compact([]int{min(low, high), max(low, high), to - 1}) {
			at, values = append(at, s.At[i]), append(values, s.Values[i])
		}
	}
	s.At, s.Values = at, values
}
