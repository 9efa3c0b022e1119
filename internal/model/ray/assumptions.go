package ray

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

const (
	assumedStore  = "uses.objectStore"
	assumedMemory = "ray.memory"
)

func (c *cluster) assumeFullStore() {
	c.api.Assume(metrics.Assumption{
		Name: assumedStore, Value: "full",
		Message: "work that states its memory is taken to fill its pods' object stores, which are 30% of the limit unless " +
			"object-store-memory says otherwise; state uses.objectStore if it keeps less there",
	})
}

func (c *cluster) assumeMemory() {
	c.api.Assume(metrics.Assumption{
		Name: assumedMemory, Value: "ran out",
		Message: fmt.Sprintf("a Ray pod ran out of memory, and processes were killed; beside `uses`, a head is taken to need %s, "+
			"a worker %s and each process %s", Bytes(sizeOr(c.api.Env.Ray.Memory.Head, headMemory)),
			Bytes(sizeOr(c.api.Env.Ray.Memory.Worker, workerMemory)), Bytes(sizeOr(c.api.Env.Ray.Memory.Process, processMemory))),
	})
}

type ownSize struct {
	name   string
	stated **resource.Quantity
	usual  int64
}

// defaultSizes are those that nobody chose.
func defaultSizes(memory *spec.RayMemory, head int64) []ownSize {
	all := []ownSize{{"head", &memory.Head, head}, {"worker", &memory.Worker, workerMemory}, {"process", &memory.Process, processMemory}}
	return slices.DeleteFunc(all, func(s ownSize) bool { return *s.stated != nil })
}

// assumeSizes is for work that states its memory: whether that fits rests on what Ray takes beside it.
func (c *cluster) assumeSizes() {
	var defaults []string
	for _, s := range defaultSizes(&c.api.Env.Ray.Memory, OwnMemory(&c.object.Spec, &c.object.Spec.Head, c.api.Env)) {
		defaults = append(defaults, s.name+": "+Bytes(s.usual))
	}
	if len(defaults) > 0 {
		c.api.Assume(metrics.Assumption{
			Name: assumedMemory, Value: "{" + strings.Join(defaults, ", ") + "}",
			Message: "beside `uses`, Ray's own processes are taken to need what they do with nothing imported",
		})
	}
}

// Doubt varies what Ray and its object store take of a pod's memory.
func Doubt(a metrics.Assumption, scenario *spec.Scenario) *model.Doubt {
	switch a.Name {
	case assumedStore:
		empty := func(s *spec.Scenario) (*spec.Scenario, error) { return s.WithNothingStored(), nil }
		return &model.Doubt{
			Settle:   "see what `ray memory` shows of the work, and state that as its uses.objectStore",
			Variants: []model.Variant{{Way: "empty", Make: empty}},
		}
	case assumedMemory:
		return doubtSizes(scenario)
	case assumedAccelerator:
		return &model.Doubt{
			Untested: "with another type, no replica is ever placed",
			Settle:   "give the pool its label, such as nvidia.com/gpu.product, or declare the type among the group's resources",
		}
	}
	return nil
}

func doubtSizes(scenario *spec.Scenario) *model.Doubt {
	if len(defaultSizes(&scenario.Environment.Ray.Memory, headMemory)) == 0 {
		return &model.Doubt{Untested: "the scenario states every size, so no default is left to vary"}
	}
	// A head without the dashboard is smaller. One size must do for all, so halving takes the least, and doubling the most.
	least, most := int64(headMemory), int64(headMemory-dashboardModules)
	for _, m := range scenario.Manifests() {
		if cluster, _ := view.ClusterSpecOf(m.Object); cluster != nil {
			own := OwnMemory(cluster, &cluster.Head, &scenario.Environment)
			least, most = min(least, own), max(most, own)
		}
	}
	return &model.Doubt{
		Settle: "see what `kubectl top pod` shows of an idle head and worker, and state that under environment.ray.memory",
		Variants: model.HalvedAndDoubled(func(env *spec.Environment, factor float64) {
			head := most
			if factor < 1 {
				head = least
			}
			for _, s := range defaultSizes(&env.Ray.Memory, head) {
				*s.stated = resource.NewQuantity(int64(float64(s.usual)*factor), resource.BinarySI)
			}
		}),
	}
}
