package study

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/metrics"
)

// chooseStandIn finds something else to set the candidates against if their bills cannot tell them apart.
func chooseStandIn(s *metrics.Study) {
	if billsDiffer(s.Candidates) {
		return
	}
	most := 1
	offer := func(name string, of func(metrics.Candidate) (float64, bool)) {
		var values []float64
		for _, c := range s.Candidates {
			value, ok := of(c)
			if !ok {
				return
			}
			values = append(values, value)
		}
		if distinct := len(slices.Compact(slices.Sorted(slices.Values(values)))); distinct > most {
			s.StandIn, most = name, distinct
			for i := range values {
				s.Candidates[i].StandIn = &values[i]
			}
		}
	}
	// A plan without prices ranks by its nodes.
	offer(metrics.StandInNodes, func(c metrics.Candidate) (nodes float64, ok bool) {
		for _, count := range c.NodePools {
			nodes += float64(count)
		}
		return nodes, true
	})
	if s.StandIn != "" {
		return
	}
	// A number is no use if most of what is varied would share its few places.
	for _, name := range s.Varied {
		values := map[string]bool{}
		for _, c := range s.Candidates {
			values[c.Params[name]] = true
		}
		most = max(most, len(values)-1)
	}
	for _, name := range s.Varied {
		numbers := numbersOf(s.Candidates, name)
		offer(name, func(c metrics.Candidate) (float64, bool) {
			number, ok := numbers[c.Params[name]]
			return number, ok
		})
	}
}

// billsDiffer reports whether all have a bill, and some differ by more than a hundredth. A trial that ends early saves nothing.
func billsDiffer(candidates []metrics.Candidate) bool {
	var bills, prices []float64
	for _, c := range candidates {
		if c.Cost == nil {
			return false
		}
		if !c.CutShort {
			bills = append(bills, *c.Cost)
		}
		if c.PricePerHour != nil {
			prices = append(prices, *c.PricePerHour)
		}
	}
	differ := func(values []float64) bool { return len(values) > 0 && slices.Max(values) > 1.01*slices.Min(values) }
	return differ(bills) || differ(prices)
}

// numbersOf reads a parameter's values, all in one way, since 5m is a duration beside 30s and a quantity beside 2.
func numbersOf(candidates []metrics.Candidate, name string) map[string]float64 {
	for _, parse := range []func(string) (float64, error){
		func(text string) (float64, error) { return strconv.ParseFloat(text, 64) },
		func(text string) (float64, error) {
			duration, err := time.ParseDuration(text)
			return duration.Seconds(), err
		},
		func(text string) (float64, error) {
			quantity, err := resource.ParseQuantity(text)
			return quantity.AsApproximateFloat64(), err
		},
	} {
		numbers, all := map[string]float64{}, true
		for _, c := range candidates {
			number, err := parse(c.Params[name])
			numbers[c.Params[name]], all = number, all && err == nil && !math.IsNaN(number) && !math.IsInf(number, 0)
		}
		if all {
			return numbers
		}
	}
	return nil
}

// markFrontiers finds the candidates that do better than every cheaper one: in each figure with a bound, and on the whole.
func markFrontiers(s *metrics.Study) {
	if s.StandIn == "" && !billsDiffer(s.Candidates) {
		return
	}
	var names []string
	for _, c := range s.Candidates {
		for _, figure := range c.Figures {
			if figure.Bounded() {
				names = appendNew(names, []string{figure.Name})
			}
		}
	}
	for _, name := range names {
		for _, c := range frontier(s, func(c *metrics.Candidate) *float64 { return badness(c.Figure(name)) }) {
			c.Figure(name).Frontier = true
		}
	}
	queued := slices.ContainsFunc(s.Candidates, func(c metrics.Candidate) bool { return c.WaitP95 != nil })
	for _, c := range frontier(s, func(c *metrics.Candidate) *float64 {
		switch {
		case len(names) > 0:
			return strain(c, names)
		case queued:
			return c.WaitP95
		}
		return &c.Trials.Rate
	}) {
		c.Frontier = true
	}
}

// strain is the largest share of its bound that any figure takes. It is nil for a candidate that did not get to them all.
func strain(c *metrics.Candidate, names []string) *float64 {
	// A bound may be 0.
	const tiny = 1e-9
	most := 0.0
	for _, name := range names {
		figure := c.Figure(name)
		if figure == nil {
			return nil
		}
		if figure.AtMost != nil {
			most = max(most, figure.Median/max(*figure.AtMost, tiny))
		}
		if figure.AtLeast != nil {
			most = max(most, *figure.AtLeast/max(figure.Median, tiny))
		}
	}
	return &most
}

func badness(figure *metrics.NamedFigure) *float64 {
	switch {
	case figure == nil:
		return nil
	case figure.AtMost == nil:
		return new(-figure.Median)
	}
	return &figure.Median
}

// frontier lists the candidates that no other beats in both outlay and badness. Of equal ones it has the first.
func frontier(s *metrics.Study, badness func(*metrics.Candidate) *float64) (best []*metrics.Candidate) {
	var all []*metrics.Candidate
	for i := range s.Candidates {
		c := &s.Candidates[i]
		if s.Outlay(*c) != nil && badness(c) != nil && c.Trials.Total > 0 && (!c.CutShort || s.StandIn != "") {
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, func(a, b *metrics.Candidate) int {
		return cmp.Or(cmp.Compare(rounded(*s.Outlay(*a)), rounded(*s.Outlay(*b))), cmp.Compare(*badness(a), *badness(b)))
	})
	for _, c := range all {
		if len(best) == 0 || *badness(c) < *badness(best[len(best)-1]) {
			best = append(best, c)
		}
	}
	return best
}
