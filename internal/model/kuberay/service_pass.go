package kuberay

import (
	"errors"
	"reflect"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/engine"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// servicePass is one reconciliation. It works on a copy of the status, which an error throws away.
type servicePass struct {
	*serviceController
	*serviceMemory
	service *view.RayService
	spec    *view.RayServiceSpec
	status  view.RayServiceStatus
	now     time.Duration
	// active and pending are the clusters as the pass found them, or nil.
	active, pending *view.RayCluster
	// due is the first time at which another pass would do anything, if nothing else changes.
	due time.Duration
}

func (p *servicePass) wakeAt(at time.Duration) { p.due = min(p.due, at) }

func (p *servicePass) run() error {
	p.deleteLeftovers()
	if !p.finalized {
		p.finalized = true
		p.wakeAt(p.now)
		return nil
	}
	if p.spec.Invalid != nil {
		p.setReady(false, rayv1.RayServiceValidationFailed)
		return nil //nolint:nilerr // The operator waits for a new spec, rather than retry.
	}
	suspended := p.suspend()
	if suspended || p.status.Reason == rayv1.RayServiceInitializingTimeout {
		return nil
	}
	if err := p.reconcileClusters(); err != nil {
		return err
	}
	p.chooseDirection()
	if err := errors.Join(p.labelHead(p.active), p.labelHead(p.pending)); err != nil {
		return err
	}
	pendingReady, err := p.reconcileServe(p.pending, &p.status.Pending)
	if err != nil {
		return err
	}
	activeReady, err := p.reconcileServe(p.activeToRead(), &p.status.Active)
	if err != nil {
		return err
	}
	if err := servePortError(p.spec); err != nil && (pendingReady || activeReady) {
		return err
	}
	p.addServeServices()
	p.reconcileRoute(pendingReady)
	p.updateStatus(pendingReady, activeReady)
	return nil
}

// activeToRead is nil while a new cluster is to take over at once, since the old one is then left alone.
func (p *servicePass) activeToRead() *view.RayCluster {
	if p.pending == nil && !p.needsNewCluster() || p.pending != nil && p.spec.Incremental() {
		return p.active
	}
	return nil
}

func (p *servicePass) updateStatus(pendingReady, activeReady bool) {
	status, pendingServes := &p.status, false
	if pendingReady || activeReady {
		status.Selected = status.Active.Name
		if pendingReady && !p.stepping() {
			status.Selected, pendingServes = status.Pending.Name, true
		}
		p.recordRoute()
		if pendingServes || p.stepping() && p.upgradeIsOver() {
			p.promote()
		}
	}
	if status.RollingBack && p.rollbackIsOver() {
		p.api.Event(p.service, "RolledBack", "to RayCluster %s", status.Active.Name)
		status.Pending, status.RollingBack, p.pending = view.NewServiceSide(""), false, nil
	}
	if !pendingServes && p.needsNewCluster() {
		p.nameNewCluster()
	}
	p.updateReadiness()
}

func (p *servicePass) promote() {
	p.api.Event(p.service, "Promoted", "RayCluster %s", p.status.Pending.Name)
	if p.status.Active.Name != "" {
		p.status.Upgrades++
	}
	p.status.Active, p.status.Pending = p.status.Pending, view.NewServiceSide("")
}

// updateReadiness counts endpoints. Ready says nothing of the applications' health.
func (p *servicePass) updateReadiness() {
	status := &p.status
	behind := []*view.RayCluster{p.service.Cluster(status.Selected)}
	if p.spec.Incremental() {
		behind = []*view.RayCluster{p.active, p.pending}
	}
	status.Endpoints = 0
	for _, cluster := range behind {
		if cluster != nil {
			status.Endpoints += len(cluster.Endpoints())
		}
	}
	switch {
	case status.Endpoints > 0:
		p.setReady(true, rayv1.NonZeroServeEndpoints)
	case status.Ready:
		p.setReady(false, rayv1.ZeroServeEndpoints)
	case status.Reason == "":
		p.setReady(false, rayv1.RayServiceInitializing)
	case status.Reason != rayv1.RayServiceInitializing || p.spec.InitializingTimeout == view.Never || p.api.Env.NoDeadlines:
	case p.now-status.ReasonSince < p.spec.InitializingTimeout:
		p.wakeAt(status.ReasonSince + p.spec.InitializingTimeout)
	default:
		status.LostActive, status.Active.Name, status.Pending.Name = status.Active.Name != "", "", ""
		p.setReady(false, rayv1.RayServiceInitializingTimeout)
	}
}

func (p *servicePass) setReady(ready bool, reason rayv1.RayServiceConditionReason) {
	if p.status.Reason != reason {
		p.status.Ready, p.status.Reason, p.status.ReasonSince = ready, reason, p.now
		p.api.Event(p.service, string(reason), "Ready is %t", ready)
	}
}

// suspend reports whether the service is suspended, or on its way there. Once begun, that is seen through.
func (p *servicePass) suspend() bool {
	status := &p.status
	switch {
	case status.Suspended && !p.spec.Suspend:
		status.Suspended, status.Resumed = false, true
		p.setReady(false, rayv1.RayServiceInitializing)
	case status.Suspending:
		remaining := false
		for cluster := range view.Owned[*view.RayCluster](p.service) {
			p.delete(cluster, suspended)
			remaining = true
		}
		status.Selected, p.service.Route = "", view.ServiceRoute{}
		if !remaining {
			status.Suspending, status.Suspended = false, true
			p.setReady(false, rayv1.SuspendComplete)
		}
	case p.spec.Suspend && !status.Suspended:
		status.Suspending, status.RollingBack, status.Endpoints = true, false, 0
		status.Active, status.Pending = view.NewServiceSide(""), view.NewServiceSide("")
		p.setReady(false, rayv1.SuspendInProgress)
	}
	return status.Suspending || status.Suspended
}

// finish saves the status. A pass that changed nothing and waits for no time asks for no other.
func (p *servicePass) finish(err error) kube.Result {
	before := p.service.Status
	if err != nil {
		p.status = before
	}
	newErr := !reflect.DeepEqual(err, p.lastErr)
	p.lastErr = err
	// Every new cluster lacks its head for a moment, and speaks for itself if that lasts.
	if err == nil || errors.Is(err, errNoHead) {
		p.api.Proceed(p.service)
	} else if newErr {
		p.api.Wait(p.service, "Blocked", p.api.Decide(blocked{err}))
	}
	if newErr || !reflect.DeepEqual(p.status, before) {
		p.announceDirection(&before)
		p.service.Status = p.status
		p.api.Changed(p.service, kube.StatusChanged)
		p.wakeAt(p.now)
	}
	if p.status.Selected != before.Selected {
		// The controller watches the Services that it has just changed.
		p.queue.Add(p.service)
	}
	if err != nil && !(blocked{err}).lasts() {
		return kube.Result{Failed: true}
	}
	if p.due == view.Never {
		return kube.Result{}
	}
	return kube.Result{After: engine.NextTick(p.due, p.now, p.period) - p.now}
}
