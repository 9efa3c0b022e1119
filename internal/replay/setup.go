package replay

import (
	"maps"
	"path/filepath"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/starter"
	"github.com/raysim/raysim/internal/view"
)

// setup is what the manifests give: the user's, a dump's, and a stand-in for a service.
type setup struct {
	draft *starter.Draft
	// given are the objects that are applied.
	given spec.Manifests
	// template is the user's job of which the replayed ones are copies, or nil. Its value is what `apply` takes, and its
	// labels are those that it wants of a node.
	template       *spec.Manifest
	templateValue  string
	templateLabels map[string]string
	// nodesKnown is false where nodes have to be made up. The sizes and taints are those of the known ones.
	nodesKnown bool
	nodeSizes  []view.Resources
	taints     []corev1.Taint
	// flavors are the different labels that the given ones ask of a node.
	flavors         []map[string]string
	priorityClasses map[string]bool
}

func (r *replay) readSetup() error {
	var paths, applies []string
	for _, record := range r.Records {
		if len(record.Manifests) > 0 {
			r.attach(numbered("cluster", len(paths))+".yaml", record.Manifests)
			paths = append(paths, r.files[len(r.files)-1].Path)
		}
	}
	paths = append(paths, r.Manifests...)
	for _, path := range paths {
		values, err := r.read(path)
		if err != nil {
			return err
		}
		applies = append(applies, values...)
	}
	if len(r.loads) > 0 && r.service() == nil {
		r.attach("service.yaml", r.standIn())
		values, err := r.read(r.files[len(r.files)-1].Path)
		if err != nil {
			return err
		}
		applies = append(applies, values...)
	}
	r.survey()
	r.draft.Applies = applies
	for _, pool := range r.pools {
		r.addNode(pool.Allocatable, pool.Taints)
	}
	r.priorityClasses = map[string]bool{}
	for _, m := range r.given {
		switch o := m.Object.(type) {
		case *view.Node:
			r.addNode(o.Spec.Allocatable, o.Spec.Taints)
		case *view.PriorityClass:
			r.priorityClasses[m.Key.Name] = true
		case view.Flavor:
			labels, _ := o.NodeLabels()
			if !slices.ContainsFunc(r.flavors, func(known map[string]string) bool { return maps.Equal(known, labels) }) {
				r.flavors = append(r.flavors, labels)
			}
		}
	}
	r.nodesKnown = len(r.nodeSizes) > 0 || len(r.draft.Stubs) > 0
	return nil
}

func (s *setup) addNode(size view.Resources, taints []corev1.Taint) {
	if !slices.ContainsFunc(s.nodeSizes, size.Equal) {
		s.nodeSizes = append(s.nodeSizes, size)
	}
	for _, taint := range taints {
		if !slices.ContainsFunc(s.taints, func(known corev1.Taint) bool { return known.MatchTaint(&taint) }) {
			s.taints = append(s.taints, taint)
		}
	}
}

// read takes in the objects of a path, and gives the values that apply all of them but the template.
func (r *replay) read(path string) (applies []string, err error) {
	part, err := starter.Survey(r.Source, []string{path}, filepath.Dir(r.Stem))
	if err != nil {
		return nil, err
	}
	at := -1
	for i, m := range part.Manifests {
		_, isJob := m.Object.(view.Batch)
		switch {
		case m.Stored() && isJob:
			return nil, m.Errorf("%s comes from a cluster, so this is a dump", m).WithMend("give it after --from, and only there")
		case !isJob || len(r.jobs) == 0:
			r.given = append(r.given, m)
		case r.template != nil:
			return nil, m.Errorf("the jobs are replayed as copies of one, and there are both %s and %s", r.template, m).WithMend("keep one")
		case !slices.ContainsFunc(m.Object.(view.PodOwner).PodSets(), func(set view.PodSet) bool { return set.Role != view.Submitter }):
			return nil, m.Errorf("%s has no pods of its own to give the jobs' sizes", m).WithMend("give one with a rayClusterSpec")
		default:
			r.template, at = m, i
		}
	}
	if at < 0 {
		return part.Applies, nil
	}
	// The template has to be told from the objects that share its file.
	if len(part.Applies) < len(part.Manifests) {
		part.Applies, err = part.Inline(part.Manifests)
		if err != nil {
			return nil, err
		}
	}
	r.templateValue = part.Applies[at]
	return slices.Delete(part.Applies, at, at+1), nil
}

// survey makes up pools for what is applied, and takes from the template only what it says of the environment.
func (r *replay) survey() {
	r.draft = starter.Around(r.given)
	if r.template == nil {
		return
	}
	with := starter.Around(append(slices.Clone(r.given), r.template))
	r.draft.BatchScheduler, r.draft.Stubs = with.BatchScheduler, with.Stubs
	if r.template.Object.Metadata().Labels[past.QueueLabel] == "" {
		r.draft.StandIns = with.StandIns
	}
	r.templateLabels = map[string]string{}
	for _, pool := range starter.Around(spec.Manifests{r.template}).Pools {
		maps.Copy(r.templateLabels, pool.Labels)
	}
}
