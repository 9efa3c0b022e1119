package fix

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Templates lists the pod templates that a manifest writes.
func Templates(m *spec.Manifest) []spec.PodSource {
	return slices.DeleteFunc(m.PodSources(), func(pods spec.PodSource) bool { return !m.Has(pods.Path()) })
}

// inEachTemplate sets a field below the template of each of a manifest's pods, such as spec.schedulerName.
func inEachTemplate(m *spec.Manifest, path, value, words string) Change {
	c := Change{Words: words, Target: m}
	for _, pods := range Templates(m) {
		c.Edits = append(c.Edits, spec.Edit{Path: pods.TemplatePath() + path, Value: value})
	}
	return c
}

// Annotate is a mender that annotates every pod.
func Annotate(key, value string) Mender {
	return func(_ Scene, m *spec.Manifest) []Change {
		words := fmt.Sprintf("annotate the pods of %s with %s: %q", m, key, value)
		return []Change{inEachTemplate(m, fmt.Sprintf("metadata.annotations[%q]", key), strconv.Quote(value), words)}
	}
}

// Without is a mender that takes a field out of the spec of every pod.
func Without(field string) Mender {
	return func(_ Scene, m *spec.Manifest) []Change {
		c := inEachTemplate(m, "spec."+field, "null", fmt.Sprintf("take the %s off the pods of %s", field, m))
		c.Edits = slices.DeleteFunc(c.Edits, func(e spec.Edit) bool { return !m.Has(e.Path) })
		return []Change{c.Taking(Drastic)}
	}
}

// Outrank is a mender that gives pods a priority above that of all others.
func Outrank(s Scene, m *spec.Manifest) []Change {
	var others []int32
	for pod := range view.All[*view.Pod](s.State) {
		if pod.Priority() < systemPriority && view.Root(pod).Metadata().Source != m.Position {
			others = append(others, pod.Priority())
		}
	}
	name := strings.TrimSuffix(m.Key.Name+m.GenerateName, "-") + "-priority"
	if len(others) == 0 || s.State.Find("PriorityClass", view.Key{Name: name}) != nil {
		return nil
	}
	value := min(max(slices.Max(others), 0)+100, systemPriority)
	c := inEachTemplate(m, "spec.priorityClassName", name,
		fmt.Sprintf("give the pods of %s a PriorityClass of %d, so that they go before others and preempt them", m, value))
	c.Added = []string{fmt.Sprintf("{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %q}, value: %d}", name, value)}
	return []Change{c.Taking(Drastic)}
}

// systemPriority is the highest that a user's class may have.
const systemPriority = 1_000_000_000

// Resize sets a resource of a template's first container: the limit and the request, or whichever of them is written.
func Resize(m *spec.Manifest, pods spec.PodSource, name corev1.ResourceName, amount string) Change {
	c := Change{Words: fmt.Sprintf("give %s of %s %s %s", pods.Whose(), m, amount, name), Target: m, Toll: Capacity}
	path := func(side string) string {
		return fmt.Sprintf("%s.containers[0].resources.%s[%q]", pods.Path(), side, name)
	}
	limit, request := m.Value(path("limits")), m.Value(path("requests"))
	if limit != "" || request == "" {
		c.Edits = append(c.Edits, spec.Edit{Path: path("limits"), Value: amount})
	}
	if request != "" && (limit == "" || limit == request) {
		c.Edits = append(c.Edits, spec.Edit{Path: path("requests"), Value: amount})
	}
	return c
}

// Enlarge gives a change for each of some multiples of a container's limit.
func Enlarge(m *spec.Manifest, pods spec.PodSource, name corev1.ResourceName) []Change {
	resources := pods.Template.Spec.Containers[0].Resources
	now, limited := resources.Limits[name]
	if !limited {
		now = resources.Requests[name]
	}
	if now.IsZero() {
		return nil
	}
	return Each(Multiples(name, now), func(amount string) Change { return Resize(m, pods, name, amount) })
}

