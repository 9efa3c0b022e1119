// Package starter gives a user a first scenario: one around their own manifests, or a copy of a shipped one.
package starter

import (
	"bytes"
	"cmp"
	_ "embed"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"text/template"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

//go:embed scenario.tmpl
var scenarioTemplate string

type scenario struct {
	Name           string
	BatchScheduler spec.BatchScheduler
	Pools          []*pool
	// Stubs are the lines of the environment that the user has to fill in.
	Stubs []string
	// StandIns are the lines of a list of objects, for the queues that jobs name and no manifest holds.
	StandIns []string
	// Applies are YAML values: a quoted path, or an object.
	Applies []string
	// Dumps are the quoted paths of a snapshot.
	Dumps  []string
	Checks []check
	// Cluster is one that a suggested step can send work to.
	Cluster string
}

type check struct {
	Name, That string
	// Then, if set, is a job to complete once the check has held, so that it frees its quota.
	Then *spec.Manifest
}

// Scenario returns a scenario that applies the manifests and expects what they describe to come up.
// Its paths are relative to dir. What came from standard input is written into it, without its secrets.
func Scenario(source input.Source, paths []string, dir string) ([]byte, error) {
	source.Secrets = cmp.Or(source.Secrets, &secret.Set{})
	inputs, err := read(source, paths)
	if err != nil {
		return nil, err
	}
	var s scenario
	for i, path := range paths {
		if path != input.Stdin {
			s.Applies = append(s.Applies, strconv.Quote(relative(dir, path)))
			continue
		}
		for _, m := range inputs[i] {
			object, err := withoutSecrets(m, source.Secrets)
			if err != nil {
				return nil, err
			}
			s.Applies = append(s.Applies, object)
		}
	}
	s.survey(slices.Concat(inputs...))
	return s.text()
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

func (s *scenario) text() ([]byte, error) {
	if s.Name == "" {
		return nil, input.Errorf("the manifests hold nothing that makes pods").WithMend("add a RayCluster, a RayJob, a RayService, a Job or a Deployment")
	}
	parsed, err := template.New("").Funcs(template.FuncMap{"quote": strconv.Quote, "json": inline}).Parse(scenarioTemplate)
	if err != nil {
		return nil, err
	}
	var text bytes.Buffer
	err = parsed.Execute(&text, s)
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

func inline(value map[string]string) (string, error) {
	text, err := json.Marshal(value)
	return strings.NewReplacer(`":"`, `": "`, `","`, `", "`).Replace(string(text)), err
}

func relative(dir, path string) string {
	from, errFrom := filepath.Abs(dir)
	to, errTo := filepath.Abs(path)
	if between, err := filepath.Rel(from, to); cmp.Or(errFrom, errTo, err) == nil && !filepath.IsAbs(path) {
		path = between
	}
	return filepath.ToSlash(path)
}

func (s *scenario) survey(given spec.Manifests) {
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
			pods, s.Name = append(pods, podsOf(o)...), cmp.Or(s.Name, m.Key.Name, strings.TrimSuffix(m.GenerateName, "-"))
			s.expect(m, given)
		}
	}
	env := spec.DefaultEnvironment(all.Kinds)
	all.Detect(given, &env)
	s.BatchScheduler, s.Pools = env.KubeRay.BatchScheduler, poolsFor(pods, flavors)
	resources := sets.New[string]()
	for _, p := range s.Pools {
		resources = resources.Union(sets.KeySet(p.Resources()))
	}
	for _, queueing := range all.Queueing {
		lines := strings.FieldsFunc(queueing.StandIns(given, sets.List(resources)), func(r rune) bool { return r == '\n' })
		s.StandIns = append(s.StandIns, lines...)
	}
	for _, provisioning := range all.Provisioning {
		s.Stubs = append(s.Stubs, strings.FieldsFunc(provisioning.Stub(given), func(r rune) bool { return r == '\n' })...)
	}
	if hasNodes || len(s.Stubs) > 0 {
		s.Pools = nil
	}
	s.Checks = append(s.Checks, check{Name: "no pod is left waiting", That: "pods.pending == 0"})
}

func (s *scenario) expect(m *spec.Manifest, given spec.Manifests) {
	name := m.Key.Name
	if name == "" {
		return
	}
	if slices.ContainsFunc(given, func(other *spec.Manifest) bool {
		return other.Key.Name == name && other.GVK == m.GVK && other.Key != m.Key
	}) {
		name = m.Key.String()
	}
	queued := all.Queued(m)
	switch o := m.Object.(type) {
	case *view.RayCluster:
		if !o.Spec.Suspend || queued {
			s.Cluster = cmp.Or(s.Cluster, name)
			s.Checks = append(s.Checks, check{Name: name + " is up", That: fmt.Sprintf("clusters['%s'].readyWorkers >= %d && pods.running > 0", name, steadyWorkers(&o.Spec))})
		}
	case *view.RayService:
		if !o.Spec.Suspend {
			s.Checks = append(s.Checks, check{Name: name + " is ready", That: fmt.Sprintf("services['%s'].ready", name)})
		}
	case view.Batch:
		if !o.Suspended() || queued {
			c := check{Name: name + " runs", That: fmt.Sprintf("jobs['%s'].status in ['Running', 'Complete']", name)}
			if job, ok := o.(*view.RayJob); ok && job.Spec.Mode == rayv1.InteractiveMode {
				c = check{Name: name + " awaits its user", That: fmt.Sprintf("jobs['%s'].status in ['Waiting', 'Running']", name)}
			} else if queued && m.Object.Metadata().Annotations[view.RuntimeAnnotation] == "" {
				c.Then = m
			}
			s.Checks = append(s.Checks, c)
		}
	default:
		s.Checks = append(s.Checks, check{Name: name + " has started", That: "pods.running > 0 && pods.pending == 0"})
	}
}

// steadyWorkers is how many workers a cluster keeps while it is idle.
func steadyWorkers(cluster *view.RayClusterSpec) int {
	if !cluster.Autoscaling {
		return cluster.DesiredWorkers()
	}
	workers := 0
	for _, group := range cluster.Workers {
		workers += min(group.MinReplicas*group.Hosts, group.DesiredPods())
	}
	return workers
}
