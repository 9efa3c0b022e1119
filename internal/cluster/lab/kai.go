package lab

import (
	"context"
	"errors"
	"fmt"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/controller-runtime/pkg/client"
)

const reservationNamespace = "kai-resource-reservation"

// kai leaves out the controllers that only write status, and the admission webhook.
func (l *Lab) kai() []*controller {
	if l.options.KAI == nil {
		return nil
	}
	silent := []string{"--metrics-bind-address=0", "--health-probe-bind-address=0"}
	return []*controller{
		{Command: Command{Name: "kai-podgrouper", Path: KAI.Path("bin", "podgrouper"), Args: silent, Ready: []string{`Starting workers`}}},
		{Command: Command{
			Name: "kai-binder", Path: KAI.Path("bin", "binder"), Ready: []string{`Starting workers.*(?i:bindrequest)`},
			Args: append(silent, `--plugins={"gpusharing": {"enabled": false}}`),
		}},
		{remembers: true, Command: Command{
			Name: "kai-scheduler", Path: KAI.Path("bin", "scheduler"), Ready: []string{`End scheduling`},
			Args: []string{
				"--listen-address=127.0.0.1:0", "--plugin-server-port=0",
				fmt.Sprint("--default-staleness-grace-period=", l.options.KAI.StalenessGracePeriod),
			},
		}},
	}
}

// prepareKAI makes the objects of KAI's Helm chart.
func (l *Lab) prepareKAI(ctx context.Context) error {
	err := l.EnsureNamespace(ctx, reservationNamespace)
	for name, value := range map[string]int32{"train": 50, "build-preemptible": 75, "build": 100, "inference": 125} {
		class := &schedulingv1.PriorityClass{ObjectMeta: metav1.ObjectMeta{Name: name}, Value: value}
		_, failure := l.client.SchedulingV1().PriorityClasses().Create(ctx, class, metav1.CreateOptions{})
		err = errors.Join(err, client.IgnoreAlreadyExists(failure))
	}
	const written = `{"apiVersion": "scheduling.run.ai/v2", "kind": "Queue", "metadata": {"name": %q},
  "spec": {"parentQueue": %q, "resources": {"cpu": %[3]s, "memory": %[3]s, "gpu": %[3]s}}}`
	for name, parent := range map[string]string{"default-parent-queue": "", "default-queue": "default-parent-queue"} {
		failure := l.Create(ctx, fmt.Sprintf(written, name, parent, `{"quota": 0, "limit": -1, "overQuotaWeight": 1}`))
		err = errors.Join(err, client.IgnoreAlreadyExists(failure))
	}
	return err
}

// nameReservedGPU does what the program in one of KAI's reservation pods does.
func (l *Lab) nameReservedGPU(ctx context.Context, pod *corev1.Pod) {
	if pod.Namespace != reservationNamespace {
		return
	}
	patch := fmt.Appendf(nil, `{"metadata": {"annotations": {"run.ai/reserve_for_gpu_index": "GPU-%s"}}}`, pod.UID)
	insist(ctx, func() error {
		_, err := l.client.CoreV1().Pods(pod.Namespace).Patch(ctx, pod.Name, types.MergePatchType, patch, metav1.PatchOptions{})
		return err
	})
}
