// Package starter gives a user a first scenario: one around their own manifests, or a copy of a shipped one.
package starter

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"text/template"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

//go:embed scenario.tmpl
var scenarioTemplate string

var parsedTemplate = sync.OnceValue(func() *template.Template {
	functions := template.FuncMap{"quote": strconv.Quote, "json": output.Inline[map[string]string], "lines": lines}
	return template.Must(template.New("").Funcs(functions).Parse(scenarioTemplate))
})

// Draft is a scenario around some manifests, in parts that may be replaced before Text puts them together in this order.
// A line is YAML that is not indented for its place.
type Draft struct {
	// Manifests are all that were read. Text does not look at them.
	Manifests spec.Manifests

	// Comment heads the file. It is plain text, and may have several lines.
	Comment string
	Name    string
	Trials  int
	// Top are more lines at the top level.
	Top []string

	// Dumps are the quoted paths of a snapshot.
	Dumps          []string
	BatchScheduler spec.BatchScheduler
	// Stubs are the lines of the environment that the user has to fill in, and Environment any others.
	Stubs, Environment []string
	// Pools are made up, and the text says so. Real ones go into Environment.
	Pools []*Pool

	// StandIns are the lines of a list of objects, for the queues that jobs name and no manifest holds.
	StandIns []string
	// Applies are YAML values: a quoted path, or an object.
	Applies []string
	// Steps are the lines of the steps that follow, each step beginning with "- ".
	Steps []string

	// secrets are those that the manifests hold.
	secrets *secret.Set
}

// Survey drafts a scenario that applies the manifests to nodes on which they fit, and checks nothing.
// Its paths are relative to dir. What came from standard input is written into it, without its secrets.
func Survey(source input.Source, paths []string, dir string) (*Draft, error) {
	source.Secrets = cmp.Or(source.Secrets, &secret.Set{})
	inputs, err := read(source, paths)
	if err != nil {
		return nil, err
	}
	d := Around(slices.Concat(inputs...))
	d.secrets = source.Secrets
	for i, path := range paths {
		values := []string{strconv.Quote(relative(dir, path))}
		// No later command could read these again.
		if path == input.Stdin || source.FS != nil {
			values, err = d.Inline(inputs[i])
		}
		if err != nil {
			return nil, err
		}
		d.Applies = append(d.Applies, values...)
	}
	return d, nil
}

// Around is Survey for manifests that have been read. It leaves the Applies to the caller.
func Around(manifests spec.Manifests) *Draft { return survey(manifests, growth) }

// Inline gives a value for Applies for each of some manifests that Survey has read.
func (d *Draft) Inline(manifests spec.Manifests) (values []string, err error) {
	for _, m := range manifests {
		object, err := withoutSecrets(m, d.secrets)
		if err != nil {
			return nil, err
		}
		values = append(values, object)
	}
	return values, nil
}

// Scenario returns a scenario that applies the manifests and can fail: it gives what they describe work, and says what must hold.
func Scenario(source input.Source, paths []string, dir string) ([]byte, error) {
	d, err := Survey(source, paths, dir)
	if err != nil {
		return nil, err
	}
	d.addChecks()
	return d.Text()
}

// read returns the objects of each path.
func read(source input.Source, paths []string) (inputs []spec.Manifests, err error) {
	env := spec.DefaultEnvironment(all.Kinds)
	for _, path := range paths {
		manifests, err := spec.ReadManifests(source, &env, []string{path})
		if err != nil {
			return nil, err
		}
		for _, m := range manifests {
			err := m.Unusable()
			if err != nil {
				return nil, err
			}
			if refusal := m.Refusal(); m.Object == nil && refusal != "" {
				return nil, input.Errorf("%s", refusal)
			}
			if m.GVK.Kind == "Scenario" {
				return nil, m.Errorf("this is a scenario already").WithMend("run it by itself, with `raysim run` or `raysim survive`")
			}
		}
		inputs = append(inputs, manifests)
	}
	return inputs, nil
}

// Text fails if there is no Name, as after a Survey of manifests that make no pods.
func (d *Draft) Text() ([]byte, error) {
	if d.Name == "" {
		return nil, input.Errorf("the manifests hold nothing that makes pods").
			WithMend("add a RayCluster, a RayJob, a RayService, a Job or a Deployment")
	}
	var text bytes.Buffer
	err := parsedTemplate().Execute(&text, d)
	return text.Bytes(), err
}

// withoutSecrets is for an object that goes into the scenario, which is a file that people commit.
func withoutSecrets(m *spec.Manifest, secrets *secret.Set) (string, error) {
	var object map[string]any
	decoder := json.NewDecoder(bytes.NewReader(m.JSON()))
	decoder.UseNumber()
	err := decoder.Decode(&object)
	if err != nil {
		return "", err
	}
	secrets.Redact(object)
	secrets.HideCopies(object)
	text, err := json.Marshal(object)
	return string(text), err
}

// lines breaks text wherever YAML would, so that no part of a comment can stand outside it.
func lines(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune("\n\r\u0085\u2028\u2029", r) })
}

func relative(dir, path string) string {
	from, errFrom := filepath.Abs(dir)
	to, errTo := filepath.Abs(path)
	if between, err := filepath.Rel(from, to); cmp.Or(errFrom, errTo, err) == nil && !filepath.IsAbs(path) {
		path = between
	}
	return filepath.ToSlash(path)
}

// survey makes nodes for autoscaling groups of a few replicas, or of some more than their least.
func survey(given spec.Manifests, more int) *Draft {
	const trials = 20
	d := &Draft{Manifests: given, Trials: trials}
	var (
		pods     []podSet
		flavors  []map[string]string
		hasNodes bool
	)
	for _, m := range given {
		switch o := m.Object.(type) {
		case *view.Node:
			hasNodes = true
		case view.Flavor:
			added, _ := o.NodeLabels()
			flavors = append(flavors, added)
		case view.PodOwner:
			pods, d.Name = append(pods, podsOf(o, more)...), cmp.Or(d.Name, m.Key.Name, strings.TrimSuffix(m.GenerateName, "-"))
		}
	}
	env := spec.DefaultEnvironment(all.Kinds)
	all.Detect(given, &env)
	d.BatchScheduler, d.Pools = env.KubeRay.BatchScheduler, poolsFor(pods, flavors)
	resources := sets.New[string]()
	for _, p := range d.Pools {
		resources.Insert(slices.Collect(maps.Keys(p.Resources()))...)
	}
	for _, queueing := range all.Queueing {
		d.StandIns = append(d.StandIns, lines(queueing.StandIns(given, sets.List(resources)))...)
	}
	for _, provisioning := range all.Provisioning {
		d.Stubs = append(d.Stubs, lines(provisioning.Stub(given))...)
	}
	if hasNodes || len(d.Stubs) > 0 {
		d.Pools = nil
	}
	return d
}
