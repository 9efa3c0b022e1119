package kueue

import (
	"errors"
	"fmt"
	"slices"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// queueFault is something in the objects themselves that keeps Kueue from doing what their author meant.
type queueFault struct {
	Rule string
	// Object is where to mend it, and Path the field.
	Object view.Object
	Path   string
	// Fatal means that it cannot work, rather than that it may not work as meant.
	Fatal bool
	// Of, if set, is the subject of the sentence, which Message goes on from.
	Of view.Object
	// Quote is Kueue's own message.
	Message, Quote, Mend string
	// Missing is the kind of the object that was not found, if that is the fault. An input that is only
	// a part of a cluster, and holds nothing of that kind, says nothing about it.
	Missing view.Kind
}

// QueueCheck holds queues and jobs against each other. It takes no account of what is in use.
type QueueCheck struct {
	Queueing
	State  *view.State
	Quotas *Quotas

	classes classifier
	queues  map[*ClusterQueue]*queue
	// alone is what the flavor assigner makes of each class. It is nil for one that fits.
	alone map[*class]*refusal
}

// newQueueCheck prepares for any number of checks on a state that does not change meanwhile.
func newQueueCheck(state *view.State, q Queueing) *QueueCheck {
	c := &QueueCheck{Queueing: q, State: state, Quotas: newQuotas(state), queues: map[*ClusterQueue]*queue{}, alone: map[*class]*refusal{}}
	c.classes = classifier{state: state, rules: q, quotas: c.Quotas, lenient: true}
	return c
}

// Faults lists what is wrong with one object as it was written, leaving out what is wrong with those that it names.
func (c *QueueCheck) Faults(obj view.Object) []queueFault {
	switch obj := obj.(type) {
	case *ClusterQueue:
		return slices.Concat(c.clusterQueueFaults(obj), c.idlePriorities(obj))
	case *LocalQueue:
		return c.localQueueFaults(obj)
	case view.Queueable:
		return slices.DeleteFunc(c.jobFaults(obj), func(f queueFault) bool { return f.Object != obj })
	}
	return nil
}

func missing[T view.Object](state *view.State, rule string, from view.Object, path string, key view.Key) queueFault {
	var none T
	var names []string
	fault := queueFault{
		Rule: rule, Object: from, Path: path, Fatal: true, Missing: none.Kind(), Mend: fmt.Sprintf("add a %s named %s", none.Kind(), key.Name),
		Of: view.Root(from), Message: fmt.Sprintf("names the %s %q, which does not exist", none.Kind(), key.Name),
	}
	if key.Namespace != "" {
		fault.Message += " in namespace " + key.Namespace
	}
	for other := range view.All[T](state) {
		if m := other.Metadata(); m.Namespace == key.Namespace {
			names = append(names, m.Name)
		} else if m.Name == key.Name {
			fault.Mend = fmt.Sprintf("there is one in namespace %s: a job and its %s must share a namespace", m.Namespace, none.Kind())
		}
	}
	if nearest := input.Nearest(key.Name, names); nearest != "" {
		fault.Mend = fmt.Sprintf("did you mean %q?", nearest)
	}
	return fault
}

func (c *QueueCheck) clusterQueueFaults(queue *ClusterQueue) []queueFault {
	faults := c.neededObjectFaults(queue)
	absent := missingFlavors(c.State, queue)
	for i, group := range queue.Spec.Groups {
		for j, flavor := range group.Flavors {
			if slices.Contains(absent, flavor.Flavor) {
				path := fmt.Sprintf("spec.resourceGroups[%d].flavors[%d].name", i, j)
				fault := missing[*ResourceFlavor](c.State, codeMissingFlavor.Name, queue, path, view.Key{Name: flavor.Flavor})
				fault.Message, fault.Quote = fault.Message+", so the whole queue is inactive and admits nothing", inactivity(c.State, queue)
				faults = append(faults, fault)
			}
		}
	}
	if node := c.Quotas.Queue(queue.Name); node != nil && node.Cyclic {
		faults = append(faults, queueFault{
			Rule: codeCohortCycle.Name, Object: queue, Path: "spec.cohortName",
			Fatal: true, Mend: "remove parentName from the cohort that is meant to be the root",
			Message: fmt.Sprintf("the cohorts above ClusterQueue %s form a cycle, so it admits nothing", queue.Name),
		})
	}
	if queue.Spec.Namespaces == nil {
		faults = append(faults, queueFault{
			Rule: codeNoNamespaceSelector.Name, Object: queue, Path: "spec", Quote: namespaceMismatch,
			Message: fmt.Sprintf("ClusterQueue %s has no namespaceSelector, so no namespace may use it", queue.Name),
			Mend:    "add `namespaceSelector: {}` for all namespaces, unless the queue only exists to lend",
		})
	}
	return faults
}

// idlePriorities finds a queue whose jobs differ in priority although none may evict another.
func (c *QueueCheck) idlePriorities(queue *ClusterQueue) []queueFault {
	if queue.Spec.WithinQueue != PreemptNever || queue.Spec.PreemptionChosen || view.Count[*WorkloadPriorityClass](c.State) == 0 {
		return nil
	}
	return []queueFault{{
		Rule: "priority-without-preemption", Object: queue, Path: "spec.preemption",
		Message: fmt.Sprintf("ClusterQueue %s leaves preemption.withinClusterQueue at Never, so priority classes only order the waiting jobs and evict none", queue.Name),
		Mend:    "set it to LowerPriority, or to Never if that is meant",
	}}
}

func (c *QueueCheck) localQueueFaults(local *LocalQueue) []queueFault {
	key := view.Key{Name: local.Spec.ClusterQueue}
	queue := view.Get[*ClusterQueue](c.State, key)
	switch {
	case queue == nil:
		fault := missing[*ClusterQueue](c.State, codeMissingClusterQueue.Name, local, "spec.clusterQueue", key)
		fault.Quote = "ClusterQueue " + key.Name + " doesn't exist"
		return []queueFault{fault}
	case queue.Spec.Namespaces != nil && !openTo(c.State, &queue.Spec, local.Namespace):
		fault := queueFault{
			Rule: codeNamespaceNotSelected.Name, Object: local, Path: "spec.clusterQueue", Fatal: true, Quote: namespaceMismatch,
			Message: fmt.Sprintf("the namespaceSelector of ClusterQueue %s (%s) does not match namespace %s", queue.Name, queue.Spec.Namespaces, local.Namespace),
			Mend:    "label the namespace, or widen the selector",
		}
		if view.Get[*view.Namespace](c.State, view.Key{Name: local.Namespace}) == nil {
			fault.Missing = "Namespace"
		}
		return []queueFault{fault}
	}
	return nil
}

func (c *QueueCheck) jobFaults(job view.Queueable) []queueFault {
	m := job.Metadata()
	if m.Owner != nil || !c.Covers(c.State, m.Namespace) {
		return nil
	}
	faults := c.misplacedLabels(job)
	queue := queueName(c.State, job)
	if queue == "" && !c.ManageAll {
		return faults
	}
	for _, refusal := range c.Review(job) {
		faults = append(faults, queueFault{
			Rule: "kueue-webhook", Object: job, Path: refusal.Field, Fatal: true, Mend: webhookMend(refusal.Field),
			Message: fmt.Sprintf("Kueue's webhook refuses this queued %s: %v", job.Kind(), refusal),
		})
	}
	if !queueable(job) {
		return faults
	}
	return slices.Concat(faults, c.Obstacles(job), unreservedWorkers(job), c.provisioningFaults(job))
}

func (c *QueueCheck) misplacedLabels(job view.Object) []queueFault {
	var faults []queueFault
	m, effect := job.Metadata(), "skips the queue"
	if queueName(c.State, job) != "" {
		effect = "goes to the LocalQueue " + defaultLocalQueueName
	}
	for _, label := range []struct{ key, effect string }{{queueLabel, effect}, {workloadPriorityLabel, "does not get that priority"}} {
		if m.Annotations[label.key] != "" && m.Labels[label.key] == "" {
			faults = append(faults, queueFault{
				Rule: "queue-annotation", Object: job, Path: "metadata.annotations[" + label.key + "]", Mend: "move it to metadata.labels",
				Message: fmt.Sprintf("%s is an annotation, but Kueue reads only the label, so the %s %s", label.key, job.Kind(), label.effect),
			})
		}
	}
	if cluster, _ := view.ClusterSpecOf(job); cluster != nil && m.Labels[queueLabel] == "" &&
		slices.ContainsFunc(append([]view.RayGroup{cluster.Head}, cluster.Workers...), func(g view.RayGroup) bool {
			return g.Template.Labels[queueLabel] != ""
		}) {
		faults = append(faults, queueFault{
			Rule: "queue-on-template", Object: job, Path: "metadata", Mend: "move it to metadata.labels",
			Message: fmt.Sprintf("%s is on a pod template and not on the %s, so Kueue does not admit the cluster as a whole; the "+
				"simulator lets its pods through", queueLabel, job.Kind()),
		})
	}
	return faults
}

func unreservedWorkers(job view.Object) []queueFault {
	cluster, path := view.ClusterSpecOf(job)
	if cluster == nil {
		return nil
	}
	var faults []queueFault
	for i := range cluster.Workers {
		if group := &cluster.Workers[i]; group.DesiredReplicas() > group.Replicas {
			faults = append(faults, queueFault{
				Rule: "workers-without-quota", Object: job, Path: fmt.Sprintf("%s.workerGroupSpecs[%d].replicas", path, i),
				Message: fmt.Sprintf("Kueue reserves quota for the %d replicas of group %s, but KubeRay starts minReplicas, %d", group.Replicas, group.Name, group.DesiredReplicas()),
				Mend:    fmt.Sprintf("set replicas to %d", group.DesiredReplicas()),
			})
		}
	}
	return faults
}

// Obstacles lists what keeps a managed job, or a Workload, from ever being admitted, wherever the fault lies.
func (c *QueueCheck) Obstacles(obj view.Object) []queueFault {
	var faults []queueFault
	var spec WorkloadSpec
	if workload, ok := obj.(*Workload); ok {
		spec = workload.Spec
	} else {
		var err error
		spec, err = c.WorkloadSpec(c.State, obj.(view.Queueable))
		if err != nil {
			faults = append(faults, c.noWorkload(obj, err))
		}
		spec.Queue = queueName(c.State, obj)
	}
	key, path := view.Key{Namespace: obj.Metadata().Namespace, Name: spec.Queue}, "metadata.labels["+queueLabel+"]"
	if spec.Queue == "" {
		return append(faults, queueFault{
			Rule: codeMissingLocalQueue.Name, Object: obj, Path: "metadata.labels", Fatal: true, Mend: "add the label " + queueLabel,
			Of: view.Root(obj), Message: "names no LocalQueue, and manageJobsWithoutQueueName keeps such a job suspended",
		})
	}
	local := view.Get[*LocalQueue](c.State, key)
	if local == nil {
		fault := missing[*LocalQueue](c.State, codeMissingLocalQueue.Name, obj, path, key)
		fault.Quote = "LocalQueue " + key.Name + " doesn't exist"
		if view.Get[*ClusterQueue](c.State, view.Key{Name: key.Name}) != nil {
			fault.Mend = "that is a ClusterQueue's name; " + fault.Mend
		}
		return append(faults, fault)
	}
	faults = append(faults, c.localQueueFaults(local)...)
	queue := view.Get[*ClusterQueue](c.State, view.Key{Name: local.Spec.ClusterQueue})
	if queue == nil {
		return faults
	}
	for _, fault := range c.clusterQueueFaults(queue) {
		fault.Fatal = true
		faults = append(faults, fault)
	}
	if fault, never := c.neverFits(obj, spec.PodSets, queue); never {
		faults = append(faults, fault)
	}
	return faults
}

func (c *QueueCheck) noWorkload(job view.Object, err error) queueFault {
	const consequence = ", so Kueue makes no Workload and it stays suspended"
	class, isMissing := errors.AsType[*missingClassError](err)
	if !isMissing {
		_, path := view.ClusterSpecOf(job)
		return queueFault{
			Rule: codeInvalidWorkload.Name, Object: job, Path: path + ".workerGroupSpecs", Fatal: true, Quote: err.Error(),
			Message: fmt.Sprintf("needs more than %d pod sets or two of one name, its head and submitter included", maxPodSets) + consequence,
			Of:      job, Mend: "merge or rename worker groups",
		}
	}
	fault := missing[*WorkloadPriorityClass](c.State, codeMissingPriorityClass.Name, job, "metadata.labels["+workloadPriorityLabel+"]",
		view.Key{Name: class.Name})
	if class.Kind != fault.Missing {
		fault = missing[*view.PriorityClass](c.State, codeMissingPriorityClass.Name, job, "spec", view.Key{Name: class.Name})
	} else if _, _, isPodClass := rules.PodPriority(c.State, class.Name); isPodClass {
		fault.Mend = "that is a PriorityClass, which the label cannot name; " + fault.Mend
	}
	fault.Message, fault.Quote = fault.Message+consequence, err.Error()
	return fault
}

// about is the whole sentence, after one that has already named an object, or nil.
func (f queueFault) about(named view.Object) string {
	switch f.Of {
	case nil:
		return f.Message
	case named:
		return "it " + f.Message
	}
	return view.Describe(f.Of) + " " + f.Message
}
