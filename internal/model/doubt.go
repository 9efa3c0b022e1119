package model

import (
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Doubt is what else one of a run's assumptions might be.
type Doubt struct {
	Variants []Variant
	// Untested says why there are no variants.
	Untested string
	// Settle says how to measure the true value, and where to state it.
	Settle string
}

// Variant is a scenario in which a default is taken another way. It no longer gives the assumption that it doubts.
type Variant struct {
	// Way completes the default's name, as "doubled" does.
	Way  string
	Make func(*spec.Scenario) (*spec.Scenario, error)
}

// InEnvironment is a variant with another environment. Change gets a copy, whose maps and slices it may replace but not edit.
func InEnvironment(way string, change func(*spec.Environment)) Variant {
	return Variant{way, func(s *spec.Scenario) (*spec.Scenario, error) {
		changed := *s
		change(&changed.Environment)
		return &changed, nil
	}}
}

// InManifests is a variant in which objects have fields set to some text, by path.
func InManifests(way string, fields func(*spec.Manifest) map[string]string) Variant {
	return Variant{way, func(s *spec.Scenario) (*spec.Scenario, error) { return s.WithFieldsOfAll(fields) }}
}

// HalvedAndDoubled are the variants of an amount in the environment.
func HalvedAndDoubled(scale func(env *spec.Environment, factor float64)) []Variant {
	return []Variant{
		InEnvironment(metrics.Halved, func(env *spec.Environment) { scale(env, 0.5) }),
		InEnvironment(metrics.Doubled, func(env *spec.Environment) { scale(env, 2) }),
	}
}

// Doubter returns nil for an assumption that is not its model's own.
type Doubter func(metrics.Assumption, *spec.Scenario) *Doubt

// Untestable is for a model whose one assumption has no other value that could be played.
func Untestable(name, why, settle string) Doubter {
	return func(a metrics.Assumption, _ *spec.Scenario) *Doubt {
		if a.Name != name {
			return nil
		}
		return &Doubt{Untested: why, Settle: settle}
	}
}
