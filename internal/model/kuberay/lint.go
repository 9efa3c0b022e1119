package kuberay

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

var lintRules = []lint.Rule{
	{Name: "operator-validation", Severity: metrics.Error, Summary: "A Ray object that the API server stores and KubeRay then refuses."},
	{Name: "duplicate-group", Severity: metrics.Error, Summary: "Two worker groups of one name, on a KubeRay whose CRD lets them through."},
	{Name: "ray-start-params", Severity: metrics.Error, Summary: "A value in `rayStartParams` on which `ray start` exits."},
	{Name: "autoscaler-config", Severity: metrics.Error, Summary: "A group that the autoscaler cannot size, so that it crashes."},
	{
		Name: "head-port", Severity: metrics.Error,
		Summary: "The head of a RayJob or RayService that lists ports, but not those that KubeRay needs.",
	},
	{
		Name: "dashboard-hidden", Severity: metrics.Error, Summary: "A RayJob or RayService whose dashboard is off, or listens only on loopback.",
	},
	{
		Name: "entrypoint-never-fits", Severity: metrics.Error,
		Summary: "A RayJob's entrypoint that needs more than any one pod offers.", Cause: diagnose.RayInfeasible.Name,
	},
	{Name: "not-watched", Severity: metrics.Error, Summary: "A Ray object in a namespace that the operator does not watch."},
	{Name: "submitter-under-kai", Severity: metrics.Error, Summary: "A RayJob in K8sJobMode, which KubeRay refuses to give to KAI."},
	{Name: "submitter-left", Severity: metrics.Warning, Summary: "A submitter's own command that does not wait for the job."},
	{Name: "submitter-without-id", Severity: metrics.Warning, Summary: "A submitter's own command that gives the job another id."},
	{Name: "out-of-memory", Severity: metrics.Warning, Summary: "A memory limit below what Ray and its object store take with no work."},
	{Name: "probe-killed", Severity: metrics.Warning, Summary: "A liveness or startup probe that gives up before Ray has started."},
	{Name: "outdated-pods", Severity: metrics.Warning, Summary: "A changed template that the pods which exist do not get."},
	{Name: "ray-container-not-first", Severity: metrics.Warning, Summary: "A sidecar listed before the Ray container."},
	{Name: "image-mismatch", Severity: metrics.Warning, Summary: "Images of different Ray or Python versions within one cluster.",
		Cause: "version-mismatch"},
	{
		Name: "autoscaler-blind-to-gpus", Severity: metrics.Warning,
		Summary: "A group whose GPUs the autoscaler does not see, such as MIG slices.",
	},
	{Name: "replicas-clamped", Severity: metrics.Warning, Summary: "`replicas` outside `minReplicas` to `maxReplicas`."},
	{Name: "gang-label-false", Severity: metrics.Warning, Summary: "The gang label set to false, which turns the gang on all the same."},
	{Name: "missing-cluster", Severity: metrics.Warning, Summary: "A `clusterSelector` that names none of the RayClusters given."},
	{
		Name: "shared-name", Severity: metrics.Warning,
		Summary: "Two objects that KubeRay gives one Service or Job, as when a RayJob has a RayCluster's name.",
	},
	{Name: "cluster-outlives-job", Severity: metrics.Warning, Summary: "A RayJob that leaves its cluster running when it ends.", Advice: true},
	{
		Name: "cpu-limit", Severity: metrics.Warning,
		Summary: "A CPU limit that is fractional or far above the request, so that Ray overfills the pod.", Advice: true,
	},
	{Name: "small-head", Severity: metrics.Warning, Summary: "A head with 2Gi of memory or less.", Advice: true},
	{Name: "range-without-autoscaler", Severity: metrics.Warning, Summary: "A range of replicas that nothing moves within.", Advice: true},
	{Name: "unbounded-autoscaling", Severity: metrics.Warning, Summary: "An autoscaled group without `maxReplicas`.", Advice: true},
	{
		Name: "pinned-replicas", Severity: metrics.Warning,
		Summary: "`replicas` written on an autoscaled group, which every re-apply resets.", Advice: true,
	},
}

func beginLint(set *lint.Set) func(*lint.Subject) {
	names, templates := holders{}, newTemplateHistory(set.State)
	return func(s *lint.Subject) {
		checkRay(s)
		templates.check(s)
		checkNames(s, names)
	}
}

