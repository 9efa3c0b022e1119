package spec

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"reflect"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// likePods lets the stored pods of one template share their spec, as simulated ones do. Other pods share the parts that are equal.
type likePods struct {
	specs map[fingerprint]*view.PodSpec
	parts map[part]reflect.Value
	seen  map[fingerprint]bool

	// token is the name of the volume that admission has given the pod at hand for its service account.
	token []byte
	text  []byte
	nodes arena
}

type fingerprint [sha256.Size]byte

type part struct {
	of reflect.Type
	fingerprint
}

// tokenVolume takes the place of that name, whose end is random.
const tokenVolume = "kube-api-access"

func newLikePods() *likePods {
	return &likePods{specs: map[fingerprint]*view.PodSpec{}, parts: map[part]reflect.Value{}, seen: map[fingerprint]bool{}}
}

// open is whole, but the nodes of a pod last only until the next is opened.
func (l *likePods) open(object *node) *node {
	if !isPod(object) {
		return object.whole()
	}
	return object.wholeIn(&l.nodes)
}

func isPod(object *node) bool { return object.get("kind").scalar() == "Pod" }

// unseen leaves out of a pod the spec that one before it had too.
func (l *likePods) unseen(object *node) *node {
	if !isPod(object) {
		return object
	}
	key := l.fingerprintOf(l.templateOf(object))
	if !l.seen[key] {
		l.seen[key] = true
		return object
	}
	return object.set("spec", (&node{kind: mapNode}).set("nodeName", object.get("spec").get("nodeName")))
}

// templateOf takes a pod in hand, and returns its spec without its node.
func (l *likePods) templateOf(pod *node) *node {
	spec := pod.get("spec")
	l.token = l.token[:0]
	for _, volume := range spec.get("volumes").list() {
		if name := volume.get("name").scalar(); strings.HasPrefix(name, tokenVolume+"-") && volume.get("projected") != nil {
			l.token = append(l.token[:0], name...)
		}
	}
	if spec == nil {
		return &node{kind: mapNode}
	}
	return spec.without("nodeName")
}

// fingerprintOf leaves the JSON of a part of the pod at hand in text.
func (l *likePods) fingerprintOf(n *node) fingerprint {
	l.text = n.appendJSON(l.text[:0])
	if len(l.token) > 0 && bytes.Contains(l.text, l.token) {
		l.text = append(l.text[:0], bytes.ReplaceAll(l.text, l.token, []byte(tokenVolume))...)
	}
	return sha256.Sum256(l.text)
}

// decode fills in a pod, and returns its spec for the view. That names no node, as a simulated pod's status alone does.
func (l *likePods) decode(sound *node, pod *corev1.Pod) (*view.PodSpec, error) {
	template := l.templateOf(sound)
	key := l.fingerprintOf(template)
	if l.specs[key] == nil {
		spec := &corev1.PodSpec{}
		err := l.fill(reflect.ValueOf(spec).Elem(), template)
		if err != nil {
			return nil, err
		}
		l.specs[key] = view.NewPodSpec(spec)
	}
	shared, rest := l.specs[key], sound.without("spec")
	pod.Spec = *shared.PodSpec
	pod.Spec.NodeName, l.token = sound.get("spec").get("nodeName").scalar(), l.token[:0]
	var err error
	if meta := sound.get("metadata"); meta != nil {
		rest = rest.set("metadata", meta.without("labels").without("annotations").without("ownerReferences"))
		err = errors.Join(
			l.share(reflect.ValueOf(&pod.Labels).Elem(), meta.get("labels")),
			l.share(reflect.ValueOf(&pod.Annotations).Elem(), meta.get("annotations")),
			l.share(reflect.ValueOf(&pod.OwnerReferences).Elem(), meta.get("ownerReferences")))
	}
	l.text = rest.appendJSON(l.text[:0])
	return shared, errors.Join(err, json.Unmarshal(l.text, pod))
}

// share decodes a value, unless an equal one has been.
func (l *likePods) share(v reflect.Value, n *node) error {
	// What only one pod has must not pile up.
	const mostParts = 1 << 16
	if n == nil || n.kind == nullNode {
		return nil
	}
	key := part{v.Type(), l.fingerprintOf(n)}
	if known, ok := l.parts[key]; ok {
		v.Set(known)
		return nil
	}
	if len(l.parts) > mostParts {
		clear(l.parts)
	}
	l.parts[key] = v
	return l.fill(v, n)
}

// fill decodes a value whose JSON is in text.
func (l *likePods) fill(v reflect.Value, n *node) (err error) {
	switch {
	case n.kind == mapNode && v.Kind() == reflect.Struct && !readsItself(v.Type()):
		fields := fieldsOf(v.Type())
		for i, key := range n.keys {
			err = errors.Join(err, l.share(v.FieldByIndex(fields[key.text].Index), n.items[i]))
		}
	case n.kind == listNode && v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), len(n.items), len(n.items)))
		for i, item := range n.items {
			err = errors.Join(err, l.share(v.Index(i), item))
		}
	default:
		err = json.Unmarshal(l.text, v.Addr().Interface())
	}
	return err
}
