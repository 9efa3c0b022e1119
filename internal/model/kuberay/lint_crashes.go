package kuberay

import (
	"path"
	"strings"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model/kai"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// These rules find what will die once it runs.

func checkMemory(s *lint.Subject, cluster *view.RayClusterSpec, pods spec.PodSource) {
	// Below that, the unit is wrong, and another rule says so.
	const leastMeant = 1 << 20
	limit := pods.Group.RayContainer().Resources.Limits.Memory()
	own, store := ray.OwnMemory(cluster, pods.Group, s.Env), ray.StoreSize(pods.Group)
	switch path := pods.Path() + ".containers[0].resources.limits.memory"; {
	case limit.Value() < leastMeant, s.Env.Timing.Instant:
	case own > limit.Value():
		s.Report("out-of-memory", path, "raise the limit",
			"the memory limit of %s is %s, and Ray itself takes about %s there, so the container is OOM-killed as it starts",
			pods.Whose(), limit, ray.Bytes(own))
		s.Mend(ray.MoreMemory(pods.Group.Name))
	case store <= limit.Value() && own+store > limit.Value():
		s.Report("out-of-memory", path, "raise the limit, or lower object-store-memory",
			"the memory limit of %s is %s; Ray itself takes about %s and its object store may take %s, so work is killed as the store fills",
			pods.Whose(), limit, ray.Bytes(own), ray.Bytes(store))
	}
}

func checkProbes(s *lint.Subject, cluster *view.RayClusterSpec, pods spec.PodSource) {
	main, start := pods.Group.RayContainer(), s.Env.Timing.RayWorkerStart
	if pods.Group == &cluster.Head {
		start = s.Env.Timing.RayHeadStart
	}
	name, guard := "startupProbe", main.StartupProbe
	if guard == nil {
		name, guard = "livenessProbe", main.LivenessProbe
	}
	if guard != nil && rules.ProbePatience(guard) < start.Quantile(0.5) {
		s.Report("probe-killed", pods.Path()+".containers[0]."+name, "raise its failureThreshold or initialDelaySeconds",
			"the %s of %s may give up %s after the container's start, and Ray takes about %s to answer, so the kubelet kills it first",
			name, pods.Whose(), diagnose.Duration(rules.ProbePatience(guard)), diagnose.Duration(start.Quantile(0.5)))
		s.Mend(fix.Patience(strings.TrimSuffix(name, "Probe")))
	}
}

func checkSubmitter(s *lint.Subject, job *view.RayJob) {
	if job.Spec.Mode != rayv1.K8sJobMode {
		return
	}
	if s.Env.KubeRay.BatchScheduler == kai.Name {
		s.Report("submitter-under-kai", "spec.submissionMode", "set submissionMode to SidecarMode or HTTPMode",
			"KubeRay gives KAI no RayJob in K8sJobMode, so the job never gets its cluster")
		s.Mend(otherMode)
	}
	if job.Spec.API.SubmitterPodTemplate == nil || len(job.Spec.Submitter.Spec.Containers) == 0 {
		return
	}
	const path = "spec.submitterPodTemplate.spec.containers[0].command"
	main := &job.Spec.Submitter.Spec.Containers[0]
	if scriptOf(job.Spec.Submitter) == leaves {
		s.Report("submitter-left", path, mendSubmitterLeft,
			"the submitter ends at once, as it does not wait for the job; KubeRay fails a job that runs on for %s after that",
			diagnose.Duration(jobGrace))
		s.Mend(waitForJob)
	}
	if command := commandOf(main); len(main.Command) > 0 && strings.Contains(command, "job submit") &&
		!strings.Contains(command, "--submission-id") && !strings.Contains(command, "--job-id") {
		s.Report("submitter-without-id", path, "add --submission-id $RAY_JOB_SUBMISSION_ID",
			"the submitter lets Ray choose the job's id, so KubeRay never finds the job, and fails the RayJob; the simulator lets it through")
	}
}

// templateHistory has, for each RayCluster, the manifest that came before and the pods of a dump.
type templateHistory struct {
	earlier map[view.Key]*spec.Manifest
	pods    map[view.Key][]*view.Pod
}

func newTemplateHistory(state *view.State) templateHistory {
	h := templateHistory{map[view.Key]*spec.Manifest{}, map[view.Key][]*view.Pod{}}
	for pod := range view.All[*view.Pod](state) {
		if cluster := pod.Labels[view.RayClusterLabel]; cluster != "" && len(pod.Spec.Containers) > 0 {
			key := view.Key{Namespace: pod.Namespace, Name: cluster}
			h.pods[key] = append(h.pods[key], pod)
		}
	}
	return h
}

// check finds pods that outlive their template. KubeRay makes only new pods from a changed one.
func (h templateHistory) check(s *lint.Subject) {
	cluster, isCluster := s.Object.(*view.RayCluster)
	if !isCluster {
		return
	}
	earlier := h.earlier[s.Key]
	h.earlier[s.Key] = s.Manifest
	if recreates(cluster.Spec.API) || cluster.Spec.WantsNoPods() {
		return
	}
	for _, pods := range s.PodSources() {
		if len(pods.Group.Template.Spec.Containers) == 0 {
			continue
		}
		if old := h.oldImage(s, earlier, pods.Group); old != "" {
			image, outcome := pods.Group.RayContainer().Image, ""
			if ray.Mismatched(image, old) {
				outcome = ", and Ray lets no worker join a head of another version"
			}
			s.Report("outdated-pods", pods.Path()+".containers[0].image", "delete the cluster's pods, or set upgradeStrategy.type: Recreate",
				"the image of %s stays %s: only a pod that is made anew gets %s%s", pods.Whose(), old, image, outcome)
		}
	}
}

// oldImage is that of a group's pods that exist, if the template has another. A webhook may rewrite a registry, so only tags count.
func (h templateHistory) oldImage(s *lint.Subject, earlier *spec.Manifest, group *view.RayGroup) string {
	differs := func(image string) bool { return path.Base(image) != path.Base(group.RayContainer().Image) }
	for _, pod := range h.pods[s.Key] {
		if image := pod.Spec.Containers[0].Image; pod.Labels[view.RayGroupLabel] == group.Name && differs(image) {
			return image
		}
	}
	if earlier == nil || !s.Whole {
		return ""
	}
	for _, before := range earlier.PodSources() {
		if containers := before.Group.Template.Spec.Containers; before.Group.Name == group.Name && len(containers) > 0 &&
			differs(containers[0].Image) {
			return containers[0].Image
		}
	}
	return ""
}
