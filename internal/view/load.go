package view

import (
	"fmt"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/vllm"
)

// Load is the traffic of one load step.
type Load struct {
	// Window covers the last window, and Total all of the load so far. Both are updated each second.
	Window, Total LoadFigures
	Done          bool
	// Outage is the longest stretch so far in which requests were due and none succeeded.
	Outage time.Duration
	// Refusal is why the last real connection could not be made, in the words of the system.
	Refusal string
	// Failures counts the failed replies so far by status, in order of first appearance.
	Failures []Failures
	// Service is nil for a load that goes to a URL.
	Service *RayService
	// Simulated means that Bottlenecks are known, and Shed: whether a router's full queue has refused a request.
	Simulated, Shed bool
	Bottlenecks     []Bottleneck
	// Unhandled are the deployments that simulated requests got to, and whose time the scenario does not give.
	Unhandled []string
	// Unanswered is what else the scenario has to say before the rates and latencies can be judged.
	Unanswered []string
	// Reasons say why a simulated handler gave a status.
	Reasons map[ReplyStatus]string
	Engines EngineUse
}

// Ask adds to Unanswered.
func (l *Load) Ask(question string) {
	if !slices.Contains(l.Unanswered, question) {
		l.Unanswered = append(l.Unanswered, question)
	}
}

// Explain adds to Reasons.
func (l *Load) Explain(status ReplyStatus, why string) {
	if l.Reasons == nil {
		l.Reasons = map[ReplyStatus]string{}
	}
	l.Reasons[status] = why
}

// EngineUse is how a load's finished requests fared in simulated vLLM engines.
type EngineUse struct {
	Deployment string
	Cluster    *RayCluster
	// Batches adds up the requests in the last step of each. Preempted counts those that lost their cache.
	Requests, Batches, Preempted int
	LongestPrompt                int
}

// LoadFigures sums up replies. Rates and latencies count successes.
type LoadFigures struct {
	RPS                 float64
	Mean, P50, P95, P99 time.Duration
	Errors              int64
	ErrorShare          float64
	// TTFT runs from when a request was due to its first token, and TPOT is a request's mean time for each later one.
	TTFT, TPOT Spread
	// TokensPerSecond counts a request's output when it ends.
	TokensPerSecond float64
}

// Spread sums up a time over some requests. With none, it says nothing.
type Spread struct {
	Count               int64
	Mean, P50, P95, P99 time.Duration
}

// Failures is a number of requests that ended alike.
type Failures struct {
	Status ReplyStatus
	Count  int64
}

// ReplyStatus is an HTTP status, or what came in place of one.
type ReplyStatus int

// The ways in which a request gets no reply.
const (
	// TimedOut means that the client gave up.
	TimedOut ReplyStatus = -1
	// NoConnection means that the connection was refused or broke.
	NoConnection ReplyStatus = -2
	// StreamCut and StreamError are real streams that began well, and then ended early or carried an error.
	StreamCut   ReplyStatus = -3
	StreamError ReplyStatus = -4
)

// Succeeded reports whether the status is 2xx or 3xx.
func (s ReplyStatus) Succeeded() bool { return s >= 200 && s < 400 }

func (s ReplyStatus) String() string {
	switch s {
	case TimedOut:
		return "client timeout"
	case NoConnection:
		return "connection error"
	case StreamCut:
		return "a stream that was cut"
	case StreamError:
		return "an error within the stream"
	}
	return fmt.Sprintf("HTTP %d", int(s))
}

// Bottleneck is what held a load back in one second.
type Bottleneck struct {
	Kind BottleneckKind
	// Deployment is empty for the generator and the proxy, and Pod is nil but for a proxy's or a replica's CPU.
	Deployment string
	Pod        *Pod
	Cluster    *RayCluster
	// Replicas are the deployment's running ones, and MaxOngoing its limit.
	Replicas, MaxOngoing int
	// Throttled means that a CPU limit held the process back, and Crowded that other processes on its node did.
	Throttled, Crowded bool
	// Speed is that of the process's node.
	Speed float64
	// Seconds is how many of the load's seconds had this Kind and Deployment. The other fields are from the last of them.
	Seconds int
	// Waited is the seconds that requests spent in the deployment's queues during those.
	Waited float64
	// Worst is the second in which most of them waited.
	Worst Queueing
	// Limits are those of the deployment's engines.
	Limits vllm.Limits
}

// Queueing is a deployment's queues in one second.
type Queueing struct {
	// Kind says where the requests waited, whether or not more replicas were on their way.
	Kind     BottleneckKind
	Requests float64
	Replicas int
}

// BottleneckKind is a reason for requests to wait.
type BottleneckKind uint8

// The kinds of bottleneck.
const (
	NoBottleneck BottleneckKind = iota
	GeneratorCPU
	ProxyCPU
	ReplicaCPU
	// BlockingHandler runs one request, or one batch, at a time.
	BlockingHandler
	ConcurrencyLimit
	// EngineSeqs, EnginePrompts and EngineCache have requests wait in vLLM: at max_num_seqs, behind prompts, or for KV blocks.
	EngineSeqs
	EnginePrompts
	EngineCache
	// NoReplica means that none runs and none is on its way, as at zero before the autoscaler notices.
	NoReplica
	// ReplicaUnplaced and ReplicaStarting mean that the replicas are too few, and that Serve has asked for more.
	ReplicaUnplaced
	ReplicaStarting
)
