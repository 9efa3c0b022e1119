package kuberay

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/fix"
	"github.com/raysim/raysim/internal/model/ray"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// upgradeTo offers the first release that has a behaviour.
func upgradeTo(version feature.Version) fix.Offer {
	return fix.These(fix.Setting("kuberay.version", version.String(), "upgrade KubeRay to "+version.String()))
}

// keptInStep offers operators that resize a gang with its cluster.
var keptInStep = fix.These(
	fix.Setting("kuberay.batchScheduler", "volcano",
		"use Volcano as KubeRay's batch scheduler, whose PodGroups it keeps in step").Taking(fix.Drastic),
	fix.Setting("kuberay.updatePodGroups", "true",
		"have KubeRay keep PodGroups in step (kuberay.updatePodGroups, which no release of KubeRay has)").Taking(fix.Unreleased),
)

func noGang(_ fix.Scene, m *spec.Manifest) []fix.Change {
	label := `metadata.labels["` + view.RayGangLabel + `"]`
	if !m.Has(label) || m.Stored() {
		return nil
	}
	return []fix.Change{fix.Set(m, label, "null",
		"give up gang scheduling for "+m.String()+", so that its pods start singly").Taking(fix.Drastic)}
}

var otherScheduler = fix.These(
	fix.Setting("kuberay.batchScheduler", "volcano", "use Volcano as KubeRay's batch scheduler").Taking(fix.Drastic),
)

func moreConcurrency(s fix.Scene) []fix.Change {
	return fix.Each(fix.Above(s.Env.KubeRay.ReconcileConcurrency), func(n int) fix.Change {
		return fix.Setting("kuberay.reconcileConcurrency", strconv.Itoa(n), fmt.Sprintf("raise KubeRay's --reconcile-concurrency to %d", n))
	})
}

func watchToo(s fix.Scene, m *spec.Manifest) []fix.Change {
	watched := strconv.Quote(s.Env.KubeRay.WatchNamespace + "," + m.Key.Namespace)
	return []fix.Change{fix.Setting("kuberay.watchNamespace", watched, "add "+m.Key.Namespace+" to KubeRay's --watch-namespace")}
}

// otherMode offers the submission modes that need no user.
func otherMode(_ fix.Scene, m *spec.Manifest) (changes []fix.Change) {
	job, isJob := m.Object.(*view.RayJob)
	for _, mode := range []rayv1.JobSubmissionMode{rayv1.K8sJobMode, rayv1.HTTPMode, rayv1.SidecarMode} {
		if isJob && job.Spec.Mode != mode {
			changes = append(changes, fix.Set(m, "spec.submissionMode", string(mode), fmt.Sprintf("submit %s in %s", m, mode)))
		}
	}
	return changes
}

// tryAgain offers what lets a RayJob that has failed for a reason go on.
func tryAgain(reason string) fix.Mender {
	return func(_ fix.Scene, m *spec.Manifest) (changes []fix.Change) {
		job, isJob := m.Object.(*view.RayJob)
		if !isJob {
			return nil
		}
		api := job.Spec.API
		raise := func(field string, values []int) {
			changes = append(changes, fix.Number(m, "spec."+field, "raise "+field+" of "+m.String(), values, fix.Slight)...)
		}
		switch rayv1.JobFailedReason(reason) {
		case rayv1.DeadlineExceeded:
			raise("activeDeadlineSeconds", fix.Longer(int(ptr.Deref(api.ActiveDeadlineSeconds, 0))))
			return changes
		case rayv1.PreRunningDeadlineExceeded:
			raise("preRunningDeadlineSeconds", fix.Longer(int(ptr.Deref(api.PreRunningDeadlineSeconds, 0))))
			return changes
		case rayv1.SubmissionFailed:
			raise("submitterConfig.backoffLimit", fix.Above(submitterBackoffLimit(job)))
		default:
		}
		raise("backoffLimit", fix.Above(int(ptr.Deref(api.BackoffLimit, 0))))
		return changes
	}
}

