package lab

import (
	"context"
	"fmt"
	"slices"
	"time"

	corev1 "k8s.io/api/core/v1"
	policyv1 "k8s.io/api/policy/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"
)

const evictPeriod = 5 * time.Second

type drain struct{ until deadline }

// Drain does as `kubectl drain --force --ignore-daemonsets`, and uncordons the node after a time, which may be view.Never.
// It returns once each pod has been asked to go. The context bounds what comes later.
func (l *Lab) Drain(ctx context.Context, name string, length time.Duration) error {
	err := l.cordon(ctx, name, true)
	if err != nil {
		return err
	}
	pods, err := l.client.CoreV1().Pods(metav1.NamespaceAll).List(ctx, metav1.ListOptions{FieldSelector: "spec.nodeName=" + name})
	if err != nil {
		return err
	}
	n := l.nodes
	n.mu.Lock()
	if n.drains[name] == nil {
		n.drains[name] = &drain{}
	}
	d := n.drains[name]
	d.until.extend(length)
	n.mu.Unlock()
	l.after(ctx, length, func() {
		if n.isOver(d) {
			insist(ctx, func() error { return l.cordon(ctx, name, false) })
		}
	})
	l.evict(ctx, d, slices.DeleteFunc(pods.Items, func(pod corev1.Pod) bool {
		owner := metav1.GetControllerOf(&pod)
		return owner != nil && owner.Kind == "DaemonSet"
	}))
	return nil
}

func (n *nodes) isOver(d *drain) bool {
	n.mu.Lock()
	defer n.mu.Unlock()
	return d.until.passed()
}

func (l *Lab) cordon(ctx context.Context, name string, cordoned bool) error {
	patch := fmt.Appendf(nil, `{"spec": {"unschedulable": %t}}`, cordoned)
	_, err := l.client.CoreV1().Nodes().Patch(ctx, name, types.MergePatchType, patch, metav1.PatchOptions{})
	return err
}

// evict comes back to the pods that a budget protects.
func (l *Lab) evict(ctx context.Context, d *drain, pods []corev1.Pod) {
	refused := slices.DeleteFunc(pods, func(pod corev1.Pod) bool {
		eviction := &policyv1.Eviction{ObjectMeta: metav1.ObjectMeta{Name: pod.Name, Namespace: pod.Namespace}}
		// The client's own retries would hold up the other pods.
		err := l.client.CoreV1().RESTClient().Post().Namespace(pod.Namespace).Resource("pods").Name(pod.Name).SubResource("eviction").
			Body(eviction).MaxRetries(0).Do(ctx).Error()
		return err == nil || apierrors.IsNotFound(err)
	})
	if len(refused) == 0 {
		return
	}
	l.after(ctx, evictPeriod, func() {
		if !l.nodes.isOver(d) {
			l.evict(ctx, d, refused)
		}
	})
}
