// Package realray backs the lab's Ray pods with real Ray processes, on Linux.
//
// A pod runs the commands that KubeRay wrote: the init container, `ray start`, the autoscaler and the readiness
// probe. The pods of a RayCluster share a network namespace whose only interface is loopback, so nothing that Ray
// sends can leave it. Relays on the machine's loopback stand in for pod addresses and for kube-proxy.
//
// It leaves out images (every pod runs the one installed Ray), CPU and memory limits, liveness probes and the
// clusters of RayJobs, which stay with the lab's stand-in.
package realray

import (
	"context"
	"fmt"
	"io"
	"net/netip"
	"os/exec"
	"runtime"
	"strings"
	"sync"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/informers"
	"k8s.io/client-go/kubernetes"
	corelisters "k8s.io/client-go/listers/core/v1"
	discoverylisters "k8s.io/client-go/listers/discovery/v1"
	"k8s.io/client-go/metadata"

	"github.com/raysim/raysim/internal/cluster/lab"
	"github.com/raysim/raysim/internal/view"
)

// Ray is the release that `make lab-ray` installs.
var Ray = lab.Program{Name: "ray", Version: "2.52.1"}

const originLabel = "ray.io/originated-from-crd"

// podRange is set aside for benchmarks. It exists only on the loopback interfaces of the clusters' own namespaces.
var podRange = netip.MustParsePrefix("198.19.0.0/16")

// Check says what this machine lacks.
func Check() error {
	if runtime.GOOS != "linux" {
		return fmt.Errorf("real Ray in the lab needs Linux's namespaces, and this is %s", runtime.GOOS)
	}
	if Ray.Check() != nil {
		return fmt.Errorf("the lab needs %s, which is not in %s; run `make lab-ray` in a clone of raysim (it needs micromamba)", Ray, lab.Home())
	}
	const script = `for tool in unshare nsenter setpriv mount hostname ip bash wget; do
	command -v $tool >/dev/null || { echo $tool is missing; exit 1; }
done
unshare --map-root-user --net --mount --pid --fork --mount-proc true`
	trial := exec.Command("/bin/sh", "-c", script)
	trial.Env = []string{"PATH=" + searchPath()}
	if output, err := trial.CombinedOutput(); err != nil {
		return fmt.Errorf("real Ray in the lab needs util-linux, iproute2, wget and leave to make user namespaces: %s",
			strings.TrimSpace(string(output)))
	}
	return nil
}

// backend is a lab.Runtime.
type backend struct {
	lab       *lab.Lab
	client    kubernetes.Interface
	clusters  metadata.Getter
	services  corelisters.ServiceLister
	endpoints discoverylisters.EndpointSliceLister
	notices   io.Writer
	life      context.Context //nolint:containedctx // Relays last as long as the lab.
	end       context.CancelFunc

	mu sync.Mutex
	// networks are by RayCluster, while it has pods. Claimed also holds those that no longer have any.
	networks map[view.Key]*network
	claimed  map[view.Key]bool
	// pods are by address, and relays by the "host:port" that they stand for.
	pods   map[netip.Addr]*network
	relays map[string]string
	lastIP netip.Addr
}

// New returns what lab.Options.Runtime takes. Notices gets a line for each container that fails.
func New(notices io.Writer) func(*lab.Lab) (lab.Runtime, error) {
	return func(l *lab.Lab) (lab.Runtime, error) {
		client, err := kubernetes.NewForConfig(l.Config)
		if err != nil {
			return nil, err
		}
		metadataClient, err := metadata.NewForConfig(l.Config)
		if err != nil {
			return nil, err
		}
		factory := informers.NewSharedInformerFactory(client, 0)
		b := &backend{
			lab: l, client: client, notices: notices, lastIP: podRange.Addr(),
			clusters: metadataClient.Resource(rayv1.GroupVersion.WithResource("rayclusters")),
			services: factory.Core().V1().Services().Lister(), endpoints: factory.Discovery().V1().EndpointSlices().Lister(),
			networks: map[view.Key]*network{}, claimed: map[view.Key]bool{}, pods: map[netip.Addr]*network{}, relays: map[string]string{},
		}
		b.life, b.end = context.WithCancel(context.Background())
		factory.Start(b.life.Done())
		return b, nil
	}
}

// Close ends the relays. The lab itself ends the processes.
func (b *backend) Close() error {
	b.end()
	return nil
}

// Claims implements lab.Runtime. The clusters of RayJobs stay with the stand-in, which plays their submitters too.
func (b *backend) Claims(pod *corev1.Pod) bool {
	if pod.Labels[view.RayNodeTypeLabel] == "" {
		return false
	}
	cluster, err := b.clusters.Namespace(pod.Namespace).Get(b.life, pod.Labels[view.RayClusterLabel], metav1.GetOptions{})
	return err == nil && cluster.Labels[originLabel] != "RayJob"
}

// join gives a pod its address, in its cluster's network.
func (b *backend) join(pod *corev1.Pod) (*network, netip.Addr, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	n := b.networks[lab.ClusterOf(pod)]
	if n == nil {
		var err error
		n, err = b.newNetwork(b.nextIP())
		if err != nil {
			return nil, netip.Addr{}, err
		}
		b.networks[lab.ClusterOf(pod)], b.claimed[lab.ClusterOf(pod)] = n, true
	}
	ip := n.head
	if !lab.IsHead(pod) {
		ip = b.nextIP()
	}
	n.members++
	b.pods[ip] = n
	return n, ip, nil
}

func (b *backend) nextIP() netip.Addr {
	b.lastIP = b.lastIP.Next()
	return b.lastIP
}

func (b *backend) leave(pod *corev1.Pod, n *network, ip netip.Addr) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if !lab.IsHead(pod) {
		delete(b.pods, ip)
	}
	n.members--
	if n.members == 0 {
		delete(b.pods, n.head)
		delete(b.networks, lab.ClusterOf(pod))
		n.close()
	}
}
