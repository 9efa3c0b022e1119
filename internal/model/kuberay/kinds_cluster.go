package kuberay

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/model/apiserver"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

func rayKinds() []*convert.Mapping {
	var mappings []*convert.Mapping
	// v1alpha1 is still served, and stored as v1 without conversion.
	for _, apiVersion := range []string{"ray.io/v1", "ray.io/v1alpha1"} {
		mappings = append(mappings,
			convert.Define(convert.Kind[*rayv1.RayCluster, *view.RayCluster]{
				APIVersion: apiVersion, Name: "RayCluster", Resource: "rayclusters",
				Compile: compileRayCluster, Restore: restoreRayCluster, Export: exportRayCluster, Shown: shownOfCluster,
			}),
			convert.Define(convert.Kind[*rayv1.RayJob, *view.RayJob]{
				APIVersion: apiVersion, Name: "RayJob", Resource: "rayjobs",
				Compile: compileRayJob, Restore: restoreRayJob, Export: exportRayJob, Shown: shownOfJob,
			}),
			convert.Define(convert.Kind[*rayv1.RayService, *view.RayService]{
				APIVersion: apiVersion, Name: "RayService", Resource: "rayservices",
				Compile: compileRayService, Restore: restoreRayService, Export: exportRayService, Shown: shownOfService,
			}),
		)
	}
	for _, m := range mappings {
		m.PodsAsMade = podsAsMade
	}
	return mappings
}

func podsAsMade(owner view.PodOwner, set view.PodSet, settings convert.Settings) *view.PodSpec {
	cluster, _ := view.ClusterSpecOf(owner)
	_, served := owner.(*view.RayService)
	pod := buildPod(cluster, set.Group, podOptions{versions: settings.Versions, head: set.Role == view.Head, served: served})
	if job, ok := owner.(*view.RayJob); ok && job.Spec.Mode == rayv1.SidecarMode && set.Role == view.Head {
		addSidecar(pod, sidecarRestarts(settings.KubeRayGates))
	}
	return view.NewPodSpec(pod)
}

func compileRayCluster(c *rayv1.RayCluster, r *convert.Review) *view.RayCluster {
	spec := rayClusterSpec(r, &c.Spec, c.Annotations, convert.SpecPath)
	if err := operator.ValidateRayClusterMetadata(namedMeta(c.ObjectMeta)); err != nil {
		spec.Invalid = err
	}
	return &view.RayCluster{Spec: spec, Status: view.RayClusterStatus{ReadyAt: view.Never}}
}

// namedMeta gives an object with a generateName a name of the length that it will have.
func namedMeta(m metav1.ObjectMeta) metav1.ObjectMeta {
	if m.Name == "" {
		m.Name = m.GenerateName + "xxxxx"
	}
	return m
}

// rayClusterSpec fills in the CRD's defaults, in place, and checks the spec as the CRD and then the operator would.
func rayClusterSpec(r *convert.Review, api *rayv1.RayClusterSpec, annotations map[string]string, path *field.Path) view.RayClusterSpec {
	r.Require(path, "headGroupSpec")
	r.Require(path.Child("headGroupSpec"), "template")
	head := &api.HeadGroupSpec
	spec := view.RayClusterSpec{
		API: api, Suspend: ptr.Deref(api.Suspend, false), SuspendUnset: api.Suspend == nil, IdleSuspend: ptr.Deref(api.IdleSuspend, false),
		Autoscaling: ptr.Deref(api.EnableInTreeAutoscaling, false),
		Head: view.RayGroup{
			Name: view.HeadGroup, Template: r.CustomTemplate(&head.Template, path.Child("headGroupSpec", "template")),
			Replicas: 1, MinReplicas: 1, MaxReplicas: 1, Hosts: 1,
			StartParams: head.RayStartParams, Resources: head.Resources, Labels: head.Labels,
		},
	}
	for i := range api.WorkerGroupSpecs {
		at := path.Child("workerGroupSpecs").Index(i)
		group := workerGroup(r, &api.WorkerGroupSpecs[i], at)
		if r.On(uniqueGroupNames) && slices.ContainsFunc(spec.Workers, func(g view.RayGroup) bool { return g.Name == group.Name }) {
			r.Refuse(field.Duplicate(at, map[string]string{"groupName": group.Name}))
		}
		r.PodCount(at.Child("replicas"), max(0, group.DesiredPods()))
		spec.Workers = append(spec.Workers, group)
	}
	checkClusterOptions(r, api, path)
	checkRayVersion(r, &spec, path)
	spec.Hash = podsHash(api)
	spec.Invalid = operatorVerdict(r, api, annotations)
	return spec
}

