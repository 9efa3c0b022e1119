package gitops

import (
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes      diagnose.Codes
	codeSynced = codes.New("gitops-synced", diagnose.Preceded, "A GitOps controller applied a manifest again.")
)

// synced has the path that differed, or none if the object was missing.
type synced struct {
	program, by, object, path string
	at                        time.Duration
	// optional means that the controller would not mind the path, if the manifest left it out.
	optional bool
	// frozen means that the sync left the path as it was, with the rest of its list.
	frozen bool
}

func (r synced) String() string {
	if r.path == "" {
		return r.program + " made " + r.object + " again, as it was missing"
	}
	if r.frozen {
		return r.program + " left " + r.path + " of " + r.object + " as it was, since RespectIgnoreDifferences keeps its whole list"
	}
	return r.program + " put " + r.path + " of " + r.object + " back"
}

func (r synced) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeSynced, "at %s, %s", diagnose.Duration(r.at), r)
	switch {
	case r.path == "":
		q.Advice = "keep the object from being deleted, or take it out of " + r.by
	case r.frozen:
		q.Advice = "drop that option from " + r.by
	case r.optional:
		q.Mend(fix.Field(r.path, "null", fix.Slight))
		q.Advice = "leave that field out of the manifest, or have " + r.by + " ignore it"
	default:
		q.Advice = "have " + r.by + " ignore that field"
	}
}
