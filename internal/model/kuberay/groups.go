package kuberay

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/apiserver"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// groupsFrom brings the worker groups to their size, in the order of the spec.
func (p *pass) groupsFrom(first int) kube.Result {
	groups := p.cluster.Spec.Workers
	for i := first; i < len(groups) && !p.cluster.Gone; i++ {
		missing, err := p.trim(&groups[i])
		if err != nil {
			p.err = err
			break
		}
		if len(missing) == 0 {
			continue
		}
		return p.create(&groups[i], false, missing, func() kube.Result {
			if p.err != nil && !p.api.Versions.On(groupsFailAlone) {
				return p.end()
			}
			return p.groupsFrom(i + 1)
		})
	}
	return p.end()
}

// trim deletes what must go from a group, and returns the replica index of each pod to create.
func (p *pass) trim(group *view.RayGroup) (missing []int, err error) {
	listed := p.censusNamed(p.cluster)
	own := listed.group(group.Name)
	count, ended, frozen := own.pods, own.ended > 0, !p.satisfied(group.Name)
	if count >= group.DesiredPods() && !frozen {
		delete(p.lost, group.Name)
	}
	tolerated := count > group.DesiredPods() && !group.Suspend && !p.deletesSurplus()
	if frozen || (count == group.DesiredPods() || tolerated) && count%group.Hosts == 0 && !ended && len(group.WorkersToDelete) == 0 {
		return nil, nil
	}
	surplus := count > group.DesiredPods() && !tolerated
	if group.Hosts == 1 && !ended && !surplus && !group.Suspend && !p.namesAny(group, listed) {
		return own.freeIndexes(group, count), nil
	}
	replicas := p.replicasOf(group)
	if group.Suspend {
		p.deleteWhere(replicas, suspended, func([]*view.Pod) bool { return true })
		return nil, nil
	}
	before := len(replicas)
	replicas = p.deleteWhere(replicas, unhealthy, func(hosts []*view.Pod) bool {
		return len(hosts) < group.Hosts || slices.ContainsFunc(hosts, shouldDeletePod)
	})
	if len(replicas) < before {
		return nil, fmt.Errorf("delete %d unhealthy worker Pods", before-len(replicas))
	}
	named := make(map[string]bool, len(group.WorkersToDelete))
	for _, name := range group.WorkersToDelete {
		named[name] = true
	}
	replicas = p.deleteWhere(replicas, namedForDeletion, func(hosts []*view.Pod) bool {
		return slices.ContainsFunc(hosts, func(pod *view.Pod) bool { return named[pod.Name] })
	})
	if surplus := len(replicas) - group.DesiredReplicas(); surplus > 0 && p.deletesSurplus() {
		// The operator goes by the order of its cache, which is arbitrary: a Pending pod is no likelier to go.
		stream := p.api.Stream("surplus", p.cluster.Name).Nth(int(p.api.Now()))
		p.deleteWhere(random.Pick(&stream, replicas, surplus), tooMany, func([]*view.Pod) bool { return true })
		return nil, nil
	}
	left := groupCensus{holders: make(map[int]int, len(replicas))}
	for _, hosts := range replicas {
		left.hold(hosts[0].Ray.Replica, +1)
	}
	return left.freeIndexes(group, len(replicas)), nil
}

// namesAny reports whether a pod of workersToDelete is still there.
func (p *pass) namesAny(group *view.RayGroup, listed *census) bool {
	return slices.ContainsFunc(group.WorkersToDelete, func(name string) bool {
		_, there := listed.counted[view.Get[*view.Pod](&p.api.State, view.Key{Namespace: p.cluster.Namespace, Name: name})]
		return there
	})
}

// deletesSurplus is false where the autoscaler chooses which workers go.
func (p *pass) deletesSurplus() bool {
	return !p.cluster.Spec.Autoscaling || p.api.Env.KubeRay.RandomPodDelete
}

// replicasOf lists a group's pods by replica. Pending and terminating pods count like any other.
func (p *pass) replicasOf(group *view.RayGroup) [][]*view.Pod {
	var replicas [][]*view.Pod
	places := map[int]int{}
	for pod := range p.podsNamed(p.cluster) {
		if pod.Ray.Group != group.Name || pod.Ray.Head {
			continue
		}
		if place, known := places[pod.Ray.Replica]; known {
			replicas[place] = append(replicas[place], pod)
			continue
		}
		if group.Hosts > 1 {
			places[pod.Ray.Replica] = len(replicas)
		}
		replicas = append(replicas, []*view.Pod{pod})
	}
	return replicas
}