func checkRay(s *lint.Subject) {
	cluster, path := view.ClusterSpecOf(s.Object)
	switch obj := s.Object.(type) {
	case *view.RayCluster:
		checkVerdict(s, obj.Spec.Invalid, path, "makes no pods")
	case *view.RayService:
		checkVerdict(s, obj.Spec.Invalid, path, "makes no cluster")
	case *view.RayJob:
		checkVerdict(s, obj.Spec.Invalid, path, "the RayJob ends as ValidationFailed without a cluster")
		checkRayJob(s, obj)
		checkSubmitter(s, obj)
	}
	if _, ofRay := s.Object.(view.RayOwner); ofRay && !s.Env.KubeRay.Watches(s.Key.Namespace) {
		s.Report("not-watched", "metadata.namespace", "add the namespace to the operator's --watch-namespace",
			"KubeRay watches only %s, so it never sees an object in namespace %s", s.Env.KubeRay.WatchNamespace, s.Key.Namespace)
		s.Mend(watchToo)
	}
	if cluster == nil {
		return
	}
	if value, set := s.Object.Metadata().Labels[view.RayGangLabel]; set && strings.EqualFold(value, "false") {
		s.Report("gang-label-false", "metadata.labels["+view.RayGangLabel+"]", "remove the label",
			"with scheduler-plugins and YuniKorn only the presence of %s counts, so gang scheduling is on although it says false", view.RayGangLabel)
	}
	if err := ray.AutoscalerError(cluster); cluster.Autoscaling && err != nil {
		s.Report("autoscaler-config", path+".enableInTreeAutoscaling", "give every group a CPU limit or num-cpus",
			"the autoscaler crashes, so the cluster never scales: %v", err)
		s.Mend(ray.CountCPUs)
	}
	var names []string
	versions := s.Env.Versions()
	for _, pods := range s.PodSources() {
		if pods.Group == nil {
			continue
		}
		checkContainers(s, cluster, pods)
		checkCPU(s, pods)
		checkMemory(s, cluster, pods)
		checkProbes(s, cluster, pods)
		checkRayPodMetadata(s, pods)
		if pods.Group == &cluster.Head {
			checkHead(s, pods)
			checkReach(s, cluster, pods)
			continue
		}
		if slices.Contains(names, pods.Group.Name) && !versions.On(uniqueGroupNames) {
			s.Report("duplicate-group", pods.GroupPath()+".groupName", "give each group a name of its own",
				"two worker groups are named %q, so KubeRay creates and deletes their pods in a loop", pods.Group.Name)
			s.Mend(fix.Field(pods.GroupPath()+".groupName", pods.Group.Name+"-2", fix.Slight))
		}
		names = append(names, pods.Group.Name)
		checkReplicas(s, cluster, pods)
	}
}

func checkVerdict(s *lint.Subject, verdict error, clusterPath, outcome string) {
	if verdict == nil {
		return
	}
	read, path := observeVerdict(verdict), clusterPath
	for _, pods := range s.PodSources() {
		if pods.Group != nil && pods.Group.Name == read.group {
			path = pods.GroupPath()
		}
	}
	f := s.Report("operator-validation", cmp.Or(read.path, path), cmp.Or(read.mend, "change the spec as the operator's message says"),
		"kubectl apply succeeds, but KubeRay refuses the object, and %s: %v", outcome, verdict)
	s.Mend(acceptable(verdict))
	if read.gated && !s.EnvStated && !s.Env.KubeRay.Installed {
		f.Severity, f.Mend = metrics.Warning, "turn the gate on in the operator, and name it under kuberay.featureGates in --env"
	}
}

