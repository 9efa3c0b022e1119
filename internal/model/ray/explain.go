package ray

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
)

// Component describes Ray.
func Component() *model.Component {
	return &model.Component{Name: component, Parts: parts, Features: features, Codes: codes, Explainer: diagnose.Explainer{Work: explainWork}}
}

func explainWork(q *diagnose.Inquiry, work *view.Work) {
	cluster := view.Get[*view.RayCluster](q.State, work.Cluster)
	if work.Noun == view.RayTraining && work.Lost+work.Retries > 0 {
		tellInterrupted(q, work)
		if work.Waiting == 0 {
			return
		}
	}
	if work.Lost > 0 && (work.Done() || work.OutOfMemory > 0) {
		q.Add(codeWorkLost, "%s %s lost", diagnose.Counted(work.Lost, work.Noun), diagnose.Agree(work.Lost, "was", "were"))
		q.Tell(work.Loss, nil)
		return
	}
	if work.Delayed > 0 {
		q.Add(codeWorkWaiting, "%s waiting to be tried again", diagnose.Are(work.Delayed, work.Noun))
		q.Tell(work.Loss, nil)
		return
	}
	if work.Done() {
		return
	}
	if work.Waiting == 0 || cluster == nil {
		q.Add(diagnose.WorkRunning, "%s still running", diagnose.Are(work.Running, work.Noun))
		q.Mend(MoreWorkers, HigherMaximum)
		return
	}
	q.Add(codeWorkWaiting, "%s waiting for room in Ray", diagnose.Are(work.Waiting, work.Noun))
	ExplainDemand(q, cluster, work.Demand, work.Noun)
}

func tellInterrupted(q *diagnose.Inquiry, run *view.Work) {
	words := fmt.Sprintf("the training run was interrupted %s, which threw away %s",
		diagnose.Counted(run.Retries+run.Lost, "time"), diagnose.Duration(run.Progress.Lost))
	if run.GPUs > 0 {
		words += fmt.Sprintf(" of %g GPUs", run.GPUs)
	}
	if run.Lost > 0 {
		words += ", and is not tried again"
	}
	q.Add(codeTrainInterrupted, "%s", words)
	q.Tell(run.Loss, nil)
}

// ExplainDemand says why Ray has no room for a demand, which is nil if Ray has not heard of it. The noun is for one of its units.
func ExplainDemand(q *diagnose.Inquiry, c *view.RayCluster, demand *view.RayDemand, noun string) {
	if demand == nil || !c.Ray.Up {
		q.Follow(c)
		return
	}
	hopeless := tellBeyondSpec(q, c, demand, noun)
	if hopeless {
		return
	}
	_, isPlanned := view.ReasonOf[planned](demand.Scaling)
	pod := diagnose.WorstPod(c.Pods())
	if isPlanned && pod != nil && pod.Unschedulable() && workerGroupsThatTake(&c.Spec, demand.Bundles[0].Resources) > 1 {
		q.Add(codeDemandAbsorbed, "the autoscaler takes a Pending worker for room, and tries no other group")
	}
	stuck := q.Follow(c)
	if !stuck {
		tellNotAdded(q, c, demand)
	}
	ExplainLatePod(q, c)
}

// ExplainLatePod adds to a chain that ends in something passing that it has been seen to pass before, and in vain.
func ExplainLatePod(q *diagnose.Inquiry, c *view.RayCluster) {
	if q.Root().Role == diagnose.Passes {
		tellLatePod(q, c)
	}
}

func workerGroupsThatTake(spec *view.RayClusterSpec, needs view.RayResources) (groups int) {
	for i := range spec.Workers {
		if offerOf(spec, &spec.Workers[i]).takes(needs) {
			groups++
		}
	}
	return groups
}

