package metrics

// Base is what a comparison adds where A is a git revision and B the working tree, played on the same seeds.
type Base struct {
	// Revision is as the user named it.
	Revision string `json:"revision"`
	Commit   string `json:"commit"`
	// Missing says why there is no A.
	Missing string  `json:"missing,omitempty"`
	A       *Played `json:"a"`
	B       *Played `json:"b"`
	// Status is behind the exit code.
	Status Status `json:"status"`
	// Alike means that every seed gave the same outcome and figures on both sides, and Unchanged that the inputs are the same too.
	Alike     bool `json:"alike"`
	Unchanged bool `json:"unchanged"`
	// Causes are those of failed trials, the most risen first.
	Causes []CauseChange `json:"causes"`
	// Weakened says where B asks for less than A did, and Edited where else the two are not put to the same test.
	Weakened []string `json:"weakened"`
	Edited   []string `json:"edited"`
	// Unversioned names the files that git does not keep, so that a change of theirs cannot show.
	Unversioned []string `json:"unversioned"`
	// Rejected and Findings are those that only B has.
	Rejected []Rejection `json:"rejected"`
	Findings []Finding   `json:"findings"`
}

// Played is what `raysim run` would say of one side by itself.
type Played struct {
	Run
	Verdict Verdict `json:"verdict"`
}

// CauseChange counts the trials of each side that failed for one reason. Its wording is B's, if B has it.
type CauseChange struct {
	Explanation
	A int `json:"a"`
	B int `json:"b"`
	// Replay plays one of B's again.
	Replay string `json:"replay,omitempty"`
}
