package kuberay

import (
	"errors"
	"fmt"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model/volcano"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codeOperatorValidation = codes.New("operator-validation", diagnose.Blocks, "KubeRay refuses an object's spec.")
	codeResumeNeedsFalse   = codes.New("resume-needs-false", diagnose.Blocks, "An older KubeRay resumes a cluster only on `suspend: false`.")
	codePodsNotMade        = codes.New("pods-not-made", diagnose.Passes, "KubeRay has yet to create a cluster's pods.")
	codeGroupSuspended     = codes.New("group-suspended", diagnose.Blocks, "A worker group is suspended.")
	codeReplicasClamped    = codes.New("replicas-clamped", diagnose.Blocks, "KubeRay clamps a group's replicas to its bounds.")
	codeSpecSize           = codes.New("spec-size", diagnose.Blocks, "A cluster has the workers that its spec asks for.")
	codeSurplusKept        = codes.New("surplus-kept", diagnose.Blocks,
		"With autoscaling on, KubeRay deletes no worker when replicas is lowered.")
	codeStalePodgroup  = codes.New("stale-podgroup", diagnose.Blocks, "A scheduler-plugins PodGroup no longer matches its cluster.")
	codeLeakedPodgroup = codes.New("leaked-podgroup", diagnose.Blocks,
		"A PodGroup keeps its reservation after its owner has finished or is suspended.")
	codeRayjobUnsupported = codes.New("rayjob-unsupported", diagnose.Blocks, "With scheduler-plugins, KubeRay runs no RayJob.")
	codeHeadPort          = codes.New("head-port", diagnose.Blocks, "A head lacks a port that KubeRay needs.")
	codeJobBlocked        = codes.New("job-blocked", diagnose.Blocks, "KubeRay's passes over a RayJob end in an error.")
	codeEntrypointWaits   = codes.New("entrypoint-waits", diagnose.Blocks, "A RayJob's entrypoint waits for its resources.")
	codeSubmitterFailed   = codes.New("submitter-failed", diagnose.Preceded, "A submitter lost the dashboard.")
	codeSubmitterGone     = codes.New("submitter-gone", diagnose.Blocks, "A RayJob's submitter Job was deleted, and nothing makes it again.")
	codeSubmitterLeft     = codes.New("submitter-left", diagnose.Blocks, "A submitter ended long before its job.")
	codeSidecarEnded      = codes.New("sidecar-ended", diagnose.Blocks,
		"A SidecarMode job ended before its cluster was ready, which it now never is.")
	codeHeadLost            = codes.New("head-lost", diagnose.Preceded, "A RayJob's entrypoint was lost with the head.")
	codeOperatorBusy        = codes.New("operator-busy", diagnose.Blocks, "KubeRay's workers are all at work on other clusters.")
	codeNotWatched          = codes.New("not-watched", diagnose.Blocks, "KubeRay does not watch an object's namespace.")
	codeRedisCleanup        = codes.New("redis-cleanup", diagnose.Passes, "KubeRay empties Redis before it lets a cluster go.")
	codeManagedElsewhere    = codes.New("managed-elsewhere", diagnose.Blocks, "managedBy names another controller.")
	codeInitializingTimeout = codes.New("initializing-timeout", diagnose.Blocks, "A RayService was not ready within its timeout.")
	codeServeRejected       = codes.New("serve-rejected", diagnose.Blocks, "Serve rejects a whole serveConfigV2.")
	codeClusterRefused      = codes.New("cluster-refused", diagnose.Blocks, "A RayService's cluster cannot be created.")
	codeNoApplication       = codes.New("no-application", diagnose.Blocks, "serveConfigV2 has no application.")
	codeLeftSuspended       = codes.New("cluster-left-suspended", diagnose.Blocks,
		"KubeRay does not resume the cluster of a RayService that has waited for quota.")
	codeNoEndpoints     = codes.New("no-endpoints", diagnose.Blocks, "No pod of a RayService takes requests.")
	codeUpgrading       = codes.New("upgrading", diagnose.Blocks, "A RayService's upgrade has not ended.")
	codeRollingBack     = codes.New("rolling-back", diagnose.Blocks, "A RayService's rollback has not ended.")
	codeUpgradeZeroStep = codes.New("upgrade-zero-step", diagnose.Blocks, "An incremental upgrade has a step or a surge of 0.")
	codeNoUpgrade       = codes.New("no-upgrade", diagnose.Blocks, "No upgrade is under way.")
	codeNoRollback      = codes.New("no-rollback", diagnose.Blocks, "Only an incremental upgrade is rolled back.")
)

// Why the operator deletes what it made.
const (
	suspended        diagnose.Deleted = "KubeRay deleted it for a suspend"
	recreated        diagnose.Deleted = "KubeRay deleted it, as the spec had changed and the strategy is Recreate"
	unhealthy        diagnose.Deleted = "KubeRay deleted it, as a host of its replica had ended"
	namedForDeletion diagnose.Deleted = "KubeRay deleted it, as workersToDelete named it"
	tooMany          diagnose.Deleted = "KubeRay deleted it, as its group had more than its replicas"
	released         diagnose.Deleted = "KubeRay gave its reservation back"
	cleanedUp        diagnose.Deleted = "KubeRay cleaned up after the RayJob"
	tornDown         diagnose.Deleted = "KubeRay ended the RayJob's attempt"
	finalized        diagnose.Deleted = "KubeRay deleted it, before it empties Redis"
	replaced         diagnose.Deleted = "KubeRay deleted it, as the RayService no longer used it"
)

