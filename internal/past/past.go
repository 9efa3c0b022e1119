// Package past holds what really happened on a user's cluster, in one form for every source that tells of it.
package past

import (
	"fmt"
	"time"

	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/view"
)

// Record is what one source says. Anything that it does not say is zero.
type Record struct {
	// Source is the file's name, or the URL without its credentials.
	Source string

	Jobs     []Job
	Pools    []Pool
	Queues   []Queue
	Loads    []Load
	Handlers []Handler
	// Manifests are the queues, flavors and priority classes of a dump, as their author would write them.
	Manifests []byte
	// Measurements is a file of an engine's, as a handler's `llm` reads it.
	Measurements []byte

	// Taken has a line for each column or metric that was read, such as "Elapsed: the run time".
	Taken []string
	// Missed has a line for each that was looked for in vain, and says what is lacking for it.
	Missed []string
	// Unused counts the rows, objects or series that could not be used.
	Unused []Unused
}

// Unused is some rows that were left out for one reason.
type Unused struct {
	Count int
	// Why names them, as in "jobs that never started".
	Why string
	// First says where to find one: a line, or a name.
	First string
}

func (u Unused) String() string { return fmt.Sprintf("%s: %d (first: %s)", u.Why, u.Count, u.First) }

// LeaveOut counts one more row, object or series that could not be used.
func (r *Record) LeaveOut(why, where string) {
	for i := range r.Unused {
		if r.Unused[i].Why == why {
			r.Unused[i].Count++
			return
		}
	}
	r.Unused = append(r.Unused, Unused{Count: 1, Why: why, First: where})
}

// Job is one piece of work that waited, ran and ended.
type Job struct {
	// Submitted is when it was created.
	Submitted time.Time
	// Admitted is when it got its quota or its nodes, and Ended when it gave them back.
	Admitted, Ended time.Time
	// Started is when its own work began, if that is known apart from Admitted: a RayJob's entrypoint, or a Job's first container.
	Started time.Time
	// Runtime is how long that work took. Without it, it is taken to last until Ended.
	Runtime time.Duration

	// Queue is the name of a Queue, or empty for a job that waited only for nodes.
	Queue string
	// Namespace and LocalQueue are where it was sent, if the source says.
	Namespace, LocalQueue string
	Priority              int32
	// Ray means a RayJob, whose first pod set is the head.
	Ray     bool
	PodSets []PodSet
}

// PodSet is a number of like pods, and what each requests.
type PodSet struct {
	Count    int
	Requests view.Resources
	// Placement is nil where the source does not hold the pods' spec.
	Placement *Placement
}

// Placement is the part of a pod's spec that says where it may run, and before whom.
type Placement struct {
	NodeSelector      map[string]string   `json:"nodeSelector,omitempty"`
	Affinity          *corev1.Affinity    `json:"affinity,omitempty"`
	Tolerations       []corev1.Toleration `json:"tolerations,omitempty"`
	PriorityClassName string              `json:"priorityClassName,omitempty"`
}

// Pool is a number of like nodes.
type Pool struct {
	Name string
	// Min and Max are the fewest and the most that there were at once.
	Min, Max    int
	Allocatable view.Resources
	Labels      map[string]string
	Taints      Taints
}

// Queue is a ClusterQueue, with its flavors summed up.
type Queue struct {
	Name, Cohort string
	Nominal      view.Resources
}

// Load is the traffic of one application. It has Requests, or else Levels.
type Load struct {
	// Application is empty where the source does not say.
	Application string

	Requests []Request
	// Levels are in order. Each holds until the next, and the last until Duration.
	Levels   []Level
	Duration time.Duration
	// Closed means that the Levels count users who each wait for their reply, and not requests a second.
	Closed bool
	// Even means that requests were sent at even gaps, and Unanswered that the source says nothing of the replies.
	Even, Unanswered bool
	// Counted means that it ended after Sent requests, and not after a time.
	Counted bool

	// Sent and Failed count requests. Latency is of those that succeeded, unless LatencyOfAll.
	Sent, Failed float64
	Latency      Spread
	LatencyOfAll bool

	// For a language model: the tokens of a request, and the seconds until its first token and for each later one.
	InputTokens, OutputTokens, TTFT, TPOT Spread
}

// Request is a row of a log.
type Request struct {
	At                        time.Duration
	InputTokens, OutputTokens int
	// Latency, TTFT and TPOT are 0 where they were not recorded.
	Latency, TTFT, TPOT time.Duration
	Failed              bool
}

// Level is a number of users, or of requests a second.
type Level struct {
	At    time.Duration
	Value float64
}

// Spread is what is known of a distribution, in seconds or in tokens.
type Spread struct {
	Mean float64
	// Quantiles are in order of P. There may be none.
	Quantiles []Quantile
}

// Quantile is the value that a share P does not exceed.
type Quantile struct{ P, Value float64 }

// Handler is the time that one deployment's replicas took for a request, as Serve measured it.
type Handler struct {
	Application, Deployment string
	Time                    Spread
	// Replicas is the most that ran at once.
	Replicas int
	// Benchmarks are stretches in the life of a vLLM engine, in place of Time.
	Benchmarks []Benchmark
}

// Benchmark has the means of one engine over a stretch of time.
type Benchmark struct {
	Concurrency, InputTokens, OutputTokens float64
	TTFT, TPOT                             time.Duration
}