func workerGroup(r *convert.Review, g *rayv1.WorkerGroupSpec, path *field.Path) view.RayGroup {
	r.Require(path, "template")
	if g.GroupName == "" {
		r.Refuse(field.Required(path.Child("groupName"), ""))
	}
	g.Replicas, g.MinReplicas = new(ptr.Deref(g.Replicas, 0)), new(ptr.Deref(g.MinReplicas, 0))
	g.MaxReplicas, g.NumOfHosts = new(ptr.Deref(g.MaxReplicas, math.MaxInt32)), max(g.NumOfHosts, 1)
	r.NotModelled(ptr.Deref(g.Priority, 0) != 0, path.Child("priority"), "the autoscaler chooses among groups by fit alone")
	return view.RayGroup{
		Name: g.GroupName, Template: r.CustomTemplate(&g.Template, path.Child("template")),
		Replicas: int(*g.Replicas), MinReplicas: int(*g.MinReplicas), MaxReplicas: int(*g.MaxReplicas), Hosts: int(g.NumOfHosts),
		Suspend: ptr.Deref(g.Suspend, false), WorkersToDelete: g.ScaleStrategy.WorkersToDelete,
		StartParams: g.RayStartParams, Resources: g.Resources, Labels: g.Labels,
	}
}

func checkClusterOptions(r *convert.Review, api *rayv1.RayClusterSpec, path *field.Path) {
	if options := api.AutoscalerOptions; options != nil {
		at := path.Child("autoscalerOptions")
		r.Refuse(rules.OneOf(at.Child("upscalingMode"), ptr.Deref(options.UpscalingMode, ""), "Default", "Aggressive", "Conservative")...)
		r.Refuse(rules.OneOf(at.Child("version"), ptr.Deref(options.Version, ""), rayv1.AutoscalerVersionV1, rayv1.AutoscalerVersionV2)...)
		for i, variable := range options.Env {
			isSetting := strings.HasPrefix(strings.TrimPrefix(variable.Name, "RAY_"), "AUTOSCALER_")
			r.NotModelled(isSetting && variable.ValueFrom != nil, at.Child("env").Index(i).Child("valueFrom"), "the setting keeps its default")
		}
	}
	if auth := api.AuthOptions; auth != nil {
		r.Refuse(rules.OneOf(path.Child("authOptions", "mode"), auth.Mode, rayv1.AuthModeDisabled, rayv1.AuthModeToken)...)
	}
	if strategy := api.UpgradeStrategy; strategy != nil {
		r.Refuse(rules.OneOf(path.Child("upgradeStrategy", "type"), ptr.Deref(strategy.Type, ""), rayv1.RayClusterRecreate,
			rayv1.RayClusterUpgradeNone)...)
	}
	if idle := api.IdleTerminationOptions; idle != nil {
		at := path.Child("idleTerminationOptions")
		r.Require(at, "timeoutSeconds")
		r.Refuse(rules.OneOf(at.Child("policy"), ptr.Deref(idle.Policy, ""), rayv1.IdleTerminationPolicySuspend,
			rayv1.IdleTerminationPolicyDelete)...)
	}
	checkManagedBy(r, api.ManagedBy, path)
}

// checkRayVersion names a version that only the cluster shows. One that the environment states is named there.
func checkRayVersion(r *convert.Review, cluster *view.RayClusterSpec, path *field.Path) {
	if r.Versions[feature.Ray].Known() || len(cluster.Head.Template.Spec.Containers) == 0 {
		return
	}
	note, at := spec.RayRange.Outside(ray.Version(cluster, r.Versions)), path.Child("rayVersion")
	if _, tagged := ray.ImageVersion(&cluster.Head); tagged {
		at = path.Child("headGroupSpec", "template", "spec", "containers").Index(0).Child("image")
	}
	if note != "" {
		r.Unmodelled = append(r.Unmodelled, convert.Remark{Path: at.String(), Text: "Ray " + note})
	}
}

func checkManagedBy(r *convert.Review, managedBy *string, parent *field.Path) {
	const multiKueue = "kueue.x-k8s.io/multikueue"
	path, controller := parent.Child("managedBy"), ptr.Deref(managedBy, "")
	r.Refuse(rules.OneOf(path, controller, operator.KubeRayController, multiKueue)...)
	r.NotModelled(controller == multiKueue, path, "MultiKueue does not run, so nothing is made")
}

