package fix

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// sourceOf finds where in its root's manifest a pod comes from.
func sourceOf(m *spec.Manifest, pod *view.Pod) (spec.PodSource, bool) {
	for _, source := range m.PodSources() {
		if source.Group == nil && pod.Ray.Group == "" || source.Group != nil && source.Group.Name == pod.Ray.Group {
			return source, m.Has(source.Path())
		}
	}
	return spec.PodSource{}, false
}

// Placement offers what might give a pod a node.
func Placement(pod *view.Pod) Offer {
	return On(pod, func(o Scene, m *spec.Manifest) []Change { return placementChanges(o, m, pod) })
}

func placementChanges(o Scene, m *spec.Manifest, pod *view.Pod) []Change {
	var changes []Change
	source, editable := sourceOf(m, pod)
	if editable && len(pod.Spec.SchedulingGates) > 0 {
		return []Change{{
			Words: "remove the scheduling gates of " + source.Whose(), Target: m,
			Edits: []spec.Edit{{Path: source.Path() + ".schedulingGates", Value: "null"}}, Toll: Drastic,
		}}
	}
	var eligible []*view.Node
	var larger []Change
	nodes := slices.Collect(view.All[*view.Node](o.State))
	for _, pool := range o.State.Pools {
		if pool.Autoscale && pool.Nodes == 0 && !rules.Eligible(pod.Spec, pool.Template) {
			nodes = append(nodes, pool.Template)
		}
	}
	for _, node := range nodes {
		_, lacking := rules.Lacking(pod.Spec, node)
		var c Change
		switch selected := rules.Selects(pod.Spec, node); {
		case rules.Eligible(pod.Spec, node):
			eligible = append(eligible, node)
		case lacking && selected:
			larger = append(larger, enlarge(o, pod, node))
		case lacking:
		case selected && node.Spec.Unschedulable:
			c = uncordon(o, node)
		case selected && editable:
			c = tolerate(m, source, pod, node.Spec.Taints)
		case !selected:
			c = relabelFlavor(o, pod, node)
			if c.Words == "" && editable {
				c = reselect(m, source, node)
			}
		}
		const mostOfOneKind = 4
		if c.Words != "" && len(changes) < mostOfOneKind &&
			!slices.ContainsFunc(changes, func(known Change) bool { return known.Words == c.Words }) {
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
	changes = slices.Concat(changes, poolChanges(o, pod), addNodes(o, m, pod, eligible, pending), larger[:min(len(larger), 1)],
		fewer(m, source, pending))
	if editable {
		changes = append(changes, unbind(m, source)...)
	}
	return changes
}

// enlarge is for a Node that an author has described. A cluster's own is what it is.
func enlarge(o Scene, pod *view.Pod, node *view.Node) Change {
	target := o.Manifests.Find(node)
	if target == nil || target.Stored() || !target.Has("status.allocatable") {
		return Change{}
	}
	name, _ := rules.Lacking(pod.Spec, node)
	amount := view.Quantity(name, node.Spec.Allocatable.Get(name)+pod.Spec.Requests.Get(name)).String()
	words := fmt.Sprintf("replace node %s by one with %s %s", node.Name, amount, name)
	return Set(target, fmt.Sprintf("status.allocatable[%q]", name), amount, words).Taking(Drastic)
}

func uncordon(o Scene, node *view.Node) Change {
	target := o.Manifests.Find(node)
	if target == nil {
		return Change{}
	}
	taints := slices.DeleteFunc(slices.Clone(node.Spec.Taints), func(t corev1.Taint) bool { return t.Key == corev1.TaintNodeUnschedulable })
	c := Set(target, "spec.unschedulable", "false", "uncordon node "+node.Name).Taking(Drastic)
	if target.Has("spec.taints") {
		c.Edits = append(c.Edits, spec.Edit{Path: "spec.taints", Value: JSON(taints)})
	}
	return c
}

func tolerate(m *spec.Manifest, source spec.PodSource, pod *view.Pod, taints []corev1.Taint) Change {
	c, path := Change{Target: m}, source.Path()+".tolerations"
	var names []string
	for _, taint := range taints {
		if _, blocks := rules.BlockingTaint(pod.Spec.Tolerations, []corev1.Taint{taint}); !blocks {
			continue
		}
		// Kubernetes' own taints keep workloads off nodes that are broken or are the control plane's, for good reason.
		if strings.HasPrefix(taint.Key, "node.kubernetes.io/") || strings.HasPrefix(taint.Key, "node-role.kubernetes.io/") {
			return Change{}
		}
		toleration := JSON(corev1.Toleration{Key: taint.Key, Value: taint.Value, Effect: taint.Effect})
		c.Edits = append(c.Edits, spec.Edit{Path: fmt.Sprintf("%s[%d]", path, m.Len(path)+len(names)), Value: toleration})
		names = append(names, taint.ToString())
	}
	c.Words = fmt.Sprintf("give %s a toleration for %s", source.Whose(), strings.Join(names, " and "))
	return c
}

// relax makes the first label that a node does not match agree with it: as a misspelling if it is near, else by taking it out.
func relax(m *spec.Manifest, path, name string, selector map[string]string, node *view.Node) Change {
	for _, key := range slices.Sorted(maps.Keys(selector)) {
		switch wanted, actual := selector[key], node.Labels[key]; {
		case actual == wanted:
		case input.Nearest(wanted, []string{actual}) != "":
			return Change{
				Words: fmt.Sprintf("change %s to %s=%s", name, key, actual), Target: m,
				Edits: []spec.Edit{{Path: path + "." + key, Value: strconv.Quote(actual)}},
			}
		default:
			return Set(m, path+"."+key, "null", fmt.Sprintf("take %s out of %s", key, name)).Taking(Drastic)
		}
	}
	return Change{}
}

func relabelFlavor(o Scene, pod *view.Pod, node *view.Node) Change {
	for _, flavor := range o.State.SelectingFlavors(pod) {
		added, path := flavor.NodeLabels()
		if c := relax(o.Manifests.Find(flavor), path, "the nodeLabels of "+view.Describe(flavor), added, node); c.Target != nil {
			return c
		}
	}
	return Change{}
}

func reselect(m *spec.Manifest, source spec.PodSource, node *view.Node) Change {
	if c := relax(m, source.Path()+".nodeSelector", "the nodeSelector of "+source.Whose(), source.Spec.NodeSelector, node); c.Words != "" {
		return c
	}
	return Change{Words: "remove the required node affinity of " + source.Whose(), Target: m, Toll: Drastic, Edits: []spec.Edit{
		{Path: source.Path() + ".affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution", Value: "null"},
	}}
}

// shrink lowers the first container's CPU or memory request to what is free, if that takes no more than half of it.
func shrink(m *spec.Manifest, source spec.PodSource, pod *view.Pod, nodes []*view.Node, pending int) []Change {
	var changes []Change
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
				path, to := source.Path()+".containers[0].resources.requests."+string(name), view.Quantity(name, request).String()
				lowered := Amount{path, fmt.Sprintf("the %s request of %s", name, source.Whose()),
					view.Quantity(name, own).String(), "to " + to}
				lower := Set(m, path, to, "").Taking(Drastic)
				changes = append(changes, lower.Saying(Amounts{Before: "lower ", Set: []Amount{lowered}}))
				break
			}
		}
	}
	slices.SortFunc(changes, func(a, b Change) int { return strings.Compare(a.Words, b.Words) })
	return changes
}

