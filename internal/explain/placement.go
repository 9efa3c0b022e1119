package explain

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// asJSON is YAML too.
func asJSON[T any](value T) string {
	text, _ := json.Marshal(value) // API types always encode.
	return string(text)
}

func (e *explainer) resizeGroup(manifests spec.Manifests, group *view.PodGroup) (change, bool) {
	if group == nil || find(manifests, group) == nil || diagnose.DueMembers(group) == group.Spec.MinMember {
		return change{}, false
	}
	due := rules.PodGroupFor(&group.Owner.(*view.RayCluster).Spec)
	return change{
		words:  fmt.Sprintf("set minMember of PodGroup %s to %d and its minResources to match, or delete it so that KubeRay makes it anew", group.Name, due.MinMember),
		target: find(manifests, group),
		edits:  []spec.Edit{{Path: "spec.minMember", Value: strconv.Itoa(due.MinMember)}, {Path: "spec.minResources", Value: asJSON(due.MinResources.List())}},
	}, true
}

// sourceOf finds where in its root's manifest a pod comes from.
func sourceOf(m *spec.Manifest, pod *view.Pod) (spec.PodSource, bool) {
	for _, source := range m.PodSources() {
		if source.Group == nil && pod.Ray.Group == "" || source.Group != nil && source.Group.Name == pod.Ray.Group {
			return source, m.Has(source.Path)
		}
	}
	return spec.PodSource{}, false
}

func placementChanges(o *outcome, m *spec.Manifest, pod *view.Pod) []change {
	var changes []change
	source, editable := sourceOf(m, pod)
	if editable && len(pod.Spec.SchedulingGates) > 0 {
		return []change{{words: "remove the scheduling gates of " + source.Whose, target: m, edits: []spec.Edit{{Path: source.Path + ".schedulingGates", Value: "null"}}}}
	}
	var eligible []*view.Node
	for node := range view.All[*view.Node](o.State) {
		_, lacking := rules.Lacking(pod.Spec, node)
		var c change
		switch selected := rules.Selects(pod.Spec, node); {
		case rules.Eligible(pod.Spec, node):
			eligible = append(eligible, node)
		case lacking:
		case selected && node.Spec.Unschedulable:
			c = uncordon(o, node)
		case selected && editable:
			c = tolerate(m, source, pod, node)
		case !selected:
			if c = relabelFlavor(o, pod, node); c.words == "" && editable {
				c = reselect(m, source, node)
			}
		}
		const mostOfOneKind = 4
		if c.words != "" && len(changes) < mostOfOneKind && !slices.ContainsFunc(changes, func(known change) bool { return known.words == c.words }) {
			changes = append(changes, c)
		}
	}
	pending := 0
	for sibling := range view.PodsUnder(view.Root(pod)) {
		if !sibling.Bound() && sibling.Active() && sibling.Spec == pod.Spec {
			pending++
		}
	}
	if editable {
		changes = append(changes, shrink(m, source, pod, eligible, pending)...)
	}
	return slices.Concat(changes, addNodes(pod, eligible, pending), fewer(m, source, pending))
}

func uncordon(o *outcome, node *view.Node) change {
	target := find(o.manifests, node)
	if target == nil {
		return change{}
	}
	taints := slices.DeleteFunc(slices.Clone(node.Spec.Taints), func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeUnschedulable })
	return change{words: "uncordon node " + node.Name, target: target, edits: []spec.Edit{{Path: "spec.unschedulable", Value: "false"}, {Path: "spec.taints", Value: asJSON(taints)}}}
}

func tolerate(m *spec.Manifest, source spec.PodSource, pod *view.Pod, node *view.Node) change {
	tolerations := slices.Clone(source.Spec.Tolerations)
	var names []string
	for _, taint := range node.Spec.Taints {
		if _, blocks := rules.BlockingTaint(pod.Spec.Tolerations, []corev1.Taint{taint}); !blocks {
			continue
		}
		// Kubernetes' own taints keep workloads off nodes that are broken or are the control plane's, for good reason.
		if strings.HasPrefix(taint.Key, "node.kubernetes.io/") || strings.HasPrefix(taint.Key, "node-role.kubernetes.io/") {
			return change{}
		}
		tolerations, names = append(tolerations, corev1.Toleration{Key: taint.Key, Value: taint.Value, Effect: taint.Effect}), append(names, taint.ToString())
	}
	return change{
		words:  fmt.Sprintf("give %s a toleration for %s", source.Whose, strings.Join(names, " and ")),
		target: m, edits: []spec.Edit{{Path: source.Path + ".tolerations", Value: asJSON(tolerations)}},
	}
}

// relax makes the first label that a node does not match agree with it: as a misspelling if it is near, else by taking it out.
func relax(m *spec.Manifest, path, name string, selector map[string]string, node *view.Node) change {
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		switch wanted, actual := selector[key], node.Labels[key]; {
		case actual == wanted:
		case input.Nearest(wanted, []string{actual}) != "":
			return change{words: fmt.Sprintf("change %s to %s=%s", name, key, actual), target: m, edits: []spec.Edit{{Path: path + "." + key, Value: strconv.Quote(actual)}}}
		default:
			return change{words: fmt.Sprintf("take %s out of %s", key, name), target: m, edits: []spec.Edit{{Path: path + "." + key, Value: "null"}}}
		}
	}
	return change{}
}

