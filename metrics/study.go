package metrics

// The kinds of Study.
const (
	KindTuning = "Tuning"
	KindPlan   = "Plan"
)

// Study is the outcome of `raysim tune` or `raysim plan`: one scenario, run for many candidates on the same seeds.
type Study struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Run

	Verdict Verdict `json:"verdict"`
	// Varied names the parameters or the node pools in which candidates differ.
	Varied []string `json:"varied"`
	// Current has the values that the varied parameters and fields have now, where they have one.
	Current map[string]string `json:"current,omitempty"`
	// Minimize is the expression that ranks a tuning's candidates, if any.
	Minimize string `json:"minimize,omitempty"`
	// Best is nil if no candidate holds. Its figures come from fresh seeds, on which it was not chosen.
	Best *Candidate `json:"best"`
	// Candidates are in the order in which a tuning lists them, or a plan's by cost.
	Candidates []Candidate `json:"candidates"`
	// Limits say why a plan cannot be cheaper or, without a Best, what still fails.
	Limits []Limit `json:"limits,omitempty"`
	// QuotaScaled means that a plan's Kueue quotas followed the pools.
	QuotaScaled bool `json:"quotaScaled,omitempty"`
	// WithScaledQuota is the answer that other quotas would give, where that is cheaper than Best or there is no Best.
	WithScaledQuota *Candidate `json:"withScaledQuota,omitempty"`
	Findings        []Finding  `json:"findings"`
}

// Candidate is one choice of parameters or of node counts, and how it fared.
type Candidate struct {
	Params    map[string]string `json:"params,omitempty"`
	NodePools map[string]int    `json:"nodePools,omitempty"`
	// Seed is that of the first trial.
	Seed    uint64  `json:"seed"`
	Verdict Verdict `json:"verdict"`
	// Trials may be fewer than asked for in a plan, which drops a candidate once it can no longer hold.
	Trials Trials `json:"trials"`
	// Cause is the commonest reason why its trials failed.
	Cause string          `json:"cause,omitempty"`
	Loads map[string]Load `json:"loads,omitempty"`
	// Unconfirmed holds the trials on fresh seeds of a candidate that would have won, but did not hold there.
	Unconfirmed *Trials `json:"unconfirmed,omitempty"`

	// Current marks the values that the scenario has now.
	Current bool `json:"current,omitempty"`
	// Objective is the median of the expression to minimize; a duration is in seconds.
	Objective *float64 `json:"objective,omitempty"`
	// Tied marks the candidates that these trials cannot tell apart from the best, which is then among them.
	Tied bool `json:"tied,omitempty"`

	// PricePerHour is that of all the nodes that the pools may have. Cost is the mean bill of a trial, by which a plan ranks.
	PricePerHour *float64 `json:"pricePerHour,omitempty"`
	Cost         *float64 `json:"cost,omitempty"`
	// WaitP95 is in seconds: the median over trials, for the queue that waits longest.
	WaitP95 *float64 `json:"waitP95,omitempty"`
	// Preemptions is the median number in a trial that has queues.
	Preemptions *float64 `json:"preemptions,omitempty"`
	// Figures are the medians of whatever else the expectations name.
	Figures []NamedFigure `json:"figures,omitempty"`
	// Quotas are those to set, for a winner whose quotas followed the pools.
	Quotas []QuotaChange `json:"quotas,omitempty"`
	// Frontier marks the candidates that wait less than every cheaper one or, where nothing queues, fail less.
	Frontier bool `json:"frontier,omitempty"`
}

// NamedFigure is a candidate's measure of something that an expectation is about.
type NamedFigure struct {
	Name   string  `json:"name"`
	Unit   Unit    `json:"unit,omitempty"`
	Median float64 `json:"median"`
	P95    float64 `json:"p95"`
}

// QuotaChange is one amount of a ClusterQueue or a Cohort that a plan needs changed.
type QuotaChange struct {
	Object   string `json:"object"`
	Flavor   string `json:"flavor"`
	Resource string `json:"resource"`
	// Field is nominalQuota, borrowingLimit or lendingLimit.
	Field string `json:"field"`
	From  string `json:"from"`
	To    string `json:"to"`
}

// LimitKind says what bounds a plan.
type LimitKind string

// The kinds of Limit.
const (
	// LimitExpectation is an expectation that fails with one node fewer, or with every pool at its maximum.
	LimitExpectation LimitKind = "expectation"
	// LimitMin is a pool at its minimum.
	LimitMin LimitKind = "min"
	// LimitCost is a pool with which the run would hold with one node fewer, but cost more.
	LimitCost LimitKind = "cost"
	// LimitQuota is Kueue's quota, where other quotas give a cheaper answer or the only one.
	LimitQuota LimitKind = "quota"
)

// Limit is something that binds a plan.
type Limit struct {
	Kind    LimitKind `json:"kind"`
	Pool    string    `json:"pool,omitempty"`
	Message string    `json:"message"`
}
