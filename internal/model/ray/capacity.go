package ray

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

// headResource is one that Ray gives every head, so that work can be pinned to it.
const headResource = "node:__internal_head__"

// podOffer is what one group's pods have for Ray, and how many of them there can be. The model, lint and causes all go by it.
type podOffer struct {
	resources view.RayResources
	pods      int
	labels    map[string]string
	group     *view.RayGroup
}

func offerOf(cluster *view.RayClusterSpec, group *view.RayGroup) podOffer {
	o := podOffer{NodeResources(group), group.DesiredPods(), labelsOf(group), group}
	if cluster.Autoscaling {
		o.pods = group.MaxReplicas * group.Hosts
	}
	if group == &cluster.Head {
		o.resources[headResource] = 1
	}
	return o
}

func offersOf(cluster *view.RayClusterSpec) []podOffer {
	groups := []*view.RayGroup{&cluster.Head}
	for i := range cluster.Workers {
		groups = append(groups, &cluster.Workers[i])
	}
	var offers []podOffer
	for _, group := range groups {
		if len(group.Template.Spec.Containers) == 0 {
			continue
		}
		if o := offerOf(cluster, group); o.pods > 0 {
			offers = append(offers, o)
		}
	}
	return offers
}

// fromHardware reports whether Ray names a resource after what it finds on the machine, which no manifest tells.
func fromHardware(name string) bool {
	if term, isTerm := view.RayLabelTermOf(name); isTerm {
		return strings.HasPrefix(term.Key, "ray.io/") && term.Key != groupLabel
	}
	isPrefix := func(prefix string) bool { return strings.HasPrefix(name, prefix) }
	return name != headResource && slices.ContainsFunc([]string{serveconfig.AcceleratorPrefix, "node:", "TPU-"}, isPrefix)
}

// has is infinite for what Ray detects when it starts.
func (o podOffer) has(name string) float64 {
	amount, declared := o.resources[name]
	if term, isTerm := view.RayLabelTermOf(name); isTerm {
		_, declared = o.labels[term.Key]
		if term.Matches(o.labels) {
			return math.Inf(1)
		}
	}
	if !declared && (name == view.RayCPU || name == view.RayMemory || fromHardware(name)) {
		return math.Inf(1)
	}
	return amount
}

// holds is how many of one thing a pod has room for.
func (o podOffer) holds(needs view.RayResources) float64 {
	each := math.Inf(1)
	for name, amount := range needs {
		if amount > 0 {
			each = min(each, math.Floor(o.has(name)/amount+1e-6))
		}
	}
	return each
}

func (o podOffer) takes(needs view.RayResources) bool { return o.holds(needs) > 0 }

// Room is how many of one thing the cluster holds at its largest. A maxPerNode of 0 is none.
func Room(cluster *view.RayClusterSpec, needs view.RayResources, maxPerNode int) float64 {
	room := 0.0
	for _, o := range offersOf(cluster) {
		each := o.holds(needs)
		if maxPerNode > 0 {
			each = min(each, float64(maxPerNode))
		}
		room += each * float64(o.pods)
	}
	return room
}

// GroupsThatTake lists the groups of which a pod, when empty, has room for something.
func GroupsThatTake(cluster *view.RayClusterSpec, needs view.RayResources) (groups []*view.RayGroup) {
	for _, o := range offersOf(cluster) {
		if o.takes(needs) {
			groups = append(groups, o.group)
		}
	}
	return groups
}

// Sum adds bundles up.
func Sum(bundles []view.RayResources) view.RayResources {
	sum := view.RayResources{}
	for _, bundle := range bundles {
		for name, amount := range bundle {
			sum[name] += amount
		}
	}
	return sum
}

// Indivisible are the parts of a placement group that must each fit one pod. The bundles of a STRICT_PACK one are as good as their sum.
func Indivisible(bundles []view.RayResources, strategy string) []view.RayResources {
	if strategy == view.RayStrictPack {
		return []view.RayResources{Sum(bundles)}
	}
	return bundles
}

// GroupRoom is at most how many placement groups the cluster holds at its largest. Each shape of bundle is looked at alone.
func GroupRoom(cluster *view.RayClusterSpec, bundles []view.RayResources, strategy string) float64 {
	bundles = Indivisible(bundles, strategy)
	room := math.Inf(1)
	for _, needs := range slices.CompactFunc(slices.Clone(bundles), maps.Equal) {
		count := float64(len(slices.DeleteFunc(slices.Clone(bundles), func(b view.RayResources) bool { return !b.Covers(needs) })))
		if strategy == view.RayStrictSpread && Room(cluster, needs, 1) < count {
			return 0
		}
		room = min(room, math.Floor(Room(cluster, needs, 0)/count))
	}
	return room
}

// Shortage says why no one pod can hold something, as in "needs 6 CPU, and no pod has more than 4", or is "".
func Shortage(cluster *view.RayClusterSpec, needs view.RayResources) string {
	if Room(cluster, needs, 0) > 0 {
		return ""
	}
	for _, name := range needs.Names() {
		most := 0.0
		for _, o := range offersOf(cluster) {
			most = max(most, o.has(name))
		}
		if most == 0 && isLabelTerm(name) {
			return fmt.Sprintf("needs the %s, which no group has", name)
		} else if most == 0 && needs[name] > 0 {
			return fmt.Sprintf("needs %.15g of the resource %s, which no group has", needs[name], name)
		} else if most < needs[name] {
			return fmt.Sprintf("needs %.15g %s, and no pod has more than %.15g", needs[name], name, most)
		}
	}
	return fmt.Sprintf("needs %v, which no one pod has together", needs)
}
