package spec

import (
	"math"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

// RayResources are Ray's logical resources by name: CPU, GPU, memory in bytes, or a custom one.
type RayResources = view.RayResources

// Submission is what all of Ray's work has.
type Submission struct {
	// Name lets `await` and `stop` refer to the work.
	Name string `json:"name"`
	// Cluster names a RayCluster, or the RayJob or RayService that owns one; as "namespace/name" where that is ambiguous.
	Cluster string `json:"cluster" want:"required"`
}

// RayWork is a step that hands Ray something: *Tasks, *Actors, *PlacementGroup, *Train or *RequestResources.
type RayWork interface {
	Action
	Submitted() *Submission
}

// Submitted implements RayWork.
func (s *Submission) Submitted() *Submission { return s }

// Tasks submits tasks from a driver on the head, and moves on.
type Tasks struct {
	Submission
	Count int `json:"count" want:"positive"`
	// Resources are each task's. As in Ray, CPU is 1 unless it is given.
	Resources RayResources `json:"resources"`
	// Duration is drawn for each task.
	Duration   random.Delay `json:"duration" want:"required"`
	Strategy   string       `json:"strategy" oneOf:"DEFAULT SPREAD"`
	Uses       Uses         `json:"uses"`
	MaxRetries Retries      `json:"maxRetries"`

	LabelSelector LabelSelector `json:"labelSelector"`
}

// Actors creates actors, and moves on.
type Actors struct {
	Submission
	Count int `json:"count" want:"positive"`
	// Resources are each actor's. As in Ray, with none it needs 1 CPU to be placed and holds none; with any, CPU defaults to 1.
	Resources RayResources `json:"resources"`
	// Duration is each actor's life once it is placed. Without it, they live until they are stopped.
	Duration    random.Delay `json:"duration" want:"positive"`
	Strategy    string       `json:"strategy" oneOf:"DEFAULT SPREAD"`
	Uses        Uses         `json:"uses"`
	MaxRestarts Retries      `json:"maxRestarts"`
	// Detached actors outlive their driver, and with GCS fault tolerance the head.
	Detached bool `json:"detached"`

	LabelSelector LabelSelector `json:"labelSelector"`
}

// LabelSelector says which of Ray's nodes work may go to, by a term for each label.
type LabelSelector map[string]string

var labelTerm = regexp.MustCompile(`^!?(in\(\s*[\w.-]+(\s*,\s*[\w.-]+)*\s*\)|[\w.-]*)$`)

func (s *LabelSelector) decode(d *decoder, n *node, name string) error {
	err := d.into((*map[string]string)(s), n, name)
	for i := 0; err == nil && i < len(n.keys); i++ {
		if key := n.keys[i]; len(validation.IsQualifiedName(key.text)) > 0 || !labelTerm.MatchString((*s)[key.text]) {
			return key.Errorf("Ray refuses the term %s: %q", key.text, (*s)[key.text]).WithMend(`write a value, "!value", in(a,b) or "!in(a,b)"`)
		}
	}
	return err
}

// Uses is what one task, actor or replica really takes, beyond its process. Ray's own `memory` only reserves.
type Uses struct {
	Memory resource.Quantity `json:"memory"`
	// ObjectStore is what it keeps there. Tasks and actors that state their memory and not this are taken to fill the store.
	ObjectStore *resource.Quantity `json:"objectStore"`
}

// Retries is Ray's max_retries or max_restarts.
type Retries int

// Endless is no limit.
const Endless Retries = -1

// Allow reports whether there is another try after some.
func (r Retries) Allow(made int) bool { return r == Endless || made < int(r) }

func (r *Retries) decode(d *decoder, n *node, name string) error {
	if n.number() == float64(Endless) {
		*r = Endless
		return nil
	}
	return d.into((*int)(r), n, name)
}

// PlacementGroup reserves bundles, all or none, and moves on.
type PlacementGroup struct {
	Submission
	Strategy string         `json:"strategy" oneOf:"PACK SPREAD STRICT_PACK STRICT_SPREAD"`
	Bundles  []RayResources `json:"bundles" want:"required"`
	// Duration is how long it is held once it is placed. Without it, it is held until it is stopped.
	Duration random.Delay `json:"duration" want:"positive"`
	// LabelSelector is that of every bundle.
	LabelSelector LabelSelector `json:"labelSelector"`
}

// RequestResources is Ray's request_resources. It replaces the last request; an empty one withdraws it.
type RequestResources struct {
	Submission
	// CPUs is num_cpus: that many bundles of 1 CPU.
	CPUs    int            `json:"cpus"`
	Bundles []RayResources `json:"bundles"`
}

func (t *Tasks) SetDefaults()          { t.Count, t.MaxRetries = 1, 3 }
func (a *Actors) SetDefaults()         { a.Count = 1 }
func (p *PlacementGroup) SetDefaults() { p.Strategy = "PACK" }

// Verb implements Action.
func (*Tasks) Verb() string { return "tasks" }

// Verb implements Action.
func (*Actors) Verb() string { return "actors" }

// Verb implements Action.
func (*PlacementGroup) Verb() string { return "placementGroup" }

// Verb implements Action.
func (*RequestResources) Verb() string { return "requestResources" }

func (t *Tasks) check(n *node) error { return checkRayResources(n.get("resources")) }

func (a *Actors) check(n *node) error { return checkRayResources(n.get("resources")) }

func (p *PlacementGroup) check(n *node) error {
	if len(p.Bundles) == 0 {
		return n.at("bundles").Errorf("a placement group needs a bundle").WithMend("write it like [{CPU: 1}]")
	}
	return checkBundles(n, p.Bundles)
}

func (r *RequestResources) check(n *node) error { return checkBundles(n, r.Bundles) }

func checkBundles(n *node, bundles []RayResources) error {
	for i, bundle := range bundles {
		written := n.get("bundles")
		if written.kind == listNode {
			written = written.items[i]
		}
		if (RayResources{}).Covers(bundle) {
			return written.Errorf("the bundle asks for nothing, which Ray refuses").WithMend("write it like {CPU: 1}")
		}
		if err := checkRayResources(written); err != nil {
			return err
		}
	}
	return nil
}

// checkRayResources refuses what Ray would, and the Kubernetes names that Ray would wait for as custom resources.
func checkRayResources(n *node) error {
	if n == nil {
		return nil
	}
	const least = 0.0001
	for i, key := range n.keys {
		amount := n.items[i].number()
		for _, own := range []string{view.RayCPU, view.RayGPU, view.RayMemory} {
			aliases := []string{own, "num_" + own + "s", "num-" + own + "s", "nvidia.com/" + own}
			if key.text != own && slices.ContainsFunc(aliases, func(alias string) bool { return strings.EqualFold(alias, key.text) }) {
				return key.Errorf("Ray has no resource %q", key.text).WithMend("did you mean %q?", own)
			}
		}
		switch {
		case key.text == view.RayGPU && amount > 1 && amount != math.Trunc(amount):
			return key.Errorf("GPU is %v, and Ray takes a fraction only of one device", amount).
				WithMend("ask for less than 1, or for a whole number")
		case amount > 0 && amount < least:
			return key.Errorf("%s is %v, and Ray counts in steps of %v", key.text, amount, least).WithMend("ask for more, or for 0")
		}
	}
	return nil
}

// ActivityName implements Activity.
func (s *Submission) ActivityName() string { return s.Name }
