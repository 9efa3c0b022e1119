package convert

import (
	"fmt"
	"maps"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func coreKinds() []*Mapping {
	return []*Mapping{
		define(kind[*corev1.Node, *view.Node]{
			apiVersion: "v1", name: "Node", resource: "nodes", clusterScoped: true, compile: compileNode, export: exportNode,
		}),
		define(kind[*corev1.Pod, *view.Pod]{
			apiVersion: "v1", name: "Pod", resource: "pods", compile: compilePod, restore: restorePod, export: exportPod,
		}),
		define(kind[*corev1.Namespace, *view.Namespace]{
			apiVersion: "v1", name: "Namespace", resource: "namespaces", clusterScoped: true,
			compile: func(*corev1.Namespace, *Review) *view.Namespace { return &view.Namespace{} },
			export:  func(*view.Namespace, *view.State) *corev1.Namespace { return &corev1.Namespace{} },
		}),
		define(kind[*corev1.Service, *view.Service]{
			apiVersion: "v1", name: "Service", resource: "services",
			compile: func(s *corev1.Service, _ *Review) *view.Service { return &view.Service{Spec: s.Spec.Selector} },
			export: func(s *view.Service, _ *view.State) *corev1.Service {
				return &corev1.Service{Spec: corev1.ServiceSpec{Selector: s.Spec}}
			},
		}),
	}
}

func compileNode(n *corev1.Node, r *Review) *view.Node {
	allocatable := maps.Clone(n.Status.Allocatable)
	if allocatable == nil {
		allocatable = maps.Clone(n.Status.Capacity)
	}
	r.checkAmounts(allocatable, field.NewPath("status", "allocatable"))
	maxPods := view.DefaultMaxPods
	if pods, given := allocatable[corev1.ResourcePods]; given {
		maxPods = int(pods.Value())
		delete(allocatable, corev1.ResourcePods)
	}
	for i, taint := range n.Spec.Taints {
		r.refuse(rules.ValidateTaint(taint, specPath.Child("taints").Index(i))...)
	}
	ready := !slices.ContainsFunc(n.Status.Conditions, func(c corev1.NodeCondition) bool {
		return c.Type == corev1.NodeReady && c.Status != corev1.ConditionTrue
	})
	taints := n.Spec.Taints
	if !ready && !slices.ContainsFunc(taints, func(t corev1.Taint) bool {
		return t.Key == corev1.TaintNodeNotReady || t.Key == corev1.TaintNodeUnreachable
	}) {
		// The scheduler reads no conditions, only the taint that the node controller derives from them.
		taints = append(slices.Clone(taints), corev1.Taint{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule})
	}
	return &view.Node{
		Spec: view.NodeSpec{
			Allocatable: view.NewResources(allocatable), MaxPods: maxPods,
			Taints: taints, Unschedulable: n.Spec.Unschedulable, Images: n.Status.Images,
		},
		Status: view.NodeStatus{Ready: ready, Silent: !ready, Speed: 1},
	}
}

func (r *Review) checkAmounts(list corev1.ResourceList, path *field.Path) {
	for _, name := range slices.Sorted(maps.Keys(list)) {
		if amount := list[name]; amount.Sign() < 0 {
			r.refuse(field.Invalid(path.Key(string(name)), amount.String(), "must be greater than or equal to 0"))
		}
	}
	r.checkSizes(list, path)
}

// checkSizes keeps sums of amounts far from overflow.
func (r *Review) checkSizes(list corev1.ResourceList, path *field.Path) {
	for _, name := range slices.Sorted(maps.Keys(list)) {
		if amount := list[name]; amount.AsApproximateFloat64() > view.MaxAmount {
			r.Unusable = append(r.Unusable, Remark{path.String(), fmt.Sprintf("%s of %s is past the limit of 4Pi for one quantity", &amount, name)})
		}
	}
}

func exportNode(n *view.Node, _ *view.State) *corev1.Node {
	allocatable := n.Spec.Allocatable.List()
	allocatable[corev1.ResourcePods] = *view.Quantity(corev1.ResourcePods, int64(n.Spec.MaxPods))
	return &corev1.Node{
		Spec: corev1.NodeSpec{Taints: n.Spec.Taints, Unschedulable: n.Spec.Unschedulable},
		Status: corev1.NodeStatus{
			Capacity: allocatable, Allocatable: allocatable, Images: n.Spec.Images,
			Conditions: []corev1.NodeCondition{{Type: corev1.NodeReady, Status: conditionStatus[corev1.ConditionStatus](n.Status.Ready)}},
		},
	}
}

func compilePod(p *corev1.Pod, r *Review) *view.Pod {
	return &view.Pod{Spec: r.podSpec(&p.Spec, specPath), Status: view.NewPodStatus(), Runtime: r.runtime(p)}
}

func (r *Review) template(t *corev1.PodTemplateSpec, path *field.Path) view.Template {
	r.checkTopologyRequest(t, path)
	return view.Template{Labels: t.Labels, Annotations: t.Annotations, Spec: r.podSpec(&t.Spec, path.Child("spec"))}
}

func exportTemplate(t view.Template) corev1.PodTemplateSpec {
	return corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: t.Labels, Annotations: t.Annotations}, Spec: *t.Spec.PodSpec}
}

