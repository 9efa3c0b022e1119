package replay

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/past"
	"github.com/raysim/raysim/internal/view"
)

// sizedSet is the place among the template's pod sets of the one that a source's sizes are for: its first with GPUs, or
// else its first workers.
func sizedSet(sets []view.PodSet) int {
	workers := slices.IndexFunc(sets, func(set view.PodSet) bool { return set.Role == view.Workers })
	withGPUs := slices.IndexFunc(sets, func(set view.PodSet) bool {
		return set.Role == view.Workers && past.RequestsOf(set.Template.Spec).GPUs() > 0
	})
	if withGPUs >= 0 {
		return withGPUs
	}
	return max(workers, 0)
}

// fromTemplate reports whether a job is a copy of the user's. One from a dump has a spec of its own.
func (r *replay) fromTemplate(job *past.Job) bool {
	return r.template != nil && (len(job.PodSets) == 0 || job.PodSets[0].Placement == nil)
}

// shapeJobs gives each job the pod sets that its copy will have, so that its use of quota is the copy's.
func (r *replay) shapeJobs() {
	var told view.Resources
	for i := range r.jobs {
		for _, set := range r.jobs[i].PodSets {
			raise(&told, set.Requests)
		}
	}
	split, unsized := 0, 0
	for i := range r.jobs {
		job := &r.jobs[i]
		if len(job.PodSets) == 1 {
			whole := job.PodSets[0]
			job.PodSets = []past.PodSet{r.fitted(whole)}
			split += min(1, job.PodSets[0].Count-whole.Count)
		}
		switch {
		case r.fromTemplate(job):
			r.shapeAsTemplate(job, told)
		case len(job.PodSets) == 0 || isNothing(told):
			job.PodSets, job.Ray = []past.PodSet{{Count: podsOf(job), Requests: view.Resources{CPU: 1000}}}, false
			unsized++
		case len(job.PodSets) > 1 && (!job.Ray || job.PodSets[0].Count > 1):
			// Only a RayJob has pods of several kinds.
			job.PodSets, job.Ray = slices.Insert(slices.Clone(job.PodSets), 0,
				past.PodSet{Count: 1, Placement: job.PodSets[0].Placement}), true
		}
	}
	if split > 0 {
		r.assume("%d jobs that no node holds are spread over the fewest that do", split)
	}
	if unsized > 0 {
		r.assume("no source says what a pod requests: each takes one CPU, so the quota counts pods")
	}
}

func podsOf(job *past.Job) (pods int) {
	for _, set := range job.PodSets {
		pods += set.Count
	}
	return max(pods, 1)
}

// shapeAsTemplate puts the sized pod set first. It keeps the template's request of any resource that the sources tell nothing of.
func (r *replay) shapeAsTemplate(job *past.Job, told view.Resources) {
	sets := r.template.Object.(view.PodOwner).PodSets()
	sized := sizedSet(sets)
	main := past.PodSet{Count: sets[sized].Count, Requests: past.RequestsOf(sets[sized].Template.Spec)}
	if len(job.PodSets) > 0 {
		source := job.PodSets[len(job.PodSets)-1]
		if job.Ray && len(job.PodSets) > 1 {
			source = slices.MaxFunc(job.PodSets[1:], func(a, b past.PodSet) int {
				return cmp.Or(cmp.Compare(a.Requests.GPUs(), b.Requests.GPUs()), cmp.Compare(a.Requests.CPU, b.Requests.CPU))
			})
		}
		main.Count = source.Count
		for name, amount := range told.All() {
			if amount > 0 {
				main.Requests.AddAmount(name, source.Requests.Get(name)-main.Requests.Get(name))
			}
		}
	}
	job.PodSets, job.Ray = []past.PodSet{main}, r.template.GVK.Kind == "RayJob"
	for i, set := range sets {
		if i != sized && set.Template.Spec != nil {
			job.PodSets = append(job.PodSets, past.PodSet{Count: set.Count, Requests: past.RequestsOf(set.Template.Spec)})
		}
	}
}

