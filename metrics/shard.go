package metrics

import (
	"fmt"
	"maps"
	"slices"
)

// Shard is one of the shares into which a command's work is split. A nil Shard is all of the work.
type Shard struct {
	// Index counts from 1.
	Index int `json:"index"`
	Count int `json:"count"`
	// Settings are what decides the work besides the input, such as "--seed". All shards must have the same.
	Settings map[string]string `json:"settings"`
}

func (s *Shard) String() string { return fmt.Sprintf("shard %d of %d", s.Index, s.Count) }

// Owns deals out pieces of work in turn, as neighbours tend to cost the same. Places count from 0.
func (s *Shard) Owns(place int) bool { return s == nil || place%s.Count == s.Index-1 }

// Range is the stretch of so many trials that the shard plays. The first shard has the first trial.
func (s *Shard) Range(trials int) (from, to int) {
	if s == nil {
		return 0, trials
	}
	end := func(index int) int { return (index*trials + s.Count - 1) / s.Count }
	return end(s.Index - 1), end(s.Index)
}

// sameSplit says why other is no share of the same work, or returns nil.
func (s *Shard) sameSplit(other *Shard) error {
	switch {
	case s == nil && other == nil:
		return nil
	case s == nil:
		return fmt.Errorf("it is %s, not a whole run", other)
	case other == nil:
		return fmt.Errorf("it is a whole run, not one of %d shards", s.Count)
	case s.Count != other.Count:
		return fmt.Errorf("it is one of %d shards, not of %d", other.Count, s.Count)
	}
	for _, name := range slices.Concat(slices.Sorted(maps.Keys(s.Settings)), slices.Sorted(maps.Keys(other.Settings))) {
		if s.Settings[name] != other.Settings[name] {
			return fmt.Errorf("its %s is %s, not %s", name, other.setting(name), s.setting(name))
		}
	}
	return nil
}

func (s *Shard) setting(name string) string {
	if s.Settings[name] == "" {
		return "left out"
	}
	return fmt.Sprintf("%q", s.Settings[name])
}

// allShards reports whether the results are each shard of a run, in order.
func allShards(results []*Result) bool {
	for i, r := range results {
		if r.Shard == nil || r.Shard.Index != i+1 || r.Shard.Count != len(results) {
			return false
		}
	}
	return true
}
