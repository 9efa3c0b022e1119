package provisioning

import (
	"fmt"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codePodSets = codes.New("provisioning-pod-sets", diagnose.Blocks, "GKE's queued provisioning refuses a request with several pod sets.")
	codeNoRoom  = codes.New("provisioning-no-room", diagnose.Blocks,
		"Neither nodes nor pools have room for all pods of a ProvisioningRequest.")
	codeComing = codes.New("provisioning-nodes", diagnose.Passes, "A ProvisioningRequest waits for its nodes.")
	codeSaid   = codes.New("provisioner-says", diagnose.Blocks, "A cluster's provisioner gives a message about a request, which is quoted.")
)

// MergeAdvice is how a job comes to one pod set.
const MergeAdvice = "leave the managed resources to one worker group, or make the groups alike and set podSetMergePolicy"

type tooManyPodSets int

func (n tooManyPodSets) String() string {
	return fmt.Sprintf("%s takes a single pod set, and the request has %d", Queued, int(n))
}

func (n tooManyPodSets) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codePodSets, "%s", n)
	q.Advice = MergeAdvice
}

// noRoom is the first pod set that found none for all its pods.
type noRoom struct {
	set   PodSet
	found int
	grows bool
}

func (r noRoom) String() string {
	where := "the nodes have"
	if r.grows {
		where = "the pools at their max have"
	}
	return fmt.Sprintf("%s room for %d of the %s of pod set %s", where, r.found, diagnose.Counted(r.set.Count, "pod"), r.set.Name)
}

func (r noRoom) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeNoRoom, "%s", r)
	q.Offer(fix.AnyPool)
}

type awaitsNodes int

func (n awaitsNodes) String() string { return "waiting for " + diagnose.Counted(int(n), "node") }

func (n awaitsNodes) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeComing, "the cloud has yet to deliver %s for it", diagnose.Counted(int(n), "node"))
	q.Offer(fix.AnyPool)
}

// Said is a message of a real provisioner.
type Said string

func (s Said) String() string { return string(s) }

// Tell implements diagnose.Reason.
func (s Said) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeSaid, "the provisioner says: %s", s)
}
