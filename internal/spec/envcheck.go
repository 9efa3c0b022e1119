package spec

import (
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/metrics"
)

// ReadEnvironment reads an environment from a file of its own, or from a scenario's.
func ReadEnvironment(kinds *convert.Catalog, source input.Source, path string) (*Environment, error) {
	env := DefaultEnvironment(kinds)
	if path == "" {
		return &env, nil
	}
	d := &decoder{loader: newLoader(source, filepath.Dir(path), &env), scope: &scope{}, configures: true}
	docs, err := d.documents(path)
	if err == nil && len(docs) == 0 && source.Note != nil {
		source.Note(input.Position{File: input.Name(path)}.Errorf("the file is empty"))
	}
	if err != nil || len(docs) == 0 {
		return &env, err
	}
	if len(docs) > 1 {
		return nil, docs[1].Errorf("an environment is one document, and this is a second").WithMend("join them")
	}
	params, stated := splitEnvironment(docs[0])
	d.scope.params, err = readParams(params, nil)
	if err == nil {
		err = d.survey(docs[0])
	}
	if err != nil || stated == nil {
		return &env, err
	}
	stated, err = d.scope.replace(stated)
	if err != nil {
		return nil, err
	}
	return &env, d.into(&env, stated, "environment")
}

// splitEnvironment takes a scenario, or only an environment. Either result may be nil.
func splitEnvironment(doc *node) (params, environment *node) {
	if doc.get("environment") != nil || doc.get("steps") != nil {
		return doc.get("params"), doc.get("environment")
	}
	return nil, doc
}

// decode reads the snapshot last, since how its objects read depends on the versions.
func (e *Environment) decode(d *decoder, n *node, name string) error {
	rest := n
	e.stated = n
	if n.kind == mapNode {
		rest = n.without("snapshot")
	}
	if err := d.fields(reflect.ValueOf(e).Elem(), rest, name); err != nil {
		return err
	}
	if snapshot := n.get("snapshot"); snapshot != nil && snapshot.kind != nullNode {
		restoring := *d
		restoring.restores = true
		return restoring.into(&e.Snapshot, snapshot, "snapshot")
	}
	return nil
}

func (e *Environment) check(n *node) error {
	e.UseBatchScheduler(e.KubeRay.BatchScheduler)
	e.useFittedHandlers(n.at("timing"))
	tooOld := slices.Compare(e.Kubernetes.Version[:2], KubernetesWithGangs[:2]) < 0 ||
		slices.Compare(e.KubeRay.Version[:2], kubeRayRange.Newest[:2]) < 0
	if e.KubeRay.BatchScheduler == KubernetesGangs && tooOld {
		return n.at("kuberay").Errorf("Kubernetes' own gangs are modelled from Kubernetes 1.37 and KubeRay 1.8").
			WithMend("state those versions, or leave them out")
	}
	for key := range partsOf[versioned](e) {
		e.noteUnmodelledParts(key, n.at(key))
	}
	nodes := 0
	for i, pool := range e.NodePools {
		at := n.get("nodePools").items[i]
		if slices.ContainsFunc(e.NodePools[:i], func(other NodePool) bool { return other.Name == pool.Name }) {
			return at.Errorf("two pools are named %q", pool.Name).WithMend("give each a name of its own")
		}
		if slices.ContainsFunc(slices.Collect(maps.Keys(pool.Labels)), ofManagedCluster) {
			e.useManagedPlugins()
		}
		nodes += pool.Count
		if nodes > MaxNodes || pool.Max > MaxNodes {
			return at.Errorf("the pools are past the limit of %d nodes", MaxNodes).WithMend("lower count or max")
		}
	}
	return nil
}

// noteUnmodelledParts names a section's version, unless that is modelled or was named before.
func (e *Environment) noteUnmodelledParts(section string, at input.Position) {
	warn := func(program, note string) {
		if note != "" && !slices.ContainsFunc(e.findings, func(f metrics.Finding) bool { return f.Object == program && f.Message == note }) {
			e.warn(at, program, note)
		}
	}
	for key, part := range partsOf[versioned](e) {
		if key == section {
			warn(part.VersionNote())
		}
	}
}

