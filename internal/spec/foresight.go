package spec

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// foresight follows the steps as the fastest trial would, to refuse at once what every trial would be stopped for.
// Its times are in seconds, as their sums can pass what a Duration holds.
type foresight struct {
	now     float64
	running []*background
	// requests are those of the loads that have ended.
	requests float64
}

// background is an activity under way.
type background struct {
	Activity
	step       *Step
	start, end float64
}

func checkLimits(steps []*Step) error {
	var f foresight
	for i := 0; i < len(steps); i += 1 + steps[i].Beside {
		step := steps[i]
		// Such a step holds stand-in values.
		if step.UsesVariables() {
			if _, stops := step.Action.(*Stop); stops {
				f.running = nil
			}
			continue
		}
		err := f.follow(step)
		if err != nil {
			return err
		}
	}
	return f.finish(func(*background) bool { return true })
}

func (f *foresight) follow(step *Step) error {
	cause := step
	switch action := step.Action.(type) {
	case *Apply:
		return checkPods(step, action.Manifests)
	case *Wait:
		f.now += leastSum(action.Duration, 1)
	case *Expect:
		f.now += action.For.Seconds()
	case *Require:
		f.now += action.For.Seconds()
	case *Stop:
		return f.finish(func(b *background) bool { return b.ActivityName() == action.Name })
	case *Await:
		i := slices.IndexFunc(f.running, func(b *background) bool { return b.ActivityName() == action.Name })
		if i < 0 {
			break
		}
		end := f.running[i].end
		if action.Within > 0 {
			end = min(end, f.now+action.Within.Seconds())
		}
		f.now, cause = max(f.now, end), f.running[i].step
	case Activity:
		b := &background{Activity: action, step: step, start: f.now, end: f.now + leastLength(action)}
		f.running = append(f.running, b)
		if load, ok := action.(*Load); ok && !load.Background {
			f.now = b.end
		}
	}
	if f.now > MaxElapsed.Seconds() {
		days := math.Ceil(f.now / (24 * time.Hour).Seconds())
		return cause.Errorf("with this step a trial runs into day %.0f, past the limit of 365 days", days).
			WithMend("shorten it, or the steps before it")
	}
	return nil
}

// checkPods adds up the pods that no queue can hold back. Of two manifests of one object, the later stands.
func checkPods(step *Step, manifests Manifests) error {
	pods, total := map[Ref]int{}, 0
	for _, m := range manifests {
		owner, makesPods := m.Object.(view.PodOwner)
		if _, queueable := m.Object.(view.Queueable); !makesPods || queueable {
			continue
		}
		ref, count := Ref{owner.Kind(), m.Key.Name, m.Key.Namespace}, owner.PodSets()[0].Count
		pods[ref], total = count, total-pods[ref]+count
	}
	if total > MaxPods {
		return step.Errorf("these objects ask for %d pods, past the limit of %d live pods", total, MaxPods).WithMend("simulate a smaller cluster")
	}
	return nil
}

// finish ends activities now, and checks how much they have done.
func (f *foresight) finish(ends func(*background) bool) error {
	for _, b := range f.running {
		if !ends(b) {
			continue
		}
		var err error
		switch action := b.Activity.(type) {
		case *Load:
			f.requests += action.leastRequests(f.lasted(b, action.Duration))
			if f.requests > maxEvents {
				err = b.step.Errorf("with this load a trial sends %.1f billion requests, past the limit of 2 billion events", f.requests/1e9).
					WithMend("shorten it or lower it, and by far: a request that is served takes several events")
			}
		case *Arrivals:
			err = checkStream(b.step, action.Every, action.Count, f.lasted(b, action.Duration))
		case *Faults:
			err = checkStream(b.step, action.Every, action.Count, f.lasted(b, action.Duration))
		}
		if err != nil {
			return err
		}
	}
	f.running = slices.DeleteFunc(f.running, ends)
	return nil
}