// Apart is a mender that keeps the pods of a Ray cluster on different nodes.
func Apart(_ Scene, m *spec.Manifest) []Change {
	const label = "app.kubernetes.io/instance"
	c := Change{Words: "keep the pods of " + m.String() + " on different nodes", Target: m, Toll: Capacity}
	for _, pods := range Templates(m) {
		if pods.Group == nil || pods.Spec.Affinity != nil && pods.Spec.Affinity.PodAntiAffinity != nil {
			continue
		}
		term := fmt.Sprintf("[{topologyKey: %s, labelSelector: {matchLabels: {%s: %q}}}]", corev1.LabelHostname, label, m.Key.Name)
		c.Edits = append(c.Edits,
			spec.Edit{Path: fmt.Sprintf("%smetadata.labels[%q]", pods.TemplatePath(), label), Value: strconv.Quote(m.Key.Name)},
			spec.Edit{Path: pods.Path() + ".affinity.podAntiAffinity.requiredDuringSchedulingIgnoredDuringExecution", Value: term})
	}
	return []Change{c}
}

// Onto is a mender that has pods select the nodes of one of the pools that pass a test.
func Onto(suits func(spec.NodePool) bool) Mender {
	return func(s Scene, m *spec.Manifest) (changes []Change) {
		for i, pool := range s.Env.NodePools {
			if !suits(pool) {
				continue
			}
			key, value, own := "pool", pool.Name, false
			for _, label := range slices.Sorted(maps.Keys(pool.Labels)) {
				shares := func(p spec.NodePool) bool { return p.Name != pool.Name && p.Labels[label] == pool.Labels[label] }
				if !slices.ContainsFunc(s.Env.NodePools, shares) {
					key, value, own = label, pool.Labels[label], true
				}
			}
			c := inEachTemplate(m, fmt.Sprintf("spec.nodeSelector[%q]", key), strconv.Quote(value),
				fmt.Sprintf("put the pods of %s into pool %s", m, pool.Name))
			if !own {
				c.Settings = []spec.Edit{{Path: poolPath(i, "labels."+key), Value: strconv.Quote(value)}}
			}
			changes = append(changes, c.Taking(Capacity))
		}
		return changes
	}
}

// Unselect is a mender that takes one label at a time out of the pods' node selectors.
func Unselect(_ Scene, m *spec.Manifest) (changes []Change) {
	for _, pods := range Templates(m) {
		for _, key := range slices.Sorted(maps.Keys(pods.Template.Spec.NodeSelector)) {
			words := fmt.Sprintf("take %s out of the nodeSelector of %s", key, pods.Whose())
			changes = append(changes, Set(m, fmt.Sprintf("%s.nodeSelector[%q]", pods.Path(), key), "null", words).Taking(Drastic))
		}
	}
	return changes
}

// Tolerating offers a pod's template a toleration for each of some taints that would keep it off.
func Tolerating(pod *view.Pod, taints []corev1.Taint) Offer {
	return On(pod, func(_ Scene, m *spec.Manifest) []Change {
		source, editable := sourceOf(m, pod)
		if !editable {
			return nil
		}
		return []Change{tolerate(m, source, pod, taints)}
	})
}

