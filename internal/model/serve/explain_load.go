package serve

import (
	"cmp"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

// explainLoad explains failed requests, or the bottleneck behind a missed rate or latency.
func explainLoad(q *diagnose.Inquiry, question diagnose.Question) {
	load := q.State.Loads[question.Name]
	field, total := strings.CutPrefix(question.Field, "total.")
	if load == nil {
		q.Add(diagnose.MissingObject, "load %s has not started", question.Name)
		return
	}
	figures := load.Window
	if total {
		figures = load.Total
	}
	if field == "outage" && question.TooHigh && load.Service != nil {
		lacks := explainOutage(q, load.Service)
		if lacks {
			return
		}
	}
	const manyErrors = 0.1
	aboutErrors, aboutRate := strings.HasPrefix(field, "error"), field == "rps" || field == "tokensPerSecond"
	switch {
	case len(load.Failures) > 0 && figures.RPS == 0 && (strings.HasPrefix(field, "ttft") || strings.HasPrefix(field, "tpot")):
		failedRequests(q, load)
	case question.TooHigh == aboutRate:
		// The service did better than was expected, which needs no explaining.
	case len(load.Failures) > 0 && (aboutErrors || aboutRate && figures.ErrorShare > manyErrors):
		failedRequests(q, load)
	case strings.HasPrefix(field, "tpot") && load.Engines.Requests > 0:
		engineSteps(q, load, true)
	default:
		bottleneck(q, load)
	}
}

func failedRequests(q *diagnose.Inquiry, load *view.Load) {
	most := slices.MaxFunc(load.Failures, func(a, b view.Failures) int { return cmp.Compare(a.Count, b.Count) })
	say := func(meaning string) {
		q.Add(codeRequestsFailed.With(strconv.Itoa(int(most.Status))),
			"%s ended in %v%s", diagnose.Counted(int(most.Count), "request"), most.Status, meaning)
	}
	s := load.Service
	switch status := most.Status; {
	case !load.Simulated:
		// A real status may come from the handler or from anything on the way, so it says no more than itself.
		say("")
		if status == view.NoConnection {
			q.Quote = load.Refusal
		}
		if s != nil {
			q.Follow(s)
		}
	case load.Reasons[status] != "":
		say(", as " + load.Reasons[status])
		if status == http.StatusRequestTimeout {
			bottleneck(q, load)
		}
	case status == view.TimedOut:
		say("")
		bottleneck(q, load)
	case status == http.StatusRequestTimeout:
		say(", as request_timeout_s had passed")
		q.Mend(longerRequests)
		bottleneck(q, load)
	case status == http.StatusNotFound:
		say(", as no application has a route_prefix for the path")
	case status == http.StatusServiceUnavailable && load.Shed:
		say(", as a router's queue was at max_queued_requests")
		q.Mend(in("", longerQueue))
		bottleneck(q, load)
	case s.Dropped != nil:
		say("")
		q.Tell(s.Dropped, s)
	case s.Gone:
		say(", as the RayService was deleted")
	default:
		say(", as no pod behind the service had a proxy")
		q.Follow(s)
	}
}

// bottleneck names what held a load back for the most seconds. For a language model it is what had requests wait the longest, as a
// short burst decides the time to first token.
func bottleneck(q *diagnose.Inquiry, load *view.Load) {
	if !load.Simulated {
		if len(load.Failures) > 0 && load.Window.ErrorShare > 0 {
			failedRequests(q, load)
		} else if load.Service != nil {
			q.Follow(load.Service)
		}
		return
	}
	if len(load.Bottlenecks) == 0 {
		stuck := q.Follow(load.Service)
		if !stuck && load.Engines.Requests > 0 {
			engineSteps(q, load, false)
		} else if !stuck {
			q.Add(codeNoBottleneck, "nothing was saturated: the figures are those of the load's own pace, the handlers' times and Serve's overhead")
		}
		return
	}
	b := slices.MaxFunc(load.Bottlenecks, func(a, b view.Bottleneck) int { return cmp.Compare(a.Seconds, b.Seconds) })
	if longest := slices.MaxFunc(load.Bottlenecks, byWait); load.Engines.Requests > 0 && longest.Waited > 0 {
		b = longest
	}
	during := fmt.Sprintf("for %d s, the bottleneck was", b.Seconds)
	switch b.Kind {
	case view.GeneratorCPU:
		q.Add(codeBottleneckGenerator, "%s the load generator's own CPU%s", during, cpuBound(b))
		q.OfTheTest = true
	case view.ProxyCPU:
		q.Add(codeBottleneckProxy, "%s a proxy's CPU%s", during, cpuBound(b))
		q.Mend(moreCPU, in("", moreReplicas))
		q.Offer(fix.AnyPool)
	case view.ReplicaCPU:
		q.Add(codeBottleneckReplica, "%s replica CPU in deployment %s%s", during, b.Deployment, cpuBound(b))
		q.Mend(in(b.Deployment, fewerOngoing), moreCPU)
	case view.BlockingHandler:
		q.Add(codeBottleneckHandler, "%s the handler of %s, which blocks, so that each of its %s serves one request or batch at a time",
			during, b.Deployment, diagnose.Counted(b.Replicas, "replica"))
	case view.NoReplica:
		q.Add(codeBottleneckNone, "%s that no replica of %s was running", during, b.Deployment)
	case view.ConcurrencyLimit:
		q.Add(codeBottleneckLimit, "%s the concurrency limit of %s: requests waited in routers for %s at max_ongoing_requests %d",
			during, b.Deployment, diagnose.Counted(b.Replicas, "replica"), b.MaxOngoing)
		q.Mend(in(b.Deployment, moreOngoing))
	case view.EngineSeqs, view.EnginePrompts, view.EngineCache:
		q.Add(queueCodes[b.Kind], "%s the engine of %s: requests waited %s", during, b.Deployment, queueOf(b))
	case view.ReplicaUnplaced:
		q.Add(codeBottleneckPod, "%s a replica of %s waiting for a pod", during, b.Deployment)
	case view.ReplicaStarting:
		q.Add(codeBottleneckStart, "%s a replica of %s that was still starting", during, b.Deployment)
	case view.NoBottleneck:
	}
	if load.Engines.Requests > 0 && b.Kind >= view.ReplicaUnplaced {
		meanwhile(q, b)
	}
	if b.Deployment != "" && b.Kind != view.GeneratorCPU {
		q.Mend(in(b.Deployment, moreReplicas, higherMaximum, growSooner))
	}
	if d := deploymentOf(b); d != nil {
		behindBottleneck(q, load.Service, b, d)
	}
}

func byWait(a, b view.Bottleneck) int { return cmp.Compare(a.Waited, b.Waited) }

func cpuBound(b view.Bottleneck) string {
	bound := "the one core that a process can use"
	switch {
	case b.Throttled:
		bound = "its container's CPU limit"
	case b.Crowded:
		bound = "its share of a node whose cores were all in use"
	}
	return fmt.Sprintf(", at %s, on a node of speed %.2g", bound, b.Speed)
}

func deploymentOf(b view.Bottleneck) *view.DeploymentStatus {
	if b.Cluster == nil {
		return nil
	}
	for _, app := range b.Cluster.Serve {
		if i := slices.IndexFunc(app.Deployments, func(d view.DeploymentStatus) bool { return d.Name == b.Deployment }); i >= 0 {
			return &app.Deployments[i]
		}
	}
	return nil
}

// behindBottleneck says why a deployment had no more room.
func behindBottleneck(q *diagnose.Inquiry, s *view.RayService, b view.Bottleneck, d *view.DeploymentStatus) {
	ignored := slices.IndexFunc(s.Spec.Serve.Findings, func(f serveconfig.Finding) bool {
		return strings.Contains(f.Path, "."+d.Name+".") &&
			(strings.HasSuffix(f.Path, ".max_ongoing_requests") || strings.HasSuffix(f.Path, ".max_concurrent_queries"))
	})
	switch {
	case b.Kind == view.ConcurrencyLimit && ignored >= 0:
		q.Add(codeServeMisplaced, "%s", s.Spec.Serve.Findings[ignored].Message)
	case d.Unplaced > 0:
		if b.Kind != view.ReplicaUnplaced {
			q.Add(codeReplicaUnplaced, "%s waiting for a pod", diagnose.Are(d.Unplaced, "more replica"))
		}
		unplacedReplica(q, b.Cluster, d)
	case b.Kind >= view.ReplicaUnplaced || d.Config.Autoscaling == nil:
	case b.Kind == view.NoReplica:
		q.Add(codeServeAutoscaler, "Serve's autoscaler starts a first replica only once a router has reported the requests that wait")
	case d.Target > b.Replicas:
		q.Add(codeServeAutoscaler, "Serve's autoscaler asked for more replicas only after its upscale_delay_s of %s, and on a mean over %s",
			diagnose.Duration(d.Config.Autoscaling.UpDelay), diagnose.Duration(d.Config.Autoscaling.LookBack))
	default:
		autoscaled(q, d)
	}
}