func relabelFlavor(o *outcome, pod *view.Pod, node *view.Node) change {
	for _, flavor := range diagnose.SelectingFlavors(o.State, pod) {
		if c := relax(find(o.manifests, flavor), "spec.nodeLabels", "the nodeLabels of ResourceFlavor "+flavor.Name, flavor.Spec.NodeLabels, node); c.target != nil {
			return c
		}
	}
	return change{}
}

func reselect(m *spec.Manifest, source spec.PodSource, node *view.Node) change {
	if c := relax(m, source.Path+".nodeSelector", "the nodeSelector of "+source.Whose, source.Spec.NodeSelector, node); c.words != "" {
		return c
	}
	return change{words: "remove the required node affinity of " + source.Whose, target: m, edits: []spec.Edit{
		{Path: source.Path + ".affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution", Value: "null"},
	}}
}

// shrink lowers the first container's CPU or memory request to what is free, if that takes no more than half of it.
func shrink(m *spec.Manifest, source spec.PodSource, pod *view.Pod, nodes []*view.Node, pending int) []change {
	var changes []change
	for name, step := range map[corev1.ResourceName]int64{corev1.ResourceCPU: 100, corev1.ResourceMemory: 256 << 20} {
		whole, own := pod.Spec.Requests.Get(name), view.ValueOf(name, pod.Spec.Containers[0].Resources.Requests[name])
		step = max(step, own/200/step*step)
		for request := (own - 1) / step * step; request > 0 && 2*request >= own; request -= step {
			room, each := 0, whole-own+request
			for _, node := range nodes {
				free, siblings := node.Free(name), 0
				for _, other := range node.Status.Pods {
					if other.Spec == pod.Spec && other.Owner == pod.Owner {
						free, siblings = free+whole, siblings+1
					}
				}
				room += int(free/each) - siblings
			}
			if room >= pending {
				path, to := source.Path+".containers[0].resources.requests."+string(name), view.Quantity(name, request).String()
				lowered := amount{path, fmt.Sprintf("the %s request of %s", name, source.Whose), view.Quantity(name, own).String(), "to " + to}
				lower := change{target: m, edits: []spec.Edit{{Path: path, Value: strconv.Quote(to)}}}
				changes = append(changes, lower.saying(amounts{before: "lower ", set: []amount{lowered}}))
				break
			}
		}
	}
	slices.SortFunc(changes, func(a, b change) int { return strings.Compare(a.words, b.words) })
	return changes
}

const addedNode = "raysim-added-"

// addNodes adds copies of the smallest node that could take the pod or, if there is none, nodes made to measure.
func addNodes(pod *view.Pod, eligible []*view.Node, pending int) []change {
	model := &view.Node{Meta: view.Meta{Labels: pod.Spec.NodeSelector}, Spec: view.NodeSpec{Allocatable: pod.Spec.Requests}}
	holds := 0
	for _, node := range eligible {
		n := node.Spec.MaxPods
		for name, amount := range pod.Spec.Requests.All() {
			n = min(n, int(node.Spec.Allocatable.Get(name)/amount))
		}
		// A node of an earlier change has a name that the user has never seen.
		if n > 0 && (holds == 0 || n < holds) && !strings.HasPrefix(node.Name, addedNode) {
			model, holds = node, n
		}
	}
	like := "like " + model.Name
	if holds == 0 {
		var amounts []string
		for name, amount := range pod.Spec.Requests.All() {
			amounts = append(amounts, fmt.Sprintf("%s %s", view.Quantity(name, amount), name))
		}
		like, holds = "with at least "+strings.Join(amounts, ", ")+" allocatable", 1
		if len(model.Labels) > 0 {
			like += ", labelled " + labels.Set(model.Labels).String()
		}
	}
	var changes []change
	// A gang's pods are all Pending although some would fit, so fewer nodes may do.
	for _, count := range slices.Compact([]int{1, (pending + 2*holds - 1) / (2 * holds), (pending + holds - 1) / holds}) {
		c := change{words: fmt.Sprintf("add %d nodes %s", count, like)}
		if count == 1 {
			c.words = "add a node " + like
		}
		for i := 0; i < count && count <= spec.MaxNodes/10; i++ {
			name := fmt.Sprintf("%s%d-%d", addedNode, pod.UID, i)
			c.added = append(c.added, fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s, labels: %s}, spec: {taints: %s}, status: {allocatable: %s}}",
				name, asJSON(labels.Merge(model.Labels, labels.Set{corev1.LabelHostname: name})), asJSON(model.Spec.Taints), asJSON(model.Spec.Allocatable.List())))
		}
		changes = append(changes, c)
	}
	return changes
}

func fewer(m *spec.Manifest, source spec.PodSource, pending int) []change {
	count := source.Count - pending
	if source.CountPath == "" || count < 1 {
		return nil
	}
	edits := []spec.Edit{{Path: source.CountPath, Value: strconv.Itoa(count)}}
	if g := source.Group; g != nil {
		replicas := count / g.Hosts
		edits = []spec.Edit{{Path: source.CountPath, Value: strconv.Itoa(replicas)}, {Path: source.GroupPath + ".minReplicas", Value: strconv.Itoa(min(replicas, g.MinReplicas))}}
	}
	lowered := amount{path: source.CountPath, name: "the number of " + source.Whose, to: "to " + strconv.Itoa(count)}
	return []change{change{target: m, edits: edits}.saying(amounts{before: "lower ", set: []amount{lowered}})}
}
