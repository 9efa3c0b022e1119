package cluster

import (
	"context"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"

	"github.com/raysim/raysim/internal/input"
)

// Leftover is an object that a run created.
type Leftover struct {
	Run       string `json:"run"`
	Kind      string `json:"kind"`
	Namespace string `json:"namespace,omitempty"`
	Name      string `json:"name"`

	resource resource
	object   *object
}

func (l Leftover) String() string { return l.Kind + " " + l.Name }

func (l Leftover) startedElsewhere() bool {
	by := l.object.GetLabels()[starterLabel]
	return by != "" && by != starter()
}

// CleanOptions says whose objects to remove. With neither Run nor All, there must be those of one run only,
// which this user started on this machine.
type CleanOptions struct {
	Run    string
	All    bool
	DryRun bool
}

// Clean removes what runs in a namespace left behind, and returns what it found.
func Clean(ctx context.Context, access Access, options CleanOptions) ([]Leftover, error) {
	if problems := validation.IsValidLabelValue(options.Run); len(problems) > 0 {
		return nil, input.Errorf("%q is not the id of a run", options.Run).WithMend("`raysim clean --dry-run` lists the runs")
	}
	conn, err := access.connect(ctx)
	if err != nil {
		return nil, err
	}
	s := &sweeper{conn: conn, namespace: access.Namespace, run: options.Run}
	found, err := s.survey(ctx)
	if err != nil || options.DryRun || len(found) == 0 {
		return found, err
	}
	var runs []string
	for _, leftover := range found {
		runs = append(runs, leftover.Run)
	}
	runs = slices.Compact(runs)
	if len(runs) > 1 && !options.All {
		return nil, input.Errorf("namespace %s holds the objects of %d runs, and some may still be going: %s",
			access.Namespace, len(runs), strings.Join(runs, ", ")).
			WithMend("choose one with --run, or pass --all")
	}
	if !options.All && options.Run == "" && slices.ContainsFunc(found, Leftover.startedElsewhere) {
		return nil, input.Errorf("run %s was started by another user or on another machine, and may still be going", runs[0]).
			WithMend("to remove its objects all the same, pass --run %s", runs[0])
	}
	if !options.All {
		s.run = runs[0] // Not one that starts meanwhile.
	}
	return found, s.sweep(ctx, access.CleanTimeout)
}
