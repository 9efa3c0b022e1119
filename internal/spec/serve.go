package spec

import (
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/random"
)

// Serve is what the simulator cannot read from a RayService: what its Python code does, and what Serve itself costs.
type Serve struct {
	// Handlers are by deployment name. A deployment without one answers at once, and no rate or latency of it is judged.
	Handlers map[string]Handler `json:"handlers"`
	Costs    ServeCosts         `json:"costs"`

	// OtherSpeed, if set, is that of the nodes outside a pool. No scenario can state it.
	OtherSpeed float64 `json:"-"`

	// written is the handlers' node, for the places of warnings.
	written *node
}

// HandlerMode says whether a handler lets others run while it waits.
type HandlerMode string

// SyncHandler is a plain `def`, or an `async def` that blocks.
const SyncHandler HandlerMode = "sync"

// Handler is what a deployment does with a request: it computes, waits, and calls others one after another.
type Handler struct {
	Mode HandlerMode `json:"mode" oneOf:"async sync"`
	// CPU is on a node of speed 1.
	CPU   random.Delay `json:"cpu"`
	Wait  random.Delay `json:"wait"`
	Calls []string     `json:"calls"`
	// Batch makes the handler run once for several requests, one batch at a time.
	Batch *Batch `json:"batch"`
	// LLM makes each replica an engine, and takes the place of Mode, Wait, Calls and Batch.
	LLM *LLM `json:"llm"`
	// Startup is the constructor's time.
	Startup random.Delay `json:"startup"`
	// StartupStated tells 0s from nothing.
	StartupStated bool `json:"-"`
	// Uses is each replica's.
	Uses Uses `json:"uses"`
	// Ingress marks the deployment that gets its application's HTTP requests, where Calls does not show it.
	Ingress bool `json:"ingress"`
	// MadeUp marks times that stand in for the real ones. Every run warns of it.
	MadeUp bool `json:"madeUp"`
}

// Batch holds the arguments of @serve.batch.
type Batch struct {
	Size    int           `json:"size" want:"positive"`
	Timeout time.Duration `json:"timeout"`
}

func (b *Batch) SetDefaults() { b.Size, b.Timeout = 10, 10*time.Millisecond }

// ServeCosts are the CPU times that Serve itself takes, on a node of speed 1.
type ServeCosts struct {
	// Proxy and Replica are what each spends on a request while it has plenty to do.
	Proxy   time.Duration `json:"proxy"`
	Replica time.Duration `json:"replica"`
	// Probe is the cost to each side of asking a replica for its queue length.
	Probe time.Duration `json:"probe"`
	// Await is what a handler that yields adds in the proxy. In the replica it adds two thirds more.
	Await time.Duration `json:"await"`
	// Wake is the added cost of the first message after a process has long been idle.
	Wake time.Duration `json:"wake"`
	// Pause is the mean length of a stall, such as a garbage collection.
	Pause time.Duration `json:"pause"`
	// Background is the cores that a head's raylet, GCS, dashboard and Serve controller use whatever the load.
	Background float64 `json:"background"`
}

// DefaultServeCosts were fitted to recordings of Ray 2.52.1 on one machine, which defines speed 1.
func DefaultServeCosts() ServeCosts {
	const µs = time.Microsecond
	return ServeCosts{
		Proxy: 2850 * µs, Replica: 2500 * µs, Probe: 845 * µs, Await: 890 * µs, Wake: 4300 * µs, Pause: 23500 * µs, Background: 0.25,
	}
}

func (s *Serve) SetDefaults() { s.Costs = DefaultServeCosts() }

// decode also reads `none`, which leaves the handlers' own times alone.
func (c *ServeCosts) decode(d *decoder, n *node, name string) error {
	if strings.EqualFold(n.scalar(), "none") {
		*c = ServeCosts{}
		return nil
	}
	return d.fields(reflect.ValueOf(c).Elem(), n, name)
}

func (s *Serve) check(n *node) error {
	s.written = n.get("handlers")
	if s.written == nil {
		return nil
	}
	cleared := map[string]bool{}
	for _, key := range s.written.keys {
		cycle := s.cycleFrom([]string{key.text}, cleared)
		if cycle != nil {
			return key.Errorf("the handlers call each other for ever: %s", strings.Join(cycle, " calls ")).WithMend("remove one of those calls")
		}
	}
	return nil
}

func (s *Serve) cycleFrom(path []string, cleared map[string]bool) []string {
	last := path[len(path)-1]
	if cleared[last] {
		return nil
	}
	if slices.Contains(path[:len(path)-1], last) {
		return path
	}
	for _, callee := range s.Handlers[last].Calls {
		cycle := s.cycleFrom(append(path, callee), cleared)
		if cycle != nil {
			return cycle
		}
	}
	cleared[last] = true
	return nil
}
