package view

import "time"

// Pool is one of a scenario's node pools. A real cluster shows none.
type Pool struct {
	Name string
	// Template is what a new node would be.
	Template *Node
	// Autoscale means that Cluster Autoscaler may move the size between Min and Max.
	Autoscale bool
	Min, Max  int
	// Nodes have joined, Starting are booting, and Unfilled were asked for while the cloud had none.
	Nodes, Starting, Unfilled int
	// BackoffUntil is when Cluster Autoscaler will ask again, after nodes that never came.
	BackoffUntil time.Duration
	// Reclaims counts the spot nodes that the cloud took back.
	Reclaims int
}

// Size is the number of nodes that the pool has or has asked for.
func (p *Pool) Size() int { return p.Nodes + p.Starting + p.Unfilled }
