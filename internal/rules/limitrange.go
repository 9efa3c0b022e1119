package rules

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	utilerrors "k8s.io/apimachinery/pkg/util/errors"

	"github.com/raysim/raysim/internal/view"
)

// DefaultLimitRange fills in a LimitRange's own gaps, as the API server does when it stores one.
func DefaultLimitRange(item *corev1.LimitRangeItem) {
	if item.Type == corev1.LimitTypeContainer {
		FillIn(&item.Default, item.Max)
		FillIn(&item.DefaultRequest, item.Default)
		FillIn(&item.DefaultRequest, item.Min)
	}
}

// DefaultResources gives each container the limits and requests that it lacks.
func DefaultResources(spec *corev1.PodSpec, limitRanges []*view.LimitRange) {
	for _, limitRange := range limitRanges {
		for _, item := range limitRange.Spec {
			if item.Type != corev1.LimitTypeContainer {
				continue
			}
			for container := range Containers(spec) {
				FillIn(&container.Resources.Limits, item.Default)
				FillIn(&container.Resources.Requests, item.DefaultRequest)
			}
		}
	}
}

// checkLimitRanges holds a defaulted pod against the bounds of its namespace.
func checkLimitRanges(spec *view.PodSpec, limitRanges []*view.LimitRange) error {
	var faults []error
	for _, limitRange := range limitRanges {
		for _, item := range limitRange.Spec {
			switch item.Type {
			case corev1.LimitTypeContainer:
				for container := range Containers(spec.PodSpec) {
					faults = append(faults, checkBounds(item, container.Resources.Requests, container.Resources.Limits)...)
				}
			case corev1.LimitTypePod:
				faults = append(faults, checkBounds(item, spec.Requests.List(), spec.Limits.List())...)
			}
		}
	}
	if len(faults) == 0 {
		return nil
	}
	return utilerrors.NewAggregate(faults)
}

func checkBounds(item corev1.LimitRangeItem, requests, limits corev1.ResourceList) []error {
	var faults []error
	breaks := func(format string, args ...any) { faults = append(faults, fmt.Errorf(format, args...)) }
	for _, name := range slices.Sorted(maps.Keys(item.Min)) {
		least := item.Min[name]
		rule := fmt.Sprintf("minimum %s usage per %s is %s", name, item.Type, &least)
		if request, set := requests[name]; !set {
			breaks("%s.  No request is specified", rule)
		} else if request.Cmp(least) < 0 {
			breaks("%s, but request is %s", rule, &request)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(item.Max)) {
		most := item.Max[name]
		rule := fmt.Sprintf("maximum %s usage per %s is %s", name, item.Type, &most)
		if limit, set := limits[name]; !set {
			breaks("%s.  No limit is specified", rule)
		} else if limit.Cmp(most) > 0 {
			breaks("%s, but limit is %s", rule, &limit)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(item.MaxLimitRequestRatio)) {
		most, request, limit := item.MaxLimitRequestRatio[name], requests[name], limits[name]
		rule := fmt.Sprintf("%s max limit to request ratio per %s is %s", name, item.Type, &most)
		switch ratio := limit.AsApproximateFloat64() / request.AsApproximateFloat64(); {
		case request.IsZero():
			breaks("%s, but no request is specified or request is 0", rule)
		case limit.IsZero():
			breaks("%s, but no limit is specified or limit is 0", rule)
		case ratio > most.AsApproximateFloat64()+1e-9:
			breaks("%s, but provided ratio is %f", rule, ratio)
		}
	}
	return faults
}
