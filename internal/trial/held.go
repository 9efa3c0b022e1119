package trial

import (
	"slices"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// heldWork is Ray's work for a RayJob or RayService that has no cluster yet.
type heldWork struct {
	step int
	spec.RayWork
}

// clusterToCome returns the object that has yet to make the cluster which some work is for, or nil.
func (p *player) clusterToCome(work spec.RayWork) view.Object {
	state, name := p.world.View(), work.Submitted().Cluster
	owner := view.NamedAny[view.RayOwner](state, name)
	if owner == nil || state.NamedCluster(name) != nil || view.Finished(owner) {
		return nil
	}
	for range view.Owned[*view.RayCluster](owner) {
		return nil
	}
	return owner
}

// releaseWork starts the work that need wait no longer, and reports whether there was any.
func (p *player) releaseWork() (released bool, err error) {
	for i := 0; i < len(p.held) && err == nil; {
		held := p.held[i]
		if p.clusterToCome(held) != nil {
			i++
			continue
		}
		p.held, released = slices.Delete(p.held, i, i+1), true
		err = p.start(held.step, held.RayWork, false)
	}
	return released, err
}

// holderOf is clusterToCome for the held work of a name.
func (p *player) holderOf(name string) view.Object {
	for _, held := range p.held {
		if held.Submitted().Name == name {
			return p.clusterToCome(held)
		}
	}
	return nil
}
