package ray

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// InEachGroup is a mender that goes through the groups of a cluster, the head's first.
func InEachGroup(changes func(m *spec.Manifest, cluster *view.RayClusterSpec, pods spec.PodSource) []fix.Change) fix.Mender {
	return func(_ fix.Scene, m *spec.Manifest) (all []fix.Change) {
		cluster, _ := view.ClusterSpecOf(m.Object)
		for _, pods := range m.PodSources() {
			if pods.Group != nil {
				all = append(all, changes(m, cluster, pods)...)
			}
		}
		return all
	}
}

// InCluster is fix.Field for a path below the cluster's spec.
func InCluster(path, value string, toll fix.Toll) fix.Mender {
	return func(s fix.Scene, m *spec.Manifest) []fix.Change {
		cluster, at := view.ClusterSpecOf(m.Object)
		if cluster == nil {
			return nil
		}
		return fix.Field(at+"."+path, value, toll)(s, m)
	}
}

// AtLeast has a worker group run some replicas, whether or not the cluster autoscales.
func AtLeast(m *spec.Manifest, pods spec.PodSource, replicas int) fix.Change {
	cluster, _ := view.ClusterSpecOf(m.Object)
	g, first := pods.Group, "replicas"
	if cluster.Autoscaling {
		first = "minReplicas"
	}
	c := fix.Number(m, pods.GroupPath()+"."+first, "raise "+first+" of group "+g.Name, []int{replicas}, fix.Capacity)[0]
	if cluster.Autoscaling && m.Has(pods.CountPath()) && g.Replicas < replicas {
		c.Edits = append(c.Edits, spec.Edit{Path: pods.CountPath(), Value: strconv.Itoa(replicas)})
	}
	if g.MaxReplicas < replicas {
		c.Edits = append(c.Edits, spec.Edit{Path: pods.GroupPath() + ".maxReplicas", Value: strconv.Itoa(replicas)})
	}
	return c
}

// MoreWorkers raises the number of workers that a cluster always has.
var MoreWorkers = InEachGroup(func(m *spec.Manifest, _ *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
	if pods.Role != view.Workers {
		return nil
	}
	return fix.Each(fix.Above(pods.Group.DesiredReplicas()), func(n int) fix.Change { return AtLeast(m, pods, n) })
})

// HigherMaximum raises the maxReplicas that are written.
var HigherMaximum = InEachGroup(func(m *spec.Manifest, _ *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
	if pods.Role != view.Workers || pods.Group.MaxReplicas == math.MaxInt32 {
		return nil
	}
	sizes := fix.Above(max(pods.Group.MaxReplicas, pods.Group.Replicas-1))
	return fix.Number(m, pods.GroupPath()+".maxReplicas", "raise maxReplicas of group "+pods.Group.Name, sizes, fix.Capacity)
})

// FewerWorkers lowers the least that an autoscaled group keeps.
var FewerWorkers = InEachGroup(func(m *spec.Manifest, _ *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
	return fix.Number(m, pods.GroupPath()+".minReplicas", "lower minReplicas of group "+pods.Group.Name, fix.Below(pods.Group.MinReplicas, 0),
		fix.Drastic)
})

// Autoscale turns the autoscaler on.
var Autoscale = InCluster("enableInTreeAutoscaling", "true", fix.Capacity)

// startParam sets one of a group's rayStartParams.
func startParam(m *spec.Manifest, pods spec.PodSource, name, value string) fix.Change {
	words := fmt.Sprintf("set rayStartParams.%s of %s to %s", name, pods.Whose(), value)
	return fix.Set(m, pods.GroupPath()+".rayStartParams."+name, strconv.Quote(value), words)
}

// Roomier gives one group's pods enough for what no pod has room for.
func Roomier(needs view.RayResources) fix.Mender {
	params := map[string]string{view.RayCPU: "num-cpus", view.RayGPU: "num-gpus"}
	resources := map[string]corev1.ResourceName{view.RayCPU: corev1.ResourceCPU, view.RayGPU: "nvidia.com/gpu",
		"memory": corev1.ResourceMemory}
	return InEachGroup(func(m *spec.Manifest, cluster *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
		var parts []fix.Change
		has, custom := NodeResources(pods.Group), view.RayResources{}
		for _, name := range needs.Names() {
			amount := int64(math.Ceil(needs[name]))
			limit := pods.Group.RayContainer().Resources.Limits[resources[name]]
			switch {
			case has[name] >= needs[name] || isLabelTerm(name):
				continue
			case resources[name] == "":
				custom[name] = float64(amount)
			case limit.Value() < amount:
				parts = append(parts, fix.Resize(m, pods, resources[name], resource.NewQuantity(amount, resource.BinarySI).String()))
			}
			if has[name] < needs[name] && pods.Group.StartParams[params[name]] != "" {
				parts = append(parts, startParam(m, pods, params[name], strconv.FormatInt(amount, 10)))
			}
		}
		if len(custom) > 0 && pods.Group.StartParams[resourcesParam] == "" {
			parts = append(parts, startParam(m, pods, resourcesParam, strconv.Quote(fix.JSON(custom))).Taking(fix.Drastic))
		}
		if len(parts) == 0 || pods.Role == view.Head && len(cluster.Workers) > 0 {
			return nil
		}
		for _, part := range parts[1:] {
			parts[0] = parts[0].And(part)
		}
		return parts[:1]
	})
}

