// Package metrics holds what a run found out, and the statistics behind it.
// The JSON form of these types is a stored format: fields may be added, never changed.
package metrics

// APIVersion names the format of scenarios, results and timing profiles.
const APIVersion = "raysim/v1"

// Result is the outcome of running one scenario over many seeds.
type Result struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Run

	Verdict  Verdict         `json:"verdict"`
	Trials   Trials          `json:"trials"`
	Causes   []Cause         `json:"causes"`
	Rejected []Rejection     `json:"rejected"`
	Findings []Finding       `json:"findings"`
	Loads    map[string]Load `json:"loads"`
	Figures  []Figure        `json:"figures"`
	Recorded []Recorded      `json:"recorded,omitempty"`
	Strikes  []Strike        `json:"strikes,omitempty"`
	Outcomes []SeedOutcome   `json:"outcomes"`
	Details  []Detail        `json:"details,omitempty"`
	Shrunk   *Shrunk         `json:"shrunk,omitempty"`
	Mends
}

// Run says what was run, and by which raysim.
type Run struct {
	Version  string `json:"version"`
	Scenario string `json:"scenario"`
	// InputDigest covers the scenario, its files and its parameters, but not the seed or the number of trials.
	InputDigest string            `json:"inputDigest"`
	Target      string            `json:"target"`
	Params      map[string]string `json:"params,omitempty"`
	// Command runs the same input again; a seed appended to it replays one trial.
	Command      string   `json:"command"`
	MaxFlakeRate *float64 `json:"maxFlakeRate,omitempty"`
	// Replay means that one trial was asked for by itself, so that MaxFlakeRate does not apply.
	Replay      bool         `json:"replay,omitempty"`
	Assumptions []Assumption `json:"assumptions"`
	Overrides   []Override   `json:"overrides,omitempty"`
	// Unanswered is what the scenario has to say before its expectations can be judged.
	Unanswered  []string `json:"unanswered,omitempty"`
	Interrupted bool     `json:"interrupted,omitempty"`
	// Shard is set where only that share of the work was played, which has no verdict of its own.
	Shard *Shard `json:"shard,omitempty"`
}

// Outcome is how one trial ended.
type Outcome string

// Only Passed and Failed count toward a rate.
const (
	Passed  Outcome = "passed"
	Failed  Outcome = "failed"
	Skipped Outcome = "skipped"
	// Broken is raysim's or the connection's fault, not the scenario's.
	Broken Outcome = "broken"
)

// SeedOutcome is the record that a result keeps of every trial.
type SeedOutcome struct {
	Seed    uint64  `json:"seed"`
	Outcome Outcome `json:"outcome"`
}

// Explanation says why a trial did not pass.
type Explanation struct {
	// Key is equal for explanations that differ only in names and amounts that vary between trials.
	Key string `json:"key"`
	// Chain leads from what was expected down to the root cause.
	Chain []string `json:"chain"`
	// Quote is a controller's own message, word for word.
	Quote string `json:"quote,omitempty"`
	// Step is the place of the step that ended the trial, as "file:line".
	Step string `json:"step,omitempty"`
	// Undecided means that the trial says nothing about the setup: it failed on what is Unanswered, or its fault struck nothing.
	Undecided bool `json:"undecided,omitempty"`
}

// Cause is a group of trials that ended for one reason. Its wording is that of the first of them.
type Cause struct {
	Cause string `json:"cause"`
	Explanation
	Outcome Outcome `json:"outcome"`
	Count   int     `json:"count"`
	// Share is the fraction of the trials with this outcome.
	Share  float64  `json:"share"`
	Seeds  []uint64 `json:"seeds"`
	Replay string   `json:"replay"`
}

// Hit is what one step's fault struck.
type Hit struct {
	// Step is the step's place, as "file:line".
	Step  string `json:"step"`
	Fault string `json:"fault"`
	// Pods describes the pods that were there, without names that vary between trials. It is empty if there was none.
	Pods string `json:"pods"`
}

// Strike is a Hit, and the trials that had it.
type Strike struct {
	Hit
	Seeds []uint64 `json:"seeds"`
	// Failed counts those of them that failed.
	Failed int `json:"failed"`
}

// Rejection is an object that the API server or a webhook refused.
type Rejection struct {
	Object  string `json:"object"`
	Message string `json:"message"`
}

// Load holds the medians over trials for one named load.
type Load struct {
	RPS        float64 `json:"rps"`
	P50Ms      float64 `json:"p50Ms"`
	P99Ms      float64 `json:"p99Ms"`
	ErrorShare float64 `json:"errorShare"`
	MeanMs     float64 `json:"meanMs,omitempty"`

	// A load with tokens has its times to the first token and for each later one, and its tokens of output.
	TTFTMeanMs      float64 `json:"ttftMeanMs,omitempty"`
	TTFTP50Ms       float64 `json:"ttftP50Ms,omitempty"`
	TTFTP99Ms       float64 `json:"ttftP99Ms,omitempty"`
	TPOTMeanMs      float64 `json:"tpotMeanMs,omitempty"`
	TPOTP50Ms       float64 `json:"tpotP50Ms,omitempty"`
	TPOTP99Ms       float64 `json:"tpotP99Ms,omitempty"`
	TokensPerSecond float64 `json:"tokensPerSecond,omitempty"`
}
