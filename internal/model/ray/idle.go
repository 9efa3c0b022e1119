package ray

import (
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Attach connects a driver that no step started, such as a RayJob's, until detach is called once.
func (m *Model) Attach(object *view.RayCluster) (detach func()) {
	c := m.clusterOf(object)
	c.addDrivers(+1)
	return func() { c.addDrivers(-1) }
}

func (c *cluster) addDrivers(delta int) {
	c.drivers += delta
	c.lastDriver = c.api.Now()
	if c.scaler != nil && c.object.Spec.API.IdleTerminationOptions != nil {
		c.scaler.wake()
	}
}

// terminateIfIdle follows idleTerminationOptions. A cluster is idle while it has no driver, whatever detached work it holds.
func (a *autoscaler) terminateIfIdle() {
	object := a.object
	options := object.Spec.API.IdleTerminationOptions
	if options == nil || a.drivers > 0 || object.Spec.IdleSuspend || object.Deleting || a.api.Env.KeepWorkers {
		return
	}
	timeout := convert.Seconds(options.TimeoutSeconds)
	expired := timeout != view.Never && a.expired(max(a.lastDriver, a.head.joinedAt), timeout)
	if !expired {
		return
	}
	why := a.api.Decide(Idle(timeout))
	if ptr.Deref(options.Policy, "") == rayv1.IdleTerminationPolicyDelete {
		a.api.Delete(object, why)
		return
	}
	object.Spec.IdleSuspend = true
	a.api.Event(object, "IdleSuspend", "%s", why.Reason)
	a.api.Changed(object, kube.SpecChanged)
}

var codeIdle = codes.New("idle-termination", diagnose.Blocks, "The autoscaler suspended or deleted a cluster that had no driver.")

// Idle is the timeout after which the autoscaler gave a cluster up.
type Idle time.Duration

func (r Idle) String() string { return "it had no driver for " + diagnose.Duration(time.Duration(r)) }

// Tell implements diagnose.Reason.
func (r Idle) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeIdle, "the autoscaler shut the cluster down, as %s", r)
	q.Mend(func(_ fix.Scene, m *spec.Manifest) []fix.Change {
		const field = "idleTerminationOptions.timeoutSeconds"
		return fix.Number(m, "spec."+field, "raise "+field, fix.Longer(int(time.Duration(r).Seconds())), fix.Slight)
	})
	q.Advice = "raise idleTerminationOptions.timeoutSeconds, and set idleSuspend to false to resume it"
}
