package metrics

import "slices"

// The kinds of Study.
const (
	KindTuning = "Tuning"
	KindPlan   = "Plan"
)

// StandInNodes is the number of nodes that a candidate's pools may have.
const StandInNodes = "number of nodes"

// TimePrefix begins the name of the figure that says how long a named expectation took to become true.
const TimePrefix = "Time: "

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
	// StandIn names what the frontier takes for cost where the candidates' bills cannot: StandInNodes, or one of Varied.
	StandIn string `json:"standIn,omitempty"`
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
	// CostRange has the 5th and the 95th percentile of the trials' bills, and Budget the most that an expectation allows.
	CostRange *[2]float64 `json:"costRange,omitempty"`
	Budget    *float64    `json:"budget,omitempty"`
	// CutShort means that some trials failed with time still to play, so that Cost is too low.
	CutShort bool `json:"cutShort,omitempty"`
	// StandIn is the value of the Study's StandIn. A duration is in seconds.
	StandIn *float64 `json:"standIn,omitempty"`
	// WaitP95 is in seconds: the median over trials, for the queue that waits longest.
	WaitP95 *float64 `json:"waitP95,omitempty"`
	// Preemptions is the median number in a trial that has queues.
	Preemptions *float64 `json:"preemptions,omitempty"`
	// Figures are the medians of whatever else the expectations name.
	Figures []NamedFigure `json:"figures,omitempty"`
	// Quotas are those to set, for a winner whose quotas followed the pools.
	Quotas []QuotaChange `json:"quotas,omitempty"`
	// Frontier marks the candidates whose tightest bound has more room than in every cheaper one. Where no figure has a bound,
	// they are those that wait less or, if nothing queues, fail less.
	Frontier bool `json:"frontier,omitempty"`
}

// Outlay is what a candidate's figures are set against: its cost, or the stand-in for that. It is nil if there is neither.
func (s *Study) Outlay(c Candidate) *float64 {
	if s.StandIn != "" {
		return c.StandIn
	}
	return c.Cost
}

// Figure is nil if the candidate has none of that name.
func (c Candidate) Figure(name string) *NamedFigure {
	if i := slices.IndexFunc(c.Figures, func(f NamedFigure) bool { return f.Name == name }); i >= 0 {
		return &c.Figures[i]
	}
	return nil
}

// NamedFigure is a candidate's measure of something that an expectation is about.
type NamedFigure struct {
	Name   string  `json:"name"`
	Unit   Unit    `json:"unit,omitempty"`
	Median float64 `json:"median"`
	P5     float64 `json:"p5"`
	P95    float64 `json:"p95"`
	// Trials counts those that measured it.
	Trials int `json:"trials"`
	// AtMost and AtLeast are an expectation's bounds. A figure that has one is taken when that expectation is judged.
	AtMost  *float64 `json:"atMost,omitempty"`
	AtLeast *float64 `json:"atLeast,omitempty"`
	// Frontier means that it has a bound, and a better median than in every cheaper candidate.
	Frontier bool `json:"frontier,omitempty"`
}

// Bounded reports whether an expectation sets the figure a limit.
func (f NamedFigure) Bounded() bool { return f.AtMost != nil || f.AtLeast != nil }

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
