package starter

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// patience is how long anything may take to come up.
const patience = 15 * time.Minute

func expectation(name, that string, within time.Duration) string {
	if within == 0 {
		return fmt.Sprintf("- expect: {name: %q, that: %q}", name, that)
	}
	return fmt.Sprintf("- expect: {name: %q, that: %q, within: %s}", name, that, diagnose.Duration(within))
}

// celText is in single quotes where it can be, as those need no escape within YAML's double ones.
func celText(text string) string {
	if quoted := strconv.Quote(text); strings.ContainsAny(quoted, `'\`) {
		return quoted
	}
	return "'" + text + "'"
}

// addChecks expects what the manifests describe to come up, and then gives each thing what it is there for.
func (d *Draft) addChecks() {
	var later []string
	services, nameOf := &services{named: map[string]bool{}}, namesOf(d.Manifests)
	for _, m := range d.Manifests {
		if _, makesPods := m.Object.(view.PodOwner); !makesPods || m.Key.Name == "" {
			continue
		}
		name, queued := nameOf(m), all.Queued(m)
		up := func(words, format string, args ...any) {
			d.Steps = append(d.Steps, expectation(name+" "+words, fmt.Sprintf(format, args...), patience))
		}
		switch o := m.Object.(type) {
		case *view.RayCluster:
			if cluster := (rayCluster{&o.Spec, name}); !o.Spec.Suspend || queued {
				up("is up", "clusters['%s'].readyWorkers >= %d && pods.running > 0", name, steadyWorkers(&o.Spec))
				later = append(append(later, cluster.tryOut()...), cluster.losesAWorker()...)
			}
		case *view.RayService:
			if !o.Spec.Suspend {
				up("is ready", "services['%s'].ready", name)
				later = append(later, services.tryOut(o, name)...)
			}
		case view.Batch:
			if o.Suspended() && !queued {
				continue
			}
			if job, ok := o.(*view.RayJob); ok && job.Spec.Mode == rayv1.InteractiveMode && job.Spec.API.JobId == "" {
				up("awaits its user", "jobs['%s'].status == 'Waiting'", name)
				d.Steps = append(d.Steps, fmt.Sprintf("- patch: {%s, set: {spec.jobId: submitted-by-its-user}}", reference(m)))
			}
			// A job is seen to its end at once: it may have a deadline, and the next may need its quota.
			up("runs", "jobs['%s'].status in ['Running', 'Complete']", name)
			d.Steps = append(d.Steps, seeOut(m, name)...)
		default:
			up("has started", "pods.running > 0 && pods.pending == 0")
		}
	}
	d.Steps = append(append(d.Steps, expectation("no pod is left waiting", "pods.pending == 0", patience)), later...)
	d.Environment = append(d.Environment, services.environment()...)
}

// namesOf gives names that have the namespace only where the name alone is ambiguous.
func namesOf(manifests spec.Manifests) func(*spec.Manifest) string {
	type name struct {
		kind schema.GroupVersionKind
		name string
	}
	namespaces := map[name]sets.Set[string]{}
	for _, m := range manifests {
		key := name{m.GVK, m.Key.Name}
		if namespaces[key] == nil {
			namespaces[key] = sets.New[string]()
		}
		namespaces[key].Insert(m.Key.Namespace)
	}
	return func(m *spec.Manifest) string {
		if len(namespaces[name{m.GVK, m.Key.Name}]) > 1 {
			return m.Key.String()
		}
		return m.Key.Name
	}
}

func reference(m *spec.Manifest) string {
	return fmt.Sprintf("kind: %s, name: %q, namespace: %q", m.GVK.Kind, m.Key.Name, m.Key.Namespace)
}

// seeOut gives a running job work for its cluster, ends its program, and expects what should follow.
func seeOut(m *spec.Manifest, name string) (steps []string) {
	annotations := m.Object.Metadata().Annotations
	if annotations[view.RuntimeAnnotation] != "" || annotations[view.OutcomeAnnotation] != "" {
		return nil
	}
	job, isRayJob := m.Object.(*view.RayJob)
	ownsCluster := isRayJob && job.Spec.Cluster != nil
	if ownsCluster && leavesRoomAndTime(job.Spec.API) {
		steps = rayCluster{job.Spec.Cluster, name}.tryOut()
	}
	steps = append(steps,
		"- complete: {"+reference(m)+"}",
		expectation(name+" completes", fmt.Sprintf("jobs['%s'].status == 'Complete'", name), patience))
	if ownsCluster && job.Spec.API.ShutdownAfterJobFinishes {
		ttl := time.Duration(job.Spec.API.TTLSecondsAfterFinished) * time.Second
		steps = append(steps, expectation(name+" gives its cluster back", fmt.Sprintf("!('%s' in clusters)", name), ttl+patience))
	}
	return steps
}

// leavesRoomAndTime is false of a job that made-up work would fail: its entrypoint holds resources, or its deadline is near.
func leavesRoomAndTime(job *rayv1.RayJobSpec) bool {
	const nearDeadline = 3600
	holds := job.EntrypointNumCpus > 0 || job.EntrypointNumGpus > 0 || job.EntrypointResources != ""
	return !holds && (job.ActiveDeadlineSeconds == nil || *job.ActiveDeadlineSeconds >= nearDeadline)
}
