package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync/atomic"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// token is what a Ray cluster with token authentication asks for. It goes into one header, and nowhere else.
type token string

// errToken marks what no second try would mend.
var errToken = errors.New("token authentication failed")

func (t token) refused() error {
	if t == "" {
		return fmt.Errorf("%w: Ray asks for a token, and the head has no variable %s; use authOptions", errToken, operator.RAY_AUTH_TOKEN_ENV_VAR)
	}
	return fmt.Errorf("%w: Ray refuses the token in %s, which may be newer than the head", errToken, operator.RAY_AUTH_TOKEN_ENV_VAR)
}

// variableOf returns a variable of a pod's Ray container. Of two, the last counts.
func variableOf(pod *corev1.PodSpec, name string) (found corev1.EnvVar) {
	for _, container := range pod.Containers[:min(1, len(pod.Containers))] {
		for _, variable := range container.Env {
			if variable.Name == name {
				found = variable
			}
		}
	}
	return found
}

func secretKeyOf(variable corev1.EnvVar) *corev1.SecretKeySelector {
	return ptr.Deref(variable.ValueFrom, corev1.EnvVarSource{}).SecretKeyRef
}

// tokenReader gets the token from where the head does, so it serves authOptions and a variable set by hand alike.
func (t *Target) tokenReader(head *corev1.Pod) func(context.Context) (token, error) {
	variable, namespace := variableOf(&head.Spec, operator.RAY_AUTH_TOKEN_ENV_VAR), t.namespace(head.Namespace)
	key := secretKeyOf(variable)
	var known atomic.Pointer[token]
	if key == nil {
		value := strings.TrimSpace(variable.Value)
		t.secrets.Add(value)
		known.Store(new(token(value)))
	}
	return func(ctx context.Context) (token, error) {
		if value := known.Load(); value != nil {
			return *value, nil
		}
		secret, err := t.conn.typed.CoreV1().Secrets(namespace).Get(ctx, key.Name, metav1.GetOptions{})
		switch {
		case apierrors.IsNotFound(err) && ptr.Deref(key.Optional, false):
			return "", nil
		case apierrors.IsNotFound(err), apierrors.IsForbidden(err):
			return "", fmt.Errorf("%w: %w", errToken, err)
		case err != nil:
			return "", err
		}
		value := token(strings.TrimSpace(string(secret.Data[key.Key])))
		t.secrets.Add(string(value))
		known.Store(&value)
		return value, nil
	}
}

// worked are the Ray objects that a step may submit work to, each with its cluster's spec.
func (o *outlook) worked(yield func(prospect, *rayv1.RayClusterSpec) bool) {
	for _, p := range o.possible {
		cluster, _ := view.ClusterSpecOf(p.AsSent().Object)
		worksOnIt := func(step *spec.Step) bool {
			work, ok := step.Action.(spec.RayWork)
			if !ok {
				return false
			}
			name := work.Submitted().Cluster
			return step.UsesVariables() || name[strings.LastIndexByte(name, '/')+1:] == p.api.GetName()
		}
		if cluster != nil && slices.ContainsFunc(o.scenario.Steps, worksOnIt) && !yield(p, cluster.API) {
			return
		}
	}
}

// checkTokens refuses work on a cluster whose token raysim could not get.
func (o *outlook) checkTokens() error {
	for p, cluster := range o.worked {
		_, path := view.ClusterSpecOf(p.AsSent().Object)
		head := &cluster.HeadGroupSpec.Template.Spec
		byHand := variableOf(head, operator.RAY_AUTH_MODE_ENV_VAR).Value == string(rayv1.AuthModeToken) && !operator.IsAuthEnabled(cluster)
		switch {
		case operator.IsK8sAuthEnabled(cluster.AuthOptions):
			return p.errorf(path+".authOptions", "%s takes Kubernetes' own tokens, and raysim hands yours to no pod, so it cannot submit work", p).
				WithMend("remove enableK8sTokenAuth")
		case byHand && variableOf(head, operator.RAY_AUTH_TOKEN_ENV_VAR).Name == "":
			return p.errorf(path+".headGroupSpec", "%s asks for a token that raysim cannot find, so it cannot submit work", p).
				WithMend("use authOptions, or set %s under the head's env", operator.RAY_AUTH_TOKEN_ENV_VAR)
		}
	}
	return nil
}

func (p *permissions) requireForTokens(ctx context.Context, ahead *outlook) {
	for prospect, cluster := range ahead.worked {
		variable := variableOf(&cluster.HeadGroupSpec.Template.Spec, operator.RAY_AUTH_TOKEN_ENV_VAR)
		switch key := secretKeyOf(variable); {
		case key != nil:
			p.requireSecret(ctx, key.Name)
		case variable.Name != "" || !operator.IsAuthEnabled(cluster):
		case ptr.Deref(cluster.AuthOptions.SecretName, "") != "":
			p.requireSecret(ctx, *cluster.AuthOptions.SecretName)
		case prospect.GVK.Kind != "RayCluster": // A RayCluster's Secret is among its claims. These have random names.
			p.requireSecret(ctx, "")
		}
	}
}
