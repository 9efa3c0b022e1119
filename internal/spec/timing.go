package spec

import (
	"reflect"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/random"
)

// Timing holds the delays that no manifest states. Periods and back-offs are the controllers' own, and not here.
type Timing struct {
	// Instant zeroes every delay below SchedulingAttempt, and probes and grace periods too.
	Instant bool `json:"instant"`

	// APICall is one write to the API server.
	APICall random.Delay `json:"apiCall" want:"positive"`
	// Watch is the time until a controller acts on a change.
	Watch random.Delay `json:"watch" want:"positive"`
	// SchedulingAttempt is one pod's turn in a scheduler.
	SchedulingAttempt random.Delay `json:"schedulingAttempt" want:"positive"`

	// PodSandbox runs from binding until the pod has its network and volumes.
	PodSandbox random.Delay `json:"podSandbox"`
	// ImagePull is the pull of one image that the node does not have.
	ImagePull random.Delay `json:"imagePull"`
	// InitContainer is the run of one init container.
	InitContainer random.Delay `json:"initContainer"`
	// ContainerStart runs from the last init container until the pod is Running.
	ContainerStart random.Delay `json:"containerStart"`
	// PodStop is how long containers take to exit, at most the grace period.
	PodStop random.Delay `json:"podStop"`
	// RayHeadStart runs from the head's container start until its GCS answers.
	RayHeadStart random.Delay `json:"rayHeadStart"`
	// RayWorkerStart runs from a worker's container start until its raylet has joined.
	RayWorkerStart random.Delay `json:"rayWorkerStart"`
	// JobSubmit runs from a submitter's start until the entrypoint runs.
	JobSubmit random.Delay `json:"jobSubmit"`
	// ServeAppBuild runs from a new application's config until its code is imported.
	ServeAppBuild random.Delay `json:"serveAppBuild"`
	// ServeProcessStart is the start of a replica, before its constructor, or of a proxy.
	ServeProcessStart random.Delay `json:"serveProcessStart"`
	// NodeStart runs from the request for a node until it is Ready.
	NodeStart random.Delay `json:"nodeStart"`

	// stated are the delays that the scenario itself gives.
	stated []string
}

// InstantTiming is `timing: instant`.
func InstantTiming() Timing {
	return Timing{
		Instant:           true,
		APICall:           random.Between(2*time.Millisecond, 8*time.Millisecond),
		Watch:             random.Between(2*time.Millisecond, 15*time.Millisecond),
		SchedulingAttempt: random.Between(time.Millisecond, 4*time.Millisecond),
	}
}

// defaultTiming is plausible for a cloud cluster. Only the starts of Ray's head and of Serve were measured.
func defaultTiming() Timing {
	t := InstantTiming()
	t.Instant = false
	t.PodSandbox = random.Skewed(time.Second, 2500*time.Millisecond)
	t.ImagePull = random.Skewed(20*time.Second, 60*time.Second)
	t.InitContainer = random.Skewed(2*time.Second, 4*time.Second)
	t.ContainerStart = random.Skewed(time.Second, 2*time.Second)
	t.PodStop = random.Skewed(2*time.Second, 6*time.Second)
	t.RayHeadStart = random.Between(9*time.Second, 13*time.Second)
	t.RayWorkerStart = random.Skewed(3*time.Second, 6*time.Second)
	t.JobSubmit = random.Skewed(4*time.Second, 8*time.Second)
	t.ServeAppBuild = random.Between(6*time.Second, 8500*time.Millisecond)
	t.ServeProcessStart = random.Between(1900*time.Millisecond, 2400*time.Millisecond)
	t.NodeStart = random.Skewed(90*time.Second, 180*time.Second)
	return t
}

// Defaults names the delays that nobody chose. A profile lists those that it could not fit too, so they count where it left them alone.
func (t *Timing) Defaults() map[*random.Delay]string {
	names := map[*random.Delay]string{}
	usual := reflect.ValueOf(defaultTiming())
	for name, field := range fieldsOf(usual.Type()) {
		delay, isDelay := reflect.TypeAssert[*random.Delay](reflect.ValueOf(t).Elem().FieldByIndex(field.Index).Addr())
		if isDelay && !t.Instant && !slices.Contains(t.stated, name) && reflect.DeepEqual(*delay, usual.FieldByIndex(field.Index).Interface()) {
			names[delay] = name
		}
	}
	return names
}
