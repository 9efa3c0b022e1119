package spec

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

// This file lets --set and --vary reach a manifest's field by the end of its path, with no parameter.

// site is a place in one of the objects that a step applies.
type site struct {
	place
	step, object int
	manifest     *Manifest
	// absent means that the manifest does not write the field.
	absent bool
}

// setting is a value from the command line, and where in a step it goes.
type setting struct {
	name, text string
	object     int
	place
	wasText bool
}

// fullPath begins with the object's kind and name.
func (s site) fullPath(path []string) []string {
	m := s.manifest.asWritten()
	return slices.Concat([]string{m.GVK.Kind, strings.TrimSuffix(m.Key.Name+m.GenerateName, "-")}, path)
}

func (s site) String() string { return joinPath(s.fullPath(s.path)) }

// endsWith takes a list's items by name or by index, and a key with dots in it as it is typed.
func (s site) endsWith(segments []string) bool {
	named, indexed := s.fullPath(s.path), s.fullPath(s.indexed)
	for i := len(named) - 1; len(segments) > 0; i-- {
		if i < 0 {
			return false
		}
		n := min(len(segments), 1+strings.Count(named[i], "."))
		switch last := segments[len(segments)-1]; {
		case last == named[i] || last == indexed[i] || i == 0 && strings.EqualFold(last, named[i]):
			n = 1
		case strings.Join(segments[len(segments)-n:], ".") != named[i]:
			return false
		}
		segments = segments[:len(segments)-n]
	}
	return true
}

// sameField is true of one line that several steps apply, and of like values in two versions of an object.
func (s site) sameField(other site) bool {
	m, o := s.manifest.asWritten(), other.manifest.asWritten()
	return s.String() == other.String() && (m.Position == o.Position || m.Key == o.Key && s.current() == other.current())
}

// current is the value in the manifest or, where that has none, the one that the step sets.
func (s site) current() string {
	p := place{value: s.manifest.asWritten().doc()}
	for _, segment := range s.path {
		children := p.children()
		i := slices.IndexFunc(children, func(child place) bool { return child.path[len(child.path)-1] == segment })
		if i < 0 && s.absent {
			return ""
		}
		if i < 0 {
			return s.value.String()
		}
		p = children[i]
	}
	return p.value.String()
}

func sitesOf(steps []*Step) []site {
	var sites []site
	for i, step := range steps {
		for j, m := range step.applied() {
			// What is not modelled is skipped, so no value of it would change a thing.
			if m.Mapping == nil {
				continue
			}
			for p := range m.places() {
				sites = append(sites, site{place: p, step: i, object: j, manifest: m})
			}
		}
	}
	return sites
}

// matching finds the sites of a name: the end of a path, after an optional "FILE:". A field that is not written needs its parent named.
func matching(sites []site, name string) []site {
	if file, path, qualified := strings.Cut(name, ":"); qualified && strings.Contains(file, ".") && !strings.Contains(file, "[") {
		inFile := slices.DeleteFunc(slices.Clone(sites), func(s site) bool {
			return !strings.HasSuffix("/"+filepath.ToSlash(s.manifest.asWritten().File), "/"+file)
		})
		if len(inFile) > 0 {
			sites, name = inFile, path
		}
	}
	segments := splitPath(name)
	for known := len(segments); known > 0; known-- {
		var found []site
		for _, s := range sites {
			rest := segments[known:]
			if !s.endsWith(segments[:known]) || len(s.path)+len(rest) == 0 || len(rest) > 0 && s.value.kind != mapNode {
				continue
			}
			s.path, s.indexed, s.absent = slices.Concat(s.path, rest), slices.Concat(s.indexed, rest), len(rest) > 0
			found = append(found, s)
		}
		// A path that a step's `set` would take means what it does there, and not the spec of a template.
		fromTheTop := func(s site) bool { return len(s.path) == len(segments) }
		if slices.ContainsFunc(found, fromTheTop) {
			return slices.DeleteFunc(found, func(s site) bool { return !fromTheTop(s) })
		}
		if len(found) > 0 {
			return found
		}
	}
	return nil
}

