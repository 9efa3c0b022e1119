package spec

import (
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/loadgen"
)

// Load sends requests to a RayService, or on a real target to a URL.
type Load struct {
	// Name is the load's key in `loads`, and lets `await` and `stop` refer to it.
	Name string `json:"name"`
	// Service names a RayService; as "namespace/name" where that is ambiguous.
	Service string `json:"service"`
	// URL takes the place of Service on a real target.
	URL     string            `json:"url"`
	Method  string            `json:"method"`
	Path    string            `json:"path"`
	Headers map[string]string `json:"headers"`
	Body    string            `json:"body"`

	// Users each send, wait for the reply and think, in a closed loop. Exactly one of Users and Rate is set.
	Users *Level       `json:"users"`
	Think random.Delay `json:"think"`
	// Rate is in requests a second, sent whatever the replies do.
	Rate *Level `json:"rate"`

	// Duration is 0 for a background load that runs until it is stopped.
	Duration time.Duration `json:"duration" want:"positive"`
	// Timeout is how long the client waits for a reply.
	Timeout time.Duration `json:"timeout" want:"positive"`
	// Background moves on to the next step at once.
	Background bool `json:"background"`
	// Window is what `loads[n].rps` and the like cover, in whole seconds.
	Window time.Duration `json:"window" want:"positive"`
	Client Client        `json:"client"`
}

// Level is a number of users or a rate, over time.
type Level struct {
	loadgen.Shape
	// Poisson spaces a rate's requests at random, rather than evenly.
	Poisson bool
}

// Client is the simulated load generator: one process on the node of the service's head.
type Client struct {
	// CPU is what it spends on a request.
	CPU time.Duration `json:"cpu"`
	// CPULimit is that of its container.
	CPULimit *resource.Quantity `json:"cpuLimit"`
}

func (l *Load) setDefaults() {
	l.Name, l.Method = "main", "GET"
	l.Timeout, l.Window = 30*time.Second, time.Second
	l.Client.CPU = 200 * time.Microsecond
}

// Verb implements Action.
func (*Load) Verb() string { return "load" }
