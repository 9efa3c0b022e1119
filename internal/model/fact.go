package model

import (
	"regexp"

	corev1 "k8s.io/api/core/v1"
	apimeta "k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// Fact is the settled state of one object, as both the simulator and a real cluster can give it.
type Fact struct {
	Section string
	// Named is for a kind that only users make. Others go by their topmost owner, since their own names are generated.
	Named bool
	// Fields is a struct, whose JSON is compared.
	Fields any
}

var quotaName = regexp.MustCompile(`^(requests\.|limits\.|count/|pods$)`)

// GangFact is the Fact of any scheduler's PodGroup.
func GangFact(minMember int32, minResources corev1.ResourceList, phase string) *Fact {
	amounts := map[corev1.ResourceName]float64{}
	for name, amount := range minResources {
		// Volcano repeats the amounts under the names that a ResourceQuota has for them.
		if !amount.IsZero() && !quotaName.MatchString(string(name)) {
			amounts[name] = float64(amount.MilliValue()) / 1000
		}
	}
	return &Fact{Section: "podGroups", Fields: struct {
		MinMember    int32                           `json:"minMember"`
		MinResources map[corev1.ResourceName]float64 `json:"minResources"`
		Phase        string                          `json:"phase"`
	}{minMember, amounts, phase}}
}

// Condition words one for a Fact: its type and its reason, after a "!" unless it holds.
func Condition[T, S ~string](kind T, status S, reason string) string {
	words := string(kind)
	if reason != "" && reason != words {
		words += ":" + reason
	}
	if status != "True" {
		return "!" + words
	}
	return words
}

// Conditions words those of some types, in that order.
func Conditions[T ~string](conditions []metav1.Condition, kinds ...T) (words []string) {
	for _, kind := range kinds {
		if c := apimeta.FindStatusCondition(conditions, string(kind)); c != nil {
			words = append(words, Condition(kind, c.Status, c.Reason))
		}
	}
	return words
}

// AlikeLabel is on nodes among which facts make no difference, and has their name.
const AlikeLabel = "alike"
