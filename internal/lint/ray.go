package lint

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

func (s *subject) checkRay() {
	cluster, path := s.RayCluster()
	switch obj := s.Object.(type) {
	case *view.RayCluster:
		s.checkVerdict(obj.Spec.Invalid, path, "makes no pods")
	case *view.RayService:
		s.checkVerdict(obj.Spec.Invalid, path, "makes no cluster")
	case *view.RayJob:
		s.checkVerdict(obj.Spec.Invalid, path, "the RayJob ends as ValidationFailed without a cluster")
		s.checkRayJob(obj)
	}
	if cluster == nil {
		return
	}
	if value, set := s.Object.Metadata().Labels[view.RayGangLabel]; set && strings.EqualFold(value, "false") {
		s.report("gang-label-false", "metadata.labels["+view.RayGangLabel+"]", "remove the label",
			"with scheduler-plugins and YuniKorn only the presence of %s counts, so gang scheduling is on although it says false", view.RayGangLabel)
	}
	if err := rules.RayAutoscalerError(cluster); cluster.Autoscaling && err != nil {
		s.report("autoscaler-config", path+".enableInTreeAutoscaling", "give every group a CPU limit or num-cpus", "the autoscaler crashes, so the cluster never scales: %v", err)
	}
	var names []string
	for _, pods := range s.PodSources() {
		if pods.Group == nil {
			continue
		}
		s.checkContainers(cluster, pods)
		s.checkCPU(pods)
		if pods.Group.StartParams == nil && rules.QueueName(s.state, s.Object) != "" && !s.Stored() {
			s.report("queued-without-start-params", pods.GroupPath, "add rayStartParams: {}",
				"Kueue 0.17's webhook writes the missing rayStartParams of %s back as null, which KubeRay 1.8's CRD refuses; the simulator lets it through", pods.Whose)
		}
		if pods.Group == &cluster.Head {
			s.checkHead(pods)
			s.checkReach(cluster, pods)
			continue
		}
		if slices.Contains(names, pods.Group.Name) && !s.Env.KubeRay.Version.AtLeast(1, 8) {
			s.report("duplicate-group", pods.GroupPath+".groupName", "give each group a name of its own",
				"two worker groups are named %q, so KubeRay creates and deletes their pods in a loop", pods.Group.Name)
		}
		names = append(names, pods.Group.Name)
		s.checkReplicas(cluster, pods)
	}
}

// verdictFields are where to mend what the operator's messages speak of, and how.
var verdictFields = []struct{ fragment, path, mend string }{
	{"name should be", "metadata.name", "choose a shorter name of lower-case letters, digits and -, that begins with a letter"},
	{"TTLSecondsAfterFinished", "spec.ttlSecondsAfterFinished", "set shutdownAfterJobFinishes: true, or remove ttlSecondsAfterFinished"},
	{"not allowed to be suspended", "spec.suspend", "set shutdownAfterJobFinishes: true"},
	{"eletion", "spec.deletionStrategy", ""},
	{"ClusterSelector", "spec.clusterSelector", ""},
	{"ackoffLimit", "spec.backoffLimit", ""},
	{"activeDeadlineSeconds", "spec.activeDeadlineSeconds", ""},
	{"RuntimeEnvYAML", "spec.runtimeEnvYAML", "make it valid YAML"},
	{"SidecarMode", "spec.submissionMode", ""},
	{"Ray Autoscaler is required", "spec.upgradeStrategy", "set enableInTreeAutoscaling: true"},
	{"Percent", "spec.upgradeStrategy", ""},
	{"intervalSeconds", "spec.upgradeStrategy", ""},
}

var groupInVerdict = regexp.MustCompile(`worker group ([\w.-]+)|for ([\w.-]+) group`)

func (s *subject) checkVerdict(verdict error, clusterPath, outcome string) {
	if verdict == nil {
		return
	}
	text, path, mend := verdict.Error(), clusterPath, ""
	if named := groupInVerdict.FindStringSubmatch(text); named != nil {
		for _, pods := range s.PodSources() {
			if pods.Group != nil && pods.Group.Name == named[1]+named[2] {
				path = pods.GroupPath
			}
		}
	}
	for _, field := range verdictFields {
		if strings.Contains(text, field.fragment) {
			path, mend = field.path, field.mend
			break
		}
	}
	if mend == "" {
		mend = "change the spec as the operator's message says"
	}
	f := s.report("operator-validation", path, mend, "kubectl apply succeeds, but KubeRay refuses the object, and %s: %s", outcome, text)
	if strings.Contains(text, "feature gate") && !s.EnvStated {
		f.Severity, f.Mend = metrics.Warning, "turn the gate on in the operator, and name it under kuberay.featureGates in --env"
	}
}

