package spec

import "time"

// The limits past which raysim refuses its input.
const (
	MaxNodes      = 15_000
	MaxPods       = 500_000
	MaxTrials     = 1_000_000
	MaxCandidates = 1_000
	// MaxElapsed is the length of the longest trial.
	MaxElapsed = 365 * 24 * time.Hour

	maxDepth      = 100
	maxAliasNodes = 1_000_000
)
