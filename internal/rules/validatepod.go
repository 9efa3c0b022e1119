package rules

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/component-helpers/scheduling/corev1/nodeaffinity"
)

// ValidatePod checks the parts of a pod spec that decide whether and where it runs. Paths begin at "spec".
func ValidatePod(spec *corev1.PodSpec) field.ErrorList {
	path := field.NewPath("spec")
	var faults field.ErrorList
	if len(spec.Containers) == 0 {
		faults = append(faults, field.Required(path.Child("containers"), ""))
	}
	volumes, names := sets.New[string](), sets.New[string]()
	for i, volume := range spec.Volumes {
		faults = append(faults, validateName(volume.Name, volumes, path.Child("volumes").Index(i).Child("name"))...)
	}
	for i := range spec.Containers {
		faults = append(faults, validateContainer(&spec.Containers[i], names, volumes, path.Child("containers").Index(i))...)
	}
	for i := range spec.InitContainers {
		faults = append(faults, validateContainer(&spec.InitContainers[i], names, volumes, path.Child("initContainers").Index(i))...)
	}
	for i, toleration := range spec.Tolerations {
		faults = append(faults, validateToleration(toleration, path.Child("tolerations").Index(i))...)
	}
	if account := spec.ServiceAccountName; account != "" && len(validation.IsDNS1123Subdomain(account)) > 0 {
		faults = append(faults, field.Invalid(path.Child("serviceAccountName"), account, "must be a lowercase RFC 1123 subdomain"))
	}
	if spec.NodeName != "" && len(spec.SchedulingGates) > 0 {
		faults = append(faults, field.Forbidden(path.Child("nodeName"), "cannot be set until all schedulingGates have been cleared"))
	}
	return slices.Concat(faults,
		OneOf(path.Child("restartPolicy"), spec.RestartPolicy,
			corev1.RestartPolicyAlways, corev1.RestartPolicyOnFailure, corev1.RestartPolicyNever),
		ValidateLabels(spec.NodeSelector, path.Child("nodeSelector")),
		validateAffinity(spec.Affinity, path.Child("affinity")),
		validateSpread(spec.TopologySpreadConstraints, path.Child("topologySpreadConstraints")),
	)
}

// OneOf checks an enumerated field, which may be left out.
func OneOf[T ~string](path *field.Path, value T, allowed ...T) field.ErrorList {
	if value == "" || slices.Contains(allowed, value) {
		return nil
	}
	return field.ErrorList{field.NotSupported(path, string(value), allowed)}
}

// ValidateLabels checks labels, and lists their faults in a fixed order.
func ValidateLabels(labels map[string]string, path *field.Path) field.ErrorList {
	faults := metavalidation.ValidateLabels(labels, path)
	slices.SortFunc(faults, func(a, b *field.Error) int { return strings.Compare(a.Error(), b.Error()) })
	return faults
}

func validateName(name string, taken sets.Set[string], path *field.Path) field.ErrorList {
	defer taken.Insert(name)
	switch {
	case name == "":
		return field.ErrorList{field.Required(path, "")}
	case taken.Has(name):
		return field.ErrorList{field.Duplicate(path, name)}
	}
	if reasons := validation.IsDNS1123Label(name); len(reasons) > 0 {
		return field.ErrorList{field.Invalid(path, name, reasons[0])}
	}
	return nil
}

func validateContainer(c *corev1.Container, names, volumes sets.Set[string], path *field.Path) field.ErrorList {
	faults := validateName(c.Name, names, path.Child("name"))
	if c.Image == "" {
		faults = append(faults, field.Required(path.Child("image"), ""))
	}
	for i, mount := range c.VolumeMounts {
		if !volumes.Has(mount.Name) {
			faults = append(faults, field.NotFound(path.Child("volumeMounts").Index(i).Child("name"), mount.Name))
		}
	}
	return slices.Concat(faults,
		OneOf(path.Child("imagePullPolicy"), c.ImagePullPolicy, corev1.PullAlways, corev1.PullIfNotPresent, corev1.PullNever),
		validateResources(c.Resources, path.Child("resources")))
}

func overcommittable(name corev1.ResourceName) bool {
	return name == corev1.ResourceCPU || name == corev1.ResourceMemory || name == corev1.ResourceEphemeralStorage
}

func validateResources(r corev1.ResourceRequirements, path *field.Path) field.ErrorList {
	var faults field.ErrorList
	for _, name := range slices.Sorted(maps.Keys(r.Limits)) {
		faults = append(faults, validateAmount(name, r.Limits[name], path.Child("limits").Key(string(name)))...)
	}
	for _, name := range slices.Sorted(maps.Keys(r.Requests)) {
		request := r.Requests[name]
		if unsound := validateAmount(name, request, path.Child("requests").Key(string(name))); len(unsound) > 0 {
			faults = append(faults, unsound...)
			continue
		}
		switch limit, limited := r.Limits[name]; {
		case !limited && !overcommittable(name):
			faults = append(faults, field.Required(path.Child("limits"), "Limit must be set for non overcommitable resources"))
		case limited && !overcommittable(name) && request.Cmp(limit) != 0:
			faults = append(faults, field.Invalid(path.Child("requests"), request.String(),
				fmt.Sprintf("must be equal to %s limit of %s", name, &limit)))
		case limited && request.Cmp(limit) > 0:
			faults = append(faults, field.Invalid(path.Child("requests"), request.String(),
				fmt.Sprintf("must be less than or equal to %s limit of %s", name, &limit)))
		}
	}
	return faults
}

