package spec

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// The rules behind the findings that reading a manifest gives.
const (
	RuleUnknownField = "unknown-field"
	RuleWrongType    = "wrong-type"
	RuleInvalid      = "invalid-object"
	RulePlaceholder  = "placeholder"
	RuleRaysimValue  = "raysim-value"
	RuleDuplicateKey = "duplicate-key"
	RuleNotModelled  = "not-modelled"
	RuleNewerField   = "newer-field"
	RuleSkippedKind  = "skipped-kind"
)

// Manifest is one object as a user wrote it. It is read once per run and never changes.
type Manifest struct {
	input.Position
	GVK schema.GroupVersionKind
	// Key has an empty Name where the object has a GenerateName.
	Key          view.Key
	GenerateName string

	// Mapping, API and Object are nil for a kind that is not modelled. Object is a prototype: copy it.
	Mapping *convert.Mapping
	API     convert.APIObject
	Object  view.Object
	// Findings of severity error are those for which the API server would refuse the object.
	Findings []metrics.Finding

	// kept may be a stub.
	kept     *node
	settings convert.Settings
	stored   bool
	memo     memo
	// evidence is set for an Event or a claim, which says something of other objects.
	evidence convert.APIObject
	// original is the object as it was written, if this one had fields set.
	original *Manifest
	// faults are the API server's objections to its values.
	faults field.ErrorList
	latest time.Time
}

// Manifests is a list of objects, in the order in which they were written.
type Manifests []*Manifest

// String names the object as messages do.
func (m *Manifest) String() string {
	name := m.Key
	if name.Name == "" {
		name.Name = m.GenerateName + "*"
	}
	if name.Namespace == view.DefaultNamespace {
		name.Namespace = ""
	}
	return m.GVK.Kind + " " + name.String()
}

func (m *Manifest) doc() *node { return m.kept.whole() }

// JSON is the object as kubectl would send it.
func (m *Manifest) JSON() []byte { return m.doc().appendJSON(nil) }

// PositionOf is the place of a field such as "spec.workerGroupSpecs[0].replicas", or of the nearest one that was written.
func (m *Manifest) PositionOf(path string) input.Position {
	_, at, _ := m.doc().find(splitPath(path))
	return at.Position
}

// Has reports whether a field was written.
func (m *Manifest) Has(path string) bool {
	found := m.written(path)
	return found != nil && found.kind != nullNode
}

// written is nil for a field that is not there.
func (m *Manifest) written(path string) *node {
	found, _, rest := m.doc().find(splitPath(path))
	if len(rest) > 0 {
		return nil
	}
	return found
}

// Stored reports whether the object comes from a cluster, rather than from an author.
func (m *Manifest) Stored() bool { return m.stored }

func (m *Manifest) showsStorage() bool {
	meta, status := m.doc().get("metadata"), m.doc().get("status")
	written := func(key string) bool { return meta.get(key) != nil && meta.get(key).kind != nullNode }
	// Authors write a Node's status too.
	return written("uid") || written("resourceVersion") || written("ownerReferences") ||
		m.GVK.Kind != "Node" && slices.ContainsFunc([]string{"phase", "state", "conditions", "jobDeploymentStatus", "admission"},
			func(key string) bool { return !status.get(key).isEmpty() })
}

// Refusal is why the API server would refuse the object whatever else exists, or "".
func (m *Manifest) Refusal() string {
	var reasons []string
	for _, f := range m.Findings {
		if f.Severity == metrics.Error {
			reasons = append(reasons, errorOf(f).Error())
		}
	}
	return strings.Join(reasons, "; ")
}

// Unusable is why the object cannot be what its author meant to apply, such as a placeholder, or nil.
func (m *Manifest) Unusable() error {
	for _, f := range m.Findings {
		if f.Rule == RulePlaceholder && f.Severity == metrics.Error || f.Rule == RuleRaysimValue {
			return errorOf(f)
		}
	}
	return nil
}

func errorOf(f metrics.Finding) error {
	return &input.Error{Position: input.Position{File: f.File, Line: f.Line}, Cause: f.Message, Mend: f.Mend}
}

// ManifestOf reads a live object back as a manifest, so that it can be patched.
func ManifestOf(obj convert.APIObject, settings convert.Settings) (*Manifest, error) {
	doc, err := nodeOf(obj)
	if err != nil {
		return nil, err
	}
	return newManifest(doc, settings)
}

func newManifest(doc *node, settings convert.Settings) (*Manifest, error) {
	return newManifestAmong(nil, doc, settings)
}

// newManifestAmong lets a stored pod share what it can with those before it, unless they are nil.
func newManifestAmong(pods *likePods, doc *node, settings convert.Settings) (*Manifest, error) {
	apiVersion, kind, meta := doc.get("apiVersion").scalar(), doc.get("kind").scalar(), doc.get("metadata")
	if apiVersion == "" || kind == "" {
		return nil, notAnObject(doc)
	}
	m := &Manifest{
		Position: doc.Position, GVK: schema.FromAPIVersionAndKind(apiVersion, kind), Mapping: settings.Kinds.Find(apiVersion, kind),
		Key:          view.Key{Namespace: meta.get("namespace").scalar(), Name: meta.get("name").scalar()},
		GenerateName: meta.get("generateName").scalar(), kept: doc, settings: settings,
	}
	m.stored = m.showsStorage()
	if m.Mapping == nil {
		m.readEvidence()
		return m, nil
	}
	if m.Mapping.ClusterScoped {
		m.Key.Namespace = ""
	} else if m.Key.Namespace == "" {
		m.Key.Namespace = view.DefaultNamespace
	}
	return m, m.compile(pods)
}

