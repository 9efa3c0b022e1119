package replay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

// route is the way to a ClusterQueue. The zero route is that of a job which waits only for nodes.
type route struct{ namespace, local, cluster string }

// router sends the jobs to the queues of the manifests, and notes those that have to be made up.
type router struct {
	// given are the manifests' LocalQueues, and made the others.
	given, made []route
	// clusterQueues are the manifests'.
	clusterQueues []string
	// usual is where a job goes whose source names no queue that the manifests hold.
	usual route
	// names are those of the made-up ClusterQueues, by the source's name.
	names map[string]string
}

func (r *replay) newRouter() *router {
	q := &router{names: map[string]string{}}
	for _, m := range r.given {
		switch m.GVK.Kind {
		case "ClusterQueue":
			q.clusterQueues = append(q.clusterQueues, m.Key.Name)
		case "LocalQueue":
			var local struct{ Spec struct{ ClusterQueue string } }
			_ = json.Unmarshal(m.JSON(), &local) // One that is malformed is refused when it is applied.
			q.given = append(q.given, route{m.Key.Namespace, m.Key.Name, local.Spec.ClusterQueue})
		}
	}
	q.given = slices.DeleteFunc(q.given, func(to route) bool { return !slices.Contains(q.clusterQueues, to.cluster) })
	if r.template != nil {
		q.usual = q.find(r.template.Key.Namespace, r.template.Object.Metadata().Labels[past.QueueLabel], "")
	}
	if q.usual == (route{}) && len(q.clusterQueues) == 1 {
		q.usual = q.find("", "", q.clusterQueues[0])
	}
	return q
}

// find gives the zero route if the manifests hold no such queue.
func (q *router) find(namespace, local, cluster string) route {
	known := slices.Concat(q.given, q.made)
	for _, matches := range []func(route) bool{
		func(to route) bool { return to.local == local && to.namespace == namespace },
		func(to route) bool {
			return strings.EqualFold(to.cluster, cluster) && (namespace == "" || to.namespace == namespace)
		},
		func(to route) bool { return strings.EqualFold(to.local, cluster) && namespace == "" },
	} {
		if i := slices.IndexFunc(known, matches); i >= 0 {
			return known[i]
		}
	}
	if !slices.Contains(q.clusterQueues, cluster) {
		return route{}
	}
	q.made = append(q.made, route{cmp.Or(namespace, view.DefaultNamespace), cmp.Or(local, cluster), cluster})
	return q.made[len(q.made)-1]
}

// makeUp is the route to a queue that only the source knows.
func (q *router) makeUp(written string) route {
	if q.names[written] == "" {
		name := past.Name(written)
		// A trace's cell takes the type that YAML gives it, and a label is text.
		if text, _ := yaml.Marshal(name); text[0] == '"' || name[0] <= '9' {
			name = "q-" + name
		}
		for taken := slices.AppendSeq(slices.Clone(q.clusterQueues), maps.Values(q.names)); slices.Contains(taken, name); {
			name += "-2"
		}
		q.names[written], q.made = name, append(q.made, route{view.DefaultNamespace, name, name})
	}
	return route{view.DefaultNamespace, q.names[written], q.names[written]}
}

// mostQueues keeps a column of names from being taken for one of queues.
const mostQueues = 200

// routeJobs rewrites each job's queue as the scenario has it, and makes up what the manifests lack.
func (r *replay) routeJobs() error {
	q, routes := r.newRouter(), map[route]route{}
	byQueue, named := map[string][]*past.Job{}, map[string]bool{}
	for i := range r.jobs {
		job := &r.jobs[i]
		from := route{job.Namespace, job.LocalQueue, job.Queue}
		to, known := routes[from]
		if !known {
			to = r.routeOf(q, from, job)
			routes[from], named[from.cluster] = to, true
		}
		if len(named) > mostQueues {
			return input.Errorf("the jobs are in over %d queues", mostQueues).
				WithMend("name another column with --column queue=COLUMN, or none")
		}
		job.Namespace, job.LocalQueue, job.Queue = to.namespace, to.local, to.cluster
		byQueue[to.cluster] = append(byQueue[to.cluster], job)
	}
	objects := r.madeUpQueues(q, byQueue)
	for _, to := range q.made {
		objects = append(objects,
			kueueObject("LocalQueue", to.local, fmt.Sprintf(", namespace: %q}, spec: {clusterQueue: %q}}", to.namespace, to.cluster)))
	}
	for _, priority := range r.priorities() {
		objects = append(objects, kueueObject("WorkloadPriorityClass", priorityClass(priority), fmt.Sprintf("}, value: %d}", priority)))
	}
	if len(objects) > 0 {
		r.steps = append(r.steps, "- apply:")
		r.steps = append(r.steps, output.Indented(4, objects...)...)
	}
	return nil
}

func (r *replay) routeOf(q *router, from route, job *past.Job) route {
	to := q.find(from.namespace, from.local, from.cluster)
	// A dump's job without a queue had none. A table may only have failed to say.
	unqueued := from.cluster == "" && (job.PodSets[0].Placement != nil || q.usual == route{})
	switch {
	case to != route{}:
		return to
	case unqueued && r.nodesKnown:
		return route{}
	case !unqueued && q.usual != route{} &&
		!slices.ContainsFunc(r.queues, func(known past.Queue) bool { return known.Name == from.cluster }):
		if from.cluster != "" {
			r.assume("the jobs of %s go to the queue %s, since the manifests hold none of that name", from.cluster, q.usual.cluster)
		}
		return q.usual
	}
	return q.makeUp(cmp.Or(from.cluster, "main"))
}

