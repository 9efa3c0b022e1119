package kuberay

import (
	"errors"
	"fmt"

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
	codeRayjobUnsupported   = codes.New("rayjob-unsupported", diagnose.Blocks, "With scheduler-plugins, KubeRay runs no RayJob.")
	codeHeadPort            = codes.New("head-port", diagnose.Blocks, "A head lacks a port that KubeRay needs.")
	codeJobBlocked          = codes.New("job-blocked", diagnose.Blocks, "KubeRay's passes over a RayJob end in an error.")
	codeEntrypointWaits     = codes.New("entrypoint-waits", diagnose.Blocks, "A RayJob's entrypoint waits for its resources.")
	codeSubmitterFailed     = codes.New("submitter-failed", diagnose.Preceded, "A submitter lost the dashboard.")
	codeManagedElsewhere    = codes.New("managed-elsewhere", diagnose.Blocks, "managedBy names another controller.")
	codeInitializingTimeout = codes.New("initializing-timeout", diagnose.Blocks, "A RayService was not ready within its timeout.")
	codeServeRejected       = codes.New("serve-rejected", diagnose.Blocks, "Serve rejects a whole serveConfigV2.")
	codeClusterRefused      = codes.New("cluster-refused", diagnose.Blocks, "A RayService's cluster cannot be created.")
	codeNoApplication       = codes.New("no-application", diagnose.Blocks, "serveConfigV2 has no application.")
	codeNoEndpoints         = codes.New("no-endpoints", diagnose.Blocks, "No pod of a RayService takes requests.")
	codeUpgrading           = codes.New("upgrading", diagnose.Blocks, "A RayService's upgrade has not ended.")
	codeRollingBack         = codes.New("rolling-back", diagnose.Blocks, "A RayService's rollback has not ended.")
	codeUpgradeZeroStep     = codes.New("upgrade-zero-step", diagnose.Blocks, "An incremental upgrade has a step or a surge of 0.")
	codeNoUpgrade           = codes.New("no-upgrade", diagnose.Blocks, "No upgrade is under way.")
	codeNoRollback          = codes.New("no-rollback", diagnose.Blocks, "Only an incremental upgrade is rolled back.")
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
	replaced         diagnose.Deleted = "KubeRay deleted it, as the RayService no longer used it"
)

type lostDashboard struct{}

func (lostDashboard) PodReason() string { return "Error" }
func (r lostDashboard) String() string  { return r.PodReason() }

func (lostDashboard) Tell(q *diagnose.Inquiry, _ view.Object) {
	q.Add(codeSubmitterFailed, "the submitter exited when Ray lost the job with its head")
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
		q.Quote = r.String()
	case notFound:
		q.Add(codeJobBlocked, "the RayJob waits for the cluster that it selects")
		q.Missing("RayCluster", missing.Name)
	case noPort && isJob:
		q.Add(codeHeadPort, "the RayJob stays Initializing: %s", r)
	case noPort:
		q.Add(codeHeadPort, "KubeRay cannot put the cluster into service: %s", r)
	case isJob:
		q.Add(codeJobBlocked, "the RayJob stays %s: %s", job.Status.Phase, r)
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
