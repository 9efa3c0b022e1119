package convert

import (
	"encoding/json"
	"fmt"
	"hash/fnv"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/apimachinery/pkg/util/rand"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// CheckAmounts refuses amounts that are negative or too large.
func (r *Review) CheckAmounts(list corev1.ResourceList, path *field.Path) {
	for _, name := range slices.Sorted(maps.Keys(list)) {
		if amount := list[name]; amount.Sign() < 0 {
			r.Refuse(field.Invalid(path.Key(string(name)), amount.String(), "must be greater than or equal to 0"))
		}
	}
	r.CheckSizes(list, path)
}

// CheckSizes keeps sums of amounts far from overflow.
func (r *Review) CheckSizes(list corev1.ResourceList, path *field.Path) {
	for _, name := range slices.Sorted(maps.Keys(list)) {
		if amount := list[name]; amount.AsApproximateFloat64() > view.MaxAmount {
			r.Unusable = append(r.Unusable, Remark{path.String(), fmt.Sprintf("%s of %s is past the limit of 4Pi for one quantity", &amount, name)})
		}
	}
}

// Template reads a pod template.
func (r *Review) Template(t *corev1.PodTemplateSpec, path *field.Path) view.Template {
	return view.Template{
		Labels: t.Labels, Annotations: t.Annotations, Finalizers: r.Kinds.holding(t.Finalizers), Spec: r.PodSpec(&t.Spec, path.Child("spec")),
	}
}

// ExportTemplate is the inverse of Review.Template.
func ExportTemplate(t view.Template) corev1.PodTemplateSpec {
	meta := metav1.ObjectMeta{Labels: t.Labels, Annotations: t.Annotations, Finalizers: t.Finalizers}
	return corev1.PodTemplateSpec{ObjectMeta: meta, Spec: *t.Spec.PodSpec}
}

// PodSpec reads a pod spec, and takes it over.
func (r *Review) PodSpec(spec *corev1.PodSpec, path *field.Path) *view.PodSpec {
	r.NotModelled(spec.OS != nil && spec.OS.Name != corev1.Linux, path.Child("os"), "the kubelet of any node takes the pod")
	for i := range spec.Containers {
		c, at := &spec.Containers[i], path.Child("containers").Index(i)
		for j, rule := range c.RestartPolicyRules {
			r.NotModelled(rule.Action != corev1.ContainerRestartRuleActionRestart, at.Child("restartPolicyRules").Index(j).Child("action"),
				"only that container is restarted")
		}
		r.NotModelled(hasOwnStopCommand(c), at.Child("lifecycle", "preStop", "exec"), "the hook takes no time")
	}
	for c := range rules.Containers(spec) {
		r.CheckSizes(c.Resources.Requests, path)
		r.CheckSizes(c.Resources.Limits, path)
	}
	return view.NewPodSpec(spec)
}

// hasOwnStopCommand is false for a plain `ray stop`, which does what the end of the container would.
func hasOwnStopCommand(c *corev1.Container) bool {
	if c.Lifecycle == nil || c.Lifecycle.PreStop == nil || c.Lifecycle.PreStop.Exec == nil {
		return false
	}
	command := c.Lifecycle.PreStop.Exec.Command
	return !slices.Contains(command, "ray stop") && !slices.Equal(command, []string{"ray", "stop"})
}

// CheckShare checks a count or a percentage, which may be nil.
func (r *Review) CheckShare(share *intstr.IntOrString, path *field.Path) {
	if share == nil {
		return
	}
	if n, err := intstr.GetScaledValueFromIntOrPercent(share, 100, true); err != nil || n < 0 {
		r.Refuse(field.Invalid(path, share.String(), "must be a non-negative integer or a percentage"))
	}
}

// Selector matches nothing if it is nil, and everything if it is empty.
func (r *Review) Selector(s *metav1.LabelSelector, path *field.Path) labels.Selector {
	selector, err := metav1.LabelSelectorAsSelector(s)
	if err != nil {
		r.Refuse(field.Invalid(path, field.OmitValueType{}, err.Error()))
		return labels.Nothing()
	}
	return selector
}

// ExportSelector is the inverse of Review.Selector.
func ExportSelector(s labels.Selector) *metav1.LabelSelector {
	if _, selects := s.Requirements(); !selects {
		return nil
	}
	exported, _ := metav1.ParseToLabelSelector(s.String())
	return exported
}

// HashOf is short, and safe in a name.
func HashOf[T any](value T) string {
	hash := fnv.New32a()
	_ = json.NewEncoder(hash).Encode(value) // API types always encode.
	return rand.SafeEncodeString(strconv.FormatUint(uint64(hash.Sum32()), 10))
}
