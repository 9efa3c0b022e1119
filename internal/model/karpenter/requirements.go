package karpenter

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
)

const (
	in, notIn            = corev1.NodeSelectorOpIn, corev1.NodeSelectorOpNotIn
	exists, doesNotExist = corev1.NodeSelectorOpExists, corev1.NodeSelectorOpDoesNotExist
	gt, lt               = corev1.NodeSelectorOpGt, corev1.NodeSelectorOpLt
	gte, lte             = corev1.NodeSelectorOperator("Gte"), corev1.NodeSelectorOperator("Lte")
)

// requirement bounds one label of a node.
type requirement struct {
	Key      string                      `json:"key"`
	Operator corev1.NodeSelectorOperator `json:"operator"`
	Values   []string                    `json:"values,omitempty"`
	// MinValues is how many values the instance types of a claim must still have among them.
	MinValues int `json:"minValues,omitempty"`
}

// normalizedLabels are the old names that Karpenter reads as today's.
var normalizedLabels = map[string]string{
	corev1.LabelFailureDomainBetaZone: corev1.LabelTopologyZone, corev1.LabelFailureDomainBetaRegion: corev1.LabelTopologyRegion,
	"beta.kubernetes.io/arch": corev1.LabelArchStable, "beta.kubernetes.io/os": corev1.LabelOSStable,
	corev1.LabelInstanceType: corev1.LabelInstanceTypeStable,
}

func (r requirement) normalized() requirement {
	r.Key = cmp.Or(normalizedLabels[r.Key], r.Key)
	return r
}

func oneOf(key string, values ...string) requirement {
	return requirement{Key: key, Operator: in, Values: values}.normalized()
}

func (r requirement) String() string {
	if len(r.Values) == 0 {
		return r.Key + " " + string(r.Operator)
	}
	return fmt.Sprintf("%s %s [%s]", r.Key, r.Operator, strings.Join(r.Values, " "))
}

func (r requirement) numeric() bool {
	return r.Operator == gt || r.Operator == lt || r.Operator == gte || r.Operator == lte
}

func (r requirement) bound() int64 {
	bound, _ := strconv.ParseInt(cmp.Or(r.Values...), 10, 64)
	return bound
}

func (r requirement) allowsAbsence() bool { return r.Operator == notIn || r.Operator == doesNotExist }

func (r requirement) allows(value string) bool {
	if !r.numeric() {
		return r.Operator == exists || r.Operator != doesNotExist && slices.Contains(r.Values, value) == (r.Operator == in)
	}
	number, err := strconv.ParseInt(value, 10, 64)
	order := cmp.Compare(number, r.bound())
	return err == nil && (order > 0 && (r.Operator == gt || r.Operator == gte) || order < 0 && (r.Operator == lt || r.Operator == lte) ||
		order == 0 && (r.Operator == gte || r.Operator == lte))
}

func (r requirement) matches(labels map[string]string) bool {
	if value, has := labels[r.Key]; has {
		return r.allows(value)
	}
	return r.allowsAbsence()
}

// requirements all hold at once. Several may be about one key.
type requirements []requirement

func labelRequirements(labels map[string]string) (rs requirements) {
	for _, key := range slices.Sorted(maps.Keys(labels)) {
		rs = append(rs, oneOf(key, labels[key]))
	}
	return rs
}

func termRequirements(term corev1.NodeSelectorTerm) (rs requirements) {
	for _, e := range term.MatchExpressions {
		rs = append(rs, requirement{Key: e.Key, Operator: e.Operator, Values: e.Values}.normalized())
	}
	return rs
}

func (rs requirements) has(key string) bool {
	return slices.ContainsFunc(rs, func(r requirement) bool { return r.Key == key })
}

func (rs requirements) allow(key, value string) bool {
	return !slices.ContainsFunc(rs, func(r requirement) bool { return r.Key == key && !r.allows(value) })
}

func (rs requirements) allowAbsence(key string) bool {
	return !slices.ContainsFunc(rs, func(r requirement) bool { return r.Key == key && !r.allowsAbsence() })
}

// values lists those that are left for a key. If no requirement lists any, it gives one that would do.
func (rs requirements) values(key string) (values []string, listed bool) {
	var least, excluded int64
	for _, r := range rs {
		switch {
		case r.Key != key:
		case r.Operator == in:
			return slices.DeleteFunc(slices.Clone(r.Values), func(value string) bool { return !rs.allow(key, value) }), true
		case r.Operator == gt, r.Operator == gte:
			least = max(least, r.bound())
		default:
			excluded += int64(len(r.Values))
		}
	}
	for step := range excluded + 2 {
		if value := strconv.FormatInt(least+step, 10); rs.allow(key, value) {
			return []string{value}, false
		}
	}
	return nil, false
}

func (rs requirements) satisfiable(key string) bool {
	values, _ := rs.values(key)
	return len(values) > 0 || rs.allowAbsence(key)
}