func (r *Review) podSpec(spec *corev1.PodSpec, path *field.Path) *view.PodSpec {
	for i, volume := range spec.Volumes {
		r.unmodelled(volume.PersistentVolumeClaim != nil || volume.Ephemeral != nil, path.Child("volumes").Index(i),
			"the claim is taken to be bound and reachable from every node")
	}
	r.unmodelled(len(spec.ResourceClaims) > 0, path.Child("resourceClaims"), "the pod is placed as if it claimed no device")
	r.unmodelled(len(spec.ReadinessGates) > 0, path.Child("readinessGates"), "the gates are taken to be open")
	r.unmodelled(spec.SchedulerName == "kai-scheduler" || spec.SchedulerName == "yunikorn", path.Child("schedulerName"),
		"no "+spec.SchedulerName+" runs in the simulator, so the pod stays Pending")
	r.unmodelled(spec.SchedulingGroup != nil, path.Child("schedulingGroup"), "the pod is placed alone, not with its group")
	for c := range rules.Containers(spec) {
		r.checkSizes(c.Resources.Requests, path)
		r.checkSizes(c.Resources.Limits, path)
	}
	return view.NewPodSpec(spec)
}

func restorePod(p *corev1.Pod, pod *view.Pod, r *restorer) {
	status := &pod.Status
	if p.Status.Phase != "" && p.Status.Phase != corev1.PodUnknown {
		status.Phase = p.Status.Phase
	}
	status.NodeName, status.NominatedNode, status.Reason = p.Spec.NodeName, p.Status.NominatedNodeName, p.Status.Reason
	status.Node = restored[*view.Node](r, view.Key{Name: p.Spec.NodeName})
	// A dump that was trimmed by hand may have no conditions.
	status.Ready = status.Phase == view.PodRunning
	if pod.Bound() {
		if status.ScheduledAt = r.at(p.Status.StartTime); status.ScheduledAt == view.Never {
			status.ScheduledAt = pod.Created
		}
	}
	for _, c := range p.Status.Conditions {
		switch holds := c.Status == corev1.ConditionTrue; {
		case c.Type == corev1.PodReady:
			if status.Ready = holds; holds {
				status.ReadyAt = r.at(&c.LastTransitionTime)
			}
		case c.Type == corev1.PodScheduled && c.Reason == corev1.PodReasonUnschedulable:
			status.Unschedulable = view.Text(c.Message)
		case c.Type == corev1.DisruptionTarget && holds:
			status.Reason = c.Reason
		}
	}
	restoreStage(p, pod)
	if _, ofCluster := pod.Owner.(*view.RayCluster); ofCluster {
		pod.Ray = view.RayMember{Group: p.Labels[view.RayGroupLabel], Head: p.Labels[view.RayNodeTypeLabel] == "head", Joined: status.Ready}
		pod.Ray.Replica, _ = strconv.Atoi(p.Labels[replicaIndexLabel])
	}
}

func restoreStage(p *corev1.Pod, pod *view.Pod) {
	status := &pod.Status
	switch {
	case status.Ready:
		status.Stage, status.RunningAt = view.Started, status.ScheduledAt
	case status.Phase == view.PodRunning:
		status.Stage, status.RunningAt = view.AwaitingReadiness, status.ScheduledAt
	case slices.ContainsFunc(p.Status.InitContainerStatuses, func(c corev1.ContainerStatus) bool { return c.State.Running != nil }):
		status.Stage = view.Initializing
	case pod.Bound():
		status.Stage = view.CreatingSandbox
	}
	for _, c := range slices.Concat(p.Status.InitContainerStatuses, p.Status.ContainerStatuses) {
		if waiting := c.State.Waiting; waiting != nil && waiting.Reason != "ContainerCreating" && waiting.Reason != "PodInitializing" && waiting.Reason != "" {
			status.Trouble = "container " + c.Name + " is in " + waiting.Reason
			return
		}
	}
}

func exportPod(pod *view.Pod, _ *view.State) *corev1.Pod {
	status := pod.Status
	p := &corev1.Pod{Spec: *pod.Spec.PodSpec, Status: corev1.PodStatus{Phase: status.Phase, NominatedNodeName: status.NominatedNode}}
	p.Spec.NodeName = status.NodeName
	if status.Phase == view.PodFailed {
		p.Status.Reason = status.Reason
	}
	unscheduled := corev1.PodCondition{Type: corev1.PodScheduled, Status: corev1.ConditionFalse}
	switch {
	case pod.Bound():
		p.Status.StartTime = timestamp(status.ScheduledAt)
		ready := corev1.PodCondition{Type: corev1.PodReady, Status: conditionStatus[corev1.ConditionStatus](status.Ready)}
		if at := timestamp(status.ReadyAt); at != nil {
			ready.LastTransitionTime = *at
		}
		p.Status.Conditions = []corev1.PodCondition{{Type: corev1.PodScheduled, Status: corev1.ConditionTrue}, ready}
	case len(p.Spec.SchedulingGates) > 0:
		unscheduled.Reason, unscheduled.Message = corev1.PodReasonSchedulingGated, "Scheduling is blocked due to non-empty scheduling gates"
		p.Status.Conditions = []corev1.PodCondition{unscheduled}
	case status.Unschedulable != nil:
		unscheduled.Reason, unscheduled.Message = corev1.PodReasonUnschedulable, status.Unschedulable.String()
		p.Status.Conditions = []corev1.PodCondition{unscheduled}
	}
	return p
}
