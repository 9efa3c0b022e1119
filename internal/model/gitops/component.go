package gitops

import (
	"fmt"
	"slices"
	"strings"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// Component describes Argo CD and Flux.
func Component() *model.Component {
	return &model.Component{
		Name: "Argo CD or Flux", Parts: parts, Codes: codes, Features: features,
		API:  convert.Part{Kinds: kinds(), Fields: fields, Annotations: []string{"argocd.argoproj.io", "kustomize.toolkit.fluxcd.io"}},
		Lint: &lint.Part{Rules: lintRules, Begin: beginLint},
	}
}

var lintRules = []lint.Rule{
	{Name: "gitops-reruns-job", Severity: metrics.Warning, Summary: "A job that deletes itself, under a controller that makes it again."},
	{Name: "gitops-resets-replicas", Severity: metrics.Warning, Summary: "Autoscaled `replicas` that a controller keeps putting back."},
	{Name: "gitops-freezes-list", Severity: metrics.Warning,
		Summary: "A list that no commit can change, as Argo CD respects an ignored field in it."},
}

func beginLint(set *lint.Set) func(*lint.Subject) {
	syncers := slices.Collect(view.Every[syncer](set.State))
	return func(s *lint.Subject) {
		if i := slices.IndexFunc(syncers, func(by syncer) bool { return heals(by, s.Manifest) }); i >= 0 {
			checkRerun(s, syncers[i])
			checkReplicas(s, syncers[i])
		}
		for _, by := range syncers {
			checkLists(s, by)
		}
	}
}

func checkRerun(s *lint.Subject, by syncer) {
	path := ""
	switch job := s.Object.(type) {
	case *view.Job:
		if job.Spec.TTL != view.Never {
			path = "spec.ttlSecondsAfterFinished"
		}
	case *view.RayJob:
		path = selfDeletion(job.Spec.API, s.Env.KubeRay.DeleteFinishedRayJobs)
	}
	if path != "" {
		s.Report("gitops-reruns-job", path, "keep the job when it has ended, or submit it from outside the repository",
			"the job deletes itself when it has ended; if %s holds it, %s then makes it again, and it runs over and over",
			view.Describe(by), by.program())
	}
}

// selfDeletion is the field that has a RayJob deleted, or "".
func selfDeletion(job *rayv1.RayJobSpec, operatorDeletes bool) string {
	strategy := job.DeletionStrategy
	deletes := func(p *rayv1.DeletionPolicy) bool { return p != nil && ptr.Deref(p.Policy, "") == rayv1.DeleteSelf }
	switch {
	case strategy == nil && job.ShutdownAfterJobFinishes && operatorDeletes:
		return "spec.shutdownAfterJobFinishes"
	case strategy == nil:
		return ""
	case deletes(strategy.OnSuccess), deletes(strategy.OnFailure), //nolint:staticcheck // Users still write these.
		slices.ContainsFunc(strategy.DeletionRules, func(rule rayv1.DeletionRule) bool { return rule.Policy == rayv1.DeleteSelf }):
		return "spec.deletionStrategy"
	}
	return ""
}

func checkReplicas(s *lint.Subject, by syncer) {
	cluster, isCluster := s.Object.(*view.RayCluster)
	if !isCluster || !cluster.Spec.Autoscaling || treatmentOf(s.Manifest, by) != kept {
		return
	}
	ownsLists, mend := by.policy().ownsLists(s.Manifest, s.Env.Versions()), "list replicas under "+by.ignoreField()
	if !ownsLists {
		mend = "leave replicas out, or list it under " + by.ignoreField()
	}
	for i, g := range cluster.Spec.Workers {
		path := fmt.Sprintf("spec.workerGroupSpecs.%d.replicas", i)
		if g.MinReplicas < g.MaxReplicas && (ownsLists || s.Has(path)) && !by.policy().ignores(s.Manifest, path) {
			s.Report("gitops-resets-replicas", path, mend,
				"if %s holds the cluster, %s puts the replicas of group %s back to %d whenever the autoscaler changes them",
				view.Describe(by), by.program(), g.Name, g.Replicas)
		}
	}
}

func checkLists(s *lint.Subject, by syncer) {
	for _, f := range by.policy().ignored {
		list := strings.Join(f.list(), ".")
		frozen := by.policy().keeps(s.Manifest, list) && !by.policy().ignores(s.Manifest, list)
		if frozen && s.Has(list) && treatmentOf(s.Manifest, by) == kept {
			s.Report("gitops-freezes-list", list, "drop RespectIgnoreDifferences, and accept that a sync resets the field",
				"if %s holds it, no commit changes %s any more: to respect an ignored field, %s keeps the whole list",
				view.Describe(by), list, by.program())
			return
		}
	}
}
