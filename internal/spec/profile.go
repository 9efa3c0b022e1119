package spec

import (
	"maps"
	"reflect"
	"slices"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/metrics"
)

// HandlerTimes are those of a Handler.
type HandlerTimes struct {
	CPU  random.Delay `json:"cpu"`
	Wait random.Delay `json:"wait"`
}

// FittedTimes are what a calibration made of a handler's times.
type FittedTimes struct {
	CPU  random.Delay `json:"cpu"`
	Wait random.Delay `json:"wait"`
	// Replaces are the scenario's own, from which the fit began. It is nil where the scenario had no such handler.
	Replaces *HandlerTimes `json:"replaces"`
}

// profile reads a file that `raysim calibrate` wrote.
func (d *decoder) profile(path *node) error {
	docs, err := d.documents(d.resolve(path.text))
	if err != nil {
		return namedAt(path, err)
	}
	if len(docs) != 1 {
		return path.Errorf("%s is not one timing profile", path.text).WithMend("`raysim calibrate` writes one")
	}
	var profile struct {
		APIVersion string                 `json:"apiVersion" want:"required" oneOf:"raysim/v1"`
		Kind       string                 `json:"kind" want:"required" oneOf:"TimingProfile"`
		Timing     *node                  `json:"timing"`
		ServeCosts *node                  `json:"serveCosts"`
		Handlers   map[string]FittedTimes `json:"handlers"`
	}
	err = d.into(&profile, docs[0], "a timing profile")
	d.env.fitted = profile.Handlers
	if err == nil && profile.ServeCosts != nil {
		err = d.into(&d.env.Serve.Costs, profile.ServeCosts, "serveCosts")
	}
	if err != nil || profile.Timing == nil {
		return err
	}
	if profile.Timing.isScalar() {
		return wrongKind(profile.Timing, "timing", "a mapping of delays")
	}
	err = d.into(&d.env.Timing, profile.Timing, "timing")
	d.env.Timing.stated = nil
	return err
}

// useFittedHandlers lets a profile replace only the guess that it was fitted from, so that a later edit of the scenario counts.
func (e *Environment) useFittedHandlers(at input.Position) {
	for _, name := range slices.Sorted(maps.Keys(e.fitted)) {
		own, stated := e.Serve.Handlers[name]
		if stated && (own.LLM != nil || !reflect.DeepEqual(e.fitted[name].Replaces, &HandlerTimes{own.CPU, own.Wait})) {
			delete(e.fitted, name)
			e.findings = append(e.findings, metrics.Finding{
				Severity: metrics.Warning, Rule: "serve-graph", Object: "handler " + name, File: at.File, Line: at.Line,
				Message: "its times are not those that the profile was fitted from, so the scenario's count and the fitted ones do not",
				Mend:    "calibrate again, or take the handler out of the profile",
			})
		}
	}
	e.Serve.SetTimes(e.fitted)
}

// FittedHandlers are those whose times come from a timing profile.
func (e *Environment) FittedHandlers() map[string]FittedTimes { return maps.Clone(e.fitted) }

// SetTimes gives some handlers fitted times, which are not made up, or adds them. It leaves alone any copy of s.
func (s *Serve) SetTimes(fitted map[string]FittedTimes) {
	if len(fitted) > 0 {
		s.Handlers = maps.Collect(maps.All(s.Handlers))
	}
	for name, times := range fitted {
		handler := s.Handlers[name]
		handler.CPU, handler.Wait, handler.MadeUp = times.CPU, times.Wait, false
		s.Handlers[name] = handler
	}
}
