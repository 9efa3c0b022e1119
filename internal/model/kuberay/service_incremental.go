package kuberay

import (
	"cmp"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// stepping reports whether an incremental upgrade, or its rollback, is under way.
func (p *servicePass) stepping() bool { return p.spec.Incremental() && p.status.Upgrading() }

// chooseDirection rolls back unless the spec is the pending cluster's. A third spec has to wait for the rollback's end.
func (p *servicePass) chooseDirection() {
	if p.stepping() && p.active != nil && p.pending != nil {
		p.status.RollingBack = p.matches(p.active) || !p.matches(p.pending)
	}
}

func (p *servicePass) announceDirection(before *view.RayServiceStatus) {
	switch now := &p.status; {
	case now.RollingBack && !before.RollingBack:
		p.api.Event(p.service, "RollbackStarted", "to RayCluster %s", now.Active.Name)
	case before.RollingBack && !now.RollingBack && now.Pending.Name == before.Pending.Name:
		p.api.Event(p.service, "RollbackCancelled", "the upgrade to RayCluster %s goes on", now.Pending.Name)
	}
}

func percentOr(percent, fallback int) int {
	if percent == view.Unset {
		return fallback
	}
	return percent
}

// sides returns the half of the status that traffic is moving to, and the one that it is leaving.
func (p *servicePass) sides() (gaining, losing *view.ServiceSide) {
	if p.status.RollingBack {
		return &p.status.Active, &p.status.Pending
	}
	return &p.status.Pending, &p.status.Active
}

// stepCapacity waits until traffic has caught up with the gaining side. It then raises that side if the two
// add up to no more than 100, and otherwise lowers the other. It does not wait for the old pods to go.
func (p *servicePass) stepCapacity(cluster *view.RayCluster, side *view.ServiceSide) error {
	active, pending := &p.status.Active, &p.status.Pending
	active.Capacity, pending.Capacity = percentOr(active.Capacity, 100), percentOr(pending.Capacity, 0)
	gaining, losing := p.sides()
	surplus := active.Capacity+pending.Capacity > 100
	goal := side.Capacity
	switch {
	case gaining.Capacity != percentOr(gaining.Traffic, 0):
	case side == losing && surplus:
		goal = max(0, goal-p.spec.Surge)
	case side == gaining && !surplus:
		goal = min(100, goal+p.spec.Surge)
	}
	if goal == side.Capacity {
		return nil
	}
	if err := p.send(cluster, cmp.Or(p.notesOn(cluster).sent, p.spec.Serve), goal); err != nil {
		return err
	}
	side.Capacity = goal
	p.api.Event(p.service, "UpdatedTargetCapacity", "%d%% on RayCluster %s", goal, cluster.Name)
	return nil
}

// addServeServices is reconcilePerClusterServeService. The scheduler spreads the pods that a Service selects.
func (p *servicePass) addServeServices() {
	for _, cluster := range [...]*view.RayCluster{p.active, p.pending} {
		if cluster != nil && p.spec.Incremental() {
			cluster.Status.OwnServeService = true
		}
	}
}

// reconcileRoute moves one step of traffic for each interval, up to the gaining side's capacity. A rollback asks for no readiness.
func (p *servicePass) reconcileRoute(pendingReady bool) {
	if !p.spec.Incremental() || p.active == nil {
		return
	}
	route := view.ServiceRoute{Active: p.active.Name}
	if p.pending != nil {
		route.Pending, route.PendingWeight = p.pending.Name, percentOr(p.status.Pending.Traffic, 0)
		if p.status.RollingBack {
			route.PendingWeight = 100 - p.stepTraffic(100-route.PendingWeight, &p.status.Active)
		} else if pendingReady {
			route.PendingWeight = p.stepTraffic(route.PendingWeight, &p.status.Pending)
		}
	}
	if before := p.service.Route; route.Pending != "" && route.Pending == before.Pending && route.PendingWeight != before.PendingWeight {
		p.api.Event(p.service, "UpdatedHTTPRoute", "%d%% of traffic to RayCluster %s", route.PendingWeight, route.Pending)
	}
	p.service.Route = route
}

func (p *servicePass) stepTraffic(weight int, gaining *view.ServiceSide) int {
	next := min(weight+p.spec.Step, percentOr(gaining.Capacity, weight))
	if next != weight && gaining.Migrated != view.Never && p.now < gaining.Migrated+p.spec.Interval {
		p.wakeAt(gaining.Migrated + p.spec.Interval)
		return weight
	}
	return next
}

// recordRoute copies the route's weights to the status, whose timestamps have whole seconds.
func (p *servicePass) recordRoute() {
	if !p.spec.Incremental() || p.active == nil {
		return
	}
	record := func(side *view.ServiceSide, weight int) {
		if side.Traffic != weight {
			side.Traffic, side.Migrated = weight, (p.now+p.skew).Truncate(time.Second)-p.skew
		}
	}
	record(&p.status.Active, 100-p.service.Route.PendingWeight)
	if p.pending != nil {
		record(&p.status.Pending, p.service.Route.PendingWeight)
	}
}

func (p *servicePass) upgradeIsOver() bool {
	return !p.status.RollingBack && p.pending != nil && p.status.Active.Capacity == 0 && p.status.Pending.Traffic == 100
}

func (p *servicePass) rollbackIsOver() bool {
	active, pending := &p.status.Active, &p.status.Pending
	unreachable := p.pending == nil || !p.pending.Status.HeadReady
	return active.Capacity == 100 && active.Traffic == 100 && (unreachable || pending.Capacity == 0 && pending.Traffic == 0)
}
