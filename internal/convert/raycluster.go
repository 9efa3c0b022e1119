package convert

import (
	"errors"
	"fmt"
	"math"
	"slices"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

const replicaIndexLabel = "ray.io/worker-group-replica-index"

func rayKinds() []*Mapping {
	var mappings []*Mapping
	// v1alpha1 is still served, and stored as v1 without conversion.
	for _, apiVersion := range []string{"ray.io/v1", "ray.io/v1alpha1"} {
		mappings = append(mappings,
			define(kind[*rayv1.RayCluster, *view.RayCluster]{
				apiVersion: apiVersion, name: "RayCluster", resource: "rayclusters",
				compile: compileRayCluster, restore: restoreRayCluster, export: exportRayCluster,
			}),
			define(kind[*rayv1.RayJob, *view.RayJob]{
				apiVersion: apiVersion, name: "RayJob", resource: "rayjobs",
				compile: compileRayJob, restore: restoreRayJob, export: exportRayJob,
			}),
			define(kind[*rayv1.RayService, *view.RayService]{
				apiVersion: apiVersion, name: "RayService", resource: "rayservices",
				compile: compileRayService, restore: restoreRayService, export: exportRayService,
			}),
		)
	}
	return mappings
}

func compileRayCluster(c *rayv1.RayCluster, r *Review) *view.RayCluster {
	spec := r.rayClusterSpec(&c.Spec, c.Annotations, specPath)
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
func (r *Review) rayClusterSpec(api *rayv1.RayClusterSpec, annotations map[string]string, path *field.Path) view.RayClusterSpec {
	head := &api.HeadGroupSpec
	spec := view.RayClusterSpec{
		API: api, Suspend: ptr.Deref(api.Suspend, false), SuspendUnset: api.Suspend == nil, Autoscaling: ptr.Deref(api.EnableInTreeAutoscaling, false),
		Head: view.RayGroup{
			Name: view.HeadGroup, Template: r.customTemplate(&head.Template, path.Child("headGroupSpec", "template")),
			Replicas: 1, MinReplicas: 1, MaxReplicas: 1, Hosts: 1,
			StartParams: head.RayStartParams, Resources: head.Resources, Labels: head.Labels,
		},
	}
	for i := range api.WorkerGroupSpecs {
		at := path.Child("workerGroupSpecs").Index(i)
		group := r.workerGroup(&api.WorkerGroupSpecs[i], at)
		if r.KubeRay.AtLeast(1, 8) && slices.ContainsFunc(spec.Workers, func(g view.RayGroup) bool { return g.Name == group.Name }) {
			r.refuse(field.Duplicate(at, map[string]string{"groupName": group.Name}))
		}
		r.podCount(at.Child("replicas"), max(0, group.DesiredPods()))
		spec.Workers = append(spec.Workers, group)
	}
	r.checkClusterOptions(api, path)
	spec.Hash = podsHash(api)
	spec.Invalid = r.operatorVerdict(api, annotations)
	return spec
}

func (r *Review) workerGroup(g *rayv1.WorkerGroupSpec, path *field.Path) view.RayGroup {
	if g.GroupName == "" {
		r.refuse(field.Required(path.Child("groupName"), ""))
	}
	g.Replicas, g.MinReplicas = new(ptr.Deref(g.Replicas, 0)), new(ptr.Deref(g.MinReplicas, 0))
	g.MaxReplicas, g.NumOfHosts = new(ptr.Deref(g.MaxReplicas, math.MaxInt32)), max(g.NumOfHosts, 1)
	r.unmodelled(len(g.ScaleStrategy.ScaleGate) > 0, path.Child("scaleStrategy", "scaleGate"), "the group scales as if it had no gate")
	return view.RayGroup{
		Name: g.GroupName, Template: r.customTemplate(&g.Template, path.Child("template")),
		Replicas: int(*g.Replicas), MinReplicas: int(*g.MinReplicas), MaxReplicas: int(*g.MaxReplicas), Hosts: int(g.NumOfHosts),
		Suspend: ptr.Deref(g.Suspend, false), WorkersToDelete: g.ScaleStrategy.WorkersToDelete,
		StartParams: g.RayStartParams, Resources: g.Resources, Labels: g.Labels,
	}
}

// customTemplate is a template inside a custom resource, whose schema checks next to nothing: faults show when pods are made.
func (r *Review) customTemplate(t *corev1.PodTemplateSpec, path *field.Path) view.Template {
	containers := path.Child("spec", "containers")
	if t.Spec.Containers == nil {
		r.refuse(field.Required(containers, ""))
	}
	for i, c := range t.Spec.Containers {
		if c.Name == "" {
			r.refuse(field.Required(containers.Index(i).Child("name"), ""))
		}
	}
	return r.template(t, path)
}

func (r *Review) checkClusterOptions(api *rayv1.RayClusterSpec, path *field.Path) {
	if options := api.AutoscalerOptions; options != nil {
		at := path.Child("autoscalerOptions")
		r.refuse(rules.OneOf(at.Child("upscalingMode"), ptr.Deref(options.UpscalingMode, ""), "Default", "Aggressive", "Conservative")...)
		r.refuse(rules.OneOf(at.Child("version"), ptr.Deref(options.Version, ""), rayv1.AutoscalerVersionV1, rayv1.AutoscalerVersionV2)...)
		r.unmodelled(len(options.Command)+len(options.Args) > 0, at.Child("command"), "the standard autoscaler runs")
		r.unmodelled(len(options.EnvFrom) > 0, at.Child("envFrom"), "only the autoscaler's settings under env are read")
	}
	for i := range api.WorkerGroupSpecs {
		r.unmodelled(ptr.Deref(api.WorkerGroupSpecs[i].Priority, 0) != 0, path.Child("workerGroupSpecs").Index(i).Child("priority"), "the autoscaler chooses among groups by fit alone")
	}
	if strategy := api.UpgradeStrategy; strategy != nil {
		r.refuse(rules.OneOf(path.Child("upgradeStrategy", "type"), ptr.Deref(strategy.Type, ""), rayv1.RayClusterRecreate, rayv1.RayClusterUpgradeNone)...)
	}
	r.checkManagedBy(api.ManagedBy, path)
	r.unmodelled(api.GcsFaultToleranceOptions != nil, path.Child("gcsFaultToleranceOptions"), "Redis is taken to be there, and deletion runs no clean-up Job")
	r.unmodelled(api.IdleTerminationOptions != nil, path.Child("idleTerminationOptions"), "an idle cluster stays")
	r.unmodelled(ptr.Deref(api.IdleSuspend, false), path.Child("idleSuspend"), "the cluster is not suspended")
	r.unmodelled(api.HistoryServerOptions != nil, path.Child("historyServerOptions"), "the collector's requests are not counted")
}

func (r *Review) checkManagedBy(managedBy *string, parent *field.Path) {
	const multiKueue = "kueue.x-k8s.io/multikueue"
	path, controller := parent.Child("managedBy"), ptr.Deref(managedBy, "")
	r.refuse(rules.OneOf(path, controller, operator.KubeRayController, multiKueue)...)
	r.unmodelled(controller == multiKueue, path, "MultiKueue does not run, so nothing is made")
}

// operatorVerdict asks the operator's own validation.
func (r *Review) operatorVerdict(api *rayv1.RayClusterSpec, annotations map[string]string) error {
	if err := operator.ValidateRayClusterSpec(r.withoutGated(api), annotations); err != nil {
		return err
	}
	// 1.8 lifted this rule for recent Ray.
	if r.KubeRay.AtLeast(1, 8) || !operator.IsAutoscalingEnabled(api) || !operator.IsAutoscalingV2Enabled(api) {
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
func (r *Review) withoutGated(api *rayv1.RayClusterSpec) *rayv1.RayClusterSpec {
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
	fixed.Suspend, fixed.UpgradeStrategy = nil, nil
	unplace := func(spec *corev1.PodSpec) { spec.Tolerations, spec.SchedulingGates = nil, nil }
	unplace(&fixed.HeadGroupSpec.Template.Spec)
	for i := range fixed.WorkerGroupSpecs {
		g := &fixed.WorkerGroupSpecs[i]
		g.Replicas, g.MinReplicas, g.MaxReplicas, g.ScaleStrategy = nil, nil, nil, rayv1.ScaleStrategy{}
		unplace(&g.Template.Spec)
	}
	return hashOf(fixed)
}

func restoreRayCluster(c *rayv1.RayCluster, cluster *view.RayCluster, r *restorer) {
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
	status.ReadyAt = r.at(c.Status.StateTransitionTimes[rayv1.Ready])
	cluster.Ray.Up = status.HeadReady
	if holds(rayv1.RayClusterReplicaFailure) {
		status.Refusal = errors.New(meta.FindStatusCondition(c.Status.Conditions, string(rayv1.RayClusterReplicaFailure)).Message)
	}
}

func exportRayClusterSpec(spec *view.RayClusterSpec) *rayv1.RayClusterSpec {
	api := spec.API.DeepCopy()
	if api.Suspend = nil; spec.Suspend || !spec.SuspendUnset {
		api.Suspend = new(spec.Suspend)
	}
	api.HeadGroupSpec.Template = exportTemplate(spec.Head.Template)
	for i, group := range spec.Workers {
		g := &api.WorkerGroupSpecs[i]
		g.Replicas, g.Template, g.ScaleStrategy.WorkersToDelete = new(int32(group.Replicas)), exportTemplate(group.Template), group.WorkersToDelete
		if group.Suspend {
			g.Suspend = new(true)
		}
	}
	return api
}

func exportRayCluster(cluster *view.RayCluster, _ *view.State) *rayv1.RayCluster {
	status := cluster.Status
	c := &rayv1.RayCluster{Spec: *exportRayClusterSpec(&cluster.Spec)}
	if cluster.Spec.Invalid != nil && status.State == "" {
		return c
	}
	c.Status = rayv1.RayClusterStatus{
		State:               rayv1.ClusterState(status.State), //nolint:staticcheck // As above.
		ReadyWorkerReplicas: int32(status.Workers.Ready), DesiredWorkerReplicas: int32(min(cluster.Spec.DesiredWorkers(), math.MaxInt32)),
	}
	if at := timestamp(status.ReadyAt); at != nil {
		c.Status.StateTransitionTimes = map[rayv1.ClusterState]*metav1.Time{rayv1.Ready: at}
	}
	add := func(condition rayv1.RayClusterConditionType, holds bool, message string) {
		c.Status.Conditions = append(c.Status.Conditions, metav1.Condition{
			Type: string(condition), Status: conditionStatus[metav1.ConditionStatus](holds), Message: message,
		})
	}
	add(rayv1.HeadPodReady, status.HeadReady, "")
	add(rayv1.RayClusterProvisioned, status.Provisioned, "")
	add(rayv1.RayClusterSuspending, status.Suspending, "")
	add(rayv1.RayClusterSuspended, status.Suspended, "")
	if status.Refusal != nil {
		add(rayv1.RayClusterReplicaFailure, true, status.Refusal.Error())
	}
	return c
}