// waitForJob takes --no-wait out of a submitter's own command.
func waitForJob(_ fix.Scene, m *spec.Manifest) []fix.Change {
	c := fix.Change{Words: "drop --no-wait from the submitter's command", Target: m}
	for _, list := range []string{"command", "args"} {
		path := "spec.submitterPodTemplate.spec.containers[0]." + list
		for i := m.Len(path) - 1; i >= 0; i-- {
			at := fmt.Sprintf("%s[%d]", path, i)
			if word := m.Text(at); word == "--no-wait" {
				c.Edits = append(c.Edits, spec.Edit{Path: at, Value: "null"})
			} else if strings.Contains(word, " --no-wait") {
				c.Edits = append(c.Edits, spec.Edit{Path: at, Value: strconv.Quote(strings.ReplaceAll(word, " --no-wait", ""))})
			}
		}
	}
	return []fix.Change{c}
}

var listPorts = ray.InEachGroup(func(m *spec.Manifest, _ *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
	c, ports := fix.Change{Words: "list the ports that KubeRay needs on the head", Target: m}, pods.Group.RayContainer().Ports
	needed := []corev1.ContainerPort{{Name: "dashboard", ContainerPort: 8265}}
	if _, serves := m.Object.(*view.RayService); serves {
		needed = append(needed, corev1.ContainerPort{Name: "serve", ContainerPort: 8000})
	}
	for _, port := range needed {
		if pods.Role != view.Head || slices.ContainsFunc(ports, func(p corev1.ContainerPort) bool { return p.Name == port.Name }) {
			continue
		}
		i := slices.IndexFunc(ports, func(p corev1.ContainerPort) bool { return p.ContainerPort == port.ContainerPort })
		if i < 0 {
			i, ports = len(ports), append(slices.Clip(ports), port)
		}
		c.Edits = append(c.Edits, spec.Edit{Path: fmt.Sprintf("%s.containers[0].ports[%d]", pods.Path(), i), Value: fix.JSON(port)})
	}
	return []fix.Change{c}
})

var resumeGroups = ray.InEachGroup(func(m *spec.Manifest, _ *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
	if !pods.Group.Suspend {
		return nil
	}
	return []fix.Change{fix.Set(m, pods.GroupPath()+".suspend", "false", "resume group "+pods.Group.Name).Taking(fix.Drastic)}
})

// withinBounds lets a group have the replicas that it asks for.
var withinBounds = ray.InEachGroup(func(m *spec.Manifest, _ *view.RayClusterSpec, pods spec.PodSource) []fix.Change {
	switch g := pods.Group; {
	case pods.Role != view.Workers:
	case max(g.Replicas, g.MinReplicas) > g.MaxReplicas:
		return fix.Number(m, pods.GroupPath()+".maxReplicas", "raise maxReplicas of group "+g.Name, []int{max(g.Replicas, g.MinReplicas)},
			fix.Slight)
	case g.Replicas < g.MinReplicas && m.Has(pods.CountPath()):
		return fix.Number(m, pods.CountPath(), "raise replicas of group "+g.Name, []int{g.MinReplicas}, fix.Slight)
	}
	return nil
})

// smallerSteps offers an upgrade that takes less room at a time.
func smallerSteps(_ fix.Scene, m *spec.Manifest) []fix.Change {
	service, ok := m.Object.(*view.RayService)
	if !ok || !service.Spec.Incremental() {
		return nil
	}
	return fix.Each(fix.Below(service.Spec.Surge, 5), func(percent int) fix.Change {
		c := fix.Number(m, upgradeOptions+"maxSurgePercent", "lower maxSurgePercent", []int{percent}, fix.Slight)[0]
		if service.Spec.Step > percent {
			c.Edits = append(c.Edits, spec.Edit{Path: upgradeOptions + "stepSizePercent", Value: strconv.Itoa(percent)})
		}
		return c
	})
}

