package lint

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

func (s *subject) checkPods() {
	_, isPod := s.Object.(*view.Pod)
	// A stored pod was admitted long ago, and a built-in kind's invalid template was reported when it was read.
	if cluster, _ := s.RayCluster(); isPod && s.Stored() || cluster == nil && s.Refusal() != "" {
		return
	}
	var quotas []*view.ResourceQuota
	for quota := range view.In[*view.ResourceQuota](s.state, s.Key.Namespace) {
		quotas = append(quotas, &view.ResourceQuota{Meta: view.Meta{Key: quota.Key}, Spec: quota.Spec, Used: map[corev1.ResourceName]int64{}})
	}
	for _, pods := range s.PodSources() {
		s.checkMemory(pods)
		s.checkRayPodMetadata(pods)
		admission := rules.AdmitPod(s.state, s.Key.Namespace, s.withoutUnknownClasses(pods.Spec))
		if admission.Refusal != nil {
			s.refused(pods, admission.Refusal)
			continue
		}
		for _, quota := range quotas {
			// The quota has room for all of the pods if it has room for the last.
			rules.Charge(quota.Used, quota, admission.Spec, int64(max(pods.Count-1, 0)))
			if refusal := rules.CheckQuota(quota, admission.Spec); refusal != nil && (pods.Count > 0 || !strings.HasPrefix(refusal.Message, "exceeded")) {
				s.refused(pods, refusal)
			}
			rules.Charge(quota.Used, quota, admission.Spec, int64(min(pods.Count, 1)))
		}
		s.checkNodes(pods, admission.Spec)
	}
}

func (s *subject) checkRayPodMetadata(pods spec.PodSource) {
	// A cluster whose own name is invalid was reported as such.
	if cluster, _ := s.RayCluster(); pods.Group != nil && len(validation.IsDNS1123Subdomain(s.Key.Name)) == 0 {
		if refusal := rules.RayPodRefusal(rules.RayPodPrefix(s.Key.Name, pods.Group, pods.Group == &cluster.Head), pods.Group); refusal != nil {
			s.report("pod-refused", pods.GroupPath, "name the group with letters, digits and - only, and correct the labels named", podsRefused, pods.Whose, refusal.Message)
		}
	}
}

// checkMemory finds a limit whose unit is wrong or missing. The API server takes it, and the container runtime cannot.
func (s *subject) checkMemory(pods spec.PodSource) {
	const leastToStart = 1 << 20
	for i, c := range pods.Spec.Containers {
		if limit := c.Resources.Limits.Memory(); limit.Sign() > 0 && limit.Value() < leastToStart {
			s.report("tiny-memory", fmt.Sprintf("%s.containers[%d].resources.limits.memory", pods.Path, i), "write the unit as Mi or Gi: m is a thousandth of a byte",
				"container %s of %s has a memory limit of %d bytes, so it is OOM-killed as it starts", c.Name, pods.Whose, limit.Value())
		}
	}
}

// withoutUnknownClasses gives a class the benefit of the doubt where the input holds none of its kind.
func (s *subject) withoutUnknownClasses(pod *view.PodSpec) *view.PodSpec {
	return pod.With(func(spec *corev1.PodSpec) {
		if s.holdsNone("PriorityClass") {
			spec.PriorityClassName, spec.Priority, spec.PreemptionPolicy = "", nil, nil
		}
		if s.holdsNone("RuntimeClass") {
			spec.RuntimeClassName = nil
		}
	})
}

const podsRefused = "the object is accepted, but the API server refuses %s, so there is not even a Pending pod to look at: %s"

var faultyField = regexp.MustCompile(`spec(\.\S+): `)

func (s *subject) refused(pods spec.PodSource, refusal *rules.PodRefusal) {
	var mend string
	path := pods.Path + ".containers[0].resources"
	switch refusal.By {
	case rules.ByPriorityClass:
		path, mend = pods.Path+".priorityClassName", s.nearest("PriorityClass", refusal.Missing, "create the class, or leave priority and preemptionPolicy to it")
	case rules.ByRuntimeClass:
		path, mend = pods.Path+".runtimeClassName", s.nearest("RuntimeClass", refusal.Missing, "create the class, or make the pod agree with it")
	case rules.ByLimitRange:
		mend = "keep each container within the LimitRange"
	case rules.ByResourceQuota:
		if mend = "set it on each container named, or add a LimitRange with a default"; strings.HasPrefix(refusal.Message, "exceeded") {
			mend = "raise the quota, or ask for less"
		}
	default:
		if mend = "correct the field named"; strings.Contains(refusal.Message, "limit of") || strings.Contains(refusal.Message, "Limit must be set") {
			mend = "set a limit no lower than the request, and for a GPU an equal one; a LimitRange's default limit counts"
		}
		if field := faultyField.FindStringSubmatch(refusal.Message); field != nil {
			path = pods.Path + field[1]
		}
	}
	outcome := podsRefused
	if _, isPod := s.Object.(*view.Pod); isPod {
		outcome = "the API server refuses %s: %s"
	}
	s.report("pod-refused", path, mend, outcome, pods.Whose, refusal.Message)
}

func (l *linter) nearest(kind view.Kind, name, otherwise string) string {
	var names []string
	for obj := range l.state.OfKind(kind) {
		names = append(names, obj.Metadata().Name)
	}
	if nearest := input.Nearest(name, names); name != "" && nearest != "" && nearest != name {
		return fmt.Sprintf("did you mean %q?", nearest)
	}
	return otherwise
}

// checkNodes says why the node that comes closest cannot take the pods, if none can.
func (s *subject) checkNodes(pods spec.PodSource, pod *view.PodSpec) {
	if len(s.emptyNodes) == 0 || len(s.Env.NodePools) > 0 || pod.NodeName != "" || pod.RuntimeClassName == nil && pods.Spec.RuntimeClassName != nil {
		return
	}
	tolerations := pod.Tolerations
	if rules.QueueName(s.state, s.Object) != "" {
		if s.holdsNone("ResourceFlavor") {
			tolerations = []corev1.Toleration{{Operator: corev1.TolerationOpExists}}
		}
		for flavor := range view.All[*view.ResourceFlavor](s.state) {
			tolerations = slices.Concat(tolerations, flavor.Spec.Tolerations)
		}
	}
	selected, largest, taints := false, map[corev1.ResourceName]int64{}, map[string]bool{}
	for _, node := range s.emptyNodes {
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
		f = s.report("no-node-fits", pods.Path+".nodeSelector", "correct the selector, or label a node", "no Node given matches the node selector or affinity of %s, so they stay Pending", pods.Whose)
	case len(taints) > 0:
		f = s.report("no-node-fits", pods.Path+".tolerations", "add a toleration for it",
			"the Nodes that would fit %s have a taint that they do not tolerate (%s), so they stay Pending", pods.Whose, strings.Join(slices.Sorted(maps.Keys(taints)), ", "))
	default:
		name := slices.Sorted(maps.Keys(largest))[0]
		f = s.report("no-node-fits", pods.Path+".containers[0].resources", "ask for less, or add a larger node",
			"each of %s requests %s %s with what is added to it, and the largest Node that suits them has %s, so they stay Pending",
			pods.Whose, view.Quantity(name, pod.Requests.Get(name)), name, view.Quantity(name, largest[name]))
	}
	if pods.Count == 0 {
		f.Severity = metrics.Warning
	}
}
