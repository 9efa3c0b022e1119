package kuberay

import (
	"errors"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/model/kai"
	"github.com/raysim/raysim/internal/view"
)

// kaiScheduler leaves the PodGroup to KAI's own pod grouper.
type kaiScheduler struct{ noBatchScheduler }

var errSubmitterUnderKAI = errors.New("KAI-Scheduler does not support RayJob with K8sJobMode: " +
	"set submissionMode to SidecarMode or HTTPMode")

func (kaiScheduler) name() string { return kai.Name }

func (kaiScheduler) prepare(owner view.Object) error {
	if job, ok := owner.(*view.RayJob); ok && job.Spec.Mode == rayv1.K8sJobMode {
		return errSubmitterUnderKAI
	}
	return nil
}

func (kaiScheduler) mark(owner view.Object, _ string, template *view.Template) {
	if queue := owner.Metadata().Labels[kai.QueueLabel]; queue != "" {
		template.Labels = labels.Merge(template.Labels, labels.Set{kai.QueueLabel: queue})
	}
}
