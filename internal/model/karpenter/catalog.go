package karpenter

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// offering is an instance type at one of its prices.
type offering struct {
	*spec.InstanceType
	// labels have the capacity type too.
	labels map[string]string
	price  float64
	// allocatable has the number of pods too.
	allocatable view.Resources
	// boundless is for one that stands in for any machine.
	boundless bool
}

func (o *offering) spot() bool { return o.labels[capacityTypeLabel] == spot }

func (o *offering) fits(requests view.Resources, pods int) bool {
	return o.boundless || int64(pods) <= o.allocatable.Get(corev1.ResourcePods) && requests.Beyond(o.allocatable) == ""
}

// catalog is what the cloud offers.
type catalog struct {
	// offerings has the cheapest first.
	offerings []*offering
	// keys are the labels that some offering has. Any other is a NodePool's or a pod's to choose.
	keys sets.Set[string]
}

func newCatalog(settings *spec.Karpenter) *catalog {
	c := &catalog{keys: sets.New(corev1.LabelInstanceTypeStable)}
	for i := range settings.InstanceTypes {
		t := &settings.InstanceTypes[i]
		c.add(t, onDemand, t.PricePerHour)
		c.add(t, spot, t.SpotPricePerHour)
	}
	slices.SortStableFunc(c.offerings, func(a, b *offering) int { return cmp.Compare(a.price, b.price) })
	return c
}

func (c *catalog) add(t *spec.InstanceType, capacityType string, price float64) {
	if price == 0 {
		return
	}
	o := &offering{InstanceType: t, labels: t.AllLabels(), price: price, allocatable: t.Allocatable()}
	o.labels[capacityTypeLabel] = capacityType
	if o.allocatable.Get(corev1.ResourcePods) == 0 {
		o.allocatable.AddAmount(corev1.ResourcePods, view.DefaultMaxPods)
	}
	c.offerings = append(c.offerings, o)
	c.keys.Insert(slices.Collect(maps.Keys(o.labels))...)
}

// offeringOf is that of a node with these labels, or nil.
func (c *catalog) offeringOf(labels map[string]string) *offering {
	for _, o := range c.offerings {
		if o.Name == labels[corev1.LabelInstanceTypeStable] && o.labels[capacityTypeLabel] == labels[capacityTypeLabel] {
			return o
		}
	}
	return nil
}

var (
	wellKnownLabels = sets.New(nodePoolLabel, capacityTypeLabel, corev1.LabelTopologyZone, corev1.LabelTopologyRegion,
		corev1.LabelInstanceTypeStable, corev1.LabelArchStable, corev1.LabelOSStable, corev1.LabelWindowsBuild, "topology.k8s.aws/zone-id")
	providerLabel = regexp.MustCompile(`^(karpenter\.(k8s\.[a-z]+|azure\.com|kwok\.sh)/|eks\.amazonaws\.com/(instance-|compute-type$))`)
	// nodeClassLabel is the one among those that a NodePool's own reference gives.
	nodeClassLabel = regexp.MustCompile(`nodeclass$`)
)

// knows reports whether a pod may ask for a label that no NodePool names.
func (c *catalog) knows(key string) bool {
	return c.keys.Has(key) || wellKnownLabels.Has(key) || providerLabel.MatchString(key)
}

// options is what a claim may still become. It never changes.
type options struct {
	// offerings has the cheapest first.
	offerings []*offering
	// open are the requirements on labels that no offering has.
	open requirements
	// forbidsSpot means that a requirement rules spot out, whether or not it is offered.
	forbidsSpot bool
}

// narrowed reports false if no value of an open label meets the requirement. It may leave no offering.
func (c *catalog) narrowed(o options, r requirement) (options, bool) {
	o.forbidsSpot = o.forbidsSpot || r.Key == capacityTypeLabel && !r.allows(spot)
	if c.keys.Has(r.Key) {
		return o.where(func(of *offering) bool { return r.matches(of.labels) }), true
	}
	repeats := slices.ContainsFunc(o.open, func(known requirement) bool {
		return known.Key == r.Key && known.Operator == r.Operator && slices.Equal(known.Values, r.Values)
	})
	if !repeats {
		o.open = append(slices.Clip(o.open), r)
	}
	return o, o.open.satisfiable(r.Key)
}

func (o options) where(keep func(*offering) bool) options {
	drop := func(of *offering) bool { return !keep(of) }
	if slices.ContainsFunc(o.offerings, drop) {
		o.offerings = slices.DeleteFunc(slices.Clone(o.offerings), drop)
	}
	return o
}

// valuesOf lists what a label may come to be.
func (c *catalog) valuesOf(o options, key string) (values []string) {
	if c.keys.Has(key) {
		for _, of := range o.offerings {
			if value, has := of.labels[key]; has && !slices.Contains(values, value) {
				values = append(values, value)
			}
		}
		return values
	}
	values, listed := o.open.values(key)
	switch {
	case listed:
		return values
	case key == corev1.LabelTopologyZone:
		return slices.DeleteFunc(slices.Clone(spec.DefaultZones), func(zone string) bool { return !o.open.allow(key, zone) })
	}
	return nil
}

// unmetMinValues is the key of which the options have too few values, or "".
func (c *catalog) unmetMinValues(o options, rs requirements) string {
	for _, r := range rs {
		if r.MinValues > 1 && c.keys.Has(r.Key) && len(c.valuesOf(o, r.Key)) < r.MinValues {
			return r.Key
		}
	}
	return ""
}

// template is NodeClaimTemplate: what any new node of a NodePool may be.
type template struct {
	pool *NodePool
	options
	requirements requirements
	taints       []corev1.Taint
}

func (c *catalog) newTemplate(pool *NodePool, zones []string) *template {
	written := &pool.Spec.api.Template
	class := written.Spec.NodeClassRef
	t := &template{pool: pool, options: options{offerings: c.offerings}, taints: written.Spec.Taints}
	for _, r := range written.Spec.Requirements {
		t.requirements = append(t.requirements, r.normalized())
	}
	own := requirements{
		oneOf(nodePoolLabel, pool.Name), oneOf(class.Group+"/"+strings.ToLower(class.Kind), class.Name),
		oneOf(registeredLabel, "true"), oneOf(initializedLabel, "true"),
	}
	if len(zones) > 0 {
		own = append(own, oneOf(corev1.LabelTopologyZone, zones...))
	}
	for _, r := range slices.Concat(t.requirements, labelRequirements(written.Metadata.Labels), own) {
		narrowed, possible := c.narrowed(t.options, r)
		t.options = narrowed
		if !possible {
			t.offerings = nil
		}
	}
	if c.unmetMinValues(t.options, t.requirements) != "" {
		t.offerings = nil
	}
	return t
}
