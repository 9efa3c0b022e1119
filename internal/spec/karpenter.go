package spec

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

// Karpenter is what its NodePools do not say: what the cloud offers, and the controller's own settings.
type Karpenter struct {
	InstanceTypes []InstanceType `json:"instanceTypes"`
	// Zones are where every instance type is offered. Without them, it is offered in any zone that is asked for.
	Zones []string `json:"zones"`
	// SpotLifetime is the time until a spot node gets its notice, and SpotNotice that from then until it is taken back.
	SpotLifetime random.Delay  `json:"spotLifetime" want:"positive"`
	SpotNotice   time.Duration `json:"spotNotice"`
	// InterruptionQueue means that Karpenter hears of such a notice. It is nil where that is not stated.
	InterruptionQueue *bool          `json:"interruptionQueue"`
	BatchIdleDuration time.Duration  `json:"batchIdleDuration" want:"positive"`
	BatchMaxDuration  time.Duration  `json:"batchMaxDuration" want:"positive"`
	FeatureGates      KarpenterGates `json:"featureGates"`

	// Unbilled keeps its nodes off the bill. Their prices still decide which are launched.
	Unbilled bool `json:"-"`
}

// KarpenterGates are the feature gates that the model knows.
type KarpenterGates struct {
	SpotToSpotConsolidation bool `json:"SpotToSpotConsolidation"`
}

// SetDefaults fills in Karpenter's own, and EC2's notice.
func (k *Karpenter) SetDefaults() {
	*k = Karpenter{SpotNotice: 2 * time.Minute, BatchIdleDuration: time.Second, BatchMaxDuration: 10 * time.Second}
}

// DefaultZones stand in for those of a region where none is named.
var DefaultZones = []string{"zone-a", "zone-b", "zone-c"}

// InstanceType is a machine that Karpenter may launch. It is offered on demand, as spot, or both, by which prices it has.
type InstanceType struct {
	Name string `json:"name" want:"required"`
	// Resources count against a NodePool's limits. Pods get all of them but Reserved, which is for the system and DaemonSets.
	Resources view.Resources  `json:"resources" want:"required"`
	Reserved  *view.Resources `json:"reserved"`
	// Labels are those that the provider knows of it, beyond what its name and its resources tell.
	Labels           map[string]string `json:"labels"`
	PricePerHour     float64           `json:"pricePerHour" want:"positive"`
	SpotPricePerHour float64           `json:"spotPricePerHour" want:"positive"`
	// Boot is the time from its launch until its node is Ready. It defaults to timing.nodeStart.
	Boot *random.Delay `json:"boot"`
}

// Allocatable is what it has for pods.
func (t *InstanceType) Allocatable() view.Resources {
	left := t.Resources.Clone()
	if t.Reserved != nil {
		left.AddTimes(*t.Reserved, -1)
	}
	return left
}

// ec2Name splits "c6gn.2xlarge" into its category, generation, options and size.
var ec2Name = regexp.MustCompile(`^([a-z]+)(\d+)([a-z0-9-]*)\.([a-z0-9-]+)$`)

// AllLabels adds to the stated labels what the AWS provider, and EKS Auto Mode, would tell from a name and its resources.
func (t *InstanceType) AllLabels() map[string]string {
	labels := map[string]string{corev1.LabelInstanceTypeStable: t.Name, corev1.LabelOSStable: "linux", corev1.LabelArchStable: "amd64"}
	if parts := ec2Name.FindStringSubmatch(t.Name); parts != nil {
		category, generation, options, size := parts[1], parts[2], parts[3], parts[4]
		if strings.HasPrefix(options, "g") || category == "a" {
			labels[corev1.LabelArchStable] = "arm64"
		}
		for _, prefix := range [...]string{"karpenter.k8s.aws/instance-", "eks.amazonaws.com/instance-"} {
			labels[prefix+"category"], labels[prefix+"generation"] = category, generation
			labels[prefix+"family"], labels[prefix+"size"] = category+generation+options, size
			labels[prefix+"cpu"] = strconv.FormatInt(t.Resources.CPU/1000, 10)
			labels[prefix+"memory"] = strconv.FormatInt(t.Resources.Memory>>20, 10)
			if gpus := t.Resources.GPUs(); gpus > 0 {
				labels[prefix+"gpu-count"] = strconv.FormatInt(gpus, 10)
			}
			if t.Resources.Get("nvidia.com/gpu") > 0 {
				labels[prefix+"gpu-manufacturer"] = "nvidia"
			}
		}
	}
	maps.Copy(labels, t.Labels)
	return labels
}

func (t *InstanceType) check(n *node) error {
	if len(validation.IsValidLabelValue(t.Name)) > 0 {
		return n.at("name").Errorf("%q cannot be the value of a label", t.Name).WithMend("use letters, digits, -, _ and .")
	}
	if t.PricePerHour == 0 && t.SpotPricePerHour == 0 {
		return n.Errorf("instance type %s has no price, and Karpenter chooses by price", t.Name).
			WithMend("add pricePerHour, spotPricePerHour or both")
	}
	if faults := rules.ValidateLabels(t.Labels, field.NewPath("labels")); len(faults) > 0 {
		return n.at("labels").Errorf("%v", faults[0])
	}
	for name, amount := range t.Allocatable().All() {
		if amount < 0 {
			return n.at("reserved").Errorf("instance type %s reserves more %s than it has", t.Name, name).WithMend("reserve less")
		}
	}
	return checkResourceNames(n.get("resources"))
}

func (k *Karpenter) check(n *node) error {
	const most = 2000
	if len(k.InstanceTypes) > most {
		return n.at("instanceTypes").Errorf("the instance types are past the limit of %d", most).WithMend("keep those that the NodePools allow")
	}
	for i, t := range k.InstanceTypes {
		if slices.ContainsFunc(k.InstanceTypes[:i], func(other InstanceType) bool { return other.Name == t.Name }) {
			return n.get("instanceTypes").items[i].Errorf("two instance types are named %q", t.Name).WithMend("keep one")
		}
	}
	return nil
}
