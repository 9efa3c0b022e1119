package kueue

import (
	"maps"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// templates adds flavors to pod specs and takes them off again. Like jobs get the same pointers, which other models cache by.
type templates struct {
	flavored map[flavoredSpec]*view.PodSpec
	original map[*view.PodSpec]*view.PodSpec
}

type flavoredSpec struct {
	spec   *view.PodSpec
	flavor string
}

func (t *templates) withFlavor(state *view.State, spec *view.PodSpec, name string) *view.PodSpec {
	if known := t.flavored[flavoredSpec{spec, name}]; known != nil {
		return known
	}
	if t.flavored == nil {
		t.flavored = map[flavoredSpec]*view.PodSpec{}
	}
	result := spec
	if flavor := view.Get[*ResourceFlavor](state, view.Key{Name: name}); flavor != nil {
		result = withFlavor(spec, flavor.Spec)
	}
	t.flavored[flavoredSpec{spec, name}] = result
	if result != spec {
		t.derive(result, spec)
	}
	return result
}

func (t *templates) derive(result, from *view.PodSpec) {
	if t.original == nil {
		t.original = map[*view.PodSpec]*view.PodSpec{}
	}
	if earlier := t.original[from]; earlier != nil {
		from = earlier
	}
	t.original[result] = from
}

// restore gives spec the placement that it had when it was queued.
func (t *templates) restore(spec, queued *view.PodSpec) *view.PodSpec {
	if original := t.original[spec]; original != nil {
		spec = original
	}
	if queued == nil || spec == queued || maps.Equal(spec.NodeSelector, queued.NodeSelector) && equality.Semantic.DeepEqual(spec.Tolerations, queued.Tolerations) {
		return spec
	}
	// The job came from a dump, with the flavors in it.
	return spec.With(func(s *corev1.PodSpec) { s.NodeSelector, s.Tolerations = queued.NodeSelector, queued.Tolerations })
}

// start lets an admitted job run.
func (j *job) start() {
	j.applyAdmission(j.object)
	setParallelism(j.object, j.workload.Spec.PodSets[0], j.workload.Status.Admission.PodSets[0].Count)
	j.object.SetSuspended(false)
	if j.api.Emitting() {
		j.api.Emit(j.object, "Started", "Admitted by clusterQueue %s", j.workload.Status.Admission.ClusterQueue)
	}
	j.changed(j.object, kube.SpecChanged)
}

// applyAdmission steers each pod set to the nodes of its flavors.
func (j *job) applyAdmission(obj view.Queueable) {
	assigned := j.workload.Status.Admission.PodSets
	obj.EditPodSets(func(set int, spec *view.PodSpec) *view.PodSpec {
		if set >= len(assigned) {
			return spec
		}
		return j.withFlavors(spec, assigned[set])
	})
}

func (k *kueue) withFlavors(spec *view.PodSpec, assigned Assignment) *view.PodSpec {
	last := ""
	for _, used := range assigned.Usage {
		if used.Flavor != last {
			spec, last = k.templates.withFlavor(k.state, spec, used.Flavor), used.Flavor
		}
	}
	return spec
}

// suspend stops a job, and undoes what start did to it.
func (j *job) suspend() {
	var queued []PodSet
	if w := j.workload; w != nil {
		queued = w.Spec.PodSets
		setParallelism(j.object, queued[0], queued[0].Count)
	}
	j.object.EditPodSets(func(set int, spec *view.PodSpec) *view.PodSpec {
		if set >= len(queued) {
			return j.templates.restore(spec, nil)
		}
		return j.templates.restore(spec, queued[set].Spec)
	})
	j.object.SetSuspended(true)
	j.api.Emit(j.object, "Stopped", "The job was suspended")
	j.changed(j.object, kube.SpecChanged)
}