type lostDashboard struct{}

func (lostDashboard) String() string { return "it lost the dashboard" }

func (lostDashboard) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeSubmitterFailed, "the submitter exited when it lost the dashboard with the head")
	q.Advice = "keep the head from being lost, or raise submitterConfig.backoffLimit"
}

// headLost is the end of an entrypoint that ran on the head.
type headLost struct{ faultTolerant bool }

func (headLost) String() string { return "the head was lost" }

func (r headLost) Tell(q *diagnose.Inquiry, _ view.Object) {
	if r.faultTolerant {
		q.Add(codeHeadLost,
			"its entrypoint was lost with the head, and a fault-tolerant GCS remembers it as failed, so no submitter sends it again")
	} else {
		q.Add(codeHeadLost, "Ray lost the job with its head")
	}
	q.Advice = "set backoffLimit, so that KubeRay runs the job again on a new cluster"
}

type submitterLeft struct{}

func (submitterLeft) String() string { return "its submitter ended before it" }

func (submitterLeft) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeSubmitterLeft, "its submitter ended while the entrypoint ran, and KubeRay allows that for %s", diagnose.Duration(jobGrace))
	q.Mend(waitForJob)
	q.Advice = mendSubmitterLeft
}

const mendSubmitterLeft = "have the submitter wait for the job: drop --no-wait, or end its command with `ray job logs --follow`"

// operatorBusy is a cluster's wait for one of the operator's workers.
type operatorBusy struct {
	with  *view.RayCluster
	since time.Duration
}

func (r operatorBusy) String() string { return "the operator is busy with " + view.Describe(r.with) }

func (r operatorBusy) Tell(q *diagnose.Inquiry, _ view.Object) {
	// A pass over a small cluster is over in moments.
	const brief = 5 * time.Second
	waited := q.State.Now - r.since
	if waited < brief {
		q.Add(codePodsNotMade, "KubeRay has yet to create its pods")
		return
	}
	q.Add(codeOperatorBusy, "KubeRay has not looked at it for %s: it works on %s at a time, and is busy creating the pods of %s",
		diagnose.Duration(waited), diagnose.Counted(q.Env.KubeRay.ReconcileConcurrency, "cluster"), view.Describe(view.Root(r.with)))
	q.Offer(moreConcurrency)
	q.Advice = "raise the operator's --reconcile-concurrency (kuberay.reconcileConcurrency)"
}

type clusterNotFound view.Key

func (e clusterNotFound) Error() string {
	return fmt.Sprintf("clusterSelector mode is enabled, but RayCluster %s is not found", view.Key(e))
}

// rejectedConfig is Serve's refusal of a whole serveConfigV2.
type rejectedConfig string

func (e rejectedConfig) Error() string { return "Serve rejects the whole serveConfigV2: " + string(e) }

// blocked is the error in which the operator's passes over an object end.
type blocked struct{ err error }

func (r blocked) String() string { return r.err.Error() }

func (r blocked) Tell(q *diagnose.Inquiry, subject view.Object) {
	refusal, refused := errors.AsType[*volcano.QueueRefusal](r.err)
	missing, notFound := errors.AsType[clusterNotFound](r.err)
	job, isJob := subject.(*view.RayJob)
	switch noPort := errors.As(r.err, new(missingPort)); {
	case refused:
		refusal.Tell(q, "Volcano refuses its PodGroup, so KubeRay makes no pods")
	case errors.Is(r.err, errOnlyClusters):
		q.Add(codeRayjobUnsupported, "the RayJob stays Initializing: with scheduler-plugins as its batch scheduler, KubeRay runs no RayJob")
		q.Offer(otherScheduler)
		q.Quote = r.String()
	case errors.Is(r.err, errNoSubmitter):
		q.Add(codeSubmitterGone, "the RayJob stays Running and keeps its cluster: its submitter Job was deleted, and KubeRay neither "+
			"makes another nor asks Ray about the job")
		q.Mend(otherMode)
		q.Advice = "delete the RayJob, or suspend and resume it"
	case notFound:
		q.Add(codeJobBlocked, "the RayJob waits for the cluster that it selects")
		q.Missing("RayCluster", missing.Name)
	case noPort && isJob:
		q.Add(codeHeadPort, "the RayJob stays Initializing: %s", r)
	case noPort:
		q.Add(codeHeadPort, "KubeRay cannot put the cluster into service: %s", r)
	case isJob:
		q.Add(codeJobBlocked, "the RayJob stays %s: %s", job.Status.Phase, r)
		q.Mend(otherMode)
	case errors.As(r.err, new(rejectedConfig)):
		q.Add(codeServeRejected, "%s", r)
	default:
		q.Add(codeClusterRefused, "its RayCluster cannot be brought up: %s", r)
	}
}

// lasts reports whether only a change to the spec can end it.
func (r blocked) lasts() bool {
	return errors.As(r.err, new(rejectedConfig)) || errors.As(r.err, new(missingPort))
}