// CountGPUs tells the autoscaler of the GPUs that it does not see.
var CountGPUs = InEachGroup(func(m *spec.Manifest, _ *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
	believed, _ := NodeType(pods.Group)
	if gpus := NodeResources(pods.Group)[view.RayGPU]; gpus > believed[view.RayGPU] {
		return []fix.Change{startParam(m, pods, "num-gpus", fmt.Sprint(gpus))}
	}
	return nil
})

// CountCPUs gives a CPU to each group that the autoscaler cannot size.
var CountCPUs = InEachGroup(func(m *spec.Manifest, _ *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
	_, err := NodeType(pods.Group)
	if err == nil {
		return nil
	}
	return []fix.Change{fix.Resize(m, pods, corev1.ResourceCPU, "1").Taking(fix.Slight)}
})

// headTakes is a mender that lets work run on the head, or keeps it off.
func headTakes(work bool) fix.Mender {
	return InEachGroup(func(m *spec.Manifest, _ *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
		switch cpus := NodeResources(pods.Group)[view.RayCPU]; {
		case pods.Role != view.Head || work == (cpus > 0):
			return nil
		case work:
			return fix.Each([]string{"1", "2"}, func(cpus string) fix.Change { return startParam(m, pods, "num-cpus", cpus) })
		}
		return []fix.Change{startParam(m, pods, "num-cpus", "0")}
	})
}

// HeadTakesWork lets a head without CPUs offer some.
var HeadTakesWork = headTakes(true)

// idleFor sets idleTimeoutSeconds: a group's own where it has one, or else the cluster's.
func idleFor(verb string, seconds []int) fix.Mender {
	return func(_ fix.Scene, m *spec.Manifest) (changes []fix.Change) {
		_, at := view.ClusterSpecOf(m.Object)
		for _, pods := range m.PodSources() {
			if path := pods.GroupPath() + ".idleTimeoutSeconds"; pods.Group != nil && m.Has(path) {
				changes = append(changes, fix.Number(m, path, verb+" idleTimeoutSeconds of group "+pods.Group.Name, seconds, fix.Slight)...)
			}
		}
		return append(changes, fix.Number(m, at+".autoscalerOptions.idleTimeoutSeconds", verb+" idleTimeoutSeconds of "+m.String(), seconds,
			fix.Slight)...)
	}
}

func awaitWorkers(timeout time.Duration) fix.Mender {
	return func(_ fix.Scene, m *spec.Manifest) []fix.Change {
		_, at := view.ClusterSpecOf(m.Object)
		return fix.Each(fix.Longer(int(timeout.Seconds())), func(seconds int) fix.Change {
			return fix.Change{
				Words:  fmt.Sprintf("set the autoscaler's %s to %d", startTimeoutVariable, seconds),
				Target: m, Edits: []spec.Edit{m.Variable(at+".autoscalerOptions", startTimeoutVariable, strconv.Itoa(seconds))},
			}
		})
	}
}

// MoreMemory raises the memory limit of one group.
func MoreMemory(group string) fix.Mender {
	return InEachGroup(func(m *spec.Manifest, _ *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
		if pods.Group.Name != group {
			return nil
		}
		return fix.Enlarge(m, pods, corev1.ResourceMemory)
	})
}

// HeadsImage gives workers the image of their head.
var HeadsImage = InEachGroup(func(m *spec.Manifest, cluster *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
	image := cluster.Head.RayContainer().Image
	if !Mismatched(pods.Group.RayContainer().Image, image) {
		return nil
	}
	return []fix.Change{fix.Set(m, pods.Path()+".containers[0].image", strconv.Quote(image), "give "+pods.Whose()+" the head's image")}
})

// FaultTolerance is a mender that has the GCS outlive its head.
func FaultTolerance(_ fix.Scene, m *spec.Manifest) []fix.Change {
	cluster, at := view.ClusterSpecOf(m.Object)
	if cluster == nil || cluster.FaultTolerant(m.Object.Metadata().Annotations) {
		return nil
	}
	const words = "turn on GCS fault tolerance, with a Redis that you run at redis:6379"
	return []fix.Change{fix.Set(m, at+".gcsFaultToleranceOptions.redisAddress", "redis:6379", words).Taking(fix.Capacity)}
}

// StartRepairs are the changes for a parameter on which `ray start` exits.
func StartRepairs(m *spec.Manifest, pods spec.PodSource, fault *StartError) []fix.Change {
	var changes []fix.Change
	whole, err := strconv.ParseFloat(fault.Value, 64)
	amount, notAmount := resource.ParseQuantity(fault.Value)
	switch {
	case json.Valid([]byte(fault.Value)) && strings.HasPrefix(fault.Value, "{"):
		c := startParam(m, pods, fault.Param, strconv.Quote(fault.Value))
		c.Words = fmt.Sprintf("quote rayStartParams.%s of %s for the shell too", fault.Param, pods.Whose())
		return []fix.Change{c}
	case !slices.Contains(allOptions, fault.Param):
		return nil
	case err == nil && whole != math.Ceil(whole), err != nil && notAmount == nil:
		changes = append(changes, startParam(m, pods, fault.Param, strconv.FormatInt(amount.Value(), 10)))
	}
	words := fmt.Sprintf("leave rayStartParams.%s of %s to its default", fault.Param, pods.Whose())
	return append(changes, fix.Set(m, pods.GroupPath()+".rayStartParams."+fault.Param, "null", words).Taking(fix.Drastic))
}
