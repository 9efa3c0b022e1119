package metrics

// Shrunk is the smallest scenario that was found to fail as a larger one did.
type Shrunk struct {
	File  string `json:"file"`
	Seed  uint64 `json:"seed"`
	Cause string `json:"cause"`
	From  Size   `json:"from"`
	To    Size   `json:"to"`
	// Cut means that the search ended before it had tried every part, so that a smaller one may exist.
	Cut bool `json:"cut,omitempty"`
}

// Size counts a scenario's parts. Nodes are those that it starts with.
type Size struct {
	Steps   int `json:"steps"`
	Objects int `json:"objects"`
	Nodes   int `json:"nodes"`
}
