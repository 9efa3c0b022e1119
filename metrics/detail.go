package metrics

// Detail is the history of one trial. Times are seconds from its start.
type Detail struct {
	Seed    uint64  `json:"seed"`
	Outcome Outcome `json:"outcome"`
	Elapsed float64 `json:"elapsed"`
	Events  []Event `json:"events"`
	// DroppedEvents counts the events past the bound on Events.
	DroppedEvents int      `json:"droppedEvents,omitempty"`
	Spans         []Span   `json:"spans,omitempty"`
	Series        []Series `json:"series,omitempty"`
}

// Event is one line of a trial's timeline.
type Event struct {
	At      float64 `json:"at"`
	Object  string  `json:"object"`
	Reason  string  `json:"reason"`
	Message string  `json:"message,omitempty"`
}

// Span is a stretch of time that an object spent in one state.
type Span struct {
	Object string `json:"object"`
	// Node is empty for a job, a service or a pod that is not bound.
	Node  string  `json:"node,omitempty"`
	State string  `json:"state"`
	From  float64 `json:"from"`
	To    float64 `json:"to"`
}

// Series is a quantity over time. Each value holds until the next one.
type Series struct {
	Metric
	At     []float64 `json:"at"`
	Values []float64 `json:"values"`
	// Thresholds are the numbers that expectations compare it with.
	Thresholds []float64 `json:"thresholds,omitempty"`
}