// operatorVerdict asks the operator's own validation.
func operatorVerdict(r *convert.Review, api *rayv1.RayClusterSpec, annotations map[string]string) error {
	if err := operator.ValidateRayClusterSpec(withoutGated(r, api), annotations); err != nil {
		return err
	}
	if r.On(v2MayRestart) || !operator.IsAutoscalingEnabled(api) || !operator.IsAutoscalingV2Enabled(api) {
		return nil
	}
	restarts := func(t corev1.PodTemplateSpec) bool {
		return t.Spec.RestartPolicy != "" && t.Spec.RestartPolicy != corev1.RestartPolicyNever
	}
	if restarts(api.HeadGroupSpec.Template) {
		return errors.New("restartPolicy for head Pod should be Never or unset when using autoscaler V2")
	}
	for _, group := range api.WorkerGroupSpecs {
		if restarts(group.Template) {
			return fmt.Errorf("restartPolicy for worker group %s should be Never or unset when using autoscaler V2", group.GroupName)
		}
	}
	return nil
}

// withoutGated drops the fields whose gates are on, since the imported validation reads its gates from a global.
func withoutGated(r *convert.Review, api *rayv1.RayClusterSpec) *rayv1.RayClusterSpec {
	if len(r.KubeRayGates) == 0 || api == nil {
		return api
	}
	api = api.DeepCopy()
	for _, gate := range r.KubeRayGates {
		switch gate {
		case "RayClusterMTLS":
			api.TLSOptions = nil
		case "RayClusterNetworkPolicy":
			api.NetworkPolicy = nil
		case "RayClusterHistoryServer":
			api.HistoryServerOptions = nil
		case "GCSFaultToleranceEmbeddedStorage", "GCSFaultToleranceActivePassiveHead":
			if api.GcsFaultToleranceOptions != nil {
				api.GcsFaultToleranceOptions = &rayv1.GcsFaultToleranceOptions{RedisAddress: "gated"}
			}
		case "NodeLabelDelivery":
			for i := range api.WorkerGroupSpecs {
				api.WorkerGroupSpecs[i].LabelRefs = nil
			}
		}
	}
	return api
}

// podsHash leaves out what the autoscaler and Kueue write, as the operator's own hash does.
func podsHash(api *rayv1.RayClusterSpec) string {
	fixed := api.DeepCopy()
	fixed.Suspend, fixed.IdleSuspend, fixed.UpgradeStrategy = nil, nil, nil
	unplace := func(spec *corev1.PodSpec) { spec.Tolerations, spec.SchedulingGates = nil, nil }
	unplace(&fixed.HeadGroupSpec.Template.Spec)
	for i := range fixed.WorkerGroupSpecs {
		g := &fixed.WorkerGroupSpecs[i]
		g.Replicas, g.MinReplicas, g.MaxReplicas, g.ScaleStrategy = nil, nil, nil, rayv1.ScaleStrategy{}
		unplace(&g.Template.Spec)
	}
	return convert.HashOf(fixed)
}

func restoreRayCluster(c *rayv1.RayCluster, cluster *view.RayCluster, r *convert.Restorer) {
	holds := func(condition rayv1.RayClusterConditionType) bool {
		return meta.IsStatusConditionTrue(c.Status.Conditions, string(condition))
	}
	status := &cluster.Status
	status.State = view.ClusterState(c.Status.State) //nolint:staticcheck // RayJobs and Kueue still go by it.
	status.Provisioned, status.HeadReady = holds(rayv1.RayClusterProvisioned), holds(rayv1.HeadPodReady)
	status.Suspending, status.Suspended = holds(rayv1.RayClusterSuspending), holds(rayv1.RayClusterSuspended)
	if len(c.Status.Conditions) == 0 {
		// KubeRay before 1.3 writes none by default.
		ready := status.State == view.ClusterReady
		status.Provisioned, status.HeadReady, status.Suspended = ready, ready, status.State == view.ClusterState(rayv1.Suspended)
	}
	status.ReadyAt = r.At(c.Status.StateTransitionTimes[rayv1.Ready])
	cluster.Ray.Up = status.HeadReady
	if holds(rayv1.RayClusterReplicaFailure) {
		failure := meta.FindStatusCondition(c.Status.Conditions, string(rayv1.RayClusterReplicaFailure))
		refusal := apiserver.ObservePodsRefused(failure.Message, podsOfRole(failure.Reason == failedCreateHeadPod))
		cluster.Waiting = r.Observed(refusal, &failure.LastTransitionTime)
	}
}
