// Package serveconfig reads a RayService's serveConfigV2 as Ray Serve does, and says where that is not as its author meant.
//
// It follows the schema of Ray 2.52.1 and 2.54.0, with the names and defaults that changed since 2.9. What a
// deployment's Python decorator sets cannot be seen, so a key that is absent is taken to have Serve's default.
// The one code that it knows is ray.serve.llm's build_openai_app, of 2.52.1 to 2.54.0.
package serveconfig

import (
	"math"
	"time"
)

// Release is the minor version of Ray 2. Zero stands for a recent one.
type Release int

func (r Release) before(minor Release) bool { return r != 0 && r < minor }

// Config is one serveConfigV2. It never changes.
type Config struct {
	Text         string
	Applications []Application
	// ProxyLocation and RequestTimeout count only in the first config that a cluster gets. A RequestTimeout of 0 is none.
	ProxyLocation  ProxyLocation
	RequestTimeout time.Duration
	// TargetCapacity is a percentage, or nil.
	TargetCapacity *float64
	// Findings are in order of line.
	Findings []Finding
	release  Release
}

// ProxyLocation says which nodes run an HTTP proxy.
type ProxyLocation string

// EveryNode means the head and each node that holds a replica.
const (
	EveryNode ProxyLocation = "EveryNode"
	HeadOnly  ProxyLocation = "HeadOnly"
	Disabled  ProxyLocation = "Disabled"
)

// Rejection is the first finding for which Serve refuses the whole config, or nil.
func (c *Config) Rejection() *Finding { return first(c.Findings, Rejected) }

// Application is one graph of deployments.
type Application struct {
	Name string
	// RoutePrefix is empty for an application that takes no HTTP requests.
	RoutePrefix string
	// Code differs between applications whose code has to be imported anew.
	Code string
	// Deployments are those that the config overrides; the code may hold more. Of ray.serve.llm they are all, the ingress first.
	Deployments []Deployment
	// Failure is why the application ends as DEPLOY_FAILED, or nil.
	Failure *Finding
}

// Models are the deployments that ray.serve.llm makes of the application's llm_configs.
func (a *Application) Models() []Deployment {
	if len(a.Deployments) == 0 || a.Deployments[0].Models == nil {
		return nil
	}
	return a.Deployments[1:]
}

// Deployment is a set of like replicas.
type Deployment struct {
	Name string
	Line int
	// Replicas counts only where Autoscaling is nil.
	Replicas    int
	Autoscaling *Autoscaling
	// MaxQueued is -1 for no limit.
	MaxOngoing, MaxQueued int
	// A stopping replica looks every DrainLoop whether it is empty, and is killed after DrainTimeout.
	DrainLoop, DrainTimeout time.Duration
	// Resources are one replica's, by Ray's names.
	Resources map[string]float64
	// Bundles, if any, make a placement group for each replica.
	Bundles  []map[string]float64
	Strategy string
	// MaxPerNode is 0 for no limit.
	MaxPerNode int
	// Actor differs between deployments whose replicas have to be restarted.
	Actor string

	// LLM is set on the deployment of a model of ray.serve.llm.
	LLM *LLM
	// Models marks the ingress of ray.serve.llm, and names the models' deployments. A request goes to one of them: the one whose
	// LLM.Model it names.
	Models []string

	written map[string]any
	// listedAt leads to it in its application's list, and builtAt to the options that ray.serve.llm builds it with. Of a
	// deployment that has both, listedKeys are those that the list overrides.
	listedAt, builtAt string
	listedKeys        []string
}

// Autoscaling is an autoscaling_config.
type Autoscaling struct {
	Min, Max int
	// Initial is -1 where it is not given.
	Initial                         int
	Target                          float64
	Interval, LookBack              time.Duration
	UpDelay, DownDelay, ToZeroDelay time.Duration
	UpFactor, DownFactor            float64
	// TargetStated is false where Target is Serve's default.
	TargetStated bool
}

// Scaled is a number of replicas at a target capacity: rounded half up, and 0 only if either is.
func Scaled(replicas int, capacity *float64) int {
	if capacity == nil {
		return replicas
	}
	if replicas == 0 || *capacity == 0 {
		return 0
	}
	return max(1, int(math.Floor(float64(replicas)**capacity/100+0.5)))
}

// Desired is the number of replicas that Serve's policy wants for a number of ongoing requests, before its bounds and delays.
// Forced means that the factor had rounded a scale-down to nothing, and that one replica goes all the same.
func (a *Autoscaling) Desired(ongoing float64, running int) (replicas int, forced bool) {
	n := float64(running)
	ratio := ongoing / (n * a.Target)
	factor := a.UpFactor
	if ratio < 1 {
		factor = a.DownFactor
	}
	desired := math.Ceil(n * (1 + (ratio-1)*factor))
	forced = desired == n && math.Ceil(n*ratio) < n
	if forced {
		desired--
	}
	return int(min(max(desired, 0), math.MaxInt32)), forced
}

// Outcome is what comes of a mistake.
type Outcome string

// The outcomes, from the mildest.
const (
	// NotModelled is a setting that Serve follows and raysim does not.
	NotModelled Outcome = "not-modelled"
	// Surprising is a setting that Serve follows, though hardly as meant.
	Surprising Outcome = "surprising"
	// Ignored is a key that Serve does not know.
	Ignored Outcome = "ignored"
	// Misplaced is a key that Serve ignores where it stands, and would follow elsewhere.
	Misplaced Outcome = "misplaced"
	// DeployFailed leaves one application DEPLOY_FAILED.
	DeployFailed Outcome = "deploy-failed"
	// Rejected makes Serve refuse the whole config.
	Rejected Outcome = "rejected"
)

// Finding is one mistake.
type Finding struct {
	Outcome Outcome
	// Path leads to the key, with list items by name, as in "applications.app.deployments.Echo.num_replicas".
	Path string
	// Line counts from 1 within the text.
	Line          int
	Message, Mend string
	// Home is the path that a key among the args of ray.serve.llm should have, if that is known.
	Home string
}

func first(findings []Finding, outcome Outcome) *Finding {
	for _, finding := range findings {
		if finding.Outcome == outcome {
			return &finding
		}
	}
	return nil
}
