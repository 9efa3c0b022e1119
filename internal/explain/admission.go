package explain

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// admissionChanges are for an object whose pods the API server refuses.
func admissionChanges(o *outcome, m *spec.Manifest, stuck diagnose.Stuck) []change {
	if !slices.Contains(stuck.Rules, "pod-refused") {
		return nil
	}
	refusal := rules.ParseRefusal(stuck.Quote)
	switch {
	case refusal.Missing != "":
		return classChanges(o, m, view.Kind(refusal.By), refusal.Missing)
	case strings.HasPrefix(refusal.Message, "exceeded quota"):
		return raiseResourceQuotas(o, m)
	}
	return evenOut(m)
}

func nearest(o *outcome, kind view.Kind, namespace, name string) string {
	var names []string
	for obj := range o.State.OfKind(kind) {
		if m := obj.Metadata(); m.Namespace == "" || m.Namespace == namespace {
			names = append(names, m.Name)
		}
	}
	return input.Nearest(name, names)
}

func classChanges(o *outcome, m *spec.Manifest, kind view.Kind, name string) []change {
	field, created := ".priorityClassName", fmt.Sprintf("{apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: %q}, value: 0}", name)
	if kind == "RuntimeClass" {
		field, created = ".runtimeClassName", fmt.Sprintf("{apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: %q}, handler: runc}", name)
	}
	create := change{words: fmt.Sprintf("create the %s %s", kind, name), added: []string{created}}
	near := nearest(o, kind, "", name)
	if near == "" {
		return []change{create}
	}
	rename := change{words: fmt.Sprintf("change the %s from %s to %s", kind, name, near), target: m}
	for _, source := range m.PodSources() {
		if m.Text(source.Path+field) == name {
			rename.edits = append(rename.edits, spec.Edit{Path: source.Path + field, Value: strconv.Quote(near)})
		}
	}
	return []change{rename, create}
}

// evenOut gives each request a limit to match, which is what quotas on limits, GPUs and a LimitRange's low default all want.
func evenOut(m *spec.Manifest) []change {
	even := change{target: m}
	var named []string
	for _, source := range m.PodSources() {
		for _, list := range []string{"containers", "initContainers"} {
			for i := range m.Len(source.Path + "." + list) {
				c := source.Spec.Containers[min(i, len(source.Spec.Containers)-1)]
				if list == "initContainers" {
					c = source.Spec.InitContainers[i]
				}
				for _, name := range slices.Sorted(maps.Keys(c.Resources.Requests)) {
					request, limit := c.Resources.Requests[name], c.Resources.Limits[name]
					if extended := strings.Contains(string(name), "/"); limit.Cmp(request) < 0 || extended && limit.Cmp(request) != 0 {
						path := fmt.Sprintf("%s.%s[%d].resources.limits.%s", source.Path, list, i, name)
						even.edits, named = append(even.edits, spec.Edit{Path: path, Value: strconv.Quote(request.String())}), append(named, fmt.Sprintf("limits.%s to %s in %s", name, &request, c.Name))
					}
				}
			}
		}
	}
	var changes []change
	for i := range even.edits {
		changes = append(changes, change{words: "set " + named[i], target: m, edits: even.edits[i : i+1]})
	}
	const mostSingles = 4
	even.words = "set " + strings.Join(named, ", ")
	defaults := change{words: "add a LimitRange that gives containers default requests and limits", added: []string{fmt.Sprintf(
		"{apiVersion: v1, kind: LimitRange, metadata: {name: added-defaults, namespace: %q}, spec: {limits: [{type: Container, default: {cpu: 500m, memory: 512Mi}}]}}", m.Key.Namespace)}}
	if len(changes) > 1 {
		changes = append(changes[:min(len(changes), mostSingles)], even)
	}
	return append(changes, defaults)
}

// raiseResourceQuotas raises each amount to what the namespace uses with all of the object's pods.
func raiseResourceQuotas(o *outcome, m *spec.Manifest) []change {
	var changes []change
	for quota := range view.In[*view.ResourceQuota](o.State, m.Key.Namespace) {
		used := maps.Clone(quota.Used)
		if live := o.State.Find(m.Object.Kind(), m.Key); live != nil {
			for pod := range view.PodsUnder(live) {
				if !pod.Ended() {
					rules.Charge(used, quota, pod.Spec, -1)
				}
			}
		}
		for _, source := range m.PodSources() {
			if admission := rules.AdmitPod(o.State, m.Key.Namespace, source.Spec); admission.Spec != nil {
				rules.Charge(used, quota, admission.Spec, int64(source.Count))
			}
		}
		raise := change{target: find(o.manifests, quota)}
		var named []amount
		for _, name := range slices.Sorted(maps.Keys(used)) {
			resource := corev1.ResourceName(strings.TrimPrefix(strings.TrimPrefix(string(name), "requests."), "limits."))
			if due, path := view.Quantity(resource, used[name]), "spec.hard."+string(name); due.Cmp(quota.Spec.Hard[name]) > 0 {
				raise.edits = append(raise.edits, spec.Edit{Path: path, Value: strconv.Quote(due.String())})
				named = append(named, amount{path: path, name: string(name), to: "to " + due.String()})
			}
		}
		if len(named) > 0 && raise.target != nil {
			changes = append(changes, raise.saying(amounts{"raise ", " in ResourceQuota " + quota.Name, named}))
		}
	}
	return changes
}

// replicaChanges lower what a Serve replica asks for to what the largest pod has.
func replicaChanges(m *spec.Manifest) []change {
	service, ok := m.Object.(*view.RayService)
	if !ok {
		return nil
	}
	largest := view.RayResources{}
	for _, source := range m.PodSources() {
		for name, amount := range rules.RayNodeResources(source.Group) {
			largest[name] = max(largest[name], amount)
		}
	}
	var changes []change
	for i, app := range service.Spec.Serve.Applications {
		for _, d := range app.Deployments {
			for _, option := range []struct{ key, resource string }{{"num_cpus", view.RayCPU}, {"num_gpus", view.RayGPU}} {
				if most := largest[option.resource]; most > 0 && d.Resources[option.resource] > most {
					path := fmt.Sprintf("spec.serveConfigV2.applications.%d.deployments[%s].ray_actor_options.%s", i, d.Name, option.key)
					changes = append(changes, change{words: fmt.Sprintf("lower %s of %s to %g", option.key, d.Name, most), target: m, edits: []spec.Edit{{Path: path, Value: fmt.Sprint(most)}}})
				}
			}
		}
	}
	for _, source := range m.PodSources() {
		for _, more := range []int{1, 2, 4} {
			if g := source.Group; source.CountPath != "" {
				replicas := g.DesiredReplicas() + more
				if service.Spec.Cluster.Autoscaling {
					replicas = min(g.MaxReplicas, 1000) + more
				}
				workers := amount{path: source.CountPath, name: "group " + g.Name, to: fmt.Sprintf("have %d workers", replicas)}
				changes = append(changes, change{target: m, edits: []spec.Edit{
					{Path: source.CountPath, Value: strconv.Itoa(replicas)}, {Path: source.GroupPath + ".maxReplicas", Value: strconv.Itoa(max(replicas, g.MaxReplicas))},
				}}.saying(amounts{before: "let ", set: []amount{workers}}))
			}
		}
	}
	return changes
}
