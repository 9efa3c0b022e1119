package diagnose

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// The scheduler's message is the one account of an attempt that a real cluster gives too.
// So it is read back here, and the view supplies the amounts and names that it leaves out.

var (
	filterPart     = regexp.MustCompile(`^0/\d+ nodes are (?:un)?available: (\d+ .*?)\.(?: |$)`)
	lackedResource = regexp.MustCompile(`Insufficient ([\w./-]*\w)`)
	countedPart    = regexp.MustCompile(`^(\d+) (.*)$`)
)

// obstacle is one reason for which nodes turned a pod down.
type obstacle struct {
	rule string
	// fragment is a part of the scheduler's words for it; one and many follow the number of nodes in ours.
	fragment, one, many string
	detail              func(q *inquiry, pod *view.Pod) string
}

// obstacles are in the order in which they are told. A lack of room, which is not here, goes first.
var obstacles = []obstacle{
	{"pod-limit", "Too many pods", "has no room for another pod", "have no room for another pod", nil},
	{"host-port", "free ports", "has the host port in use", "have the host port in use", (*inquiry).hostPortsOf},
	{"spread-label", "missing required label", "lacks the label to spread by", "lack the label to spread by", nil},
	{"spread", "topology spread", "would break its spread constraint", "would break its spread constraint", nil},
	{"anti-affinity", "anti-affinity", "is ruled out by anti-affinity", "are ruled out by anti-affinity", nil},
	{"pod-affinity", "pod affinity", "lacks a pod that it must be near", "lack a pod that it must be near", nil},
	{"selector", "affinity/selector", "does not match its node selector", "do not match its node selector", (*inquiry).selectorOf},
	{"taint", "untolerated taint", "is tainted", "are tainted", (*inquiry).taintsAgainst},
	{"cordon", "were unschedulable", "is cordoned", "are cordoned", nil},
}

func (q *inquiry) unschedulable(pod *view.Pod) {
	message := pod.Status.Unschedulable.String()
	q.Quote = message
	reasons := filterPart.FindStringSubmatch(message)
	switch {
	case strings.HasPrefix(message, "no nodes available"):
		q.add("no-nodes", "there are no nodes")
		q.pools(pod)
	case reasons != nil && (troubleOf(pod) == turnedDown || q.past):
		q.filters(pod, strings.Split(reasons[1], ", "))
		q.pools(pod)
		q.partOfGang(pod)
	case !q.gang(pod):
		q.add("unschedulable", "the scheduler finds no node for it")
	}
}

func (q *inquiry) filters(pod *view.Pod, reasons []string) {
	var kinds, parts []string
	tell := func(rule string, nodes int, words, detail string) {
		subject := strconv.Itoa(nodes)
		if len(parts) == 0 {
			subject = counted(nodes, "node")
		}
		if detail != "" {
			words += " (" + detail + ")"
		}
		kinds, parts = append(kinds, rule), append(parts, subject+" "+words)
	}
	counts, others := make([]int, len(obstacles)), map[string]int{}
	for _, reason := range reasons {
		split := countedPart.FindStringSubmatch(reason)
		if split == nil {
			continue
		}
		nodes, _ := strconv.Atoi(split[1])
		if resource, lacks := strings.CutPrefix(split[2], "Insufficient "); lacks {
			tell("no-room:"+resource, nodes, agree(nodes, "lacks ", "lack ")+resource, q.room(pod, corev1.ResourceName(resource)))
		} else if i := slices.IndexFunc(obstacles, func(o obstacle) bool { return strings.Contains(split[2], o.fragment) }); i >= 0 {
			counts[i] += nodes
		} else {
			others[split[2]] += nodes
		}
	}
	for i, o := range obstacles {
		detail := ""
		if counts[i] > 0 && o.detail != nil {
			detail = o.detail(q, pod)
		}
		if counts[i] > 0 {
			tell(o.rule, counts[i], agree(counts[i], o.one, o.many), detail)
		}
	}
	for _, words := range slices.Sorted(maps.Keys(others)) {
		tell("unschedulable", others[words], agree(others[words], "says: ", "say: ")+words, "")
	}
	q.add(strings.Join(kinds, ":"), "%s", strings.Join(parts, ", "))
}

