package trial

import (
	"fmt"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func (p *player) await(a *spec.Await) error {
	deadline := spec.MaxElapsed
	if a.Within > 0 {
		deadline = min(deadline, p.now()+a.Within)
	}
	watch := p.newStall(a)
	for !p.hasEnded(a.Name) {
		if p.now() >= deadline {
			return p.unended(a)
		}
		err := watch.check()
		if err == nil {
			err = p.advance(min(deadline, watch.due), true)
		}
		if err != nil {
			return err
		}
	}
	if work := p.world.View().NamedWork(a.Name); work != nil && work.OutOfMemory > 0 {
		return p.fail(p.step, "lost", a.Name+" ran out of memory", p.diagnosis().Work(work))
	}
	if run := p.world.View().NamedTraining(a.Name); run != nil && run.Lost > 0 {
		return p.fail(p.step, "lost", a.Name+" failed", p.diagnosis().Work(run))
	}
	if p.rehearsal != nil && p.rehearsal.step == p.step {
		return p.rehearsal.moved(p.now())
	}
	return nil
}

func (p *player) unended(a *spec.Await) error {
	chain := p.whyUnended(a.Name)
	switch {
	case a.Within > 0 && p.now() < spec.MaxElapsed:
		return p.fail(p.step, "unended", fmt.Sprintf("%s did not end within %s", a.Name, diagnose.Duration(a.Within)), chain)
	case underWay(chain):
		return p.Steps[p.step].Errorf("%s is still going on at the limit of 365 days for one trial", a.Name).WithMend("shorten it")
	}
	return p.fail(p.step, "unended", a.Name+" never ended, up to the limit of 365 days for one trial", chain)
}

// underWay reports whether nothing but time is in the way of what whyUnended was asked about.
func underWay(chain diagnose.Chain) bool {
	return len(chain.Links) == 0 || chain.Root().Is(diagnose.Running) || chain.Root().Is(diagnose.WorkRunning)
}

func (p *player) hasEnded(name string) bool {
	if s := p.streamNamed(name); s != nil {
		return s.over && p.firstUnended(s) == nil
	}
	if load := p.world.View().Loads[name]; load != nil {
		return load.Done
	}
	work := p.world.View().NamedWork(name)
	return p.holderOf(name) == nil && (work == nil || work.Done())
}

func (p *player) whyUnended(name string) diagnose.Chain {
	if work := p.world.View().NamedWork(name); work != nil {
		return p.diagnosis().Work(work)
	}
	obj := p.holderOf(name)
	if s := p.streamNamed(name); s != nil {
		obj = p.firstUnended(s)
	}
	if obj == nil {
		return diagnose.Chain{}
	}
	chain := p.diagnosis().Object(obj)
	if len(chain.Links) == 0 {
		chain.Add(diagnose.Running, "%s is still running", view.Describe(obj))
		return chain
	}
	chain.Links[0] = view.Describe(obj) + ": " + chain.Links[0]
	return chain
}
