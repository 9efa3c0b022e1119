package lab

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/view"
)

// ending is how a step has ended a container.
type ending view.Termination

func (e ending) Error() string { return fmt.Sprint("exit code ", e.ExitCode) }

// EndContainer ends one container of a stand-in pod. If its policy restarts it, that takes no time.
func (l *Lab) EndContainer(ctx context.Context, uid types.UID, name string, how view.Termination) {
	k := l.kubelet
	k.mu.Lock()
	worker := k.workers[uid]
	k.mu.Unlock()
	if worker == nil {
		return
	}
	if name == worker.pod.Spec.Containers[0].Name {
		l.standIn.restartHead(worker.pod)
	}
	policy := worker.pod.Spec.RestartPolicy
	restarts := policy == corev1.RestartPolicyAlways || policy == corev1.RestartPolicyOnFailure && how.ExitCode != 0
	k.setStatus(ctx, worker.pod, func(live *corev1.Pod) {
		othersRun := slices.ContainsFunc(live.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool {
			return c.Name != name && c.State.Running != nil
		})
		i := slices.IndexFunc(live.Status.ContainerStatuses, func(c corev1.ContainerStatus) bool { return c.Name == name })
		ended := corev1.ContainerState{Terminated: termination(ending(how), ptr.Deref(live.Status.StartTime, metav1.Now()))}
		switch {
		case i < 0:
		case restarts:
			live.Status.ContainerStatuses[i].LastTerminationState = ended
			live.Status.ContainerStatuses[i].RestartCount++
		case othersRun:
			live.Status.ContainerStatuses[i].State, live.Status.ContainerStatuses[i].Ready = ended, false
			worker.ready.Store(false)
			setReady(&live.Status, false)
		default:
			worker.crash(ending(how))
		}
	})
}
