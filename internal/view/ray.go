package view

// RayStatus is what Ray and its autoscaler know about a cluster.
type RayStatus struct {
	// Up means that the head's GCS answers.
	Up bool
	// Waiting counts the tasks, actors and placement groups that have no place.
	Waiting int
}

// Work is one step's tasks, actors, placement group or resource request.
type Work struct {
	// Name is empty if the step gave none.
	Name string
	// Noun is "task", "actor" or "placement group".
	Noun    string
	Cluster Key
	// Every unit is in exactly one of these states.
	Waiting, Running, Finished, Lost int
}

// Done reports whether nothing of the work waits or runs.
func (w *Work) Done() bool { return w.Waiting+w.Running == 0 }