// tellBeyondSpec reports whether the manifest alone shows that a demand is never met, as lint would find.
func tellBeyondSpec(q *diagnose.Inquiry, c *view.RayCluster, demand *view.RayDemand, noun string) bool {
	for _, bundle := range demand.Bundles {
		needs, perNode := maps.Clone(bundle.Resources), 0
		maps.DeleteFunc(needs, func(name string, _ float64) bool { return strings.HasPrefix(name, implicitPrefix) })
		if demand.Strategy == view.RayStrictSpread {
			perNode = 1
		}
		// A larger bundle takes the room of one of these too.
		bundle.Count = 0
		for _, other := range demand.Bundles {
			if other.Resources.Covers(bundle.Resources) {
				bundle.Count += other.Count
			}
		}
		wanted := fmt.Sprintf("the %s needs %d bundles of %v", noun, bundle.Count, needs)
		if bundle.Count == 1 {
			wanted = fmt.Sprintf("the %s needs %v", noun, needs)
		}
		switch room, shortage := Room(&c.Spec, needs, perNode), Shortage(&c.Spec, needs); {
		case shortage != "" && workerGroupsThatTake(&c.Spec, needs) == 0:
			q.Add(diagnose.RayInfeasible, "the %s %s", noun, shortage)
			q.Offer(fix.On(c, Roomier(needs)))
		case undeclared(c, needs) != "":
			q.Add(codeHardwareResource, "the %s needs %s, which no group declares", noun, undeclared(c, needs))
			q.Offer(fix.On(c, Roomier(needs)))
			q.Doubt = "Ray may detect it on your machines, which raysim cannot know: put it into the group's resources"
		case otherAccelerator(c, needs) != "":
			q.Add(diagnose.RayInfeasible, "the %s needs %s, which no group declares and Ray does not find on the workers' machines",
				noun, otherAccelerator(c, needs))
			q.Advice = "ask for the type that the machines have, or declare this one among the group's resources"
		case room >= float64(bundle.Count):
			continue
		case c.Spec.Autoscaling:
			q.Add(codeMaxReplicas, "%s, and at maxReplicas the cluster has room for %.0f", wanted, room)
			q.Offer(fix.On(c, HigherMaximum))
		default:
			q.Add(codeAutoscalingOff, "%s, the cluster has room for %.0f, and autoscaling is off", wanted, room)
			q.Offer(fix.On(c, MoreWorkers, Autoscale))
		}
		return true
	}
	return false
}

// undeclared is a resource that a simulated cluster lacks only because Ray would find it on the machine, or "".
func undeclared(c *view.RayCluster, needs view.RayResources) string {
	if head := c.Head(); head == nil || head.Ray.Raylet == nil {
		return ""
	}
	for _, name := range needs.Names() {
		term, isTerm := view.RayLabelTermOf(name)
		declares := func(o podOffer) bool { return o.resources[name] > 0 || isTerm && term.Matches(o.labels) }
		if fromHardware(name) && !slices.Contains(c.Ray.Accelerators, name) && !slices.ContainsFunc(offersOf(&c.Spec), declares) {
			return name
		}
	}
	return ""
}

func tellNotAdded(q *diagnose.Inquiry, c *view.RayCluster, demand *view.RayDemand) {
	if !c.Spec.Autoscaling {
		q.Add(codeAutoscalingOff, "no node has %v free, and autoscaling is off", demand.Bundles[0].Resources)
		q.Offer(fix.On(c, MoreWorkers, Autoscale))
		return
	}
	if newSettings(&c.Spec, q.Env.Versions()).Version == 1 && slices.ContainsFunc(demand.Bundles[0].Resources.Names(), isLabelTerm) {
		q.Add(codeAutoscalerBlind, "autoscaler v1 reads no label selector, and takes any group's room for enough")
		q.Mend(InCluster("autoscalerOptions.version", "v2", fix.Slight))
		q.Advice = "set autoscalerOptions.version to v2"
		return
	}
	told := tellCrash(q, c) || tellUndeclared(q, c, demand.Bundles[0].Resources) || q.Tell(demand.Scaling, c)
	if !told {
		q.Add(codeAutoscalerSlow, "the autoscaler has added no worker, and has not said why")
	}
}

func tellCrash(q *diagnose.Inquiry, c *view.RayCluster) bool {
	err := AutoscalerError(&c.Spec)
	if err != nil {
		q.Add(codeAutoscalerCrashes, "the autoscaler cannot read the cluster's spec, and crashes: %v", err)
		q.Offer(fix.On(c, CountCPUs))
	}
	return err != nil
}

// tellLatePod reports whether the autoscaler has taken a worker away because of a pod that had not joined.
func tellLatePod(q *diagnose.Inquiry, c *view.RayCluster) bool {
	last, _ := view.ReasonOf[*removal](c.Ray.Removal)
	return last != nil && last.unjoined != nil && q.Tell(c.Ray.Removal, c)
}