func (s *subject) checkRayJob(job *view.RayJob) {
	api := job.Spec.API
	if name := api.ClusterSelector[view.RayClusterLabel]; name != "" {
		if !s.holdsNone("RayCluster") && view.Get[*view.RayCluster](s.state, view.Key{Namespace: job.Namespace, Name: name}) == nil {
			s.report("missing-cluster", "spec.clusterSelector", s.nearest("RayCluster", name, "create it in the job's namespace"),
				"clusterSelector names the RayCluster %q, which is not among those given, so the RayJob waits in Initializing", name)
		}
		return
	}
	if !api.ShutdownAfterJobFinishes && api.DeletionStrategy == nil {
		s.report("cluster-outlives-job", "spec", "set shutdownAfterJobFinishes: true, or a deletionStrategy",
			"without shutdownAfterJobFinishes the cluster keeps running after the job has finished, and holds its nodes and GPUs")
	}
	if needs := rules.EntrypointResources(api); job.Spec.Cluster != nil && len(needs) > 0 {
		if shortage := shortageOf(job.Spec.Cluster, needs); shortage != "" {
			s.report("entrypoint-never-fits", "spec."+entrypointField(s.Manifest), "ask for less, or add a group with larger pods",
				"the entrypoint %s, so it is never placed, and the job fails after 15 minutes", shortage)
		}
	}
}

func entrypointField(m *spec.Manifest) string {
	for _, field := range []string{"entrypointNumGpus", "entrypointNumCpus"} {
		if m.Has("spec." + field) {
			return field
		}
	}
	return "entrypointResources"
}

var (
	rayInName   = regexp.MustCompile(`(?i)(^|[^a-z])(ray|kuberay|rayproject)([^a-z]|$)`)
	pythonInTag = regexp.MustCompile(`-py(\d)(\d+)`)
	notAnImage  = regexp.MustCompile(`[<>${} ]`)
)

func looksLikeRay(c corev1.Container) bool {
	return rayInName.MatchString(c.Image) || slices.ContainsFunc(c.Ports, func(p corev1.ContainerPort) bool { return p.ContainerPort == 6379 || p.ContainerPort == 8265 })
}

func (s *subject) checkContainers(cluster *view.RayClusterSpec, pods spec.PodSource) {
	containers := pods.Group.Template.Spec.Containers
	first, ray := containers[0], slices.IndexFunc(containers, looksLikeRay)
	if ray < 0 {
		ray = slices.IndexFunc(containers, func(c corev1.Container) bool { return rayInName.MatchString(c.Name) })
	}
	if ray > 0 && (!rayInName.MatchString(first.Name) || rayInName.MatchString(containers[ray].Name)) {
		s.report("ray-container-not-first", pods.Path+".containers[0]", fmt.Sprintf("move container %s to the first position", containers[ray].Name),
			"KubeRay takes the first container, %s, to be Ray: it runs `ray start` there and sizes the Ray node by it, rather than in %s", first.Name, containers[ray].Name)
	}
	for i, c := range containers {
		if notAnImage.MatchString(c.Image) {
			s.report(spec.RulePlaceholder, fmt.Sprintf("%s.containers[%d].image", pods.Path, i), "fill it in, or render the template first",
				"the image %s is a placeholder: the API server takes it, and the container never starts", c.Image).Severity = metrics.Warning
		}
	}
	for _, fault := range rules.RayStartErrors(pods.Group) {
		s.report("ray-start-params", pods.GroupPath+".rayStartParams["+fault.Param+"]", fault.Mend, "`ray start` exits in %s, every time: %v", pods.Whose, fault)
	}
	if headContainers := cluster.Head.Template.Spec.Containers; len(headContainers) > 0 && ray <= 0 {
		own, ownKnown := rules.RayImageVersion(pods.Group)
		heads, headKnown := rules.RayImageVersion(&cluster.Head)
		python, headPython := pythonInTag.FindString(first.Image), pythonInTag.FindString(headContainers[0].Image)
		if ownKnown && headKnown && own != heads || python != "" && headPython != "" && python != headPython {
			s.report("image-mismatch", pods.Path+".containers[0].image", "use one Ray and Python version in the whole cluster",
				"%s run %s and the head runs %s: workers of another Ray or Python version refuse to join", pods.Whose, first.Image, headContainers[0].Image)
		}
	}
}

