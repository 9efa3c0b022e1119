package replay

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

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
