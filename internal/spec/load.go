package spec

import (
	"cmp"
	"maps"
	"net/url"
	"slices"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/random"
)

// Load sends requests to a RayService, or on a real target to a URL.
type Load struct {
	// Name is the load's key in `loads`, and lets `await` and `stop` refer to it.
	Name string `json:"name" want:"positive"`
	// Service names a RayService; as "namespace/name" where that is ambiguous.
	Service string `json:"service"`
	// URL takes the place of Service on a real target.
	URL     string            `json:"url"`
	Method  string            `json:"method"`
	Path    string            `json:"path"`
	Headers map[string]string `json:"headers"`
	Body    string            `json:"body"`

	// Users each send, wait for the reply and think, in a closed loop. Exactly one of Users, Rate and Requests is set.
	Users *Level       `json:"users"`
	Think random.Delay `json:"think"`
	// Rate is in requests a second, sent whatever the replies do.
	Rate *Level `json:"rate"`
	// Requests are each sent at their time, whatever the replies do.
	Requests *Requests `json:"requests"`

	// Tokens are for a language model, unless Requests has them.
	Tokens *Tokens `json:"tokens"`
	// Model is the model_id that the requests name. It is needed only where an application has several.
	Model string `json:"model"`

	// Duration is 0 for a load that ends with its last answer, or that runs in the background until it is stopped.
	Duration time.Duration `json:"duration" want:"positive"`
	// Count is the most requests that are sent, or 0.
	Count int `json:"count" want:"positive"`
	// Timeout is how long the client waits for a reply.
	Timeout time.Duration `json:"timeout" want:"positive"`
	// Background moves on to the next step at once.
	Background bool `json:"background"`
	// Window is what `loads[n].rps` and the like cover, in whole seconds.
	Window time.Duration `json:"window" want:"positive"`
	Client Client        `json:"client"`
}

// Client is the simulated load generator: one process on the node of the service's head.
type Client struct {
	// CPU is what it spends on a request.
	CPU time.Duration `json:"cpu"`
	// CPULimit is that of its container.
	CPULimit *resource.Quantity `json:"cpuLimit" want:"positive"`
	// NewConnections opens one for each request, so that a Service spreads them as an ingress would.
	NewConnections bool `json:"newConnections"`
}

func (l *Load) SetDefaults() {
	l.Name, l.Method = "main", "GET"
	l.Timeout, l.Window = 30*time.Second, time.Second
	l.Client.CPU = 200 * time.Microsecond
}

// tokensTimeout is that of OpenAI's clients. A long answer would outlast the usual one, and so drop out of the figures.
const tokensTimeout = 10 * time.Minute

// The limits on one load.
const (
	maxUsers  = 100_000
	maxRate   = 1_000_000
	maxWindow = time.Hour
)

func (l *Load) check(n *node) error {
	switch {
	case l.Service == "" && l.URL == "":
		return n.Errorf("the load has no service").WithMend("name a RayService, or for a real target give a url")
	case l.Duration == 0 && l.MostRequests() == 0 && !l.Background:
		return n.Errorf("the load has no duration").WithMend("add one or a count, or set background: true and end it with a stop step")
	case l.Tokens != nil && l.Requests != nil && l.Requests.Rows[0].Input > 0:
		return n.at("tokens").Errorf("the requests have tokens of their own").WithMend("remove tokens, or those columns of the table")
	case l.Window%time.Second != 0 || l.Window > maxWindow:
		return n.at("window").Errorf("window is %v, but figures are updated each second", l.Window).WithMend("write whole seconds, up to 1h")
	}
	if l.HasTokens() && n.get("timeout") == nil {
		l.Timeout = tokensTimeout
	}
	if err := l.checkShape(n); err != nil {
		return err
	}
	return l.checkRequest(n)
}

func (l *Load) checkShape(n *node) error {
	err := atMostOne(n, "users", "rate", "requests")
	switch {
	case l.Users == nil && l.Rate == nil && l.Requests == nil:
		return n.Errorf("the load has neither users nor rate").WithMend("add one: users wait for each reply, and a rate does not")
	case err != nil:
		return err
	case l.Users == nil && n.get("think") != nil:
		return n.at("think").Errorf("only users think").WithMend("remove think, or write users in place of rate")
	case l.Rate != nil && l.Rate.Peak() == 0:
		return n.at("rate").Errorf("the rate is never above 0").WithMend("raise it")
	case l.Rate != nil && l.Rate.Peak() > maxRate:
		return n.at("rate").Errorf("the rate is past the limit of 1 million requests a second").WithMend("lower it")
	case l.Users == nil:
		return nil
	case l.Users.Poisson:
		return n.at("users").Errorf("only a rate can be poisson").WithMend("give the users think: {exponential: 1s} instead")
	case l.Users.Peak() < 1:
		return n.at("users").Errorf("there is never a whole user").WithMend("write 1 or more")
	case l.Users.Peak() > maxUsers:
		return n.at("users").Errorf("the users are past the limit of %d", maxUsers).WithMend("write fewer, or a rate")
	}
	return nil
}

func (l *Load) checkRequest(n *node) error {
	address, err := url.Parse(l.URL)
	if l.URL != "" && (err != nil || address.Host == "" || address.Scheme != "http" && address.Scheme != "https") {
		return n.at("url").Errorf("url is no HTTP address").WithMend("write it like http://127.0.0.1:8000/")
	}
	if _, err := url.ParseRequestURI(l.Path); l.Path != "" && (err != nil || l.Path[0] != '/') {
		return n.at("path").Errorf("%q is no path", l.Path).WithMend("write it like /predict")
	}
	// A method is a token, as a header's name is.
	l.Method = strings.ToUpper(l.Method)
	if !httpguts.ValidHeaderFieldName(l.Method) {
		return n.at("method").Errorf("%q is no HTTP method", l.Method).WithMend("write it like POST")
	}
	for _, name := range slices.Sorted(maps.Keys(l.Headers)) {
		if !httpguts.ValidHeaderFieldName(name) || !httpguts.ValidHeaderFieldValue(l.Headers[name]) {
			return n.get("headers").at(name).Errorf("the header %q has a character that HTTP does not allow", name).
				WithMend("remove line breaks, and spaces from its name")
		}
	}
	return nil
}

// MostRequests is the number after which the load sends no more, or 0 if only time ends it.
func (l *Load) MostRequests() int {
	if l.Requests != nil {
		return min(len(l.Requests.Rows), cmp.Or(l.Count, MaxRequests))
	}
	return l.Count
}

// HasTokens reports whether its requests are for a language model.
func (l *Load) HasTokens() bool {
	return l.Tokens != nil || l.Requests != nil && l.Requests.Rows[0].Input > 0
}

// ShapeLength is the time that it takes to go through every level, or to send every row.
func (l *Load) ShapeLength() time.Duration {
	if l.Requests != nil {
		return l.Requests.Rows[l.MostRequests()-1].At
	}
	return cmp.Or(l.Rate, l.Users).Length()
}

func (l *Load) remarks() []*input.Error {
	if l.Requests != nil {
		return l.Requests.remarks
	}
	return cmp.Or(l.Rate, l.Users).remarks
}

// ActivityName implements Activity.
func (l *Load) ActivityName() string { return l.Name }

// Verb implements Action.
func (*Load) Verb() string { return "load" }

func isLoad(step *Step) bool {
	_, is := step.Action.(*Load)
	return is
}
