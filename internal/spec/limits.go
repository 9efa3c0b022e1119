package spec

import (
	"time"

	"github.com/raysim/raysim/internal/view"
)

// The limits past which raysim refuses its input.
const (
	MaxNodes      = 15_000
	MaxPods       = view.MaxPods
	MaxTrials     = 1_000_000
	MaxCandidates = 1_000
	// MaxArrivals bounds one stream of arrivals or faults.
	MaxArrivals = 1_000_000
	// maxEvents bounds the work of one simulated trial.
	maxEvents = 2_000_000_000
	// MaxElapsed is the length of the longest trial.
	MaxElapsed = 365 * 24 * time.Hour

	// maxObjects bounds one file.
	maxObjects = 1_000_000
	// maxPieceLines bounds one object in YAML.
	maxPieceLines = 10_000_000
	maxDepth      = 100
	maxAliasNodes = 1_000_000
)
