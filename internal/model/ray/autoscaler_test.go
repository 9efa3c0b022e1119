package ray

import (
	"math"
	"slices"
	"testing"
	"time"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

var bothVersions = []rayv1.AutoscalerVersion{"v1", "v2"}

func TestUpAndBackDown(t *testing.T) {
	for version, lines := range map[rayv1.AutoscalerVersion][]string{
		"v1": {"Resized to 2 CPUs.", "Adding 2 node(s) of type cpu.", "Resized to 6 CPUs.", "Removing 2 nodes of type cpu (idle).",
			"Resized to 2 CPUs."},
		"v2": {"Adding 2 node(s) of type cpu.", "Resized to 6 CPUs.", "Removing 2 nodes of type cpu (idle).", "Resized to 2 CPUs."},
	} {
		f := newFixture(t, 1, clusterOf(version, group("cpu", 1, math.MaxInt32, resources{"CPU": 2})))
		f.do(&spec.Actors{Submission: spec.Submission{Name: "held"}, Count: 5, Resources: resources{"CPU": 1}})
		f.wait(time.Hour)
		f.wantWorkers(3, 0)
		f.Stop("held")
		f.wait(time.Minute)
		f.wantWorkers(3, 0)
		f.wait(30 * time.Second)
		f.wantWorkers(1, 0)
		f.wantLines(lines...)
		if !f.api.Idle() {
			t.Errorf("%s has set a timer with nothing to do", version)
		}
	}
}

func TestAPendingPodCountsTowardsTheMinimumOnlyInV2(t *testing.T) {
	for version, joined := range map[rayv1.AutoscalerVersion]int{"v1": 1, "v2": 0} {
		f := newFixture(t, 1, clusterOf(version, group("cpu", 1, 4, resources{"CPU": 1})))
		f.full = true
		f.tasks(2, nil, time.Minute)
		f.wait(4 * time.Minute)
		f.wantWorkers(joined, 1)
	}
}

func TestAPodThatDoesNotJoin(t *testing.T) {
	for name, test := range map[string]struct {
		version       rayv1.AutoscalerVersion
		image, env    string
		replacedAfter time.Duration
	}{
		"v1":      {version: "v1", image: "ray:2.52.1"},
		"v2":      {version: "v2", image: "ray:2.52.1", replacedAfter: 5 * time.Minute},
		"2.54":    {version: "v2", image: "ray:2.54.0-py312", replacedAfter: time.Hour},
		"the env": {version: "v2", image: "ray:2.54.0", env: "120", replacedAfter: 2 * time.Minute},
	} {
		t.Run(name, func(t *testing.T) {
			cluster := clusterOf(test.version, group("cpu", 0, 1, resources{"CPU": 1}))
			cluster.Head.Template.Spec.Containers[0].Image = test.image
			cluster.API.AutoscalerOptions.Env = []corev1.EnvVar{{Name: "RAY_AUTOSCALER_RECONCILE_ALLOCATE_STATUS_TIMEOUT_S", Value: test.env}}
			f := newFixture(t, 1, cluster)
			f.full = true
			f.tasks(1, nil, time.Minute)
			f.wait(7 * time.Second)
			first := f.pods()[1]
			if test.replacedAfter == 0 {
				test.replacedAfter = 24 * time.Hour
			}
			f.wait(test.replacedAfter - 5*time.Second)
			early := first.Gone
			f.wait(30 * time.Second)
			f.wantWorkers(0, 1)
			if early || first.Gone != (test.version == "v2") {
				t.Errorf("the pod is gone before its time: %v, and after it: %v", early, first.Gone)
			}
		})
	}
}

func TestPaceOfGrowth(t *testing.T) {
	for name, test := range map[string]struct {
		version rayv1.AutoscalerVersion
		mode    rayv1.UpscalingMode
		sizes   []int
	}{
		"v1":              {"v1", "Default", []int{25}},
		"v2":              {"v2", "Aggressive", []int{10, 20, 25}},
		"v1 conservative": {"v1", "Conservative", []int{5, 10, 20, 25}},
		"v2 conservative": {"v2", "Conservative", []int{1, 2, 4, 8, 16, 25}},
	} {
		cluster := clusterOf(test.version, group("cpu", 0, 25, resources{"CPU": 1}))
		cluster.API.AutoscalerOptions.UpscalingMode = &test.mode
		f := newFixture(t, 1, cluster)
		var sizes []int
		kube.Watch(f.api, func(object *view.RayCluster, _ kube.Change) { sizes = append(sizes, object.Spec.Workers[0].Replicas) })
		f.tasks(30, nil, time.Hour)
		f.wait(time.Minute)
		if !slices.Equal(sizes, test.sizes) {
			t.Errorf("%s grows by %v, want %v", name, sizes, test.sizes)
		}
	}
}

func TestRequestResourcesHoldsNodes(t *testing.T) {
	for _, version := range bothVersions {
		f := newFixture(t, 1, clusterOf(version, group("cpu", 0, 9, resources{"CPU": 2})))
		f.do(&spec.RequestResources{CPUs: 7})
		f.wait(time.Hour)
		f.wantWorkers(4, 0)
		f.do(&spec.RequestResources{Submission: spec.Submission{Name: "less"}, Bundles: []resources{{"CPU": 2}}})
		f.wait(time.Minute)
		f.wantWorkers(1, 0)
		f.Stop("less")
		f.wait(time.Minute)
		f.wantWorkers(0, 0)
	}
}

func TestALoweredMaximumRemovesBusyWorkers(t *testing.T) {
	for _, version := range bothVersions {
		f := newFixture(t, 1, clusterOf(version, group("cpu", 0, 3, resources{"CPU": 1})))
		work := f.tasks(3, nil, time.Hour)
		f.wait(time.Minute)
		f.object.Spec.EditWorkers()[0].MaxReplicas = 2
		f.api.Changed(f.object, kube.SpecChanged)
		f.wait(time.Minute)
		f.wantWorkers(2, 0)
		f.wantWork(work, view.Work{Running: 2, Waiting: 1, Retries: 1})
	}
}

func TestComplaints(t *testing.T) {
	f := newFixture(t, 1, clusterOf("v1", group("cpu", 0, 1, resources{"CPU": 1})))
	f.tasks(3, resources{"GPU": 0.5}, time.Hour)
	f.wait(time.Hour)
	f.wantLines("Resized to 0 CPUs.",
		"Error: No available node types can fulfill resource request {'CPU': 1.0, 'GPU': 0.5}. "+addSuitableTypes)

	f = newFixture(t, 1, clusterOf("v2", group("cpu", 1, 1, resources{"CPU": 1})))
	f.tasks(4, nil, 2*time.Hour)
	f.wait(time.Hour)
	f.wantLines("No available node types can fulfill resource requests {'CPU': 1.0}*3. " + addSuitableTypes)

	f = newFixture(t, 1, clusterOf("v2", group("cpu", 0, 1, nil)))
	f.wantLines("Autoscaler failed to detect `CPU` resources for group cpu")
}