func (s *subject) checkCPU(pods spec.PodSource) {
	const farAbove = 4
	resources := pods.Group.Template.Spec.Containers[0].Resources
	limit, request := resources.Limits.Cpu(), resources.Requests.Cpu()
	if pods.Group.StartParams["num-cpus"] != "" || len(pods.Group.Resources) > 0 || limit.IsZero() {
		return
	}
	told, path := rules.RayNodeResources(pods.Group)[view.RayCPU], pods.Path+".containers[0].resources.limits.cpu"
	switch {
	case limit.MilliValue()%1000 != 0:
		s.report("cpu-limit", path, "use a whole number of CPUs, or set num-cpus",
			"the CPU limit of %s is %s, which is rounded up: Ray is told %g CPUs, so it packs more tasks than the pod can run and scales up too little", pods.Whose, limit, told)
	case !request.IsZero() && limit.MilliValue() >= farAbove*request.MilliValue():
		s.report("cpu-limit", path, "raise the request toward the limit, or set num-cpus",
			"Ray is told the CPU limit of %s, %s, but their request guarantees only %s, so it packs more tasks than a busy node lets them run", pods.Whose, limit, request)
	}
}

func (s *subject) checkHead(pods spec.PodSource) {
	const tooLittle = 2 << 30
	if limit := pods.Group.Template.Spec.Containers[0].Resources.Limits.Memory(); !limit.IsZero() && limit.Value() <= tooLittle {
		s.report("small-head", pods.Path+".containers[0].resources.limits.memory", "give the head at least 4Gi",
			"the head's memory limit is %s, and heads of small clusters were reported to use 2.7 to 3.5 GB: it is likely to be OOM-killed", limit)
	}
}

// checkReach finds a head that KubeRay cannot talk to. A plain RayCluster needs none of that.
func (s *subject) checkReach(cluster *view.RayClusterSpec, head spec.PodSource) {
	fault, outcome := rules.DashboardPortError(cluster), "the job is never submitted"
	switch obj := s.Object.(type) {
	case *view.RayCluster:
		return
	case *view.RayService:
		fault, outcome = cmp.Or(fault, rules.ServePortError(&obj.Spec)), "the service never becomes ready"
	}
	if fault != nil {
		s.report("head-port", head.Path+".containers[0].ports", "list the ports dashboard (8265) and, for Serve, serve (8000), or list none", "%v, so %s", fault, outcome)
	}
	if param := rules.DashboardHiddenBy(head.Group); param != "" {
		s.report("dashboard-hidden", head.GroupPath+".rayStartParams["+param+"]", "remove "+param,
			"with %s: %s KubeRay cannot reach the dashboard, so %s; the simulator lets it through", param, head.Group.StartParams[param], outcome)
	}
}

func (s *subject) checkReplicas(cluster *view.RayClusterSpec, pods spec.PodSource) {
	g, path := pods.Group, pods.GroupPath
	written, ranged := s.Has(path+".replicas"), g.MinReplicas < g.MaxReplicas
	if g.MinReplicas <= g.MaxReplicas && written && (g.Replicas < g.MinReplicas || g.Replicas > g.MaxReplicas) {
		s.report("replicas-clamped", path+".replicas", "keep replicas between minReplicas and maxReplicas",
			"group %s has replicas %d, outside minReplicas %d to maxReplicas %d: KubeRay silently clamps it to %d", g.Name, g.Replicas, g.MinReplicas, g.MaxReplicas, min(max(g.Replicas, g.MinReplicas), g.MaxReplicas))
	}
	if !cluster.Autoscaling {
		if ranged && s.Has(path+".maxReplicas") && g.MaxReplicas != math.MaxInt32 {
			s.report("range-without-autoscaler", path+".maxReplicas", "set enableInTreeAutoscaling: true, or make minReplicas and maxReplicas equal",
				"group %s may have %d to %d replicas, but without autoscaling it stays at %d", g.Name, g.MinReplicas, g.MaxReplicas, g.DesiredReplicas())
		}
		return
	}
	if !s.Has(path + ".maxReplicas") {
		s.report("unbounded-autoscaling", path, "set maxReplicas", "group %s autoscales without maxReplicas, whose default is 2147483647", g.Name)
	}
	if _, standalone := s.Object.(*view.RayCluster); standalone && written && ranged && !s.Stored() {
		s.report("pinned-replicas", path+".replicas", "leave replicas out", "every re-apply or GitOps sync resets the replicas of group %s to %d, and undoes the autoscaler's work", g.Name, g.Replicas)
	}
	if believed, err := rules.RayNodeType(g); err == nil && believed[view.RayGPU] == 0 && rules.RayNodeResources(g)[view.RayGPU] > 0 {
		s.report("autoscaler-blind-to-gpus", pods.Path+".containers[0].resources.limits", "set rayStartParams.num-gpus",
			"the pods of group %s get their GPUs, but the autoscaler counts only resources whose names end in gpu: it believes the group has none, and never scales it up for GPU work", g.Name)
	}
}