// templateLines apply the user's job, with the fields that a row of the trace sets.
func (r *replay) templateLines(s *stream) []string {
	sets := r.template.Object.(view.PodOwner).PodSets()
	set := sets[sizedSet(sets)]
	fields := []string{set.TemplatePath() + "spec.containers[0].resources: " + r.resourcesOf(s, 0)}
	for _, path := range map[view.Role][]string{
		view.Main:    {"spec.parallelism", "spec.completions"},
		view.Workers: {set.CountPath(), set.GroupPath() + ".minReplicas", set.GroupPath() + ".maxReplicas"},
	}[set.Role] {
		fields = append(fields, path+`: "${pods}"`)
	}
	if set.Role == view.Workers && set.Group.Hosts > 1 {
		fields = append(fields, set.GroupPath()+".numOfHosts: 1")
	}
	if s.ray {
		fields = append(fields, "spec.shutdownAfterJobFinishes: true")
	}
	labels := s.labels()
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		fields = append(fields, fmt.Sprintf("metadata.labels.%s: %q", key, labels[key]))
	}
	if s.queued {
		fields = append(fields, `metadata.namespace: "${namespace}"`)
	}
	return slices.Concat([]string{"apply: " + r.templateValue, "set:"}, output.Indented(2, fields...))
}

// madeUpLines apply a Job or a RayJob that has nothing but the trace's sizes.
func (r *replay) madeUpLines(s *stream) []string {
	metadata := "metadata: {name: job}"
	if s.queued {
		metadata = `metadata: {name: job, namespace: "${namespace}", labels: ` + output.Inline(s.labels()) + "}"
	}
	pod := func(set int, image string, more ...string) []string {
		if placement := output.Inline(s.placements[set]); placement != "{}" {
			more = append(more, strings.TrimSuffix(strings.TrimPrefix(placement, "{"), "}"))
		}
		return []string{
			"template:", "  spec: {" + strings.Join(append(more, "containers: ["), ", "),
			fmt.Sprintf("    {name: main, image: %q, resources: %s}]}", image, r.resourcesOf(s, set)),
		}
	}
	if !s.ray {
		return slices.Concat(
			[]string{"apply:"}, output.Indented(2, "apiVersion: batch/v1", "kind: Job", metadata, "spec:"),
			output.Indented(4, `parallelism: "${pods}"`, `completions: "${pods}"`),
			output.Indented(4, pod(0, "job", "restartPolicy: Never")...),
		)
	}
	lines := slices.Concat(
		[]string{"apply:"}, output.Indented(2, "apiVersion: ray.io/v1", "kind: RayJob", metadata, "spec:"),
		output.Indented(4, "entrypoint: python job.py", "submissionMode: HTTPMode", "shutdownAfterJobFinishes: true", "rayClusterSpec:"),
		output.Indented(6, "headGroupSpec:", "  rayStartParams: {}"), output.Indented(8, pod(0, rayImage)...),
	)
	for set := 1; set < len(s.placements); set++ {
		if set == 1 {
			lines = append(lines, output.Indented(6, "workerGroupSpecs:")...)
		}
		count := fmt.Sprintf(`"${%s}"`, s.column(set, "pods"))
		lines = slices.Concat(lines, output.Indented(8, fmt.Sprint("- groupName: group", set)),
			output.Indented(10, "replicas: "+count, "maxReplicas: "+count, "rayStartParams: {}"),
			output.Indented(10, pod(set, rayImage)...))
	}
	return lines
}

const rayImage = "rayproject/ray:2.52.1"

// resourcesOf is a container's field of that name. Only CPU and memory may go without a limit.
func (r *replay) resourcesOf(s *stream, set int) string {
	requests, limits := map[corev1.ResourceName]string{}, map[corev1.ResourceName]string{}
	for _, name := range s.resources[set] {
		requests[name] = "${" + s.column(set, columnOf(name)) + "}"
		if name != corev1.ResourceCPU && name != corev1.ResourceMemory {
			limits[name] = requests[name]
		}
	}
	if len(limits) == 0 {
		return "{requests: " + output.Inline(requests) + "}"
	}
	return "{requests: " + output.Inline(requests) + ", limits: " + output.Inline(limits) + "}"
}
