package spec

import (
	"cmp"
	"slices"

	"github.com/raysim/raysim/metrics"
)

// applied lists the objects of a step. Of a trace, it lists those of the first row.
func (s *Step) applied() Manifests {
	switch action := s.Action.(type) {
	case *Apply:
		return action.Manifests
	case *Arrivals:
		return action.Copy(0).Manifests
	}
	return nil
}

// asWritten is the object before anything was set in it.
func (m *Manifest) asWritten() *Manifest { return cmp.Or(m.original, m) }

// gatherOverrides lists the values in manifests that a `set` hides, so that nobody takes a verdict to be about them.
func (s *Scenario) gatherOverrides() {
	const most = 200
	for _, step := range s.Steps {
		arrivals, _ := step.Action.(*Arrivals)
		varies := step.UsesVariables() || arrivals != nil && len(arrivals.Rows) > 1
		for i, m := range step.applied() {
			written := m.asWritten()
			if written == m {
				continue
			}
			secrets := step.decoder.source.Secrets
			wasSecret, isSecret := written.secretFields(secrets), m.secretFields(secrets)
			// Reports repeat what the command line sets, and the value that it replaces.
			for _, set := range step.decoder.scope.settings {
				if set.object == i && cmp.Or(isSecret[joinPath(set.indexed)], wasSecret[joinPath(set.indexed)]) != "" {
					secrets.Add(set.text)
					secrets.Add(s.Replaced[set.name])
				}
			}
			hidden(place{value: written.doc()}, &place{value: m.doc()}, func(was place, now *place) {
				o := metrics.Override{Object: written.String(), Path: joinPath(was.path), File: was.at.File, Line: was.at.Line}
				o.Manifest = cmp.Or(wasSecret[joinPath(was.indexed)], was.value.String())
				if now != nil {
					o.Played = cmp.Or(isSecret[joinPath(now.indexed)], now.value.String(), `""`)
				}
				if varies && step.setsFromVariable(was.path) {
					o.Played = "given by a variable"
				}
				// A name says which object it is, and nothing of what that does.
				if o.Path != "metadata.name" && len(s.Overrides) < most && !slices.Contains(s.Overrides, o) {
					s.Overrides = append(s.Overrides, o)
				}
			})
		}
	}
}

// hidden calls found for each scalar of was that has another value in now, or is not there.
func hidden(was place, now *place, found func(was place, now *place)) {
	if now != nil && now.value == was.value {
		return
	}
	children := was.children()
	if len(children) == 0 && was.value.isScalar() && was.value.kind != nullNode && (now == nil || now.value.String() != was.value.text) {
		found(was, now)
	}
	var others []place
	if now != nil {
		others = now.children()
	}
	for _, child := range children {
		var other *place
		if i := slices.IndexFunc(others, func(p place) bool { return slices.Equal(p.path, child.path) }); i >= 0 {
			other = &others[i]
		}
		hidden(child, other, found)
	}
}

// setsFromVariable reports whether the step's `set` gives a field a value that is known only in a trial, or for one row.
func (s *Step) setsFromVariable(path []string) bool {
	set := cmp.Or(s.written.get("set"), s.written.get("arrivals").get("set"))
	if set == nil {
		return false
	}
	for i, key := range set.keys {
		value, err := s.decoder.scope.replace(set.items[i])
		segments := splitPath(key.text)
		if err == nil && len(segments) > 0 && reference.MatchString(value.String()) && slices.Contains(path, segments[len(segments)-1]) {
			return true
		}
	}
	return false
}