// sitesNamed adds to matching the deployments of ray.serve.llm, whose names and defaults no manifest writes.
func sitesNamed(sites []site, name string) []site {
	written, built := matching(sites, name), builtOptions(sites, name)
	if len(built) > 0 && (len(written) == 0 || strings.Contains(name, ".") && written[0].absent) {
		return built
	}
	return written
}

// builtOptions finds an option by its bare name in every model, or after the name of a deployment or the id of a model.
func builtOptions(sites []site, name string) (found []site) {
	owner, key := "", name
	if dot := strings.LastIndex(name, "."); dot >= 0 {
		owner, key = name[:dot], name[dot+1:]
	}
	for _, parent := range []string{"autoscaling_config", "ray_actor_options", "engine_kwargs", "deployment_config"} {
		if owner == parent || strings.HasSuffix(owner, "."+parent) {
			owner = strings.TrimSuffix(strings.TrimSuffix(owner, parent), ".")
		}
	}
	for _, top := range sites {
		service, serves := top.manifest.Object.(*view.RayService)
		if !serves || len(top.path) > 0 {
			continue
		}
		own := slices.DeleteFunc(slices.Clone(sites), func(s site) bool { return s.step != top.step || s.object != top.object })
		for _, app := range service.Spec.Serve.Applications {
			for _, d := range app.Deployments {
				isModel := d.LLM != nil && !d.LLM.InFile
				meant := isModel && (owner == "" || owner == d.LLM.Model) || (isModel || d.Models != nil) && owner == d.Name
				if path := d.Setting(key); meant && path != "" {
					found = append(found, matching(own, "spec.serveConfigV2."+path)...)
				}
			}
		}
	}
	return found
}

// likeValue keeps a number from being taken for a list's item of the same name, such as a quota's cpu.
func likeValue(sites []site, value *node) []site {
	like := slices.DeleteFunc(slices.Clone(sites), func(s site) bool { return !s.absent && s.value.isScalar() != value.isScalar() })
	if len(like) == 0 {
		return sites
	}
	return like
}

func distinct(sites []site) []site {
	var fields []site
	byPath := map[string][]site{}
	for _, s := range sites {
		if path := s.String(); !slices.ContainsFunc(byPath[path], s.sameField) {
			fields, byPath[path] = append(fields, s), append(byPath[path], s)
		}
	}
	return fields
}

// listed writes each field as --set would take it.
func listed(fields []site) string {
	const most = 20
	var text strings.Builder
	for _, s := range fields[:min(len(fields), most)] {
		name := s.String()
		twins := slices.DeleteFunc(slices.Clone(fields), func(other site) bool { return other.String() != name })
		if len(twins) > 1 {
			name = filepath.ToSlash(s.manifest.asWritten().File) + ":" + name
		}
		fmt.Fprintf(&text, "\n  %s", name)
	}
	if len(fields) > most {
		fmt.Fprintf(&text, "\n  and %d more", len(fields)-most)
	}
	return text.String()
}

func noSuchName(name string, params []string, sites []site) error {
	if input.Nearest(name, params) != "" {
		return input.Errorf("the scenario has no parameter %q", name).WithChoices(name, params)
	}
	problem := input.Errorf("the scenario has no parameter %q, and its manifests no such field", name)
	scalars := slices.DeleteFunc(slices.Clone(sites), func(s site) bool { return !s.value.isScalar() || s.embeds() })
	keys := make([]string, len(scalars))
	for i, s := range scalars {
		keys[i] = s.path[len(s.path)-1]
	}
	if nearest := input.Nearest(name[strings.LastIndex(name, ".")+1:], keys); nearest != "" {
		return problem.WithMend("did you mean %q? It is at:%s", nearest, listed(distinct(matching(sites, joinPath([]string{nearest})))))
	}
	mend := "put its parent's name before a field that the manifest leaves out, as in Model.max_ongoing_requests"
	if len(params) > 0 {
		mend += "; the parameters are " + strings.Join(params, ", ")
	}
	numbers := distinct(slices.DeleteFunc(scalars, func(s site) bool { return s.value.kind != intNode && s.value.kind != floatNode }))
	if len(numbers) > 0 {
		mend += "; the manifests have numbers at:" + listed(numbers)
	}
	return problem.WithMend("%s", mend)
}

