package random

import (
	"math"
	"slices"
	"time"
)

// Family names the shape of a distribution.
type Family uint8

// The families. What A and B mean is given beside each.
const (
	Constant    Family = iota // the value; unused
	Uniform                   // the low end; the high end
	Exponential               // the mean; unused
	LogNormal                 // the median; the 95th percentile
	Normal                    // the mean; the standard deviation. Draws below zero become zero.
	Choice                    // unused: one of Values
)

// Distribution is a quantity that is drawn. The zero Distribution is always 0.
type Distribution[T ~int64 | ~float64] struct {
	Family Family
	A, B   T
	Values []T
}

// Delay is a drawn duration.
type Delay = Distribution[time.Duration]

// Number is a drawn factor or amount.
type Number = Distribution[float64]

// Fixed is always value.
func Fixed[T ~int64 | ~float64](value T) Distribution[T] {
	return Distribution[T]{A: value}
}

// Between is uniform from low to high.
func Between[T ~int64 | ~float64](low, high T) Distribution[T] {
	return Distribution[T]{Family: Uniform, A: low, B: high}
}

// Skewed is log-normal, the usual shape of how long something takes.
func Skewed[T ~int64 | ~float64](median, p95 T) Distribution[T] {
	return Distribution[T]{Family: LogNormal, A: median, B: p95}
}

// IsZero reports whether every draw is 0.
func (d Distribution[T]) IsZero() bool {
	return d.A == 0 && d.B == 0 && len(d.Values) == 0
}

// Times is the distribution whose every draw is greater by a factor.
func (d Distribution[T]) Times(factor float64) Distribution[T] {
	scaled := Distribution[T]{Family: d.Family, A: T(float64(d.A) * factor), B: T(float64(d.B) * factor)}
	for _, value := range d.Values {
		scaled.Values = append(scaled.Values, T(float64(value)*factor))
	}
	return scaled
}

// Draw takes one value, and exactly one step of the stream, so that changing one distribution leaves later draws alone.
func (d Distribution[T]) Draw(s *Stream) T {
	return d.Quantile(s.Float64())
}

// Quantile is the value that a share p of the draws lies below, for p in (0, 1).
func (d Distribution[T]) Quantile(p float64) T {
	const (
		z95 = 1.6448536269514722
		// ceiling is over 30 years in nanoseconds, yet leaves room to add times without overflow.
		ceiling = 1e18
	)
	a, b := float64(d.A), float64(d.B)
	var value float64
	switch d.Family {
	case Constant:
		return d.A
	case Choice:
		return d.Values[int(p*float64(len(d.Values)))]
	case Uniform:
		value = a + p*(b-a)
	case Exponential:
		value = -a * math.Log1p(-p)
	case LogNormal:
		value = a * math.Exp(math.Log(b/a)/z95*standardNormal(p))
	case Normal:
		value = a + b*standardNormal(p)
	}
	return T(min(max(value, 0), ceiling))
}

func standardNormal(p float64) float64 {
	return math.Sqrt2 * math.Erfinv(2*p-1)
}

// Least is a value that a draw falls short of once in a billion at most.
func (d Distribution[T]) Least() T {
	if d.Family == Choice {
		return slices.Min(d.Values)
	}
	return d.Quantile(1e-9)
}
