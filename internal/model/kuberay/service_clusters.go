package kuberay

import (
	"errors"
	"strconv"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/view"
)

// notesOn also adopts a cluster that came from a dump: the one that the service is heading for is taken to match its spec.
func (p *servicePass) notesOn(cluster *view.RayCluster) *notes {
	n := p.clusters[cluster]
	if n == nil {
		n = &notes{groups: len(cluster.Spec.Workers), deleteAt: view.Never}
		goal := p.status.Active.Name
		if p.status.Pending.Name != "" && !p.status.RollingBack {
			goal = p.status.Pending.Name
		}
		if cluster.Name == goal {
			p.note(n)
		}
		p.clusters[cluster] = n
	}
	return n
}

func (p *servicePass) note(n *notes) {
	n.groups = len(p.spec.Cluster.Workers)
	n.hash = p.hash(n.groups)
}

// hash is that of the cluster's spec with so many worker groups. It takes in the labels that a queue gives to the pods while it
// admits them.
func (p *servicePass) hash(groups int) specHash {
	return specHash{p.spec.Hashes[groups], !p.service.Suspended() && view.TicketOf(p.service) != nil}
}

// matches reports whether the service's spec is the one that a cluster was made from.
func (p *servicePass) matches(cluster *view.RayCluster) bool {
	return p.notesOn(cluster).hash == p.hash(len(p.spec.Cluster.Workers))
}

// extends reports whether the service's spec is a cluster's, with any number of worker groups appended.
func (p *servicePass) extends(cluster *view.RayCluster) bool {
	n := p.notesOn(cluster)
	return n.groups < len(p.spec.Hashes) && n.hash == p.hash(n.groups)
}

func (p *servicePass) needsNewCluster() bool {
	newest := p.pending
	if newest == nil {
		newest = p.active
	}
	return !p.status.RollingBack && (newest == nil || !p.extends(newest) && p.spec.Strategy != rayv1.RayServiceUpgradeNone)
}

// nameNewCluster leaves it to the next pass to create it.
func (p *servicePass) nameNewCluster() {
	named := &view.RayCluster{Meta: view.Meta{Key: view.Key{Namespace: p.service.Namespace}}}
	p.api.GenerateName(named, p.service.Name+"-")
	p.status.Pending = view.NewServiceSide(named.Name)
	if p.status.Active.Name != "" {
		p.api.Event(p.service, "UpgradeStarted", "to RayCluster %s", named.Name)
	}
	switch {
	case !p.spec.Incremental():
	case p.status.Active.Name == "":
		p.status.Pending.Capacity = 100
	default:
		p.status.Pending.Capacity = 0
	}
}

func (p *servicePass) reconcileClusters() error {
	p.active, p.pending = p.service.Cluster(p.status.Active.Name), p.service.Cluster(p.status.Pending.Name)
	if p.status.Pending.Name != "" && p.pending == nil {
		p.pending = p.goal(p.status.Pending.Name)
		if err := p.api.Create(p.pending); err != nil {
			return err
		}
		p.api.Emit(p.service, "CreatedRayCluster", "Created the RayCluster %s", p.pending.Key)
		p.note(p.notesOn(p.pending))
		return nil
	}
	cluster := p.pending
	if cluster == nil {
		cluster = p.active
	}
	if cluster == nil {
		return nil
	}
	keepsSuspend := p.api.Versions.On(keepsSuspendOfClusters)
	if (keepsSuspend || cluster.Spec.Suspend == p.spec.Cluster.Suspend) && (p.matches(cluster) || !p.extends(cluster)) {
		return nil
	}
	// The whole spec is copied, which resets the replicas of the old groups too.
	goal := p.goal(cluster.Name)
	err := p.api.Update(cluster, goal, func(path string) bool {
		return (path != "spec.suspend" || !keepsSuspend) && path != "metadata.finalizers"
	})
	if err != nil {
		return err
	}
	p.note(p.notesOn(cluster))
	return nil
}

func (p *servicePass) goal(name string) *view.RayCluster {
	cluster := &view.RayCluster{Spec: p.spec.Cluster, Status: view.RayClusterStatus{ReadyAt: view.Never}, Meta: view.Meta{
		Key: view.Key{Namespace: p.service.Namespace, Name: name}, Generated: true, Owner: p.service, Source: p.service.Source,
		Labels: labels.Merge(p.service.Labels, originOf(p.service)), Annotations: p.service.Annotations,
	}}
	if p.spec.Incremental() && p.status.Active.Name != "" {
		workers := cluster.Spec.EditWorkers()
		for i := range workers {
			workers[i].Replicas = 0
		}
	}
	return cluster
}

// deleteLeftovers starts the delay for a cluster in one pass, and deletes it in the first pass after that. Nothing is drained.
func (p *servicePass) deleteLeftovers() {
	for cluster := range view.Owned[*view.RayCluster](p.service) {
		if p.status.Side(cluster.Name) != nil {
			continue
		}
		n := p.notesOn(cluster)
		if n.deleteAt == view.Never {
			n.deleteAt = p.now + p.spec.DeletionDelay
		}
		if p.now > n.deleteAt {
			p.delete(cluster, replaced)
		} else {
			p.wakeAt(n.deleteAt)
		}
	}
}

func (p *servicePass) delete(cluster *view.RayCluster, why diagnose.Deleted) {
	if cluster.Deleting {
		return
	}
	p.api.Event(p.service, "DeletedRayCluster", "%s", cluster.Name)
	p.api.Emit(p.service, "DeletedRayCluster", "Deleted the RayCluster %s", cluster.Key)
	p.api.Delete(cluster, p.api.Decide(why))
}

var errNoHead = errors.New("found 0 head")

// labelHead lets the serve Service reach a head while its proxy is healthy.
func (p *servicePass) labelHead(cluster *view.RayCluster) error {
	if cluster == nil {
		return nil
	}
	head := cluster.Head()
	if head == nil {
		return errNoHead
	}
	if serves := strconv.FormatBool(!p.spec.ExcludeHead && p.serve.Healthy(head)); head.Labels[view.RayServeLabel] != serves {
		head.Labels = labels.Merge(head.Labels, labels.Set{view.RayServeLabel: serves})
		p.api.Changed(head, kube.SpecChanged)
	}
	return nil
}
