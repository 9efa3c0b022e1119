package spec

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// likePods lets the stored pods of one template share their spec, labels and annotations, as simulated ones do.
type likePods struct {
	specs map[fingerprint]*view.PodSpec
	sets  map[fingerprint]map[string]string
	seen  map[fingerprint]bool
	text  []byte
}

type fingerprint [sha256.Size]byte

func newLikePods() *likePods {
	return &likePods{specs: map[fingerprint]*view.PodSpec{}, sets: map[fingerprint]map[string]string{}, seen: map[fingerprint]bool{}}
}

// unseen leaves out of a pod the spec that one before it had too.
func (l *likePods) unseen(object *node) *node {
	written := object.get("spec")
	if object.get("kind").scalar() != "Pod" || written == nil {
		return object
	}
	key := l.fingerprintOf(written)
	if !l.seen[key] {
		l.seen[key] = true
		return object
	}
	return object.set("spec", (&node{kind: mapNode}).set("nodeName", written.get("nodeName")))
}

// fingerprintOf leaves a spec's JSON, without its node, in text.
func (l *likePods) fingerprintOf(spec *node) fingerprint {
	l.text = spec.without("nodeName").appendJSON(l.text[:0])
	return sha256.Sum256(withoutTokenName(l.text, spec))
}

// decode fills in a pod, and returns its spec for the view. That names no node, as a simulated pod's status alone does.
func (l *likePods) decode(sound *node, pod *corev1.Pod) (*view.PodSpec, error) {
	written := sound.get("spec")
	if written == nil {
		written = &node{kind: mapNode}
	}
	shared, err := l.spec(written)
	if err != nil {
		return nil, err
	}
	l.text = sound.without("spec").appendJSON(l.text[:0])
	err = json.Unmarshal(l.text, pod)
	pod.Spec = *shared.PodSpec
	pod.Spec.NodeName = written.get("nodeName").scalar()
	meta := sound.get("metadata")
	pod.Labels, pod.Annotations = l.set(meta.get("labels"), pod.Labels), l.set(meta.get("annotations"), pod.Annotations)
	return shared, err
}

func (l *likePods) spec(written *node) (*view.PodSpec, error) {
	key := l.fingerprintOf(written)
	if l.specs[key] == nil {
		spec := &corev1.PodSpec{}
		err := json.Unmarshal(l.text, spec)
		if err != nil {
			return nil, err
		}
		l.specs[key] = view.NewPodSpec(spec)
	}
	return l.specs[key], nil
}

// withoutTokenName leaves out the random name under which admission mounts the service account's token into each pod.
func withoutTokenName(text []byte, spec *node) []byte {
	for _, volume := range spec.get("volumes").list() {
		if name := volume.get("name").scalar(); strings.HasPrefix(name, "kube-api-access-") && volume.get("projected") != nil {
			return bytes.ReplaceAll(text, []byte(name), nil)
		}
	}
	return text
}

func (l *likePods) set(written *node, decoded map[string]string) map[string]string {
	if len(decoded) == 0 {
		return decoded
	}
	l.text = written.appendJSON(l.text[:0])
	key := sha256.Sum256(l.text)
	if l.sets[key] == nil {
		l.sets[key] = decoded
	}
	return l.sets[key]
}