// unbind takes out what ties a pod to other pods or to a port.
func unbind(m *spec.Manifest, pods spec.PodSource) (changes []Change) {
	for _, kind := range []string{"podAffinity", "podAntiAffinity"} {
		required := pods.Path() + ".affinity." + kind + ".requiredDuringSchedulingIgnoredDuringExecution"
		preferred := strings.Replace(required, ".required", ".preferred", 1)
		if !m.Has(required) || m.Has(preferred) {
			continue
		}
		var terms []string
		for i := range m.Len(required) {
			terms = append(terms, fmt.Sprintf("{weight: 100, podAffinityTerm: %s}", m.Value(fmt.Sprintf("%s[%d]", required, i))))
		}
		changes = append(changes, Change{
			Words: fmt.Sprintf("make the %s of %s only a preference", kind, pods.Whose()), Target: m, Toll: Drastic,
			Edits: []spec.Edit{{Path: preferred, Value: "[" + strings.Join(terms, ", ") + "]"}, {Path: required, Value: "null"}},
		})
	}
	for i, constraint := range pods.Spec.TopologySpreadConstraints {
		if constraint.WhenUnsatisfiable == corev1.DoNotSchedule {
			path := fmt.Sprintf("%s.topologySpreadConstraints[%d].whenUnsatisfiable", pods.Path(), i)
			words := fmt.Sprintf("make the spreading of %s by %s only a preference", pods.Whose(), constraint.TopologyKey)
			changes = append(changes, Set(m, path, string(corev1.ScheduleAnyway), words).Taking(Drastic))
		}
	}
	for i, container := range pods.Template.Spec.Containers {
		for j, port := range container.Ports {
			if path := fmt.Sprintf("%s.containers[%d].ports[%d].hostPort", pods.Path(), i, j); m.Has(path) {
				changes = append(changes,
					Set(m, path, "null", fmt.Sprintf("take the hostPort %d off %s", port.HostPort, pods.Whose())).Taking(Drastic))
			}
		}
	}
	return changes
}

// AllowOne is a mender that has a disruption budget allow one eviction at a time.
func AllowOne(_ Scene, m *spec.Manifest) []Change {
	c := Set(m, "spec.maxUnavailable", "1", "let "+m.String()+" allow one pod to be unavailable")
	least, err := strconv.Atoi(m.Text("spec.minAvailable"))
	if err == nil {
		return Number(m, "spec.minAvailable", "lower minAvailable of "+m.String(), Below(least, 0), Drastic)
	}
	if m.Has("spec.minAvailable") {
		c.Edits = append(c.Edits, spec.Edit{Path: "spec.minAvailable", Value: "null"})
	}
	return []Change{c.Taking(Drastic)}
}

// MorePods is a mender that adds one replica to each of a manifest's sets of pods that stay.
func MorePods(_ Scene, m *spec.Manifest) (changes []Change) {
	for _, pods := range Templates(m) {
		count := pods.Count + 1
		if !strings.HasSuffix(pods.CountPath(), ".replicas") || pods.Group != nil && pods.Group.Hosts > 1 {
			continue
		}
		whose := m.String()
		if pods.Group != nil {
			whose = "group " + pods.Group.Name
		}
		c := Number(m, pods.CountPath(), "raise replicas of "+whose, []int{count}, Capacity)[0]
		if pods.Group != nil && pods.Group.MaxReplicas < count {
			c.Edits = append(c.Edits, spec.Edit{Path: pods.GroupPath() + ".maxReplicas", Value: strconv.Itoa(count)})
		}
		changes = append(changes, c)
	}
	return changes
}

// LongerDeadline is a mender that raises each activeDeadlineSeconds of an object and of its pods.
func LongerDeadline(_ Scene, m *spec.Manifest) (changes []Change) {
	specs := []string{"spec"}
	for _, pods := range Templates(m) {
		specs = append(specs, pods.Path())
	}
	for _, at := range slices.Compact(specs) {
		path := at + ".activeDeadlineSeconds"
		seconds, err := strconv.Atoi(m.Text(path))
		if err == nil {
			changes = append(changes, Number(m, path, "raise "+path+" of "+m.String(), Longer(seconds), Slight)...)
		}
	}
	return changes
}

// Patience is a mender that lets each probe of a kind, such as liveness, fail more often.
func Patience(kind string) Mender {
	return func(_ Scene, m *spec.Manifest) (changes []Change) {
		const byDefault = 3
		for _, pods := range Templates(m) {
			path := pods.Path() + ".containers[0]." + kind + "Probe"
			if !m.Has(path) {
				continue
			}
			now, _ := strconv.Atoi(m.Text(path + ".failureThreshold")) // It may be left out.
			now = cmp.Or(now, byDefault)
			what := fmt.Sprintf("raise failureThreshold of the %sProbe of %s", kind, pods.Whose())
			changes = append(changes, Number(m, path+".failureThreshold", what, []int{2 * now, 4 * now, 10 * now, 30 * now}, Slight)...)
		}
		return changes
	}
}
