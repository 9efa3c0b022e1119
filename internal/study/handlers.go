package study

import (
	"cmp"
	"context"
	"math"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// fitAll returns the profile from which it began too. A handler's stated time may be exact, as that of a sleep is, so a run
// of raysim's own changes it only if Serve's costs cannot explain that run.
func (c *calibrator) fitAll(ctx context.Context) (own, fitted Profile, err error) {
	// Other machines are taken to be at most three times as slow, or five times as fast.
	const slowest, fastest = 1.1, -1.6
	own = profileOf(&c.conditions[0].scenario.Environment)
	start := own
	if len(c.Results) > 0 {
		start = withDelays(own)
	}
	open, stated := c.handlersToFit(start)
	var first guess
	if len(c.Recordings) == 0 && stated {
		fitted, first, err = c.fit(ctx, start, knobsOf(start))
		explained := err == nil && first.turns[0] < slowest && first.turns[0] > fastest && meanSize(first.misses) < usualMiss
		if err != nil || explained || len(open) == 0 {
			return own, fitted, err
		}
	}
	withHandlers, second, err := c.fitHandlers(ctx, start.with(open))
	if first.misses != nil && meanSize(second.misses) > meanSize(first.misses)+usualMiss/10 {
		return own, fitted, err
	}
	for _, handler := range open {
		if handler.Replaces != nil && !slices.ContainsFunc(own.Handlers, handler.sameName) {
			own = own.with([]FittedHandler{{handler.Name, spec.FittedTimes{CPU: handler.Replaces.CPU, Wait: handler.Replaces.Wait}}})
		}
	}
	return own, withHandlers, err
}

func meanSize(misses []float64) (size float64) {
	for _, miss := range misses {
		size += math.Abs(miss) / float64(len(misses))
	}
	return size
}

func (h FittedHandler) sameName(other FittedHandler) bool { return h.Name == other.Name }

// with replaces or adds handlers.
func (p Profile) with(handlers []FittedHandler) Profile {
	p.Handlers = slices.Concat(handlers, p.Handlers)
	slices.SortStableFunc(p.Handlers, func(a, b FittedHandler) int { return strings.Compare(a.Name, b.Name) })
	p.Handlers = slices.CompactFunc(p.Handlers, FittedHandler.sameName)
	return p
}

// handlersToFit are those that the loads reach, and whose times no parameter varies. An ingress that the scenario says nothing of
// is taken to wait. Stated is false if there is such a one.
func (c *calibrator) handlersToFit(start Profile) (open []FittedHandler, stated bool) {
	stated = true
	for _, of := range c.conditions {
		for _, load := range loadsOf(of.scenario) {
			for i, name := range of.scenario.Reached(load) {
				own, known := of.scenario.Environment.Serve.Handlers[name]
				handler := FittedHandler{Name: name}
				varies := slices.ContainsFunc(c.conditions, func(other *condition) bool {
					theirs := other.scenario.Environment.Serve.Handlers[name]
					return !reflect.DeepEqual(theirs.CPU, own.CPU) || !reflect.DeepEqual(theirs.Wait, own.Wait)
				})
				switch {
				case varies, load.HasTokens(), slices.ContainsFunc(open, handler.sameName), !known && i > 0:
					continue
				case !known:
					handler.Wait, stated = random.Fixed(of.latencyOf(load)), false
				case own.CPU.IsZero() && own.Wait.IsZero():
					continue
				default:
					handler.FittedTimes = spec.FittedTimes{CPU: own.CPU, Wait: own.Wait,
						Replaces: &spec.HandlerTimes{CPU: own.CPU, Wait: own.Wait}}
				}
				if earlier := slices.IndexFunc(start.Handlers, handler.sameName); earlier >= 0 {
					handler.Replaces = start.Handlers[earlier].Replaces
				}
				open = append(open, c.withTail(handler))
			}
		}
	}
	return open, stated
}

func loadsOf(scenario *spec.Scenario) (loads []*spec.Load) {
	for _, step := range scenario.Steps {
		if load, ok := step.Action.(*spec.Load); ok {
			loads = append(loads, load)
		}
	}
	return loads
}

// observed is a load's latency in the fitted half, or 0.
func (c *condition) observed(load *spec.Load, name string) float64 {
	values := c.fitted[metrics.Metric{Scope: metrics.ScopeLoad, Subject: load.Name, Name: name, Unit: metrics.Milliseconds}]
	if len(values) == 0 {
		return 0
	}
	return metrics.Median(values)
}

// latencyOf is where the search for a handler's time begins.
func (c *condition) latencyOf(load *spec.Load) time.Duration {
	const unknown = 100
	return scaled(time.Millisecond, cmp.Or(c.observed(load, metrics.LoadP50), c.observed(load, metrics.LoadMean), unknown))
}

// withTail gives a constant time the tail of the latencies, for the fit to go on from. Where none was measured, it stays constant.
func (c *calibrator) withTail(handler FittedHandler) FittedHandler {
	// The tail of a mean alone is a guess. From a log-normal's p99 to its p95, the logarithm shrinks by this much.
	const guessed, least, toP95 = 1.25, 1.05, 1.645 / 2.326
	tail := 0.0
	for _, of := range c.conditions {
		for _, load := range loadsOf(of.scenario) {
			median, p99 := of.observed(load, metrics.LoadP50), of.observed(load, metrics.LoadP99)
			switch {
			case median > 0 && p99 > 0:
				tail = min(cmp.Or(tail, math.Inf(1)), max(least, math.Pow(p99/median, toP95)))
			case median > 0 && of.observed(load, metrics.LoadMean) > 0:
				tail = cmp.Or(tail, guessed)
			}
		}
	}
	for _, delay := range []*random.Delay{&handler.CPU, &handler.Wait} {
		if tail > 0 && delay.Family == random.Constant && !delay.IsZero() {
			*delay = random.Skewed(delay.A, scaled(delay.A, tail))
		}
	}
	return handler
}

// fitHandlers first tries the handlers over a wide range. Far from the right time, a service is idle or drowned, and no slope leads out.
func (c *calibrator) fitHandlers(ctx context.Context, start Profile) (Profile, guess, error) {
	// Serve's costs and a handler's time add up to one latency, and the handler is the greater unknown.
	const firm = 0.06
	together, byHandler := knob{}, map[string][]int{}
	for i, s := range start.settings() {
		if s.section == handlersSection && !s.get().IsZero() {
			name := s.name[:strings.LastIndex(s.name, ".")]
			together.settings, byHandler[name] = append(together.settings, i), append(byHandler[name], i)
		}
	}
	scan := &fitter{calibrator: c, start: start, knobs: []knob{together}}
	best := guess{turns: []float64{0}, cost: math.Inf(1)}
	for _, turn := range []float64{0, -0.6, 0.6, -1.2, 1.2, -1.8, 1.8, -2.4, 2.4, -3.2, 3.2, -4.2, 4.2} {
		next, err := scan.try(ctx, []float64{turn})
		if err != nil {
			return start, best, err
		}
		if next.cost < best.cost {
			best = next
		}
	}
	start = scan.profile(best.turns)
	knobs := knobsOf(start)
	if len(c.Results) == 0 {
		knobs = knobs[:1] // A load by itself tells of no delay, and cannot tell one cost from another.
	}
	knobs[0].stiffness = firm
	for _, handler := range start.Handlers {
		if settings := byHandler[handler.Name]; settings != nil {
			knobs = append(knobs, knob{settings: settings, stiffness: loose}, knob{settings: settings, stiffness: loose, widens: true})
		}
	}
	return c.fit(ctx, start, knobs)
}

// withDelays puts the default timing in the place of an instant one, as no factor would move a delay of 0.
func withDelays(p Profile) Profile {
	if p.Timing.Instant {
		p.Timing = spec.DefaultEnvironment(all.Kinds).Timing
	}
	return p
}