// priorities are those of the queued jobs, unless they have only one.
func (r *replay) priorities() []int32 {
	seen := map[int32]bool{}
	for i := range r.jobs {
		if r.jobs[i].Queue != "" {
			seen[r.jobs[i].Priority] = true
		}
	}
	if len(seen) < 2 {
		return nil
	}
	return slices.Sorted(maps.Keys(seen))
}

func priorityClass(priority int32) string {
	return "priority-" + strings.Replace(fmt.Sprint(priority), "-", "minus-", 1)
}

// kueueObject takes the rest of the text from within the metadata on.
func kueueObject(kind, name, rest string) string {
	return fmt.Sprintf("- {apiVersion: kueue.x-k8s.io/v1beta2, kind: %s, metadata: {name: %q%s", kind, name, rest)
}

const madeUpFlavor, madeUpCohort = "recorded", "shared"

// madeUpQueues writes a ClusterQueue for each that the manifests lack, with the quota that the source tells or else that its use shows.
func (r *replay) madeUpQueues(q *router, jobs map[string][]*past.Job) (objects []string) {
	if len(q.names) == 0 {
		return nil
	}
	told, names := map[string]past.Queue{}, slices.Sorted(maps.Values(q.names))
	for _, queue := range r.queues {
		// An idle queue may have lent its quota.
		if q.names[queue.Name] != "" || queue.Cohort != "" {
			told[q.makeUp(queue.Name).cluster] = queue
		}
	}
	untold := slices.DeleteFunc(names, func(name string) bool { return told[name].Name != "" })
	inferred := inferQuotas(untold, jobs)
	r.accountForQuotas(untold, inferred)
	objects = []string{kueueObject("ResourceFlavor", madeUpFlavor, "}}")}
	names = slices.Sorted(maps.Values(q.names))
	if !isNothing(inferred.shared) {
		objects = append(objects, r.quotaObject("Cohort", madeUpCohort, nil, func(name corev1.ResourceName) string {
			if inferred.shared.Get(name) == 0 {
				return "nominalQuota: 0"
			}
			return "nominalQuota: " + r.quotaParam("", name, inferred.shared.Get(name), len(untold) == len(names))
		})...)
	}
	for _, queue := range names {
		fields, limits, shares := []string{"namespaceSelector: {}"}, inferred.own[queue], !isNothing(inferred.shared)
		if known := told[queue]; known.Name != "" {
			limits, shares = known.Nominal, false
			if known.Cohort != "" {
				fields = append(fields, fmt.Sprintf("cohortName: %q", past.Name(known.Cohort)))
			}
		}
		if shares {
			fields = append(fields, "cohortName: "+madeUpCohort)
		}
		if inOrder(jobs[queue]) {
			fields = append(fields, "queueingStrategy: StrictFIFO")
			r.assume("the queue %s is StrictFIFO, since its jobs started in the order of their arrival", queue)
		}
		// Within a cohort, a quota of 0 is one that borrows.
		borrows := told[queue].Cohort != ""
		label := queue
		if len(names) == 1 {
			label = ""
		}
		objects = append(objects, r.quotaObject("ClusterQueue", queue, fields, func(name corev1.ResourceName) string {
			own, pooled := limits.Get(name), shares && inferred.shared.Get(name) > 0
			switch {
			case pooled && own == 0, borrows && own == 0 && r.someQueueLimits(name):
				return "nominalQuota: 0"
			case pooled:
				return "nominalQuota: 0, borrowingLimit: " + r.quotaParam(label, name, own, false)
			case own == 0:
				return "nominalQuota: " + quantity(name, r.ample(name))
			}
			return "nominalQuota: " + r.quotaParam(label, name, own, len(names) == 1)
		})...)
	}
	return objects
}

func (r *replay) someQueueLimits(name corev1.ResourceName) bool {
	return slices.ContainsFunc(r.queues, func(queue past.Queue) bool { return queue.Nominal.Get(name) > 0 })
}

func (r *replay) accountForQuotas(untold []string, inferred quotas) {
	if len(untold) == 0 {
		return
	}
	r.assume("no source gives the quota of %s: it is the most that was in use at once, of what jobs were seen to wait for",
		strings.Join(untold, ", "))
	if len(inferred.unreached) > 0 {
		r.assume("nothing was seen to run out in %s, so the true quota may be higher", strings.Join(inferred.unreached, ", "))
	}
	r.assume("those queues are Kueue's, without preemption, fair sharing or backfill")
}

func (r *replay) quotaObject(kind, name string, fields []string, quota func(corev1.ResourceName) string) []string {
	var covered, resources []string
	for _, resource := range r.resources() {
		covered = append(covered, fmt.Sprintf("%q", resource))
		resources = append(resources, fmt.Sprintf("- {name: %q, %s}", resource, quota(resource)))
	}
	return slices.Concat(
		[]string{"- apiVersion: kueue.x-k8s.io/v1beta2", "  kind: " + kind, fmt.Sprintf("  metadata: {name: %q}", name), "  spec:"},
		output.Indented(4, fields...),
		output.Indented(4, "resourceGroups:", "  - coveredResources: ["+strings.Join(covered, ", ")+"]", "    flavors:",
			"      - name: "+madeUpFlavor, "        resources:"),
		output.Indented(14, resources...),
	)
}

// quotaParam makes a limit a parameter, for a what-if. One on all jobs sizes the made-up node too.
func (r *replay) quotaParam(queue string, name corev1.ResourceName, amount int64, onAll bool) string {
	param := strings.Join(slices.DeleteFunc([]string{"quota", queue, columnOf(name)}, func(part string) bool { return part == "" }), "-")
	r.params = append(r.params, param+": "+quantity(name, amount))
	reference := `"${` + param + `}"`
	if onAll {
		r.nodeSize[name] = reference
	}
	return reference
}

func quantity(name corev1.ResourceName, amount int64) string {
	return view.Quantity(name, amount).String()
}
