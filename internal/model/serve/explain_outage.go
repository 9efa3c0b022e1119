package serve

import (
	"slices"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

var (
	codeServeBeginsAgain = codes.New("serve-lost-with-head", diagnose.Blocks, "Without GCS fault tolerance, all of Serve ends with the head.")
	codeNoReplicaLeft    = codes.New("no-replica-left", diagnose.Blocks, "A deployment has lost every replica at once.")
	codeSilentBackend    = codes.New("silent-backend", diagnose.Blocks, "Requests still go to a pod whose node is silent.")
)

// explainOutage says what a service lacks now, and reports whether it lacks anything.
func explainOutage(q *diagnose.Inquiry, s *view.RayService) bool {
	before := len(q.Links)
	if c := s.Current(); c != nil && !s.Gone {
		tellLoss(q, s, c)
	}
	if !s.Gone && !s.Healthy() {
		q.Follow(s)
	}
	return len(q.Links) > before
}

func tellLoss(q *diagnose.Inquiry, s *view.RayService, c *view.RayCluster) {
	head := c.Head()
	lostHead := c.Status.Provisioned && (head == nil || !head.Active() || head.Origin != nil || len(head.Status.Containers) > 0)
	if lostHead && !c.Spec.FaultTolerant(s.Annotations) && !c.Spec.WantsNoPods() && (!s.Healthy() || !c.HasReadyHead()) {
		q.Add(codeServeBeginsAgain,
			"the head was lost, and without GCS fault tolerance every replica and proxy ends with it, until Serve has begun again from nothing")
		q.Mend(redundancy)
		return
	}
	for pod := range c.Pods() {
		if pod.Status.Node != nil && pod.Status.Node.Status.Silent && pod.Active() {
			who := "a worker"
			if pod.Ray.Head {
				who = "the head"
			}
			q.Add(codeSilentBackend, "%s is on a node that has gone silent, and requests wait for its proxy and replicas until that is noticed", who)
			q.Mend(redundancy)
			return
		}
	}
	for _, app := range c.Serve {
		if i := slices.IndexFunc(app.Deployments, func(d view.DeploymentStatus) bool { return d.Running == 0 && d.Target > 0 }); i >= 0 {
			d := &app.Deployments[i]
			q.Add(codeNoReplicaLeft, "deployment %s has lost %s", d.Name, diagnose.Agree(d.Target, "its only replica", "all of its replicas"))
			q.Mend(in(d.Name, moreReplicas), redundancy)
			return
		}
	}
}
