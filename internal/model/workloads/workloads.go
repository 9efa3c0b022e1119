// Package workloads models the controller manager's Job, ReplicaSet and Deployment controllers.
//
// It follows Kubernetes 1.34. It leaves out the indexes of an Indexed Job, and the adoption of pods that a controller did not make.
package workloads

import (
	"cmp"
	"time"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/apiserver"
	"github.com/raysim/raysim/internal/view"
)

// Each controller's client allows this many calls a second, and this many at once.
const (
	clientQPS   = 20
	clientBurst = 30
)

// Start runs the three controllers.
func Start(api *kube.API) *Jobs {
	startReplicaSets(api)
	startDeployments(api)
	return startJobs(api)
}

// createPods makes up to 500 pods in one pass. It stops at the first refusal, and leaves that on the owner.
func createPods(
	api *kube.API, client *kube.Client, owner view.Object, n int, lost *kube.Losses, newPod func() *view.Pod, done func(),
) kube.Result {
	const mostInOnePass = 500
	m := owner.Metadata()
	prefix := m.Name + "-"
	return client.Each(min(n, mostInOnePass), func(int) error {
		if m.Gone {
			return nil
		}
		pod := newPod()
		pod.Origin = lost.Next()
		api.GenerateName(pod, prefix)
		err := api.Create(pod)
		if err == nil {
			lost.Replaced()
		}
		return err
	}, func(err error) kube.Result {
		if err == nil {
			api.Proceed(owner)
		} else {
			api.Warn(owner, failedCreate, "Error creating: %v", err)
			api.Wait(owner, failedCreate, api.Decide(apiserver.PodsRefused{Err: err, Whose: whose(owner)}))
		}
		done()
		return kube.Result{Failed: err != nil}
	})
}

func activePods(owner view.Object) (active []*view.Pod) {
	for pod := range view.Owned[*view.Pod](owner) {
		if pod.Active() {
			active = append(active, pod)
		}
	}
	return active
}

// leastAdvanced orders pods by how little is lost in deleting them: unbound, then Pending, then unready.
func leastAdvanced(a, b *view.Pod) int {
	progress := func(p *view.Pod) int {
		switch {
		case !p.Bound():
			return 0
		case p.Status.Phase == view.PodPending:
			return 1
		case !p.Status.Ready:
			return 2
		}
		return 3
	}
	return progress(a) - progress(b)
}

func newestFirst(a, b *view.Pod, age func(since time.Duration) int64) int {
	byReadiness := 0
	if a.Status.Ready && b.Status.Ready {
		byReadiness = cmp.Compare(age(a.Status.ReadyAt), age(b.Status.ReadyAt))
	}
	return cmp.Or(byReadiness, cmp.Compare(age(a.Created), age(b.Created)))
}

const failedCreate = "FailedCreate"

// whose names an owner's pods in a sentence.
func whose(owner view.Object) string {
	if _, submits := owner.Metadata().Owner.(*view.RayJob); submits {
		return "the submitter pod"
	}
	return "its pods"
}