func (e *Environment) warn(at input.Position, object, message string) {
	f := metrics.Finding{Severity: metrics.Warning, Rule: RuleNotModelled, Object: object, Message: message, File: at.File, Line: at.Line}
	if !slices.Contains(e.findings, f) {
		e.findings = append(e.findings, f)
	}
}

// Findings are the warnings that reading the environment gave.
func (e *Environment) Findings() []metrics.Finding { return e.findings }

var kubeRayGates = []string{
	"RayClusterMTLS", "RayClusterNetworkPolicy", "RayClusterHistoryServer",
	"GCSFaultToleranceEmbeddedStorage", "GCSFaultToleranceActivePassiveHead", "NodeLabelDelivery", "RayServiceIncrementalUpgrade",
	"SidecarSubmitterRestart",
}

func (k *KubeRay) check(n *node) error {
	for _, gate := range k.FeatureGates {
		if !slices.Contains(kubeRayGates, gate) {
			return n.at("featureGates").Errorf("the feature gate %q is not one that raysim can turn on", gate).WithChoices(gate, kubeRayGates)
		}
	}
	return nil
}

func (p *NodePool) check(n *node) error {
	p.SpeedStated = n.get("speed") != nil
	if n.get("count") == nil {
		p.Count = p.Min
		if n.get("min") == nil && n.get("max") == nil {
			p.Count = 1
		}
	}
	if n.get("max") == nil {
		if p.Autoscale {
			return n.Errorf("pool %s autoscales, but has no max", p.Name).WithMend("add it")
		}
		p.Max = p.Count
		if n.get("min") == nil {
			p.Min = p.Count
		}
	}
	if p.Count < p.Min || p.Count > p.Max {
		return n.Errorf("pool %s has count %d, min %d and max %d", p.Name, p.Count, p.Min, p.Max).WithMend("keep min <= count <= max")
	}
	if len(validation.IsDNS1123Subdomain(p.Name)) > 0 {
		return n.at("name").Errorf("%q cannot begin a node's name", p.Name).WithMend("use lower-case letters, digits and -")
	}
	faults := rules.ValidateLabels(p.Labels, field.NewPath("labels"))
	for i, taint := range p.Taints {
		faults = append(faults, rules.ValidateTaint(taint, field.NewPath("taints").Index(i))...)
	}
	if len(faults) > 0 {
		_, at, _ := n.find(splitPath(faults[0].Field))
		return at.Errorf("%v", faults[0])
	}
	return checkResourceNames(n.get("resources"))
}

func checkResourceNames(resources *node) error {
	for _, key := range resources.keys {
		known := []string{"cpu", "memory", "pods", "ephemeral-storage"}
		if !slices.Contains(known, key.text) && !strings.Contains(key.text, "/") && !strings.HasPrefix(key.text, "hugepages-") {
			if strings.EqualFold(key.text, "gpu") {
				known = []string{"nvidia.com/gpu"}
			}
			return key.Errorf("a node has no resource %q", key.text).WithChoices(key.text, known)
		}
	}
	return nil
}

// decode reads `instant`, `default`, a mapping of delays, or the path of a timing profile.
func (t *Timing) decode(d *decoder, n *node, name string) error {
	switch word := strings.ToLower(n.scalar()); {
	case word == "default":
		return nil
	case word == "instant":
		*t = InstantTiming()
		return nil
	case n.isScalar() && !strings.ContainsAny(word, "./"):
		return n.Errorf("timing cannot be %q", n.text).WithMend("write instant, default, a mapping of delays, or the path of a profile").
			WithChoices(word, []string{"instant"})
	case n.isScalar():
		return d.profile(n)
	}
	if oldBooleans[n.get("instant").scalar()] {
		*t = InstantTiming()
	}
	for _, key := range n.keys {
		t.stated = append(t.stated, key.text)
	}
	return d.fields(reflect.ValueOf(t).Elem(), n, name)
}