func notAnObject(doc *node) error {
	for _, key := range []string{"apiVersion", "kind"} {
		for _, written := range doc.keys {
			if written.text != key && doc.get(key) == nil && input.Nearest(written.text, []string{key}) != "" {
				return written.Errorf("the object has no %s", key).WithMend("did you mean %q for %q?", key, written.text)
			}
		}
	}
	switch {
	case doc.get("apiVersion").scalar() != "":
		return doc.at("kind").Errorf("the object has no kind").WithMend("add it, or check that the file is whole")
	case doc.get("kind").scalar() != "":
		return doc.at("apiVersion").Errorf("the object has no apiVersion").WithMend("add it")
	}
	return doc.Errorf("this is not a Kubernetes object").WithMend("each document needs apiVersion and kind; begin any other text with #")
}

func (m *Manifest) compile(pods *likePods) error {
	m.API = m.Mapping.New()
	check := schemaCheck{manifest: m}
	sound := check.value(m.doc(), reflect.TypeOf(m.API))
	var err error
	var shared *view.PodSpec
	if pod, isPod := m.API.(*corev1.Pod); isPod && m.stored && pods != nil {
		shared, err = pods.decode(sound, pod)
	} else {
		err = json.Unmarshal(sound.appendJSON(nil), m.API)
	}
	if err != nil {
		return m.Errorf("%s cannot be read: %v", m, err)
	}
	var review *convert.Review
	m.Object, review = m.Mapping.Compile(m.API, m.settings, m.Has)
	if shared != nil {
		m.Object.(*view.Pod).Spec = shared
		m.Mapping.Trim(m.API)
	}
	if pod, isPod := m.Object.(*view.Pod); isPod && m.stored && len(pod.Spec.Containers) == 0 {
		m.standInForContainers(pod)
	}
	m.Object.Metadata().Source, m.faults, m.latest = m.Position, review.Faults, m.latestTime()
	for _, fault := range review.Faults {
		if found, _, _ := m.doc().find(splitPath(fault.Field)); found.kind == stringNode && placeholder.MatchString(found.text) {
			m.notePlaceholder(found, fault.Field)
		} else if text, _ := fault.BadValue.(string); placeholder.MatchString(text) {
			m.notePlaceholder(textNode(m.PositionOf(fault.Field), text), fault.Field)
		} else {
			m.note(metrics.Error, RuleInvalid, m.PositionOf(fault.Field), fault.Error(), "")
		}
	}
	for _, remark := range review.Unusable {
		m.note(metrics.Error, RuleRaysimValue, m.PositionOf(remark.Path), remark.Text, "")
	}
	if m.toldElsewhere() {
		return nil
	}
	for _, remark := range slices.Concat(check.unmodelled, review.Unmodelled) {
		m.note(metrics.Warning, RuleNotModelled, m.PositionOf(remark.Path), remark.Text, "")
		m.Findings[len(m.Findings)-1].Field = remark.Path
	}
	return nil
}

// standInForContainers is for a dump that was cut down by hand. No cluster has such a pod, so no model expects one.
func (m *Manifest) standInForContainers(pod *view.Pod) {
	pod.Spec = pod.Spec.With(func(s *corev1.PodSpec) { s.Containers = []corev1.Container{{Name: "unknown"}} })
	m.note(metrics.Warning, RuleNotModelled, m.Position, "the dump leaves out its containers, so it is taken to request nothing",
		"dump it again, and keep the whole of spec")
}

// toldElsewhere reports whether an object is made from another's template, or is a pod that is past all that could hold it up.
func (m *Manifest) toldElsewhere() bool {
	if pod, isPod := m.API.(*corev1.Pod); isPod && pod.Status.Phase != "" && pod.Status.Phase != corev1.PodPending {
		return true
	}
	return slices.ContainsFunc(m.API.GetOwnerReferences(), func(owner metav1.OwnerReference) bool {
		return m.settings.Kinds.Find(owner.APIVersion, owner.Kind) != nil
	})
}

func (m *Manifest) note(severity metrics.Severity, rule string, at input.Position, message, mend string) {
	m.Findings = append(m.Findings, metrics.Finding{
		Severity: severity, Rule: rule, Object: m.String(), Message: message, Mend: mend, File: at.File, Line: at.Line,
	})
}

func (m *Manifest) notePlaceholder(n *node, path string) {
	message := fmt.Sprintf("%s holds the placeholder %s, which the API server refuses", path, placeholder.FindString(n.text))
	m.note(metrics.Error, RulePlaceholder, n.Position, message, "fill it in, or render the template first")
}

// Owned reports whether the object has ownerReferences.
func (m *Manifest) Owned() bool { return m.API != nil && len(m.API.GetOwnerReferences()) > 0 }

// Annotation is "" where the object lacks it.
func (m *Manifest) Annotation(key string) string {
	if m.API != nil {
		return m.API.GetAnnotations()[key]
	}
	return m.doc().get("metadata").get("annotations").get(key).scalar()
}

// NodeName is the node that a pod names, or "".
func (m *Manifest) NodeName() string {
	if pod, isPod := m.API.(*corev1.Pod); isPod {
		return pod.Spec.NodeName
	}
	return ""
}

// Find returns the last manifest of an object, or nil.
func (ms Manifests) Find(obj view.Object) *Manifest {
	meta := obj.Metadata()
	for _, m := range slices.Backward(ms) {
		if m.Object != nil && m.Object.Kind() == obj.Kind() && (m.Key == meta.Key || m.Key.Name == "" && m.Position == meta.Source) {
			return m
		}
	}
	return nil
}
