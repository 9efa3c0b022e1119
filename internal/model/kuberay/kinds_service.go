package kuberay

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/serveconfig"
	"github.com/raysim/raysim/internal/view"
)

var clusterConfigPath = convert.SpecPath.Child("rayClusterConfig")

func compileRayService(s *rayv1.RayService, r *convert.Review) *view.RayService {
	r.Require(convert.SpecPath, "rayClusterConfig")
	api := &s.Spec
	spec := view.RayServiceSpec{
		API: api, Cluster: rayClusterSpec(r, &api.RayClusterSpec, s.Annotations, clusterConfigPath),
		DeletionDelay: 60 * time.Second, InitializingTimeout: initializingTimeout(s.Annotations),
		ExcludeHead: api.ExcludeHeadPodFromServeSvc, Suspend: api.Suspend,
	}
	spec.Hashes = prefixHashes(&api.RayClusterSpec)
	var release serveconfig.Release
	if version := ray.Version(&spec.Cluster, r.Versions); version[0] == 2 {
		release = serveconfig.Release(version[1])
	}
	spec.Serve = serveconfig.Read(api.ServeConfigV2, release)
	if delay := api.RayClusterDeletionDelaySeconds; delay != nil {
		r.NotNegative(convert.SpecPath.Child("rayClusterDeletionDelaySeconds"), int(*delay))
		spec.DeletionDelay = convert.Seconds(delay)
	}
	checkManagedBy(r, api.ManagedBy, convert.SpecPath)
	checkServeVariables(r, &api.RayClusterSpec)
	upgradeStrategy(r, &spec)
	spec.Invalid = serviceVerdict(r, s, &spec)
	return &view.RayService{Spec: spec, Status: view.NewRayServiceStatus()}
}

func prefixHashes(api *rayv1.RayClusterSpec) []string {
	head := *api
	head.WorkerGroupSpecs = nil
	hashes := []string{podsHash(&head)}
	for i := range api.WorkerGroupSpecs {
		hashes = append(hashes,
			convert.HashOf([]string{hashes[i], podsHash(&rayv1.RayClusterSpec{WorkerGroupSpecs: api.WorkerGroupSpecs[i : i+1]})}))
	}
	return hashes
}

func initializingTimeout(annotations map[string]string) time.Duration {
	text := annotations[operator.RayServiceInitializingTimeoutAnnotation]
	if whole, err := strconv.ParseInt(text, 10, 64); err == nil {
		return convert.Seconds(&whole)
	}
	if timeout, err := time.ParseDuration(text); err == nil {
		return convert.Seconds(new(int64(timeout/time.Second))) + timeout%time.Second
	}
	return view.Never
}

func checkServeVariables(r *convert.Review, api *rayv1.RayClusterSpec) {
	for i, container := range api.HeadGroupSpec.Template.Spec.Containers {
		for j, variable := range container.Env {
			path := clusterConfigPath.Child("headGroupSpec", "template", "spec", "containers").Index(i).Child("env").Index(j)
			r.NotModelled(serveconfig.ChangesServe(variable.Name), path, "Serve's default applies in place of "+variable.Name)
		}
	}
}

func upgradeStrategy(r *convert.Review, spec *view.RayServiceSpec) {
	written, path := ptr.Deref(spec.API.UpgradeStrategy, rayv1.RayServiceUpgradeStrategy{}), convert.SpecPath.Child("upgradeStrategy")
	spec.Strategy = ptr.Deref(written.Type, rayv1.RayServiceNewCluster)
	if spec.Incremental() && !r.On(incrementalByDefault) {
		if slices.Contains(r.KubeRayGates, incrementalByDefault.Name) {
			r.NotModelled(true, path.Child("type"), "upgrades and rollbacks follow KubeRay 1.7")
		} else {
			spec.Strategy = rayv1.RayServiceUpgradeNone
			r.Unmodelled = append(r.Unmodelled, convert.Remark{Path: path.Child("type").String(), Text: fmt.Sprintf(
				"KubeRay %s has the feature gate %s off, so a change to the cluster starts no upgrade; name it in kuberay.featureGates if yours is on",
				r.Versions[feature.KubeRay], incrementalByDefault.Name)})
		}
	}
	options := written.ClusterUpgradeOptions
	if options == nil {
		return
	}
	path = path.Child("clusterUpgradeOptions")
	if options.StepSizePercent == nil {
		r.Refuse(field.Required(path.Child("stepSizePercent"), ""))
	}
	if options.IntervalSeconds == nil {
		r.Refuse(field.Required(path.Child("intervalSeconds"), ""))
	}
	if (options.GatewayRef != nil) == (options.GatewayClassName != "") {
		r.Refuse(field.Invalid(path, "object", "Exactly one of gatewayClassName or gatewayRef must be specified"))
	}
	options.MaxSurgePercent = new(ptr.Deref(options.MaxSurgePercent, 100))
	spec.Surge = int(*options.MaxSurgePercent)
	spec.Step = int(ptr.Deref(options.StepSizePercent, 0))
	spec.Interval = convert.Seconds(options.IntervalSeconds)
}

