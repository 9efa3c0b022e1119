// Package random gives seeded streams and the distributions that a scenario can draw from.
package random

import "math/bits"

// Stream is a SplitMix64 generator. It is a small value, so that every object can own one.
type Stream struct{ state uint64 }

// New returns the stream of one object within one component. Streams are independent,
// so one more pod leaves every other pod's draws alone.
func New(seed uint64, component, object string) Stream {
	return Stream{mix(seed)}.For(component).For(object)
}

// For returns an independent stream for a part of whatever s belongs to.
func (s Stream) For(key string) Stream {
	const fnvPrime = 1099511628211
	state := s.state
	for i := range len(key) {
		state = (state ^ uint64(key[i])) * fnvPrime
	}
	return Stream{mix(state + uint64(len(key)) + gamma)}
}

// Nth returns an independent stream for the nth of several like things.
func (s Stream) Nth(n int) Stream {
	return Stream{mix(s.state ^ mix(uint64(n)+gamma))}
}

// Uint64 draws 64 bits.
func (s *Stream) Uint64() uint64 {
	s.state += gamma
	return mix(s.state)
}

// Float64 draws from the open interval (0, 1).
func (s *Stream) Float64() float64 {
	return (float64(s.Uint64()>>12) + 0.5) / (1 << 52)
}

// IntN draws from [0, n).
func (s *Stream) IntN(n int) int {
	high, _ := bits.Mul64(s.Uint64(), uint64(n))
	return int(high)
}

// Pick draws n of the items, or all if there are fewer. It reorders items.
func Pick[T any](s *Stream, items []T, n int) []T {
	n = min(n, len(items))
	for i := range n {
		j := i + s.IntN(len(items)-i)
		items[i], items[j] = items[j], items[i]
	}
	return items[:n]
}

// TrialSeed is the seed of a run's trial. The first is the run's own, so that it can be replayed;
// the others stay below 2^53, so that JSON readers keep them exact.
func TrialSeed(run uint64, index int) uint64 {
	if index == 0 {
		return run
	}
	return Stream{mix(run)}.Nth(index).state >> 11
}

const gamma = 0x9e3779b97f4a7c15

func mix(z uint64) uint64 {
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}
