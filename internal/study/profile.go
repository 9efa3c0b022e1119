package study

import (
	"fmt"
	"io"
	"maps"
	"math"
	"reflect"
	"slices"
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
	// Handlers are in order of name.
	Handlers []FittedHandler
}

// FittedHandler is the times of one deployment.
type FittedHandler struct {
	Name string
	spec.FittedTimes
}

func profileOf(env *spec.Environment) Profile {
	p, fitted := Profile{Timing: env.Timing, ServeCosts: env.Serve.Costs}, env.FittedHandlers()
	for _, name := range slices.Sorted(maps.Keys(fitted)) {
		p.Handlers = append(p.Handlers, FittedHandler{name, fitted[name]})
	}
	return p
}

func (p *Profile) applyTo(env *spec.Environment) {
	env.Timing, env.Serve.Costs = p.Timing, p.ServeCosts
	fitted := map[string]spec.FittedTimes{}
	for _, handler := range p.Handlers {
		fitted[handler.Name] = handler.FittedTimes
	}
	env.Serve.SetTimes(fitted)
}

// setting is one delay or cost of a profile.
type setting struct {
	section, name string
	field         reflect.Value
}

const timingSection, costsSection, handlersSection = "timing", "serveCosts", "handlers"

// settings finds them by their types, so that a new delay or cost is fitted with no more ado.
func (p *Profile) settings() (all []setting) {
	add := func(section, prefix string, of reflect.Value) {
		for field, value := range of.Fields() {
			if field.Type == reflect.TypeFor[random.Delay]() || field.Type == reflect.TypeFor[time.Duration]() {
				all = append(all, setting{section, prefix + field.Tag.Get("json"), value})
			}
		}
	}
	add(timingSection, "", reflect.ValueOf(&p.Timing).Elem())
	add(costsSection, "", reflect.ValueOf(&p.ServeCosts).Elem())
	for i, handler := range p.Handlers {
		add(handlersSection, handler.Name+".", reflect.ValueOf(&p.Handlers[i].FittedTimes).Elem())
	}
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

// widen scales the logarithm of a log-normal distribution's tail over its median.
func (s setting) widen(factor float64) {
	const widest = 100
	delay := s.get()
	if factor != 1 && delay.Family == random.LogNormal {
		delay.B = max(delay.A, scaled(delay.A, min(math.Pow(float64(delay.B)/float64(delay.A), factor), widest)))
		s.field.Set(reflect.ValueOf(delay))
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
	changes, olds := []metrics.Setting{}, map[string]random.Delay{}
	for _, s := range old.settings() {
		olds[s.section+s.name] = s.get()
	}
	for _, s := range p.settings() {
		if before, after := olds[s.section+s.name], s.get(); !reflect.DeepEqual(before, after) {
			changes = append(changes,
				metrics.Setting{Name: s.section + "." + s.name, Before: before.Quantile(0.5).Seconds(), After: after.Quantile(0.5).Seconds()})
		}
	}
	return changes
}

// CostsChangedFrom lists the costs that clearly differ from others, each as a scenario would state it.
func (p *Profile) CostsChangedFrom(costs spec.ServeCosts) (fields []string) {
	// Less than this is the noise of a fit, and would pass the defaults off as measured.
	const noise = 0.2
	old := *p
	old.ServeCosts = costs
	for _, change := range p.changesFrom(old) {
		if math.Abs(change.After/change.Before-1) < noise {
			continue
		}
		after := random.Fixed(time.Duration(math.Round(change.After * float64(time.Second))))
		fields = append(fields, strings.TrimPrefix(change.Name, costsSection+".")+": "+spec.DelayText(after))
	}
	return fields
}

// Write writes every setting, so that the file means the same when raysim's defaults change.
func (p *Profile) Write(w io.Writer) error {
	var text strings.Builder
	text.WriteString("# Written by `raysim calibrate`. A scenario reads it with environment.timing: FILE.\n")
	fmt.Fprintf(&text, "apiVersion: %s\nkind: TimingProfile\n", metrics.APIVersion)
	section := ""
	for _, s := range p.settings() {
		if s.section == handlersSection {
			break
		}
		if s.section != section {
			section = s.section
			fmt.Fprintf(&text, "%s:\n", section)
			if section == timingSection && p.Timing.Instant {
				text.WriteString("  instant: true\n")
			}
		}
		fmt.Fprintf(&text, "  %s: %s\n", s.name, spec.DelayText(s.get()))
	}
	fmt.Fprintf(&text, "  background: %v\n", p.ServeCosts.Background)
	for i, h := range p.Handlers {
		if i == 0 {
			fmt.Fprintf(&text, "%s:\n", handlersSection)
		}
		fmt.Fprintf(&text, "  %q:\n    cpu: %s\n    wait: %s\n", h.Name, spec.DelayText(h.CPU), spec.DelayText(h.Wait))
		if h.Replaces != nil {
			fmt.Fprintf(&text, "    replaces: {cpu: %s, wait: %s}\n", spec.DelayText(h.Replaces.CPU), spec.DelayText(h.Replaces.Wait))
		}
	}
	_, err := io.WriteString(w, text.String())
	return err
}