// reach gives the named fields their values, in the steps that apply them, and returns the values that they had.
func (d *decoder) reach(steps []*Step, values map[string]string) (replaced map[string]string, err error) {
	if len(values) == 0 {
		return nil, nil
	}
	replaced, settings, sites := map[string]string{}, map[int][]setting{}, sitesOf(steps)
	for _, name := range slices.Sorted(maps.Keys(values)) {
		d.source.Secrets.AddParameter(name, values[name])
		found := likeValue(sitesNamed(sites, name), parseValue(input.Position{}, values[name]))
		switch fields := distinct(found); {
		case len(fields) == 0:
			return nil, noSuchName(name, slices.Sorted(maps.Keys(d.scope.params)), sites)
		case len(fields) > 1:
			return nil, input.Errorf("%q names %d fields of the manifests", name, len(fields)).
				WithMend("write enough of the end of one path:%s", listed(fields))
		}
		replaced[name] = found[0].current()
		for _, s := range found {
			if i := slices.IndexFunc(settings[s.step], s.isSetBy); i >= 0 {
				return nil, input.Errorf("%q and %q name the same field", settings[s.step][i].name, name).WithMend("keep one")
			}
			settings[s.step] = append(settings[s.step], setting{name, values[name], s.object, s.place, !s.absent && s.value.kind == stringNode})
			if s.current() != replaced[name] {
				replaced[name] = ""
			}
		}
	}
	for _, i := range slices.Sorted(maps.Keys(settings)) {
		own := d.withVariables(nil)
		own.scope.settings = settings[i]
		before := steps[i]
		steps[i], err = own.step(before.written, before.uses)
		if err != nil {
			return nil, err
		}
		steps[i].ID, steps[i].Draws, steps[i].statedID = before.ID, before.Draws, before.statedID
	}
	return replaced, nil
}

func (s site) isSetBy(other setting) bool {
	return other.object == s.object && slices.Equal(other.indexed, s.indexed)
}

// withSettings returns the objects with the command line's values in them.
func (ms Manifests) withSettings(settings []setting) (Manifests, error) {
	ms = slices.Clone(ms)
	for _, s := range settings {
		if s.object >= len(ms) {
			return nil, input.Errorf("%s cannot be set, as its step does not always apply the same objects", s.name).WithMend("use a parameter")
		}
		m := ms[s.object]
		changed, err := s.applyTo(m)
		if err != nil {
			return nil, err
		}
		changed.original, ms[s.object] = m.asWritten(), changed
	}
	return ms, nil
}

func (s setting) applyTo(m *Manifest) (*Manifest, error) {
	path := joinPath(s.indexed)
	at := m.PositionOf(path)
	changed, err := m.assign(&assignment{key: textNode(at, path), value: parseValue(at, s.text)})
	// A shell takes the quotes off, where the manifest has a number in them.
	if err != nil && s.wasText {
		changed, err = m.assign(&assignment{key: textNode(at, path), value: textNode(at, s.text)})
	}
	if err != nil {
		return nil, err
	}
	// Serve passes over a key that it does not know, so every value of it would give the same verdict.
	if service, ok := changed.Object.(*view.RayService); ok {
		for _, f := range service.Spec.Serve.Findings {
			ignored := f.Outcome == serveconfig.Ignored || f.Outcome == serveconfig.Misplaced
			if ignored && strings.HasPrefix(strings.Join(s.path, ".")+".", "spec.serveConfigV2."+f.Path+".") {
				return nil, at.Errorf("%s would change nothing: %s", s.name, f.Message).WithMend("%s", f.Mend)
			}
		}
	}
	return changed, nil
}
