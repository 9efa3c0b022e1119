package metrics

// Gap sets the simulator's median of a figure beside that of real trials.
type Gap struct {
	Metric
	// Params are those that tell the runs of a calibration apart.
	Params map[string]string `json:"params,omitempty"`
	// Sim or Real is nil if that side never measured the figure.
	Sim  *float64 `json:"sim"`
	Real *float64 `json:"real"`
	// RealRange is the lowest and the highest real value, which shows how much of an error is noise.
	RealRange  [2]float64 `json:"realRange"`
	RealTrials int        `json:"realTrials"`
	// Error is (Sim - Real) / Real. It is nil where a side is missing, or only Real is 0.
	Error *float64 `json:"error"`
}

// Diff is the outcome of `raysim diff`.
type Diff struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	// Verdict holds if the two agree.
	Verdict Verdict `json:"verdict"`
	Sim     Side    `json:"sim"`
	Real    Side    `json:"real"`
	Figures []Gap   `json:"figures"`
	// MeanError is over the sizes of the errors of times, rates and latencies, and nil without any.
	MeanError *float64  `json:"meanError"`
	Findings  []Finding `json:"findings"`
}

// Side is one of the results in a Diff.
type Side struct {
	Run
	Verdict Verdict `json:"verdict"`
	Trials  Trials  `json:"trials"`
	// Cause is the commonest reason why its trials failed.
	Cause string `json:"cause,omitempty"`
}

// Calibration is the outcome of `raysim calibrate`.
type Calibration struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Scenario   string `json:"scenario"`
	// Profile is the file that was written.
	Profile string `json:"profile"`
	// Fitted counts the real trials that the fit saw. Before and After are on the HeldOut ones, which it did not.
	Fitted   int       `json:"fitted"`
	HeldOut  int       `json:"heldOut"`
	Before   Accuracy  `json:"before"`
	After    Accuracy  `json:"after"`
	Settings []Setting `json:"settings"`
	Findings []Finding `json:"findings"`
}

// Accuracy is how near the simulator comes to some real trials.
type Accuracy struct {
	// MeanError is as in a Diff.
	MeanError *float64 `json:"meanError"`
	Figures   []Gap    `json:"figures"`
}

// Setting is a delay or a cost that a calibration changed. Its values are medians, in seconds.
type Setting struct {
	Name   string  `json:"name"`
	Before float64 `json:"before"`
	After  float64 `json:"after"`
}
