package lint

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

func (s *Subject) checkPods() {
	_, isPod := s.Object.(*view.Pod)
	// A stored pod was admitted long ago, and a built-in kind's invalid template was reported when it was read.
	if cluster, _ := view.ClusterSpecOf(s.Object); isPod && s.Stored() || cluster == nil && s.Refusal() != "" {
		return
	}
	var quotas []*view.ResourceQuota
	for quota := range view.In[*view.ResourceQuota](s.State, s.Key.Namespace) {
		quotas = append(quotas, &view.ResourceQuota{Meta: view.Meta{Key: quota.Key}, Spec: quota.Spec, Used: map[corev1.ResourceName]int64{}})
	}
	for _, pods := range s.PodSources() {
		s.checkMemory(pods)
		admission := rules.AdmitPod(s.State, s.Env.Kubernetes.Plugins(), s.Key.Namespace, s.withoutUnknownClasses(pods.Spec))
		if admission.Refusal != nil {
			s.refused(pods, admission.Refusal)
			continue
		}
		for _, quota := range quotas {
			// The quota has room for all of the pods if it has room for the last.
			rules.Charge(quota.Used, quota, admission.Spec, int64(max(pods.Count-1, 0)))
			if refusal := rules.CheckQuota(quota, admission.Spec); refusal != nil && (pods.Count > 0 || refusal.Exceeded == "") {
				s.refused(pods, refusal)
			}
			rules.Charge(quota.Used, quota, admission.Spec, int64(min(pods.Count, 1)))
		}
		s.checkNodes(pods, admission.Spec)
	}
}

// checkMemory finds a limit whose unit is wrong or missing. The API server takes it, and the container runtime cannot.
func (s *Subject) checkMemory(pods spec.PodSource) {
	const leastToStart = 1 << 20
	for i, c := range pods.Spec.Containers {
		if limit := c.Resources.Limits.Memory(); limit.Sign() > 0 && limit.Value() < leastToStart {
			path := fmt.Sprintf("%s.containers[%d].resources.limits.memory", pods.Path(), i)
			s.Report("tiny-memory", path, "write the unit as Mi or Gi: m is a thousandth of a byte",
				"container %s of %s has a memory limit of %d bytes, so it is OOM-killed as it starts", c.Name, pods.Whose(), limit.Value())
			s.Mend(fix.Field(path, strings.TrimSuffix(s.Text(path), "m")+"Mi", fix.Slight))
		}
	}
}

// withoutUnknownClasses gives a class the benefit of the doubt where the input holds none of its kind.
func (s *Subject) withoutUnknownClasses(pod *view.PodSpec) *view.PodSpec {
	return pod.With(func(spec *corev1.PodSpec) {
		if !s.State.Holds("PriorityClass") {
			spec.PriorityClassName, spec.Priority, spec.PreemptionPolicy = "", nil, nil
		}
		if !s.State.Holds("RuntimeClass") {
			spec.RuntimeClassName = nil
		}
	})
}

// PodsRefused is the format of that finding, for whose pods they are and the API server's message.
const PodsRefused = "the object is accepted, but the API server refuses %s, so there is not even a Pending pod to look at: %s"

func (s *Subject) refused(pods spec.PodSource, refusal *rules.PodRefusal) {
	var mend string
	path := pods.Path() + ".containers[0].resources"
	switch refusal.By {
	case rules.ByPriorityClass:
		path, mend = pods.Path()+".priorityClassName", s.Nearest("PriorityClass", refusal.Name,
			"create the class, or leave priority and preemptionPolicy to it")
	case rules.ByRuntimeClass:
		path, mend = pods.Path()+".runtimeClassName", s.Nearest("RuntimeClass", refusal.Name, "create the class, or make the pod agree with it")
	case rules.ByPodSecurity:
		path, mend = pods.Path()+".containers[0].securityContext", rules.MendPodSecurity
	case rules.ByLimitRange:
		mend = "keep each container within the LimitRange"
	case rules.ByResourceQuota:
		mend = "set it on each container named, or add a LimitRange with a default"
		if refusal.Exceeded != "" {
			mend = "raise the quota, or ask for less"
		}
	default:
		path, mend = pods.TemplatePath()+refusal.Field, "correct the field named"
		if strings.Contains(refusal.Field, ".resources.") {
			mend = "set a limit no lower than the request, and for a GPU an equal one; a LimitRange's default limit counts"
		}
	}
	outcome := PodsRefused
	if _, isPod := s.Object.(*view.Pod); isPod {
		outcome = "the API server refuses %s: %s"
	}
	s.Report("pod-refused", path, mend, outcome, pods.Whose(), refusal.Message)
}

// Nearest is the mend for a name that points at nothing: the object that was probably meant, if there is one.
func (l *Set) Nearest(kind view.Kind, name, otherwise string) string {
	var names []string
	for obj := range l.State.OfKind(kind) {
		names = append(names, obj.Metadata().Name)
	}
	if nearest := input.Nearest(name, names); name != "" && nearest != "" && nearest != name {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return otherwise
}

// AddedTolerations are those that some component may add to the object's pods.
func (s *Subject) AddedTolerations() (tolerations []corev1.Toleration) {
	for _, part := range s.parts {
		if part.Tolerations != nil {
			tolerations = append(tolerations, part.Tolerations(s)...)
		}
	}
	return tolerations
}

// checkNodes says why the node that comes closest cannot take the pods, if none can.
func (s *Subject) checkNodes(pods spec.PodSource, pod *view.PodSpec) {
	if len(s.Nodes) == 0 || len(s.Env.NodePools) > 0 || view.CountEvery[view.NodeSource](s.State) > 0 || pod.NodeName != "" ||
		pod.RuntimeClassName == nil && pods.Spec.RuntimeClassName != nil {
		return
	}
	tolerations := slices.Concat(pod.Tolerations, s.AddedTolerations())
	selected, largest, taints := false, map[corev1.ResourceName]int64{}, map[string]bool{}
	for _, node := range s.Nodes {
		if !rules.Selects(pod, node) {
			continue
		}
		selected = true
		if name, lacking := rules.Lacking(pod, node); lacking {
			largest[name] = max(largest[name], node.Free(name))
		} else if taint, blocked := rules.BlockingTaint(tolerations, node.Spec.Taints); blocked {
			taints[taint.ToString()] = true
		} else {
			return
		}
	}
	var f *metrics.Finding
	switch {
	case !selected:
		f = s.Report("no-node-fits", pods.Path()+".nodeSelector", "correct the selector, or label a node",
			"no Node given matches the node selector or affinity of %s, so they stay Pending", pods.Whose())
	case len(taints) > 0:
		f = s.Report("no-node-fits", pods.Path()+".tolerations", "add a toleration for it",
			"the Nodes that would fit %s have a taint that they do not tolerate (%s), so they stay Pending",
			pods.Whose(), strings.Join(slices.Sorted(maps.Keys(taints)), ", "))
	default:
		name := slices.Sorted(maps.Keys(largest))[0]
		f = s.Report("no-node-fits", pods.Path()+".containers[0].resources", "ask for less, or add a larger node",
			"each of %s requests %s %s with what is added to it, and the largest Node that suits them has %s, so they stay Pending",
			pods.Whose(), view.Quantity(name, pod.Requests.Get(name)), name, view.Quantity(name, largest[name]))
	}
	if pods.Count == 0 {
		f.Severity = metrics.Warning
	}
}