// deleteWhere deletes whole replicas, and returns the others.
func (p *pass) deleteWhere(replicas [][]*view.Pod, why diagnose.Deleted, doomed func(hosts []*view.Pod) bool) [][]*view.Pod {
	return slices.DeleteFunc(replicas, func(hosts []*view.Pod) bool {
		if !doomed(hosts) {
			return false
		}
		for _, pod := range hosts {
			var because *view.Decision
			if why == namedForDeletion {
				because = ray.RemovalOf(pod)
			}
			p.delete(pod, p.api.DecideBecause(why, because))
		}
		return true
	})
}

type suspectKey struct{ group string }

// create makes one pod for each replica index, and then goes on. A refusal stops it, and is left in the pass.
func (p *pass) create(group *view.RayGroup, head bool, indexes []int, then func() kube.Result) kube.Result {
	cluster := p.cluster
	template, hash := p.podTemplate(cluster, group, head), cluster.Spec.Hash
	prefix := podPrefix(cluster.Name, group, head)
	var refusal *rules.PodRefusal
	var replicaName string
	// The cluster's own name is valid, so a group that passes under one name passes under all.
	if view.Derive(template.Spec, suspectKey{group.Name}, func() bool { return podRefusal(podPrefix("a", group, head), group) != nil }) {
		refusal = podRefusal(prefix, group)
	}
	return p.client.Each(len(indexes), func(i int) error {
		if cluster.Gone {
			return nil
		}
		pod := view.NewPod(template, cluster)
		pod.Ray = view.RayMember{Group: group.Name, Head: head, Replica: indexes[i], Host: i % group.Hosts, Hash: hash}
		p.api.GenerateName(pod, prefix)
		if group.Hosts > 1 && pod.Ray.Host == 0 {
			replicaName = group.Name + pod.Name[strings.LastIndex(pod.Name, "-"):]
		}
		pod.Ray.ReplicaName = replicaName
		if refusal != nil {
			return refusal.Of(pod)
		}
		lost := p.lost[group.Name]
		pod.Origin = lost.Next()
		err := p.api.Create(pod)
		if p.api.Emitting() {
			p.emitCreation(pod, err)
		}
		if err == nil {
			p.expectCreation(pod)
			p.unheardOf = p.unlessHeardOf(pod)
		}
		if err == nil && pod.Origin != nil {
			lost.Replaced()
			p.lost[group.Name] = lost
		}
		return err
	}, func(err error) kube.Result {
		if err != nil {
			p.err, p.refusal = err, apiserver.PodsRefused{Err: err, Whose: podsOfRole(head)}
		}
		return then()
	})
}

func (p *pass) emitCreation(pod *view.Pod, err error) {
	role, word := "Worker", "worker"
	if pod.Ray.Head {
		role, word = "Head", "head"
	}
	if err != nil {
		p.api.Warn(p.cluster, "FailedToCreate"+role+"Pod", "Failed to create %s Pod for the cluster %s, %v", word, p.cluster.Key, err)
	} else {
		p.api.Emit(p.cluster, "Created"+role+"Pod", "Created %s Pod %s", word, pod.Key)
	}
}

func podsOfRole(head bool) string {
	if head {
		return "the head pod"
	}
	return "the worker pods"
}

// podSpecKey is all that a pod's spec depends on, besides its template.
type podSpecKey struct {
	hash, scheduler string
	podOptions
}

func (c *clusterController) podTemplate(cluster *view.RayCluster, group *view.RayGroup, head bool) view.Template {
	_, served := cluster.Owner.(*view.RayService)
	key := podSpecKey{cluster.Spec.Hash, c.batch.name(), podOptions{c.api.Versions, head, served, !c.api.Env.KubeRay.ProbesInjection}}
	podSpec := view.Derive(group.Template.Spec, key, func() *view.PodSpec {
		spec := buildPod(&cluster.Spec, group, key.podOptions)
		spec.SchedulerName = cmp.Or(key.scheduler, spec.SchedulerName)
		return view.NewPodSpec(spec)
	})
	nodeType := "worker"
	if head {
		nodeType = "head"
	}
	template := view.Template{Spec: podSpec, Annotations: group.Template.Annotations, Finalizers: group.Template.Finalizers}
	template.Labels = labels.Merge(group.Template.Labels, group.Labels)
	template.Labels[view.RayClusterLabel], template.Labels[view.RayGroupLabel] = cluster.Name, group.Name
	template.Labels[view.RayNodeTypeLabel] = nodeType
	template.Labels["ray.io/is-ray-node"], template.Labels["ray.io/identifier"] = "yes", cluster.Name+"-"+nodeType
	template.Labels["app.kubernetes.io/created-by"] = "kuberay-operator"
	if _, own := template.Labels["app.kubernetes.io/name"]; !own {
		template.Labels["app.kubernetes.io/name"] = "kuberay"
	}
	if served {
		template.Labels[view.RayServeLabel] = strconv.FormatBool(!head)
	}
	c.batch.mark(cluster, group.Name, &template)
	return template
}