func checkRayJob(s *lint.Subject, job *view.RayJob) {
	api := job.Spec.API
	if name := selected(job); name != "" {
		if s.State.Holds("RayCluster") && view.Get[*view.RayCluster](s.State, view.Key{Namespace: job.Namespace, Name: name}) == nil {
			s.Report("missing-cluster", "spec.clusterSelector", s.Nearest("RayCluster", name, "create it in the job's namespace"),
				"clusterSelector names the RayCluster %q, which is not among those given, so the RayJob waits in Initializing", name)
		}
		return
	}
	if !api.ShutdownAfterJobFinishes && api.DeletionStrategy == nil {
		s.Report("cluster-outlives-job", "spec", "set shutdownAfterJobFinishes: true, or a deletionStrategy",
			"without shutdownAfterJobFinishes the cluster keeps running after the job has finished, and holds its nodes and GPUs")
	}
	if needs := entrypointResources(api); job.Spec.Cluster != nil && len(needs) > 0 {
		if shortage := ray.Shortage(job.Spec.Cluster, needs); shortage != "" {
			s.Report("entrypoint-never-fits", "spec."+entrypointField(s.Manifest), "ask for less, or add a group with larger pods",
				"the entrypoint %s, so it is never placed, and the job fails after 15 minutes", shortage)
			s.Mend(ray.Roomier(needs))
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
	rayInName  = regexp.MustCompile(`(?i)(^|[^a-z])(ray|kuberay|rayproject)([^a-z]|$)`)
	notAnImage = regexp.MustCompile(`[<>${} ]`)
)

func looksLikeRay(c corev1.Container) bool {
	return rayInName.MatchString(c.Image) ||
		slices.ContainsFunc(c.Ports, func(p corev1.ContainerPort) bool { return p.ContainerPort == 6379 || p.ContainerPort == 8265 })
}

func checkContainers(s *lint.Subject, cluster *view.RayClusterSpec, pods spec.PodSource) {
	containers := pods.Group.Template.Spec.Containers
	first, rayAt := containers[0], slices.IndexFunc(containers, looksLikeRay)
	if rayAt < 0 {
		rayAt = slices.IndexFunc(containers, func(c corev1.Container) bool { return rayInName.MatchString(c.Name) })
	}
	if rayAt > 0 && (!rayInName.MatchString(first.Name) || rayInName.MatchString(containers[rayAt].Name)) {
		s.Report("ray-container-not-first", pods.Path()+".containers[0]",
			fmt.Sprintf("move container %s to the first position", containers[rayAt].Name),
			"KubeRay takes the first container, %s, to be Ray: it runs `ray start` there and sizes the Ray node by it, rather than in %s",
			first.Name, containers[rayAt].Name)
		s.Offer(fix.Change{
			Words: fmt.Sprintf("make %s the first container of %s", containers[rayAt].Name, pods.Whose()), Target: s.Manifest,
			Edits: []spec.Edit{{From: fmt.Sprintf("%s.containers[%d]", pods.Path(), rayAt), Path: pods.Path() + ".containers[0]"}},
		})
	}
	for i, c := range containers {
		if notAnImage.MatchString(c.Image) {
			s.Report(spec.RulePlaceholder, fmt.Sprintf("%s.containers[%d].image", pods.Path(), i), "fill it in, or render the template first",
				"the image %s is a placeholder: the API server takes it, and the container never starts", c.Image).Severity = metrics.Warning
		}
	}
	for _, fault := range ray.StartErrors(pods.Group) {
		s.Report("ray-start-params", pods.GroupPath()+".rayStartParams["+fault.Param+"]", fault.Mend,
			"`ray start` exits in %s, every time: %v", pods.Whose(), fault)
		s.Offer(ray.StartRepairs(s.Manifest, pods, fault)...)
	}
	if head := cluster.Head.Template.Spec.Containers; len(head) > 0 && rayAt <= 0 && ray.Mismatched(first.Image, head[0].Image) {
		s.Report("image-mismatch", pods.Path()+".containers[0].image", "use one Ray and Python version in the whole cluster",
			"%s run %s and the head runs %s: workers of another Ray or Python version refuse to join", pods.Whose(), first.Image, head[0].Image)
		s.Mend(ray.HeadsImage)
	}
}

func checkCPU(s *lint.Subject, pods spec.PodSource) {
	const farAbove = 4
	resources := pods.Group.Template.Spec.Containers[0].Resources
	limit, request := resources.Limits.Cpu(), resources.Requests.Cpu()
	if pods.Group.StartParams["num-cpus"] != "" || len(pods.Group.Resources) > 0 || limit.IsZero() {
		return
	}
	told, path := ray.NodeResources(pods.Group)[view.RayCPU], pods.Path()+".containers[0].resources.limits.cpu"
	switch {
	case limit.MilliValue()%1000 != 0:
		s.Report("cpu-limit", path, "use a whole number of CPUs, or set num-cpus",
			"the CPU limit of %s is %s, which is rounded up: Ray is told %g CPUs, so it packs more tasks than the pod can run "+
				"and scales up too little", pods.Whose(), limit, told)
	case !request.IsZero() && limit.MilliValue() >= farAbove*request.MilliValue():
		s.Report("cpu-limit", path, "raise the request toward the limit, or set num-cpus",
			"Ray is told the CPU limit of %s, %s, but their request guarantees only %s, so it packs more tasks than a busy node lets them run",
			pods.Whose(), limit, request)
	}
}

func checkHead(s *lint.Subject, pods spec.PodSource) {
	const tooLittle = 2 << 30
	if limit := pods.Group.Template.Spec.Containers[0].Resources.Limits.Memory(); !limit.IsZero() && limit.Value() <= tooLittle {
		s.Report("small-head", pods.Path()+".containers[0].resources.limits.memory", "give the head at least 4Gi",
			"the head's memory limit is %s, and heads of small clusters were reported to use 2.7 to 3.5 GB: it is likely to be OOM-killed", limit)
	}
}

// checkReach finds a head that KubeRay cannot talk to. A plain RayCluster needs none of that.
func checkReach(s *lint.Subject, cluster *view.RayClusterSpec, head spec.PodSource) {
	fault, outcome := dashboardPortError(cluster), "the job is never submitted"
	switch obj := s.Object.(type) {
	case *view.RayCluster:
		return
	case *view.RayService:
		fault, outcome = cmp.Or(fault, servePortError(&obj.Spec)), "the service never becomes ready"
	}
	if fault != nil {
		s.Report("head-port", head.Path()+".containers[0].ports", "list the ports dashboard (8265) and, for Serve, serve (8000), or list none",
			"%v, so %s", fault, outcome)
		s.Mend(listPorts)
	}
	if param := dashboardHiddenBy(head.Group); param != "" {
		s.Report("dashboard-hidden", head.GroupPath()+".rayStartParams["+param+"]", "remove "+param,
			"with %s: %s KubeRay cannot reach the dashboard, so %s; the simulator lets it through", param, head.Group.StartParams[param], outcome)
		s.Mend(fix.Field(head.GroupPath()+".rayStartParams."+param, "null", fix.Slight))
	}
}

func checkReplicas(s *lint.Subject, cluster *view.RayClusterSpec, pods spec.PodSource) {
	g, path := pods.Group, pods.GroupPath()
	written, ranged := s.Has(path+".replicas"), g.MinReplicas < g.MaxReplicas
	if g.MinReplicas <= g.MaxReplicas && written && (g.Replicas < g.MinReplicas || g.Replicas > g.MaxReplicas) {
		s.Report("replicas-clamped", path+".replicas", "keep replicas between minReplicas and maxReplicas",
			"group %s has replicas %d, outside minReplicas %d to maxReplicas %d: KubeRay silently clamps it to %d",
			g.Name, g.Replicas, g.MinReplicas, g.MaxReplicas, min(max(g.Replicas, g.MinReplicas), g.MaxReplicas))
		s.Mend(withinBounds)
	}
	if !cluster.Autoscaling {
		if ranged && s.Has(path+".maxReplicas") && g.MaxReplicas != math.MaxInt32 {
			s.Report("range-without-autoscaler", path+".maxReplicas", "set enableInTreeAutoscaling: true, or make minReplicas and maxReplicas equal",
				"group %s may have %d to %d replicas, but without autoscaling it stays at %d",
				g.Name, g.MinReplicas, g.MaxReplicas, g.DesiredReplicas())
		}
		return
	}
	if !s.Has(path + ".maxReplicas") {
		s.Report("unbounded-autoscaling", path, "set maxReplicas", "group %s autoscales without maxReplicas, whose default is 2147483647", g.Name)
	}
	if _, standalone := s.Object.(*view.RayCluster); standalone && written && ranged && !s.Stored() {
		s.Report("pinned-replicas", path+".replicas", "leave replicas out",
			"every re-apply or GitOps sync resets the replicas of group %s to %d, and undoes the autoscaler's work", g.Name, g.Replicas)
	}
	if believed, err := ray.NodeType(g); err == nil && believed[view.RayGPU] == 0 && ray.NodeResources(g)[view.RayGPU] > 0 {
		s.Report("autoscaler-blind-to-gpus", pods.Path()+".containers[0].resources.limits", "set rayStartParams.num-gpus",
			"the pods of group %s get their GPUs, but the autoscaler counts only resources whose names end in gpu: "+
				"it believes the group has none, and never scales it up for GPU work", g.Name)
		s.Mend(ray.CountGPUs)
	}
}

func checkRayPodMetadata(s *lint.Subject, pods spec.PodSource) {
	// A cluster whose own name is invalid was reported as such.
	if cluster, _ := view.ClusterSpecOf(s.Object); pods.Group != nil && len(validation.IsDNS1123Subdomain(s.Key.Name)) == 0 {
		if refusal := podRefusal(podPrefix(s.Key.Name, pods.Group, pods.Group == &cluster.Head), pods.Group); refusal != nil {
			s.Report("pod-refused", pods.GroupPath(), "name the group with letters, digits and - only, and correct the labels named",
				lint.PodsRefused, pods.Whose(), refusal.Message)
		}
	}
}