// room compares a pod's request with the nodes that would otherwise take it.
func (q *inquiry) room(pod *view.Pod, name corev1.ResourceName) string {
	needs := pod.Spec.Requests.Get(name)
	var mostFree, largest int64
	seen := false
	for node := range view.All[*view.Node](q.State) {
		if !rules.Eligible(pod.Spec, node) {
			continue
		}
		largest = max(largest, node.Spec.Allocatable.Get(name))
		if free := node.Free(name); free < needs {
			mostFree, seen = max(mostFree, free), true
		}
	}
	switch {
	case !seen, q.past && largest >= needs:
		return fmt.Sprintf("needs %s", view.Quantity(name, needs))
	case largest < needs:
		return fmt.Sprintf("needs %s, the largest has %s in all", view.Quantity(name, needs), view.Quantity(name, largest))
	}
	return fmt.Sprintf("needs %s, most free %s", view.Quantity(name, needs), view.Quantity(name, mostFree))
}

func (q *inquiry) selectorOf(pod *view.Pod) string {
	if len(pod.Spec.NodeSelector) == 0 {
		return "its node affinity"
	}
	selector := labels.Set(pod.Spec.NodeSelector).String()
	for _, flavor := range SelectingFlavors(q.State, pod) {
		selector += fmt.Sprintf("; ResourceFlavor %s adds %s", flavor.Name, labels.Set(flavor.Spec.NodeLabels))
	}
	return selector
}

// SelectingFlavors are those whose nodeLabels Kueue put into a pod's node selector.
func SelectingFlavors(state *view.State, pod *view.Pod) []*view.ResourceFlavor {
	workload := view.WorkloadOf(view.Root(pod))
	if workload == nil || workload.Status.Admission == nil {
		return nil
	}
	var flavors []*view.ResourceFlavor
	for _, podSet := range workload.Status.Admission.PodSets {
		for _, used := range podSet.Usage {
			flavor := view.Get[*view.ResourceFlavor](state, view.Key{Name: used.Flavor})
			if flavor != nil && len(flavor.Spec.NodeLabels) > 0 && !slices.Contains(flavors, flavor) &&
				labels.SelectorFromValidatedSet(flavor.Spec.NodeLabels).Matches(labels.Set(pod.Spec.NodeSelector)) {
				flavors = append(flavors, flavor)
			}
		}
	}
	return flavors
}

func (*inquiry) hostPortsOf(pod *view.Pod) string {
	var ports []string
	for _, port := range rules.HostPorts(pod.Spec) {
		ports = append(ports, fmt.Sprint(port.Port))
	}
	if pod.Spec.HostNetwork {
		return listOf(ports) + ", since hostNetwork takes every container port"
	}
	return listOf(ports)
}

// taintsAgainst names the taints that the pod does not tolerate: where there are any, those of the nodes that it would fit.
func (q *inquiry) taintsAgainst(pod *view.Pod) string {
	all, fitting := map[string]bool{}, map[string]bool{}
	for node := range view.All[*view.Node](q.State) {
		taint, blocked := rules.BlockingTaint(pod.Spec.Tolerations, node.Spec.Taints)
		if !blocked || rules.CordonBlocks(pod.Spec, node) {
			continue
		}
		name := strings.TrimSuffix(taint.Key+"="+taint.Value, "=")
		if _, lacking := rules.Lacking(pod.Spec, node); !lacking && rules.Selects(pod.Spec, node) {
			fitting[name] = true
		}
		all[name] = true
	}
	if len(fitting) > 0 {
		all = fitting
	}
	return listOf(slices.Sorted(maps.Keys(all)))
}
