package ray

import (
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/view"
)

// startup is what follows from a group's spec for the pods that are made of it. All trials share it.
type startup struct {
	resources view.RayResources
	labels    map[string]string
	crash     error
	build     build
	memory    memoryLimits
	// nodeType is what the autoscaler takes its pods to have, unless it cannot read that.
	nodeType   view.RayResources
	unreadable error
}

// startupKey is all that a startup depends on, besides its group's template.
type startupKey struct {
	hash, group              string
	head                     bool
	versions                 feature.Versions
	headMemory, workerMemory int64
}

func (c *cluster) startupOf(group *view.RayGroup) *startup {
	if group == nil {
		return &startup{}
	}
	spec, env := &c.object.Spec, c.api.Env
	key := startupKey{hash: spec.Hash, group: group.Name, head: group == &spec.Head, versions: c.api.Versions}
	key.headMemory, key.workerMemory = sizeOr(env.Ray.Memory.Head, -1), sizeOr(env.Ray.Memory.Worker, -1)
	return view.Derive(group.Template.Spec, key, func() *startup {
		s := &startup{resources: offerOf(spec, group).resources, labels: labelsOf(group), memory: limitsOf(spec, group, env)}
		s.nodeType, s.unreadable = NodeType(group)
		if !c.api.Versions[feature.Ray].Known() {
			s.build = buildOf(group.RayContainer().Image)
		}
		if errs := StartErrors(group); len(errs) > 0 {
			s.crash = errs[0]
		}
		return s
	})
}
