package metrics

// Mends is what --mend adds to a report. It is zero without that flag.
type Mends struct {
	// Fixes are those that held on fresh seeds, best first.
	Fixes  []Fix   `json:"fixes,omitzero"`
	Search *Search `json:"mend,omitempty"`
}

// Fix is an edit of the user's files after which what failed holds.
type Fix struct {
	Summary string `json:"summary"`
	// Patch is a unified diff for `git apply`. Its paths start from the working directory, or from Directory if that is set.
	Patch     string `json:"patch"`
	Directory string `json:"directory,omitempty"`
	// Trials are those of the confirming run.
	Trials Trials `json:"trials"`
	Cost   *Spend `json:"cost,omitempty"`
	// Fault is the one that `survive` has mended, and Before has the trials and the cost under it.
	Fault  string  `json:"fault,omitempty"`
	Before *Search `json:"before,omitempty"`
}

// Spend is what the priced pools cost. A trial that fails may last much longer, or end much sooner, than one that holds.
type Spend struct {
	// Trial is the median of the trials, and PerHour the mean over the first few.
	Trial   float64 `json:"trial"`
	PerHour float64 `json:"perHour"`
}

// Search says how the fixes were looked for.
type Search struct {
	// Outcome is a sentence.
	Outcome string `json:"outcome,omitempty"`
	// Trials and Cost are those of the files as they are.
	Trials Trials `json:"trials,omitzero"`
	Cost   *Spend `json:"cost,omitempty"`
	// Tried are the edits that gave no fix.
	Tried []Attempt `json:"tried,omitempty"`
	// Notes say what else is to be known, such as an edit that held and that no patch can make.
	Notes []string `json:"notes,omitempty"`
}

// Attempt is an edit, and why it is no fix.
type Attempt struct {
	Summary string `json:"summary"`
	Result  string `json:"result"`
}
