package metrics

// Survival is what `raysim survive` found.
type Survival struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Run

	Verdict Verdict `json:"verdict"`
	// WithinSeconds and MaxOutageSeconds are the bounds that a fault was held to.
	WithinSeconds    float64 `json:"withinSeconds"`
	MaxOutageSeconds float64 `json:"maxOutageSeconds"`
	// Faults are worst first.
	Faults []Fault `json:"faults"`
	// Causes say what goes wrong without any fault.
	Causes []Cause `json:"causes"`
	// Tried and Untried are sentences.
	Tried   []string `json:"tried"`
	Untried []string `json:"untried"`
	// Played counts the trials of the whole search.
	Played   int       `json:"played"`
	Findings []Finding `json:"findings"`
	Mends
}

// Fault is how a setup fared under one fault, or one sequence of them.
type Fault struct {
	Fault string `json:"fault"`
	// Length is the number of faults in the sequence.
	Length   int  `json:"length"`
	Survived bool `json:"survived"`
	// Total counts the trials in which it struck. Lasting means that something was not ready again, or that a job failed.
	Failed  int  `json:"failed"`
	Total   int  `json:"total"`
	Lasting bool `json:"lasting"`
	// Cause is Chain as one text. Root is the code of its last link, which like causes share.
	Cause string   `json:"cause"`
	Chain []string `json:"chain,omitempty"`
	Root  string   `json:"root,omitempty"`
	Quote string   `json:"quote,omitempty"`
	// Remark is what is still wrong after a fault that was survived.
	Remark string `json:"remark,omitempty"`
	// OutageSeconds is 0 without a service. RecoverySeconds is null where most trials did not recover, or all ended early. Both are medians.
	OutageSeconds      float64  `json:"outageSeconds"`
	RecoverySeconds    *float64 `json:"recoverySeconds"`
	WorstOutageSeconds float64  `json:"worstOutageSeconds"`
	// Steps are the fault's, as a scenario has them.
	Steps []string `json:"steps"`
	// Scenario is the path of the smallest one that shows the failure.
	Scenario string `json:"scenario,omitempty"`
}
