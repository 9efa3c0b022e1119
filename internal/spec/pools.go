package spec

import (
	"time"

	"github.com/raysim/raysim/internal/random"
)

// StockOut says when the cloud has no node for a pool.
type StockOut struct {
	// After is when the first stock-out begins. It defaults to a draw of Every, and without that to 0.
	After random.Delay `json:"after"`
	// For is the length of each. Without it, the first never ends.
	For random.Delay `json:"for" want:"positive"`
	// Every is the time from the end of one to the next. Without it, there is only one.
	Every random.Delay `json:"every" want:"positive"`
}

// ClusterAutoscaler holds those of its flags that a scenario can set.
type ClusterAutoscaler struct {
	// Expander picks among the pools that would help; priority takes the first listed. The default goes by the version.
	Expander string `json:"expander" oneOf:"least-waste random priority"`
	// ScaleDownUnneededTime is how long a node must be unneeded before it goes.
	ScaleDownUnneededTime time.Duration `json:"scaleDownUnneededTime"`
	// ScaleDownDelayAfterAdd is how long no node goes after any scale-up.
	ScaleDownDelayAfterAdd time.Duration `json:"scaleDownDelayAfterAdd"`
	// ScaleDownUnreadyTime takes the place of ScaleDownUnneededTime for a node that is not Ready.
	ScaleDownUnreadyTime time.Duration `json:"scaleDownUnreadyTime"`
	ScaleDownEnabled     bool          `json:"scaleDownEnabled"`
	// A node of which a greater share is requested is needed.
	ScaleDownUtilizationThreshold    Rate `json:"scaleDownUtilizationThreshold"`
	ScaleDownGPUUtilizationThreshold Rate `json:"scaleDownGpuUtilizationThreshold"`
	// These say which pods keep their node, unless they are annotated as safe to evict.
	SkipNodesWithLocalStorage         bool `json:"skipNodesWithLocalStorage"`
	SkipNodesWithSystemPods           bool `json:"skipNodesWithSystemPods"`
	SkipNodesWithCustomControllerPods bool `json:"skipNodesWithCustomControllerPods"`
	// MaxNodeProvisionTime is how long it waits for a node that it has asked for.
	MaxNodeProvisionTime time.Duration `json:"maxNodeProvisionTime" want:"positive"`
}

func (c *ClusterAutoscaler) SetDefaults() {
	*c = ClusterAutoscaler{
		ScaleDownUnneededTime: 10 * time.Minute, ScaleDownDelayAfterAdd: 10 * time.Minute, ScaleDownUnreadyTime: 20 * time.Minute,
		ScaleDownEnabled: true, ScaleDownUtilizationThreshold: 0.5, ScaleDownGPUUtilizationThreshold: 0.5,
		SkipNodesWithLocalStorage: true, SkipNodesWithSystemPods: true, SkipNodesWithCustomControllerPods: true,
		MaxNodeProvisionTime: 15 * time.Minute,
	}
}
