package replay

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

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
