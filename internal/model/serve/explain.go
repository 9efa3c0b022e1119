package serve

import (
	"slices"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

// Component describes Ray Serve.
func Component() *model.Component {
	answer := func(q *diagnose.Inquiry, question diagnose.Question) {
		if question.Variable == "loads" {
			explainLoad(q, question)
		}
	}
	return &model.Component{
		Name: "Ray Serve", Parts: parts, Codes: codes, Features: serveconfig.Features, Faults: offerFaults,
		Explainer: diagnose.Explainer{Answer: answer, Besides: offerRedundancy},
		Lint:      &lint.Part{Rules: slices.Concat(lintRules, llmRules), Begin: func(*lint.Set) func(*lint.Subject) { return checkServe }},
	}
}

// ExplainApplication says what keeps an application from running in full, if anything does.
func ExplainApplication(q *diagnose.Inquiry, c *view.RayCluster, app *view.ApplicationStatus) {
	killed := slices.IndexFunc(app.Deployments, func(d view.DeploymentStatus) bool { return d.Failure != nil && d.Running < d.Target })
	failed, observed := app.Status == rayv1.ApplicationStatusEnum.DEPLOY_FAILED, len(c.Serve) == 0
	switch {
	case failed:
		q.Add(codeServeDeployFailed, "application %s is DEPLOY_FAILED: %s", app.Name, app.Message)
	case killed >= 0:
		d := &app.Deployments[killed]
		q.Add(codeReplicaKilled, "deployment %s has %d of %s running, as the others are killed",
			d.Name, d.Running, diagnose.Counted(d.Target, "replica"))
	case observed && app.Status == rayv1.ApplicationStatusEnum.UNHEALTHY:
		q.Add(codeUnhealthy, "application %s is UNHEALTHY: %s", app.Name, app.Message)
		failed = true
	}
	if failed && observed {
		q.Observed, q.Unknowable, q.Advice = true, true, "mend what Serve's message names, and apply the service again"
	}
	if killed >= 0 {
		q.Tell(app.Deployments[killed].Failure, nil)
	}
	if failed || killed >= 0 {
		return
	}
	if i := slices.IndexFunc(app.Deployments, func(d view.DeploymentStatus) bool { return d.Unplaced > 0 }); i >= 0 {
		d := &app.Deployments[i]
		q.Add(codeReplicaUnplaced, "deployment %s has %d of %s running, and %d %s for a pod with room",
			d.Name, d.Running, diagnose.Counted(d.Target, "replica"), d.Unplaced, diagnose.Agree(d.Unplaced, "waits", "wait"))
		unplacedReplica(q, c, d)
		return
	}
	if i := slices.IndexFunc(app.Deployments, func(d view.DeploymentStatus) bool { return d.Starting > 0 }); i >= 0 {
		q.Add(Starting, "in deployment %s, %s still starting", app.Deployments[i].Name, diagnose.Are(app.Deployments[i].Starting, "replica"))
	} else if app.Status != rayv1.ApplicationStatusEnum.RUNNING {
		q.Add(Starting, "application %s is %s", app.Name, app.Status)
		q.Quote = app.Message
	}
}

// ExplainTargets says where the number of replicas comes from, for the first deployment that autoscales.
func ExplainTargets(q *diagnose.Inquiry, s *view.RayService) {
	if c := s.Current(); c != nil {
		for _, app := range c.Serve {
			scales := func(d view.DeploymentStatus) bool { return d.Config != nil && d.Config.Autoscaling != nil }
			// The models of ray.serve.llm matter more than their ingress.
			i := slices.IndexFunc(app.Deployments, func(d view.DeploymentStatus) bool { return scales(d) && d.Config.Models == nil })
			if i < 0 {
				i = slices.IndexFunc(app.Deployments, scales)
			}
			if i >= 0 {
				autoscaled(q, &app.Deployments[i])
				return
			}
		}
	}
	q.Add(codeReplicasFixed, "no deployment autoscales, and serveConfigV2 asks for %s", diagnose.Counted(s.Replicas(), "replica"))
}

func autoscaled(q *diagnose.Inquiry, d *view.DeploymentStatus) {
	scaling := d.Config.Autoscaling
	if d.Target >= scaling.Max {
		q.Add(codeServeMaxReplicas, "deployment %s is at its max_replicas of %d", d.Name, scaling.Max)
		return
	}
	if scaling.Target >= serveconfig.Unlimited {
		q.Add(codeServeAutoscaler, "Serve's autoscaler keeps %s at %d of %d to %d replicas, as its target_ongoing_requests is a billion, "+
			"ray.serve.llm's default", d.Name, d.Target, scaling.Min, scaling.Max)
		return
	}
	q.Add(codeServeAutoscaler,
		"Serve's autoscaler keeps %s at %d of %d to %d replicas: it aims at %g ongoing requests for each, averaged over %s, and grows only "+
			"after %s and shrinks after %s",
		d.Name, d.Target, scaling.Min, scaling.Max, scaling.Target, diagnose.Duration(scaling.LookBack), diagnose.Duration(scaling.UpDelay),
		diagnose.Duration(scaling.DownDelay))
	q.Tell(d.Scaled, nil)
}

func unplacedReplica(q *diagnose.Inquiry, c *view.RayCluster, d *view.DeploymentStatus) {
	q.Offer(fix.On(c, ray.MoreWorkers))
	if d.Config == nil {
		q.Follow(c)
		return
	}
	if limit := d.Config.MaxPerNode; limit > 0 && d.Running >= limit {
		q.Add(codeReplicasPerNode, "max_replicas_per_node lets a pod hold only %d", limit)
		q.Mend(in(d.Name, morePerNode))
	}
	var demand *view.RayDemand
	if slices.Contains(c.Ray.Demands, d.Demand) {
		demand = d.Demand
	}
	ray.ExplainDemand(q, c, demand, "replica")
	q.Offer(fix.On(c, in(d.Name, smallerReplicas)))
}
