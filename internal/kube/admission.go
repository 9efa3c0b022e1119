package kube

import (
	"errors"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// podAdmission runs the admission plugins over pods, and keeps each quota's usage.
type podAdmission struct {
	api *API
	// verdicts spares a thousand pods of one template a thousand reviews. A change of policy clears it.
	verdicts map[admissionKey]rules.Admission
}

type admissionKey struct {
	spec      *view.PodSpec
	namespace string
}

func (p *podAdmission) start(api *API) {
	p.api, p.verdicts = api, map[admissionKey]rules.Admission{}
	Watch(api, func(*view.LimitRange, Change) { clear(p.verdicts) })
	Watch(api, func(*view.PriorityClass, Change) { clear(p.verdicts) })
	Watch(api, func(*view.RuntimeClass, Change) { clear(p.verdicts) })
	Watch(api, func(*view.Namespace, Change) { clear(p.verdicts) })
	Watch(api, func(quota *view.ResourceQuota, _ Change) { quota.Used = rules.QuotaUsed(&api.State, quota) })
	Watch(api, p.charge)
	Admit(api, p.review)
}

func (p *podAdmission) review(r Request[*view.Pod]) error {
	pod, state := r.Object, &p.api.State
	key := admissionKey{pod.Spec, pod.Namespace}
	verdict, known := p.verdicts[key]
	if !known {
		verdict = p.admit(pod)
		p.verdicts[key] = verdict
	}
	// Pod Security lets a pod that exists be, whatever its namespace has come to ask.
	if verdict.Refusal != nil && r.Old != nil && verdict.Refusal.By == rules.ByPodSecurity {
		return reviewUpdate(pod, r.Old)
	}
	if verdict.Refusal != nil {
		return verdict.Refusal.Of(pod)
	}
	pod.Spec = verdict.Spec
	if r.Old != nil {
		return reviewUpdate(pod, r.Old)
	}
	for quota := range view.In[*view.ResourceQuota](state, pod.Namespace) {
		if refusal := rules.CheckQuota(quota, pod.Spec); refusal != nil {
			return refusal.Of(pod)
		}
	}
	if name := pod.Spec.NodeName; name != "" {
		pod.Status.NodeName, pod.Status.ScheduledAt = name, p.api.Now()
		pod.Status.Node = view.Get[*view.Node](state, view.Key{Name: name})
	}
	return nil
}

// unpoliced keys a spec's admission where no object has a say in it, which is then the same in every trial.
type unpoliced struct{ rules.Plugins }

func (p *podAdmission) admit(pod *view.Pod) rules.Admission {
	state, plugins := &p.api.State, p.api.Env.Kubernetes.Plugins()
	admit := func() rules.Admission { return rules.AdmitPod(state, plugins, pod.Namespace, pod.Spec) }
	policies := view.Count[*view.LimitRange](state) + view.Count[*view.PriorityClass](state) + view.Count[*view.RuntimeClass](state)
	if policies > 0 || rules.EnforcesPodSecurity(state, pod.Namespace) {
		return admit()
	}
	return view.Derive(pod.Spec, unpoliced{plugins}, admit)
}

// reviewUpdate lets a user change only what the API server does: images, deadlines, tolerations and gates,
// and while a gate is in place, where the pod may go.
func reviewUpdate(next, old *view.Pod) error {
	if !reflect.DeepEqual(fixedPart(next.Spec, old), fixedPart(old.Spec, old)) {
		return errors.New("spec: Forbidden: pod updates may not change fields other than `spec.containers[*].image`, `spec.initContainers[*].image`, " +
			"`spec.activeDeadlineSeconds`, `spec.tolerations` (only additions to existing tolerations), `spec.terminationGracePeriodSeconds`")
	}
	for _, gate := range next.Spec.SchedulingGates {
		if !slices.Contains(old.Spec.SchedulingGates, gate) {
			return errors.New("spec.schedulingGates: Forbidden: only deletion is allowed, but found new scheduling gate '" + gate.Name + "'")
		}
	}
	return nil
}

func fixedPart(spec *view.PodSpec, old *view.Pod) *corev1.PodSpec {
	fixed := spec.DeepCopy()
	for container := range rules.Containers(fixed) {
		container.Image = ""
		for _, list := range []corev1.ResourceList{container.Resources.Requests, container.Resources.Limits} {
			for name, quantity := range list {
				list[name] = *view.Quantity(name, view.ValueOf(name, quantity))
			}
		}
	}
	fixed.ActiveDeadlineSeconds, fixed.TerminationGracePeriodSeconds = nil, nil
	fixed.Tolerations, fixed.SchedulingGates, fixed.NodeName = nil, nil, ""
	if len(old.Spec.SchedulingGates) > 0 {
		fixed.NodeSelector, fixed.Affinity = nil, nil
	}
	return fixed
}

func (p *podAdmission) charge(pod *view.Pod, change Change) {
	var sign int64
	switch {
	case change.Has(Added) && !pod.Ended():
		sign = +1
	case change.Has(Ended), change.Has(Removed) && !pod.Ended():
		sign = -1
	default:
		return
	}
	for quota := range view.In[*view.ResourceQuota](&p.api.State, pod.Namespace) {
		rules.Charge(quota.Used, quota, pod.Spec, sign)
	}
}