// ExplainTooFew says why a cluster whose pods are all as its spec asks is no larger. It reports whether Ray has anything to say.
func ExplainTooFew(q *diagnose.Inquiry, c *view.RayCluster) bool {
	if len(c.Ray.Demands) > 0 {
		demand := c.Ray.Demands[0]
		q.Add(codeWorkWaiting, "%s waiting for room in Ray", diagnose.Are(demand.Waiting, demand.Noun))
		ExplainDemand(q, c, demand, demand.Noun)
		return true
	}
	if !c.Spec.Autoscaling {
		return false
	}
	told := tellCrash(q, c) || tellLatePod(q, c) || c.Ray.Request != nil && tellBeyondSpec(q, c, c.Ray.Request, view.RayResourceRequest)
	switch {
	case told:
	case !slices.ContainsFunc(c.Spec.Workers, belowMaximum):
		tellAtMaximum(q, c.Spec.Workers)
	default:
		tellNoDemand(q, c)
	}
	return true
}

func tellNoDemand(q *diagnose.Inquiry, c *view.RayCluster) {
	words := "no work waits for room, so the autoscaler adds no worker"
	if head := c.Head(); head != nil && head.Ray.Raylet != nil && head.Ray.Raylet.Resources[view.RayCPU] > 0 && c.Ray.Removal == nil {
		words += fmt.Sprintf("; the head offers %s too", diagnose.Counted(int(head.Ray.Raylet.Resources[view.RayCPU]), "CPU"))
	}
	q.Add(codeNoDemand, "%s", words)
	q.Mend(headTakes(false), MoreWorkers)
	q.Tell(c.Ray.Removal, c)
}

func belowMaximum(group view.RayGroup) bool { return group.DesiredReplicas() < group.MaxReplicas }

func tellAtMaximum(q *diagnose.Inquiry, groups []view.RayGroup) {
	var limits []string
	for _, group := range groups {
		limits = append(limits, fmt.Sprintf("group %s is at its maxReplicas of %d", group.Name, group.MaxReplicas))
	}
	if len(groups) == 0 {
		limits = []string{"it has no worker group"}
	}
	q.Add(codeMaxReplicas, "%s", strings.Join(limits, ", and "))
	q.Mend(HigherMaximum)
}

// ExplainTooMany says why the autoscaler keeps a cluster's workers.
func ExplainTooMany(q *diagnose.Inquiry, c *view.RayCluster) {
	crashes := tellCrash(q, c)
	if crashes {
		return
	}
	spare, by := spareWorkers(c), keptWorkers(c)
	why := notIdleYet
	if len(by[requested]) > 0 {
		why = requested
	} else if len(by[busy]) >= len(by[notIdleYet]) {
		why = busy
	}
	switch unjoined := diagnose.WorstPod(slices.Values(spare)); {
	case len(spare) == 0:
		q.Add(codeMinReplicas, "its groups are at their minReplicas")
		q.Mend(FewerWorkers)
	case unjoined != nil && !unjoined.Ray.Joined:
		q.Add(codePendingKept, "the autoscaler does not withdraw a worker that has yet to join")
		q.Pod(unjoined, "that worker")
	case len(by[why]) > 0:
		by[why][0].Tell(q, c)
	default:
		q.Add(codeWorkersKept, "the autoscaler has not removed %s, and has not said why", diagnose.Counted(len(spare), "worker"))
	}
}

// spareWorkers are those of the groups that are above their minimum.
func spareWorkers(c *view.RayCluster) (spare []*view.Pod) {
	for _, group := range c.Spec.Workers {
		pods := slices.DeleteFunc(slices.Collect(c.Pods()), func(p *view.Pod) bool { return p.Ray.Group != group.Name || !p.Active() })
		if len(pods) > group.MinReplicas*group.Hosts {
			spare = append(spare, pods...)
		}
	}
	return spare
}

// keptWorkers sorts the workers that have joined by the autoscaler's last word on them.
func keptWorkers(c *view.RayCluster) map[keptFor][]kept {
	by := map[keptFor][]kept{}
	for pod := range c.Pods() {
		if pod.Ray.Raylet == nil || !pod.Ray.Joined {
			continue
		}
		if reason, judged := view.ReasonOf[kept](pod.Ray.Raylet.Scaling); judged {
			by[reason.why] = append(by[reason.why], reason)
		}
	}
	return by
}
