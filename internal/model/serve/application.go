package serve

import (
	"fmt"
	"slices"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/model/serve/flow"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

// application is one graph of deployments.
type application struct {
	*controller
	name string
	// wanted is nil for an application that is being deleted. Until builtAt, its code is being imported.
	config  *serveconfig.Config
	wanted  *serveconfig.Application
	builtAt time.Duration
	// due means that wanted has yet to reach the deployments.
	due bool
	// building is the code that was last asked for, and code that which the deployments run.
	building, code string
	failure        string

	deployments []*deployment
	route       flow.Route
}

func (a *application) want(config *serveconfig.Config, wanted *serveconfig.Application) {
	a.config, a.wanted, a.due = config, wanted, true
	if wanted.Code != a.building {
		a.building = wanted.Code
		a.builtAt = a.api.Now() + a.api.Timing.ServeAppBuild.Draw(&a.stream)
	}
	if a.builtAt <= a.api.Now() {
		a.deploy()
	}
}

func (a *application) reconcile() {
	switch {
	case a.wanted == nil:
		a.retire(nil)
		a.route, a.building, a.code = flow.Route{}, "", ""
	case a.due && a.builtAt > a.api.Now():
		a.wakeAt(a.builtAt)
	case a.due:
		a.deploy()
	}
	for _, d := range a.deployments {
		d.reconcile()
	}
	a.deployments = slices.DeleteFunc(a.deployments, func(d *deployment) bool { return d.retired && len(d.replicas) == 0 })
}

// deploy hands the wanted config to the deployments. If it cannot be built, whatever ran before runs on.
func (a *application) deploy() {
	a.due, a.failure = false, ""
	if failure := a.wanted.Failure; failure != nil {
		a.failure = failure.Message
		a.api.Event(a.cluster, "DeployFailed", "application %s: %s", a.name, a.failure)
		return
	}
	graph := a.api.Env.Serve.Graph(a.config, a.wanted)
	newCode := a.code != a.wanted.Code
	a.code = a.wanted.Code
	a.retire(graph.Deployments)
	for _, name := range graph.Deployments {
		a.deployment(name).configure(a.configOf(name, newCode))
	}
	for _, name := range graph.Deployments {
		d := a.deployment(name)
		d.flow.Calls = nil
		for _, callee := range graph.Calls(name) {
			d.flow.Calls = append(d.flow.Calls, a.deployment(callee).flow)
		}
	}
	a.route = flow.Route{Prefix: a.wanted.RoutePrefix}
	if a.route.Prefix != "" {
		a.route.Ingress = a.deployment(graph.Ingress).flow
		a.route.Ingress.Unhandled = graph.Unhandled()
	}
}

func (a *application) configOf(name string, newCode bool) *serveconfig.Deployment {
	i := slices.IndexFunc(a.wanted.Deployments, func(d serveconfig.Deployment) bool { return d.Name == name })
	next := new(a.config.Default(name))
	if i >= 0 {
		next = &a.wanted.Deployments[i]
	}
	if running := a.deployment(name).config; running != nil && !newCode {
		return new(a.config.Update(running, next))
	}
	return next
}

func (a *application) deployment(name string) *deployment {
	if i := slices.IndexFunc(a.deployments, func(d *deployment) bool { return d.name == name }); i >= 0 {
		return a.deployments[i]
	}
	d := newDeployment(a, name)
	a.deployments = append(a.deployments, d)
	return d
}

// retire deletes every deployment but some.
func (a *application) retire(except []string) {
	for _, d := range a.deployments {
		d.retired = !slices.Contains(except, d.name)
		if d.retired {
			d.target, d.deploying = 0, true
		}
	}
}

func (a *application) deleted() bool { return a.wanted == nil && len(a.deployments) == 0 }

func (a *application) status() view.ApplicationStatus {
	states := rayv1.ApplicationStatusEnum
	status := view.ApplicationStatus{Name: a.name, Status: states.RUNNING}
	for _, d := range a.deployments {
		status.Deployments = append(status.Deployments, d.status())
		if d.deploying {
			status.Status = states.DEPLOYING
		} else if d.unhealthy && status.Status == states.RUNNING {
			status.Status = states.UNHEALTHY
		}
	}
	switch failed := slices.IndexFunc(a.deployments, (*deployment).givenUp); {
	case a.wanted == nil:
		status.Status = states.DELETING
	case a.due:
		status.Status = states.DEPLOYING
	case a.failure != "":
		status.Status, status.Message = states.DEPLOY_FAILED, a.failure
	case failed >= 0:
		d := a.deployments[failed]
		status.Status = states.DEPLOY_FAILED
		status.Message = fmt.Sprintf("deployment %s failed to start %d times in a row", d.name, d.starts.failed)
	}
	return status
}