const addedNode = "raysim-added-"

// addNodes adds copies of the smallest node that could take the pod or, if there is none, nodes made to measure.
func addNodes(o Scene, m *spec.Manifest, pod *view.Pod, eligible []*view.Node, pending int) []Change {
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
	// Where there are pools or a dump's nodes, to write a Node is no way to get one.
	toll := Capacity
	if written := o.Manifests.Find(model); len(o.State.Pools) > 0 || written == nil || written.Stored() {
		toll = Evasive
	} else {
		m = written
	}
	var changes []Change
	// A gang's pods are all Pending although some would fit, so fewer nodes may do.
	for _, count := range slices.Compact([]int{1, (pending + 2*holds - 1) / (2 * holds), (pending + holds - 1) / holds}) {
		c := Change{Words: fmt.Sprintf("add %d nodes %s", count, like), Target: m, Toll: toll}
		if count == 1 {
			c.Words = "add a node " + like
		}
		for i := 0; i < count && count <= spec.MaxNodes/10; i++ {
			name := fmt.Sprintf("%s%d-%d", addedNode, pod.UID, i)
			c.Added = append(c.Added,
				fmt.Sprintf("{apiVersion: v1, kind: Node, metadata: {name: %s, labels: %s}, spec: {taints: %s}, status: {allocatable: %s}}",
					name, JSON(labels.Merge(model.Labels, labels.Set{corev1.LabelHostname: name})), JSON(model.Spec.Taints),
					JSON(model.Spec.Allocatable.List())))
		}
		changes = append(changes, c)
	}
	return changes
}

func fewer(m *spec.Manifest, source spec.PodSource, pending int) []Change {
	count := source.Count - pending
	if source.CountPath() == "" || count < 1 {
		return nil
	}
	edits := []spec.Edit{{Path: source.CountPath(), Value: strconv.Itoa(count)}}
	if g := source.Group; g != nil {
		replicas := count / g.Hosts
		edits = []spec.Edit{
			{Path: source.CountPath(), Value: strconv.Itoa(replicas)},
			{Path: source.GroupPath() + ".minReplicas", Value: strconv.Itoa(min(replicas, g.MinReplicas))},
		}
	}
	lowered := Amount{Path: source.CountPath(), Name: "the number of " + source.Whose(), To: "to " + strconv.Itoa(count)}
	return []Change{Change{Target: m, Edits: edits, Toll: Evasive}.Saying(Amounts{Before: "lower ", Set: []Amount{lowered}})}
}