// serviceVerdict asks the operator's own validation.
func serviceVerdict(r *convert.Review, s *rayv1.RayService, spec *view.RayServiceSpec) error {
	if err := operator.ValidateRayServiceMetadata(namedMeta(s.ObjectMeta)); err != nil {
		return err
	}
	checked := *s
	checked.Spec.RayClusterSpec = *withoutGated(r, &s.Spec.RayClusterSpec)
	if spec.Strategy == rayv1.RayServiceUpgradeNone {
		checked.Spec.UpgradeStrategy = nil
	}
	if err := operator.ValidateRayServiceSpec(&checked); err != nil || spec.Cluster.Invalid == nil {
		return err
	}
	return fmt.Errorf("The RayService spec is invalid: %w", spec.Cluster.Invalid) //nolint:staticcheck // The operator's words.
}

func restoreRayService(s *rayv1.RayService, service *view.RayService, r *convert.Restorer) {
	holds := func(condition rayv1.RayServiceConditionType) bool {
		return meta.IsStatusConditionTrue(s.Status.Conditions, string(condition))
	}
	status := &service.Status
	status.Active, status.Pending = restoreSide(&s.Status.ActiveServiceStatus, r), restoreSide(&s.Status.PendingServiceStatus, r)
	status.Ready, status.Endpoints = holds(rayv1.RayServiceReady), int(s.Status.NumServeEndpoints)
	status.RollingBack = holds(rayv1.RollbackInProgress)
	status.Suspending, status.Suspended = holds(rayv1.RayServiceSuspending), holds(rayv1.RayServiceSuspended)
	if ready := meta.FindStatusCondition(s.Status.Conditions, string(rayv1.RayServiceReady)); ready != nil {
		status.Reason, status.ReasonSince = rayv1.RayServiceConditionReason(ready.Reason), min(r.At(&ready.LastTransitionTime), 0)
	} else {
		// KubeRay before 1.3 writes no conditions. During an upgrade its serviceStatus speaks of the pending cluster.
		status.Ready = s.Status.ServiceStatus == rayv1.Running || status.Endpoints > 0 //nolint:staticcheck // As said.
	}
	status.Selected = status.Active.Name
	if service.Spec.Incremental() {
		service.Route = view.ServiceRoute{Active: status.Active.Name, Pending: status.Pending.Name, PendingWeight: max(0, status.Pending.Traffic)}
	}
}

func restoreSide(s *rayv1.RayServiceStatus, r *convert.Restorer) view.ServiceSide {
	side := view.ServiceSide{
		Name: s.RayClusterName, Migrated: r.At(s.LastTrafficMigratedTime),
		Capacity: int(ptr.Deref(s.TargetCapacity, view.Unset)), Traffic: int(ptr.Deref(s.TrafficRoutedPercent, view.Unset)),
	}
	for _, name := range slices.Sorted(maps.Keys(s.Applications)) {
		written := s.Applications[name]
		app := view.ApplicationStatus{Name: name, Status: written.Status, Message: written.Message}
		for _, name := range slices.Sorted(maps.Keys(written.Deployments)) {
			app.Deployments = append(app.Deployments, view.DeploymentStatus{Name: name, Status: written.Deployments[name].Status})
			if message := written.Deployments[name].Message; message != "" && !strings.Contains(app.Message, message) {
				app.Message = strings.TrimSpace(app.Message + " " + name + ": " + message)
			}
		}
		side.Applications = append(side.Applications, app)
	}
	return side
}