// lasted is how long an activity has gone on, which ends after limit unless that is 0.
func (f *foresight) lasted(b *background, limit time.Duration) time.Duration {
	since := time.Duration((f.now - b.start) * float64(time.Second))
	if limit > 0 {
		return min(since, limit)
	}
	return since
}

func checkStream(step *Step, every random.Delay, count int, lasted time.Duration) error {
	if every.IsZero() || count > 0 && count <= MaxArrivals {
		return nil
	}
	// The sum of a million gaps is all but settled. The last term stands for a tail that the mean of the quantiles misses.
	least, mean, _ := moments(every)
	longestMean := 1.01*mean + least + (every.Quantile(1-1e-6).Seconds()-least)/quantiles
	if sent := lasted.Seconds() / longestMean; sent > MaxArrivals+1 {
		return step.Errorf("the stream comes to about %.3g million, past the limit of %d arrivals or faults", sent/1e6, MaxArrivals).
			WithMend("shorten it, or leave more time between them")
	}
	return nil
}

// leastRequests is how many the load is sure to send in some time. A user sends again once a request has timed out.
func (l *Load) leastRequests(in time.Duration) float64 {
	most := cmp.Or(float64(l.Count), math.Inf(1))
	switch {
	case l.Rate != nil:
		return min(most, l.Rate.Total(in))
	case l.Users != nil:
		return min(most, l.Users.Total(in)/(l.Timeout+l.Think.Quantile(0.999)).Seconds())
	}
	return 0 // A log is far within the limit.
}

// leastLength is how long an await of the activity is sure to take.
func leastLength(activity Activity) float64 {
	stream := func(every random.Delay, count int, limit time.Duration, runtime float64) float64 {
		if count == 0 {
			return limit.Seconds()
		}
		last := leastSum(every, count)
		if limit > 0 {
			return min(last, limit.Seconds())
		}
		return last + runtime
	}
	switch a := activity.(type) {
	case *Load:
		if a.MostRequests() > 0 {
			return 0
		}
		return a.Duration.Seconds()
	case *Tasks:
		return leastSum(a.Duration, 1)
	case *Actors:
		return leastSum(a.Duration, 1)
	case *Train:
		return leastSum(a.Duration, 1)
	case *PlacementGroup:
		return leastSum(a.Duration, 1)
	case *Faults:
		return stream(a.Every, a.Count, a.Duration, 0)
	case *Arrivals:
		drawn := leastSum(a.Runtime, 1)
		runtime := func(row Arrival) float64 {
			if row.Runtime == 0 && !a.Runtime.IsZero() {
				return drawn
			}
			return cmp.Or(row.Runtime, row.annotatedRuntime()).Seconds()
		}
		if a.Rows == nil {
			return stream(a.Every, a.Count, a.Duration, runtime(Arrival{Manifests: a.Template}))
		}
		end := 0.0
		for i, row := range a.Rows {
			if a.Count > 0 && i == a.Count || a.Duration > 0 && row.At > a.Duration {
				break
			}
			end = max(end, row.At.Seconds()+runtime(row))
		}
		return end
	}
	return 0
}

// leastSum is a time that the sum of n draws falls short of less than once in 50 million,
// by the bound on the lower tail of a sum of variables that are never negative.
func leastSum(d random.Delay, n int) float64 {
	const deviations = 6
	least, mean, square := moments(d)
	return float64(n)*least + max(0, float64(n)*mean-deviations*math.Sqrt(float64(n)*square))
}

const quantiles = 1000

// moments returns the least draw, and the mean and the mean square of what draws add to that.
func moments(d random.Delay) (least, mean, square float64) {
	shortest := d.Least()
	for i := range quantiles {
		more := (d.Quantile((float64(i)+0.5)/quantiles) - shortest).Seconds()
		mean, square = mean+more/quantiles, square+more*more/quantiles
	}
	return shortest.Seconds(), mean, square
}
