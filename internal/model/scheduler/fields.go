package scheduler

import (
	"reflect"

	schedulingv1alpha1 "sigs.k8s.io/scheduler-plugins/apis/scheduling/v1alpha1"

	"github.com/raysim/raysim/internal/convert"
)

var fields = convert.Tables{
	reflect.TypeFor[schedulingv1alpha1.PodGroup]():     convert.SpecAndStatus,
	reflect.TypeFor[schedulingv1alpha1.PodGroupSpec](): {Modelled: "minMember minResources scheduleTimeoutSeconds"},
}
