package study

import (
	"fmt"
	"io"
	"math"
	"reflect"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/metrics"
)

// Profile is what `environment.timing` reads from a file.
type Profile struct {
	Timing     spec.Timing
	ServeCosts spec.ServeCosts
}

func profileOf(env *spec.Environment) Profile { return Profile{env.Timing, env.Serve.Costs} }

// setting is one delay or cost of a profile.
type setting struct {
	section, name string
	field         reflect.Value
}

const timingSection, costsSection = "timing", "serveCosts"

// settings finds them by their types, so that a new delay or cost is fitted with no more ado.
func (p *Profile) settings() (all []setting) {
	add := func(section string, of reflect.Value) {
		for field, value := range of.Fields() {
			if field.Type == reflect.TypeFor[random.Delay]() || field.Type == reflect.TypeFor[time.Duration]() {
				all = append(all, setting{section, field.Tag.Get("json"), value})
			}
		}
	}
	add(timingSection, reflect.ValueOf(&p.Timing).Elem())
	add(costsSection, reflect.ValueOf(&p.ServeCosts).Elem())
	return all
}

func (s setting) get() random.Delay {
	if cost, ok := reflect.TypeAssert[time.Duration](s.field); ok {
		return random.Fixed(cost)
	}
	delay, _ := reflect.TypeAssert[random.Delay](s.field)
	return delay
}

// scale keeps a distribution's shape.
func (s setting) scale(factor float64) {
	if factor == 1 {
		return
	}
	before := s.get()
	after := random.Delay{Family: before.Family, A: scaled(before.A, factor), B: scaled(before.B, factor)}
	for _, value := range before.Values {
		after.Values = append(after.Values, scaled(value, factor))
	}
	if s.field.Kind() == reflect.Struct {
		s.field.Set(reflect.ValueOf(after))
	} else {
		s.field.SetInt(int64(after.A))
	}
}

// scaled rounds to three digits, so that the file reads well and holds exactly what was measured.
func scaled(d time.Duration, factor float64) time.Duration {
	if d == 0 {
		return 0
	}
	exact := min(max(float64(d)*factor, 1e3), float64(spec.MaxElapsed))
	return time.Duration(exact).Round(time.Duration(math.Pow10(int(math.Log10(exact)) - 2)))
}

// changesFrom lists the settings that differ from those of another profile.
func (p *Profile) changesFrom(old Profile) []metrics.Setting {
	changes, olds := []metrics.Setting{}, old.settings()
	for i, s := range p.settings() {
		if before, after := olds[i].get(), s.get(); !reflect.DeepEqual(before, after) {
			changes = append(changes, metrics.Setting{Name: s.section + "." + s.name, Before: before.Quantile(0.5).Seconds(), After: after.Quantile(0.5).Seconds()})
		}
	}
	return changes
}

// Write writes every setting, so that the file means the same when raysim's defaults change.
func (p *Profile) Write(w io.Writer) error {
	var text strings.Builder
	fmt.Fprintf(&text, "# Written by `raysim calibrate`. A scenario reads it with environment.timing: FILE.\napiVersion: %s\nkind: TimingProfile\n", metrics.APIVersion)
	section := ""
	for _, s := range p.settings() {
		if s.section != section {
			section = s.section
			fmt.Fprintf(&text, "%s:\n", section)
		}
		fmt.Fprintf(&text, "  %s: %s\n", s.name, written(s.get()))
	}
	fmt.Fprintf(&text, "  background: %v\n", p.ServeCosts.Background)
	_, err := io.WriteString(w, strings.ReplaceAll(text.String(), "µs", "us"))
	return err
}

func written(d random.Delay) string {
	switch d.Family {
	case random.Uniform:
		return fmt.Sprintf("{uniform: [%v, %v]}", d.A, d.B)
	case random.Exponential:
		return fmt.Sprintf("{exponential: %v}", d.A)
	case random.LogNormal:
		return fmt.Sprintf("{lognormal: {median: %v, p95: %v}}", d.A, d.B)
	case random.Normal:
		return fmt.Sprintf("{normal: {mean: %v, stddev: %v}}", d.A, d.B)
	case random.Choice:
		return "{choice: " + strings.ReplaceAll(fmt.Sprint(d.Values), " ", ", ") + "}"
	default:
		return d.A.String()
	}
}
