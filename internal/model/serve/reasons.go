package serve

import (
	"fmt"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/view"
)

var (
	codes diagnose.Codes

	codeRequestsFailed      = codes.New("requests-failed", diagnose.Blocks, "Requests ended in an error.")
	codeDrainTimeout        = codes.New("drain-timeout", diagnose.Blocks, "A replica was killed after its graceful_shutdown_timeout_s.")
	codeClusterDeleted      = codes.New("cluster-deleted", diagnose.Blocks, "A cluster was deleted while it had requests.")
	codePodDeleted          = codes.New("pod-deleted", diagnose.Blocks, "A pod ended while it had requests.")
	codeRayLost             = codes.New("ray-lost", diagnose.Blocks, "Ray stopped in a pod that had requests.")
	codeNoBottleneck        = codes.New("no-bottleneck", diagnose.Blocks, "Nothing was saturated.")
	codeBottleneckGenerator = codes.New("bottleneck-generator", diagnose.Blocks, "The load generator's own CPU held a load back.")
	codeBottleneckProxy     = codes.New("bottleneck-proxy", diagnose.Blocks, "A proxy's CPU held a load back.")
	codeBottleneckReplica   = codes.New("bottleneck-replica", diagnose.Blocks, "Replica CPU held a load back.")
	codeBottleneckHandler   = codes.New("bottleneck-handler", diagnose.Blocks, "A blocking handler held a load back.")
	codeBottleneckNone      = codes.New("bottleneck-none", diagnose.Blocks, "No replica was running.")
	codeBottleneckLimit     = codes.New("bottleneck-limit", diagnose.Blocks, "max_ongoing_requests held a load back.")
	codeBottleneckPod       = codes.New("bottleneck-pod", diagnose.Blocks, "A replica waited for a pod.")
	codeBottleneckStart     = codes.New("bottleneck-start", diagnose.Blocks, "A replica was still starting.")
	codeServeMisplaced      = codes.New("serve-misplaced", diagnose.Blocks, "Serve ignores a setting where it stands.")
	codeServeAutoscaler     = codes.New("serve-autoscaler", diagnose.Blocks, "Serve's autoscaler keeps a deployment at its size, or was late.")
	codeServeRescaled       = codes.New("serve-rescaled", diagnose.Preceded, "Serve's autoscaler changed a deployment's size.")
	codeServeMaxReplicas    = codes.New("serve-max-replicas", diagnose.Blocks, "A deployment is at its max_replicas.")
	codeServeDeployFailed   = codes.New("serve-deploy-failed", diagnose.Blocks, "An application is DEPLOY_FAILED.")
	codeReplicasFixed       = codes.New("replicas-fixed", diagnose.Blocks, "No deployment autoscales.")
	codeReplicaUnplaced     = codes.New("replica-unplaced", diagnose.Blocks, "A replica waits for a pod with room.")
	codeReplicasPerNode     = codes.New("replicas-per-node", diagnose.Blocks,
		"max_replicas_per_node keeps a replica off the pods that there are.")

	// Starting is for KubeRay's side of a start too.
	Starting = codes.New("serve-starting", diagnose.Passes, "A service or its applications are on their way.")
)

// dropped is the end of a replica or a proxy that had requests in hand.
type dropped struct {
	who string
	// drainTimeout, if above 0, is the one that ran out.
	drainTimeout time.Duration
	// nodeDown names the node, if that is why.
	nodeDown                 string
	clusterDeleted, podEnded bool
}

func (r dropped) String() string { return r.who + " ended with requests in hand" }

func (r dropped) Tell(q *diagnose.Inquiry, _ view.Object) {
	switch {
	case r.drainTimeout > 0:
		q.Add(codeDrainTimeout, "%s was killed with requests in hand, after its graceful_shutdown_timeout_s of %s",
			r.who, diagnose.Duration(r.drainTimeout))
		q.Mend(in("", longerDrain))
	case r.clusterDeleted:
		q.Add(codeClusterDeleted,
			"%s still had requests when its cluster was deleted: nothing is drained, and open connections stay with the old pods", r.who)
		q.Mend(laterDeletion)
	case r.nodeDown != "":
		q.Add(diagnose.NodeDown, "%s was on node %s, which went down", r.who, r.nodeDown)
	case r.podEnded:
		q.Add(codePodDeleted, "%s had requests in hand when its pod ended, which drains nothing", r.who)
	default:
		q.Add(codeRayLost, "%s had requests in hand when Ray stopped in its pod", r.who)
	}
}

// rescaled is a change of the autoscaler's to a deployment's target.
type rescaled struct {
	at       time.Duration
	from, to int
	ongoing  float64
	// forced means that the downscaling factor alone would have removed no replica.
	forced bool
	factor float64
}

func (r rescaled) String() string {
	return fmt.Sprintf("from %d to %d replicas, with %.2f ongoing requests", r.from, r.to, r.ongoing)
}

func (r rescaled) Tell(q *diagnose.Inquiry, _ view.Object) {
	rule := ""
	if r.forced {
		rule = fmt.Sprintf(": where the downscaling_factor of %g rounds a step to nothing, Serve removes one replica all the same", r.factor)
	}
	q.Add(codeServeRescaled, "at %s it went %s%s", diagnose.Duration(r.at), r, rule)
}

var (
	codeReplicaKilled = codes.New("replica-killed", diagnose.Blocks, "A deployment lacks replicas, as Ray kills them.")
	codeUnhealthy     = codes.New("serve-unhealthy", diagnose.Blocks, "A cluster says that an application is UNHEALTHY.")
)