const upgradeOptions = "spec.upgradeStrategy.clusterUpgradeOptions."

// quickerSteps offers an upgrade that moves its traffic sooner.
func quickerSteps(_ fix.Scene, m *spec.Manifest) []fix.Change {
	service, ok := m.Object.(*view.RayService)
	if !ok || !service.Spec.Incremental() {
		return nil
	}
	above := func(now, most int) []int {
		return slices.DeleteFunc([]int{5, 10, 20, 25, 50, 100}, func(percent int) bool { return percent <= now || percent > most })
	}
	own := &service.Spec
	return slices.Concat(
		fix.Number(m, upgradeOptions+"stepSizePercent", "raise stepSizePercent", above(own.Step, own.Surge), fix.Slight),
		fix.Number(m, upgradeOptions+"maxSurgePercent", "raise maxSurgePercent", above(own.Surge, 100), fix.Slight),
		fix.Number(m, upgradeOptions+"intervalSeconds", "lower intervalSeconds", fix.Below(int(own.Interval.Seconds()), 1), fix.Slight),
	)
}

func longerToInitialize(timeout time.Duration) fix.Mender {
	return func(_ fix.Scene, m *spec.Manifest) []fix.Change {
		return fix.Each(fix.Longer(int(timeout.Seconds())), func(seconds int) fix.Change {
			const annotation = "ray.io/initializing-timeout"
			value := diagnose.Duration(time.Duration(seconds) * time.Second)
			return fix.Set(m, `metadata.annotations["`+annotation+`"]`, value, "raise "+annotation+" to "+value)
		})
	}
}

var gateInVerdict = regexp.MustCompile(`(\w+) feature gate`)

// verdictMenders are by a fragment of the operator's message.
var verdictMenders = []struct {
	fragment string
	fix.Mender
}{
	{"shutdownAfterJobFinishes set to false", fix.Field("spec.shutdownAfterJobFinishes", "true", fix.Slight)},
	{"Autoscaler is required", ray.Autoscale},
	{"enableInTreeAutoscaling", ray.Autoscale},
	{"autoscaler v2", ray.InCluster("autoscalerOptions.version", "v2", fix.Slight)},
	{"greater than maxReplicas", withinBounds},
	{"cannot be suspended", resumeGroups},
	{"SidecarMode", otherMode},
	{"maxSurgePercent", quickerSteps},
	{"intervalSeconds", fix.Field(upgradeOptions+"intervalSeconds", "10", fix.Slight)},
	{"name should be", rename},
	{"restartPolicy", fix.Without("restartPolicy")},
}

// acceptable offers what might make the operator take a spec that it refuses.
func acceptable(refusal error) fix.Mender {
	return func(s fix.Scene, m *spec.Manifest) (changes []fix.Change) {
		if gate := gateInVerdict.FindStringSubmatch(refusal.Error()); gate != nil {
			gates := fix.JSON(append(slices.Clone(s.Env.KubeRay.FeatureGates), gate[1]))
			changes = append(changes, fix.Setting("kuberay.featureGates", gates, "turn on KubeRay's feature gate "+gate[1]))
		}
		for _, known := range verdictMenders {
			if strings.Contains(refusal.Error(), known.fragment) {
				changes = append(changes, known.Mender(s, m)...)
			}
		}
		if path := observeVerdict(refusal).path; strings.HasPrefix(path, "spec.") && path != "spec.runtimeEnvYAML" {
			changes = append(changes, fix.Field(path, "null", fix.Drastic)(s, m)...)
		}
		return changes
	}
}

func rename(_ fix.Scene, m *spec.Manifest) []fix.Change {
	const longest = 47
	name := strings.TrimLeft(strings.ReplaceAll(m.Key.Name, ".", "-"), "-0123456789")
	name = strings.TrimRight(name[:min(len(name), longest)], "-")
	return []fix.Change{fix.Set(m, "metadata.name", strconv.Quote(name), "rename "+m.String()+" to "+name).Taking(fix.Drastic)}
}
