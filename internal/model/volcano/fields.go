package volcano

import (
	"reflect"

	volcanoapi "volcano.sh/apis/pkg/apis/scheduling/v1beta1"

	"github.com/raysim/raysim/internal/convert"
)

// The default configuration has no action that reclaims.
var fields = convert.Tables{
	reflect.TypeFor[volcanoapi.Queue](): convert.SpecAndStatus,
	reflect.TypeFor[volcanoapi.QueueSpec](): {
		Modelled: "weight capability guarantee parent priority dequeueStrategy",
		Inert:    "reclaimable extendClusters type",
		NotModelled: map[string]string{
			"deserved": "queues share by weight, as under the proportion plugin",
			"affinity": "the queue may use every node",
		},
	},
	reflect.TypeFor[volcanoapi.Guarantee](): {Modelled: "resource"},

	reflect.TypeFor[volcanoapi.PodGroup](): convert.SpecAndStatus,
	reflect.TypeFor[volcanoapi.PodGroupSpec](): {
		Modelled:    "minMember queue priorityClassName minResources subGroupPolicy",
		NotModelled: map[string]string{"minTaskMember": "any minMember pods make the gang", "networkTopology": "pods go to any node"},
	},
	reflect.TypeFor[volcanoapi.SubGroupPolicySpec](): {
		Modelled:    "name subGroupSize minSubGroups labelSelector matchLabelKeys",
		NotModelled: map[string]string{"networkTopology": "pods go to any node"},
	},
}
