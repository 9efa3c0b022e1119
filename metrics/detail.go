package metrics

import "slices"

// Detail is the history of one trial. Times are seconds from its start.
type Detail struct {
	Seed    uint64  `json:"seed"`
	Outcome Outcome `json:"outcome"`
	Elapsed float64 `json:"elapsed"`
	Events  []Event `json:"events"`
	// DroppedEvents counts the events past the bound on Events.
	DroppedEvents int    `json:"droppedEvents,omitempty"`
	Spans         []Span `json:"spans,omitempty"`
	// DroppedSpans counts the oldest spans, past the bound on Spans. Untracked is the most objects that had none at one time.
	DroppedSpans int      `json:"droppedSpans,omitempty"`
	Untracked    int      `json:"untracked,omitempty"`
	Series       []Series `json:"series,omitempty"`
	// Faults are in order. DroppedFaults counts the oldest, past the bound on them.
	Faults        []FaultMark `json:"faults,omitempty"`
	DroppedFaults int         `json:"droppedFaults,omitempty"`
	// About has the objects that the failure and its cause are about, each as the Owner of an Event would have it.
	About []string `json:"about,omitempty"`
}

// Pictured has the seeds whose history a simulated result keeps: the first of the commonest cause, and the first that passed.
// A shard cannot know which cause that will be, and keeps the first of each.
func (r *Result) Pictured() (seeds []uint64) {
	for i, cause := range r.Causes {
		if i == 0 || r.Shard != nil {
			seeds = append(seeds, cause.Seeds[0])
		}
	}
	if i := slices.IndexFunc(r.Outcomes, func(o SeedOutcome) bool { return o.Outcome == Passed }); i >= 0 {
		seeds = append(seeds, r.Outcomes[i].Seed)
	}
	return seeds
}

func (r *Result) pictureFrom(shards []*Result) {
	r.Details = nil
	for _, seed := range r.Pictured() {
		for _, shard := range shards {
			if i := slices.IndexFunc(shard.Details, func(d Detail) bool { return d.Seed == seed }); i >= 0 {
				r.Details = append(r.Details, shard.Details[i])
			}
		}
	}
}

// FaultMark is a fault that struck.
type FaultMark struct {
	At float64 `json:"at"`
	// Fault is a step's verb, or "reclaim" for the cloud's taking a spot node back.
	Fault  string `json:"fault"`
	Struck string `json:"struck"`
}

// Event is one line of a trial's timeline.
type Event struct {
	At     float64 `json:"at"`
	Object string  `json:"object"`
	// Owner is at the top of Object's owners, if it has any.
	Owner   string `json:"owner,omitempty"`
	Reason  string `json:"reason"`
	Message string `json:"message,omitempty"`
}

// Span is a stretch of time that an object spent in one state.
type Span struct {
	Object string `json:"object"`
	Role   Role   `json:"role"`
	// Node is empty for a job, a service or a pod that is not bound.
	Node  string  `json:"node,omitempty"`
	State State   `json:"state"`
	From  float64 `json:"from"`
	To    float64 `json:"to"`
}

// Role is the part that an object plays in a trial.
type Role string

// The roles. A plain pod is any that is not part of a Ray cluster.
const (
	RoleService  Role = "service"
	RoleJob      Role = "job"
	RoleRayPod   Role = "rayPod"
	RolePlainPod Role = "pod"
)

// State is what an object is doing. Pending is a pod without a node, or a suspended job or service.
type State string

// The states.
const (
	StatePending     State = "pending"
	StateStarting    State = "starting"
	StateRunning     State = "running"
	StateStopping    State = "stopping"
	StateUpgrading   State = "upgrading"
	StateRollingBack State = "rolling back"
)

// Series is a quantity over time. Each value holds until the next one, but for the Bill, which runs straight to it.
type Series struct {
	Metric
	At     []float64 `json:"at"`
	Values []float64 `json:"values"`
	// Thresholds are the numbers that expectations compare it with.
	Thresholds []float64 `json:"thresholds,omitempty"`
}
