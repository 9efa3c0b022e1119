package lab

import (
	"context"
	"slices"
	"sync"
	"time"

	coordinationv1 "k8s.io/api/coordination/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/wait"
	"k8s.io/client-go/tools/cache"

	"github.com/raysim/raysim/internal/view"
)

const leasePeriod = 10 * time.Second

// nodes knows which machines answer, and sends their heartbeats.
type nodes struct {
	lab   *Lab
	known cache.Store

	mu      sync.Mutex
	outages map[string]*outage
	drains  map[string]*drain
	// ending means that a trial is being cleaned up, for which every kubelet answers.
	ending bool
}

// outage is a machine's silence. Over is closed at its end.
type outage struct {
	began time.Time
	until deadline
	over  chan struct{}
	// deleted means that it lasts until there is a Node of that name again.
	deleted bool
}

// deadline is the latest end of some faults that overlap.
type deadline struct {
	at    time.Time
	never bool
}

func (d *deadline) extend(length time.Duration) {
	d.never = d.never || length == view.Never
	if !d.never && time.Until(d.at) < length {
		d.at = time.Now().Add(length)
	}
}

func (d *deadline) passed() bool { return !d.never && !time.Now().Before(d.at) }

func (l *Lab) startNodes(ctx context.Context) *nodes {
	n := &nodes{lab: l, outages: map[string]*outage{}, drains: map[string]*drain{}}
	var informer cache.Controller
	n.known, informer = cache.NewInformerWithOptions(cache.InformerOptions{
		ListerWatcher: cache.NewListWatchFromClient(l.client.CoreV1().RESTClient(), "nodes", metav1.NamespaceAll, fields.Everything()),
		ObjectType:    &corev1.Node{},
		Handler:       cache.ResourceEventHandlerFuncs{AddFunc: n.added, DeleteFunc: n.deleted},
	})
	l.background.Go(func() { informer.RunWithContext(ctx) })
	if l.options.NodeLifecycle {
		l.background.Go(func() { wait.UntilWithContext(ctx, n.beat, leasePeriod) })
	}
	return n
}

func (n *nodes) added(obj any) {
	name := obj.(*corev1.Node).Name
	n.mu.Lock()
	defer n.mu.Unlock()
	if o := n.outages[name]; o != nil && o.deleted {
		n.end(name)
	}
}

func (n *nodes) deleted(obj any) {
	name, _ := cache.DeletionHandlingMetaNamespaceKeyFunc(obj)
	n.mu.Lock()
	defer n.mu.Unlock()
	if !n.ending {
		o := n.outageOf(name)
		o.deleted, o.until.never = true, true
	}
}

func (n *nodes) outageOf(name string) *outage {
	if n.outages[name] == nil {
		n.outages[name] = &outage{began: time.Now(), over: make(chan struct{})}
	}
	return n.outages[name]
}

func (n *nodes) end(name string) {
	close(n.outages[name].over)
	delete(n.outages, name)
}

// Silence stops a node's kubelet for a time, which may be view.Never. The context bounds its return.
func (l *Lab) Silence(ctx context.Context, name string, length time.Duration) {
	n := l.nodes
	n.mu.Lock()
	defer n.mu.Unlock()
	o := n.outageOf(name)
	o.until.extend(length)
	l.after(ctx, length, func() {
		n.mu.Lock()
		back := n.outages[name] == o && o.until.passed()
		if back {
			n.end(name)
		}
		n.mu.Unlock()
		if back {
			n.renew(ctx, name)
			n.postReady(ctx, name)
			l.kubelet.restate(ctx, name)
		}
	})
}

// EndFaults makes every kubelet answer until the next Reset, so that a trial's pods can go.
func (l *Lab) EndFaults() {
	n := l.nodes
	n.mu.Lock()
	defer n.mu.Unlock()
	n.ending = true
	clear(n.drains)
	for name := range n.outages {
		n.end(name)
	}
}

func (n *nodes) reset() {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.ending = false
}

// silence is nil for a node that answers.
func (n *nodes) silence(name string) *outage {
	n.mu.Lock()
	defer n.mu.Unlock()
	return n.outages[name]
}

// await returns once a node answers.
func (n *nodes) await(ctx context.Context, name string) {
	if o := n.silence(name); o != nil {
		_ = await(ctx, o.over)
	}
}

func (n *nodes) beat(ctx context.Context) {
	for _, cached := range n.known.List() {
		node := cached.(*corev1.Node)
		if n.silence(node.Name) != nil {
			continue
		}
		n.renew(ctx, node.Name)
		if !slices.ContainsFunc(node.Status.Conditions, func(c corev1.NodeCondition) bool {
			return c.Type == corev1.NodeReady && c.Status != corev1.ConditionUnknown
		}) {
			n.postReady(ctx, node.Name)
		}
	}
}

// renew leaves a failure to the next heartbeat, as a kubelet does.
func (n *nodes) renew(ctx context.Context, name string) {
	leases := n.lab.client.CoordinationV1().Leases(corev1.NamespaceNodeLease)
	now := metav1.NowMicro()
	patch := `{"spec": {"renewTime": "` + now.UTC().Format(metav1.RFC3339Micro) + `"}}`
	_, err := leases.Patch(ctx, name, types.MergePatchType, []byte(patch), metav1.PatchOptions{})
	if apierrors.IsNotFound(err) {
		lease := &coordinationv1.Lease{ObjectMeta: metav1.ObjectMeta{Name: name}, Spec: coordinationv1.LeaseSpec{RenewTime: &now}}
		_, _ = leases.Create(ctx, lease, metav1.CreateOptions{})
	}
}

func (n *nodes) postReady(ctx context.Context, name string) {
	const ready = `{"status": {"conditions": [{"type": "Ready", "status": "True", "reason": "KubeletReady"}]}}`
	insist(ctx, func() error {
		_, err := n.lab.client.CoreV1().Nodes().PatchStatus(ctx, name, []byte(ready))
		return err
	})
}
