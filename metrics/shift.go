package metrics

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat/combin"
	"gonum.org/v1/gonum/stat/distuv"
)

// shiftTest asks whether B's values of a figure are worse than A's would be, were those worse by the tolerance.
// Its tests are exact, as figures are often counts, mostly zero, or bunched around a controller's period.
type shiftTest struct {
	*Change
	// past means that B's median or mean is past the tolerance, and apart that all of its values are.
	past, apart bool
	// level means that all values of both sides are the same, so that there is nothing to test.
	level bool
	// sharedSeeds counts the seeds that both sides simulated.
	sharedSeeds int
	// leastP is the smallest p that so many trials can give.
	leastP float64
}

func newShiftTest(change *Change, a, b sample, badness, tolerance float64) *shiftTest {
	// A figure that is worse by exactly the tolerance must not pass it by rounding.
	const slack = 1e-9
	allowed := func(inA float64) float64 { return badness*inA + (tolerance+slack)*math.Abs(inA) }
	var limits, values []float64
	for _, value := range a.values {
		limits = append(limits, allowed(value))
	}
	for _, value := range b.values {
		values = append(values, badness*value)
	}
	all := slices.Concat(a.values, b.values)
	t := &shiftTest{
		Change: change,
		past:   badness**change.B > allowed(*change.A) || badness**change.MeanB > allowed(*change.MeanA),
		apart:  slices.Min(values) > slices.Max(limits),
		level:  slices.Min(all) == slices.Max(all),
		leastP: math.Exp(-combin.LogGeneralizedBinomial(float64(len(all)), float64(len(values)))),
	}
	var over, under float64
	for seed, inA := range a.bySeed {
		inB, shared := b.bySeed[seed]
		switch {
		case !shared:
			continue
		case badness*inB > allowed(inA):
			over++
		case badness*inB < allowed(inA):
			under++
		}
		t.sharedSeeds++
	}
	p := smirnov(limits, values)
	// One seed draws much the same delays on both sides, so pairs can show what the spread between seeds hides.
	if t.sharedSeeds >= fewestPairs {
		p = min(1, 2*min(p, signTest(over, under)))
	}
	change.PValue = &p
	return t
}

// judgeTogether holds all tests to one significance by Holm's method. With oneInput, sides that share no seed differ by chance alone.
func judgeTogether(tests []*shiftTest, oneInput bool) {
	slices.SortStableFunc(tests, func(x, y *shiftTest) int { return cmp.Compare(*x.PValue, *y.PValue) })
	open := 0.0
	for _, t := range tests {
		if !t.level {
			open++
		}
	}
	for _, t := range tests {
		// Once a test has failed to show anything, the threshold stays, and so no later one can.
		threshold := figureSignificance / max(open, 1)
		shown, tooFew := *t.PValue <= threshold, t.leastP > threshold
		if shown {
			open--
		}
		switch {
		case shown && t.past:
			t.Standing, t.Worse = ShownWorse, true
		case tooFew && t.apart && (!oneInput || t.sharedSeeds > 0):
			t.Standing, t.Worse = AlwaysWorse, true
		case t.past:
			t.Standing = MaybeWorse
		case tooFew:
			t.Standing = TooFew
		default:
			t.Standing = NotWorse
		}
	}
}

// signTest is the chance that a fair coin gives as many of the pairs to over, or more.
func signTest(over, under float64) float64 {
	if over == 0 {
		return 1
	}
	return distuv.Binomial{N: over + under, P: 0.5}.CDF(under)
}

// smirnov is the one-sided two-sample Kolmogorov-Smirnov test, exact also with ties: the chance that, were the values dealt
// to the sides at random, a's share of those up to some value would lead b's by as much as it does.
func smirnov(a, b []float64) float64 {
	slices.Sort(a)
	slices.Sort(b)
	all := slices.Sorted(slices.Values(slices.Concat(a, b)))
	lead := func(inA, inB int) int { return inA*len(b) - inB*len(a) }
	seen := 0
	for i, value := range a {
		inB, _ := slices.BinarySearch(b, math.Nextafter(value, math.Inf(1)))
		seen = max(seen, lead(i+1, inB))
	}
	if seen == 0 {
		return 1
	}
	// short[i] is the chance that a has i of the values dealt so far, and has not yet had that lead.
	short, p := make([]float64, len(a)+1), 0.0
	short[0] = 1
	for dealt := 1; dealt < len(all); dealt++ {
		left := float64(len(all) - dealt + 1)
		for i := min(dealt, len(a)); i >= max(0, dealt-len(b)); i-- {
			short[i] *= float64(len(b)-(dealt-1-i)) / left
			if i > 0 {
				short[i] += short[i-1] * float64(len(a)-(i-1)) / left
			}
			if all[dealt-1] != all[dealt] && lead(i, dealt-i) >= seen {
				p, short[i] = p+short[i], 0
			}
		}
	}
	return min(p, 1)
}
