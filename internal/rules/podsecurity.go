package rules

import (
	"fmt"
	"sync"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	security "k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/raysim/raysim/internal/view"
)

const violatesPodSecurity = "violates PodSecurity "

var podSecurity = sync.OnceValue(func() policy.Evaluator {
	evaluator, err := policy.NewEvaluator(policy.DefaultChecks(), nil)
	utilruntime.Must(err)
	return evaluator
})

func enforcedIn(state *view.State, name string) security.LevelVersion {
	open := security.LevelVersion{Level: security.LevelPrivileged, Version: security.LatestVersion()}
	namespace := view.Get[*view.Namespace](state, view.Key{Name: name})
	if namespace == nil {
		return open
	}
	// The API server refuses a namespace whose labels are faulty.
	levels, _ := security.PolicyToEvaluate(namespace.Labels, security.Policy{Enforce: open, Audit: open, Warn: open})
	return levels.Enforce
}

// EnforcesPodSecurity reports whether a namespace's labels can have a pod refused.
func EnforcesPodSecurity(state *view.State, namespace string) bool {
	return enforcedIn(state, namespace).Level != security.LevelPrivileged
}

func checkPodSecurity(state *view.State, namespace string, spec *corev1.PodSpec) *PodRefusal {
	level := enforcedIn(state, namespace)
	if level.Level == security.LevelPrivileged {
		return nil
	}
	result := policy.AggregateCheckResults(podSecurity().EvaluatePod(level, &metav1.ObjectMeta{}, spec))
	if result.Allowed {
		return nil
	}
	return &PodRefusal{By: ByPodSecurity, Message: fmt.Sprintf("%s%q: %s", violatesPodSecurity, level, result.ForbiddenDetail())}
}

// MendPodSecurity says what to do about such a refusal.
const MendPodSecurity = "set each securityContext that the message names; KubeRay's autoscaler has its own under autoscalerOptions, " +
	"and a submitter under submitterPodTemplate"
