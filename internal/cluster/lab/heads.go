package lab

import (
	"context"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/raysim/raysim/internal/view"
)

const (
	// silenceUntilLost is how long Ray's health checks bear with a machine that does not answer.
	silenceUntilLost = 65 * time.Second
	// lastLogPoll is the time from a job's failure until its client has exited.
	lastLogPoll = 3 * time.Second
)

// head is one life of a Ray head, with all that it has been given.
type head struct {
	pod  *corev1.Pod
	ip   string
	life context.Context //nolint:containedctx // Its jobs end with it.
	lose context.CancelFunc
	// jobs are by their ids.
	jobs         map[string]*run
	applications []string
}

// IsHead reports whether a pod is a RayCluster's head.
func IsHead(pod *corev1.Pod) bool { return pod.Labels[view.RayNodeTypeLabel] == "head" }

// ClusterOf names a Ray pod's RayCluster.
func ClusterOf(pod *corev1.Pod) view.Key {
	return view.Key{Namespace: pod.Namespace, Name: pod.Labels[view.RayClusterLabel]}
}

func (s *standIn) startHead(pod *corev1.Pod, ip string) {
	life, lose := context.WithCancel(context.Background())
	s.mu.Lock()
	defer s.mu.Unlock()
	s.heads[ClusterOf(pod)] = &head{pod: pod, ip: ip, life: life, lose: lose, jobs: map[string]*run{}}
}

// stopHead returns nil for a pod that is no running head.
func (s *standIn) stopHead(pod *corev1.Pod) *head {
	s.mu.Lock()
	defer s.mu.Unlock()
	h := s.heads[ClusterOf(pod)]
	if h == nil || h.pod.UID != pod.UID {
		return nil
	}
	h.lose()
	delete(s.heads, ClusterOf(pod))
	return h
}

func (s *standIn) restartHead(pod *corev1.Pod) {
	h := s.stopHead(pod)
	if h != nil && pod.Spec.RestartPolicy != corev1.RestartPolicyNever {
		s.startHead(pod, h.ip)
	}
}

// answering is nil unless a cluster has a head, on a machine that answers.
func (s *standIn) answering(cluster view.Key) *head {
	s.mu.Lock()
	h := s.heads[cluster]
	s.mu.Unlock()
	if h == nil || s.lab.nodes.silence(h.pod.Spec.NodeName) != nil {
		return nil
	}
	return h
}

// clusterAt finds the cluster behind a "host:port", where host is the full name of its head's Service, or its head's IP.
func (s *standIn) clusterAt(address string) view.Key {
	for _, cached := range s.owners["RayCluster"].List() {
		cluster := cached.(*unstructured.Unstructured)
		service, _, _ := unstructured.NestedString(cluster.Object, "status", "head", "serviceName")
		if strings.HasPrefix(address, service+"."+cluster.GetNamespace()+".") {
			return view.Key{Namespace: cluster.GetNamespace(), Name: cluster.GetName()}
		}
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	for cluster, h := range s.heads {
		if strings.HasPrefix(address, h.ip+":") {
			return cluster
		}
	}
	return view.Key{}
}

// submit starts a RayJob's entrypoint, unless the head has it. It outlives its submitter, as in Ray.
func (s *standIn) submit(h *head, id string, job metav1.Object) *run {
	s.mu.Lock()
	defer s.mu.Unlock()
	if h.jobs[id] == nil {
		h.jobs[id], s.programOf(job.GetUID()).submitted[id] = s.begin(h.life, job), true
	}
	return h.jobs[id]
}