func validateAmount(name corev1.ResourceName, amount resource.Quantity, path *field.Path) field.ErrorList {
	extended := strings.Contains(string(name), "/")
	switch {
	case !extended && !overcommittable(name) && !strings.HasPrefix(string(name), corev1.ResourceHugePagesPrefix):
		return field.ErrorList{field.Invalid(path, string(name), "must be a standard resource type or fully qualified")}
	case amount.Sign() < 0:
		return field.ErrorList{field.Invalid(path, amount.String(), "must be greater than or equal to 0")}
	case extended && amount.MilliValue()%1000 != 0:
		return field.ErrorList{field.Invalid(path, amount.String(), "must be an integer")}
	}
	return nil
}

// ValidateTaint checks a node's or a flavor's taint.
func ValidateTaint(taint corev1.Taint, path *field.Path) field.ErrorList {
	faults := metavalidation.ValidateLabelName(taint.Key, path.Child("key"))
	if taint.Effect == "" {
		faults = append(faults, field.Required(path.Child("effect"), ""))
	}
	return append(faults, validateEffect(taint.Effect, path)...)
}

func validateEffect(effect corev1.TaintEffect, parent *field.Path) field.ErrorList {
	return OneOf(parent.Child("effect"), effect,
		corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute)
}

func validateToleration(t corev1.Toleration, path *field.Path) field.ErrorList {
	faults := append(validateEffect(t.Effect, path),
		OneOf(path.Child("operator"), t.Operator, corev1.TolerationOpEqual, corev1.TolerationOpExists)...)
	switch exists := t.Operator == corev1.TolerationOpExists; {
	case t.Key == "" && !exists:
		faults = append(faults, field.Invalid(path.Child("operator"), string(t.Operator),
			"operator must be Exists when `key` is empty, which means \"match all values and all keys\""))
	case exists && t.Value != "":
		faults = append(faults, field.Invalid(path.Child("operator"), t.Value, "value must be empty when `operator` is 'Exists'"))
	case t.TolerationSeconds != nil && t.Effect != corev1.TaintEffectNoExecute:
		faults = append(faults, field.Invalid(path.Child("effect"), string(t.Effect),
			"effect must be 'NoExecute' when `tolerationSeconds` is set"))
	}
	return faults
}

func validateAffinity(affinity *corev1.Affinity, path *field.Path) field.ErrorList {
	const required, preferred = "requiredDuringSchedulingIgnoredDuringExecution", "preferredDuringSchedulingIgnoredDuringExecution"
	if affinity == nil {
		return nil
	}
	var faults field.ErrorList
	if nodes := affinity.NodeAffinity; nodes != nil && nodes.RequiredDuringSchedulingIgnoredDuringExecution != nil {
		selector, at := nodes.RequiredDuringSchedulingIgnoredDuringExecution, path.Child("nodeAffinity", required, "nodeSelectorTerms")
		if len(selector.NodeSelectorTerms) == 0 {
			faults = append(faults, field.Required(at, "must have at least one node selector term"))
		} else if _, err := nodeaffinity.NewNodeSelector(selector); err != nil {
			faults = append(faults, field.Invalid(at, field.OmitValueType{}, err.Error()))
		}
	}
	terms := func(at *field.Path, hard []corev1.PodAffinityTerm, soft []corev1.WeightedPodAffinityTerm) {
		for i, term := range hard {
			faults = append(faults, validateTerm(term, at.Child(required).Index(i))...)
		}
		for i, term := range soft {
			faults = append(faults, validateTerm(term.PodAffinityTerm, at.Child(preferred).Index(i).Child("podAffinityTerm"))...)
			if term.Weight < 1 || term.Weight > 100 {
				faults = append(faults,
					field.Invalid(at.Child(preferred).Index(i).Child("weight"), term.Weight, "must be in the range 1-100"))
			}
		}
	}
	if pods := affinity.PodAffinity; pods != nil {
		terms(path.Child("podAffinity"), pods.RequiredDuringSchedulingIgnoredDuringExecution,
			pods.PreferredDuringSchedulingIgnoredDuringExecution)
	}
	if pods := affinity.PodAntiAffinity; pods != nil {
		terms(path.Child("podAntiAffinity"), pods.RequiredDuringSchedulingIgnoredDuringExecution,
			pods.PreferredDuringSchedulingIgnoredDuringExecution)
	}
	return faults
}

func validateTerm(term corev1.PodAffinityTerm, path *field.Path) field.ErrorList {
	faults := metavalidation.ValidateLabelSelector(term.LabelSelector, metavalidation.LabelSelectorValidationOptions{},
		path.Child("labelSelector"))
	if term.TopologyKey == "" {
		faults = append(faults, field.Required(path.Child("topologyKey"), "can not be empty"))
	}
	return faults
}

func validateSpread(constraints []corev1.TopologySpreadConstraint, path *field.Path) field.ErrorList {
	var faults field.ErrorList
	for i, c := range constraints {
		at := path.Index(i)
		if c.MaxSkew <= 0 {
			faults = append(faults, field.Invalid(at.Child("maxSkew"), c.MaxSkew, "must be greater than zero"))
		}
		if c.WhenUnsatisfiable != corev1.DoNotSchedule && c.WhenUnsatisfiable != corev1.ScheduleAnyway {
			faults = append(faults, field.NotSupported(at.Child("whenUnsatisfiable"), string(c.WhenUnsatisfiable),
				[]corev1.UnsatisfiableConstraintAction{corev1.DoNotSchedule, corev1.ScheduleAnyway}))
		}
		faults = append(faults, validateTerm(corev1.PodAffinityTerm{LabelSelector: c.LabelSelector, TopologyKey: c.TopologyKey}, at)...)
	}
	return faults
}
