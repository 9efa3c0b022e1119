package metrics

import (
	"bytes"
	"encoding/json"
	"slices"

	"k8s.io/utils/ptr"
)

// DelayPrefix begins the Name of each assumed delay.
const DelayPrefix = "timing."

// NotModelled is the Value of a field that a run met and does not model.
const NotModelled = "not modelled"

// Assumption is a default that a run used and that no file states, or a field that it met and does not model.
type Assumption struct {
	// Name says where the value would be stated, as in "timing.imagePull".
	Name  string `json:"name"`
	Value string `json:"value"`
	// Message says what was taken for granted, and how to state it.
	Message string `json:"message,omitempty"`
	// Decides means that another value turns the verdict. It is nil unless that was tested.
	Decides     *bool        `json:"decides,omitempty"`
	Sensitivity *Sensitivity `json:"sensitivity,omitempty"`
}

func (a Assumption) String() string {
	if a.Value == "" {
		return a.Name
	}
	return a.Name + " = " + a.Value
}

// Sensitivity is what came of taking an assumption other ways.
type Sensitivity struct {
	// Untested says why the assumption has no Decides.
	Untested string `json:"untested,omitempty"`
	Ways     []Way  `json:"ways,omitempty"`
	// Settle says how to measure the true value, and where to state it.
	Settle string `json:"settle,omitempty"`
	// AtEdge means that chance alone may turn the run's verdict.
	AtEdge bool `json:"atEdge,omitempty"`
	// RunTrials and MaxFlakeRate are those of the run, as all this is about that one verdict.
	RunTrials    int      `json:"runTrials"`
	MaxFlakeRate *float64 `json:"maxFlakeRate,omitempty"`
}

// The ways in which an amount is tried.
const Halved, Doubled = "halved", "doubled"

// Way is the run again, on its own seeds, with one default taken otherwise.
type Way struct {
	Way     string `json:"way"`
	Verdict Status `json:"verdict"`
	// Trials may be fewer than the run's.
	Trials Trials `json:"trials"`
	Turns  bool   `json:"turns"`
	// ByChance means that the verdict differs, but that even on more seeds the rate is not shown to move.
	ByChance bool `json:"byChance,omitempty"`
}

// withoutSensitivity is as a plain run lists them.
func withoutSensitivity(assumptions []Assumption) []Assumption {
	plain := slices.Clone(assumptions)
	for i := range plain {
		plain[i].Decides, plain[i].Sensitivity = nil, nil
	}
	return plain
}

// keepSensitivity gives a merged result what was found for a shard, if that had all of its trials and the same limit.
func (r *Result) keepSensitivity(shards []*Result) {
	for _, shard := range shards {
		for _, found := range shard.Assumptions {
			s := found.Sensitivity
			i := slices.IndexFunc(r.Assumptions, func(a Assumption) bool {
				return a.Name == found.Name && a.Value == found.Value && a.Message == found.Message
			})
			switch {
			case s == nil || i < 0 || r.Assumptions[i].Decides != nil:
			case s.RunTrials == len(r.Outcomes) && ptr.Equal(s.MaxFlakeRate, r.MaxFlakeRate):
				r.Assumptions[i] = found
			default:
				r.Assumptions[i].Sensitivity = &Sensitivity{
					Untested: "--sensitivity ran for other trials, or another flake limit", Settle: s.Settle,
				}
			}
		}
	}
}

// UnmarshalJSON also reads the plain sentence that a stored result may have. That has only a Message.
func (a *Assumption) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &a.Message)
	}
	type fields Assumption
	return json.Unmarshal(data, (*fields)(a))
}

// Override is a field of a manifest that a run played with another value.
type Override struct {
	Object string `json:"object"`
	Path   string `json:"path"`
	// Manifest is the value in the file, and Played the one that took its place. Played is empty for a field that was removed.
	Manifest string `json:"manifest"`
	Played   string `json:"played"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}
