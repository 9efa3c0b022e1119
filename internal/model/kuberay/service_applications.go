package kuberay

import (
	"slices"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"

	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

// reconcileServe reads a cluster's applications and then sends what is new, so readiness is as it was before.
func (p *servicePass) reconcileServe(cluster *view.RayCluster, side *view.ServiceSide) (ready bool, err error) {
	side.Applications = nil
	if cluster == nil || !cluster.Status.HeadReady || !cluster.Ray.Up {
		return false, nil
	}
	if err := dashboardPortError(&cluster.Spec); err != nil {
		return false, err
	}
	side.Applications = cluster.Serve
	ready = len(cluster.Serve) > 0 && !slices.ContainsFunc(cluster.Serve, func(app view.ApplicationStatus) bool {
		return app.Status != rayv1.ApplicationStatusEnum.RUNNING
	})
	// The cluster that traffic is leaving gets no config, not even after it has lost its applications.
	leaving := p.stepping() && (cluster == p.active) != p.status.RollingBack
	if n := p.notesOn(cluster); !leaving && (n.sent == nil || n.sent.Text != p.spec.Serve.Text || len(cluster.Serve) == 0) {
		if err := p.send(cluster, p.spec.Serve, side.Capacity); err != nil {
			return false, err
		}
		n.sent = p.spec.Serve
		p.api.Event(p.service, "UpdatedServeApplications", "on RayCluster %s", cluster.Name)
		p.api.Emit(p.service, "UpdatedServeApplications", "Updated serve applications to the RayCluster %s", cluster.Key)
	}
	if p.stepping() {
		err = p.stepCapacity(cluster, side)
	}
	return ready, err
}

func (p *servicePass) send(cluster *view.RayCluster, config *serveconfig.Config, capacity int) error {
	if finding := config.Rejection(); finding != nil {
		return rejectedConfig(finding.Message)
	}
	percent := config.TargetCapacity
	if p.spec.Incremental() && capacity != view.Unset {
		percent = new(float64(capacity))
	}
	p.serve.Apply(cluster, config, percent)
	return nil
}
