package kueue

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/view"
)

// quotaHolder is the quota of a ClusterQueue or a Cohort, as it was written.
type quotaHolder struct {
	cohort  bool
	parent  string
	groups  []kueueapi.ResourceGroup
	sharing *kueueapi.FairSharing
}

// reference checks the name of another of Kueue's objects.
func reference(r *convert.Review, path *field.Path, name string) {
	if name != "" && len(validation.IsDNS1123Subdomain(name)) > 0 {
		r.Refuse(field.Invalid(path,
			name, path.String()+` in body should match '^[a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*$'`))
	}
}

func quotaSpec(r *convert.Review, holder quotaHolder) QuotaSpec {
	const mostGroups, mostItems = 16, 64
	spec := QuotaSpec{Parent: holder.parent, Weight: 1}
	if holder.sharing != nil && holder.sharing.Weight != nil {
		weight := holder.sharing.Weight.DeepCopy()
		spec.Weight = weight.AsFloat64Slow()
		if spec.Weight < 0 {
			r.Refuse(field.Invalid(convert.SpecPath.Child("fairSharing"), weight.String(), apivalidation.IsNegativeErrorMsg))
		}
	}
	if holder.cohort {
		reference(r, convert.SpecPath.Child("parentName"), holder.parent)
	} else {
		reference(r, convert.SpecPath.Child("cohortName"), holder.parent)
	}
	r.Between(convert.SpecPath.Child("resourceGroups"), len(holder.groups), 0, mostGroups)
	resources, flavors := sets.New[string](), sets.New[string]()
	for i, written := range holder.groups {
		path, group := convert.SpecPath.Child("resourceGroups").Index(i), ResourceGroup{Covered: written.CoveredResources}
		r.Between(path.Child("coveredResources"), len(written.CoveredResources), 1, mostItems)
		r.Between(path.Child("flavors"), len(written.Flavors), 1, mostItems)
		if len(written.CoveredResources) > mostItems || len(written.Flavors) == 0 {
			continue
		}
		for j, name := range written.CoveredResources {
			r.Refuse(metavalidation.ValidateLabelName(string(name), path.Child("coveredResources").Index(j))...)
			r.Once(resources, path.Child("coveredResources").Index(j), string(name))
		}
		for j, flavor := range written.Flavors {
			at := path.Child("flavors").Index(j)
			reference(r, at.Child("name"), string(flavor.Name))
			r.Once(flavors, at.Child("name"), string(flavor.Name))
			group.Flavors = append(group.Flavors, flavorQuota(r, holder, flavor, written.CoveredResources, at))
		}
		spec.Groups = append(spec.Groups, group)
	}
	return spec
}

func flavorQuota(
	r *convert.Review, holder quotaHolder, flavor kueueapi.FlavorQuotas, covered []corev1.ResourceName, path *field.Path,
) FlavorQuota {
	r.Rule(len(flavor.Resources) == len(covered), path.Child("resources"),
		"flavors must have the same number of resources as the coveredResources")
	result := FlavorQuota{Flavor: string(flavor.Name)}
	for i, name := range covered {
		quota := Quota{Resource: name, BorrowingLimit: unlimited, LendingLimit: unlimited}
		if i < len(flavor.Resources) {
			written, at := flavor.Resources[i], path.Child("resources").Index(i)
			r.Require(at, "nominalQuota")
			if written.Name != name {
				r.Refuse(field.Invalid(at.Child("name"), string(written.Name), "must match the name in coveredResources"))
			}
			quota.Nominal = quotaAmount(r, name, written.NominalQuota, at.Child("nominalQuota"))
			quota.BorrowingLimit = quotaLimit(r, holder, name, written.BorrowingLimit, at.Child("borrowingLimit"))
			quota.LendingLimit = quotaLimit(r, holder, name, written.LendingLimit, at.Child("lendingLimit"))
			if written.LendingLimit != nil && !holder.cohort && quota.LendingLimit > quota.Nominal {
				r.Refuse(field.Invalid(at.Child("lendingLimit"), written.LendingLimit.String(), "must be less than or equal to the nominalQuota"))
			}
		}
		result.Quotas = append(result.Quotas, quota)
	}
	return result
}

// quotaAmount caps a quota, since people write 9999Pi for one that is not meant to bind.
func quotaAmount(r *convert.Review, name corev1.ResourceName, amount resource.Quantity, path *field.Path) int64 {
	if amount.Sign() < 0 {
		r.Refuse(field.Invalid(path, amount.String(), apivalidation.IsNegativeErrorMsg))
		return 0
	}
	if amount.AsApproximateFloat64() > view.MaxAmount {
		amount = *resource.NewQuantity(view.MaxAmount, resource.BinarySI)
	}
	return view.ValueOf(name, amount)
}

func quotaLimit(r *convert.Review, holder quotaHolder, name corev1.ResourceName, limit *resource.Quantity, path *field.Path) int64 {
	switch {
	case limit == nil:
		return unlimited
	case holder.parent != "":
	case holder.cohort:
		r.Refuse(field.Invalid(path, limit.String(), "must be nil when parent is empty"))
	case strings.HasSuffix(path.String(), "borrowingLimit"):
		r.Rule(false, path, "borrowingLimit must be nil when cohort is empty")
	default:
		r.Refuse(field.Invalid(path, limit.String(), "must be nil when cohort is empty"))
	}
	return quotaAmount(r, name, *limit, path)
}

func exportGroups(groups []ResourceGroup) []kueueapi.ResourceGroup {
	limit := func(name corev1.ResourceName, value int64) *resource.Quantity {
		if value == unlimited {
			return nil
		}
		return view.Quantity(name, value)
	}
	var exported []kueueapi.ResourceGroup
	for _, group := range groups {
		one := kueueapi.ResourceGroup{CoveredResources: group.Covered}
		for _, flavor := range group.Flavors {
			quotas := kueueapi.FlavorQuotas{Name: kueueapi.ResourceFlavorReference(flavor.Flavor)}
			for _, q := range flavor.Quotas {
				quotas.Resources = append(quotas.Resources, kueueapi.ResourceQuota{
					Name: q.Resource, NominalQuota: *view.Quantity(q.Resource, q.Nominal),
					BorrowingLimit: limit(q.Resource, q.BorrowingLimit), LendingLimit: limit(q.Resource, q.LendingLimit),
				})
			}
			one.Flavors = append(one.Flavors, quotas)
		}
		exported = append(exported, one)
	}
	return exported
}

// exportUsage adds up some of the workloads that hold quota, and counts them.
func exportUsage(queue *ClusterQueue, state *view.State, counts func(*Workload) bool) (exported []kueueapi.FlavorUsage, holders int32) {
	used := map[FlavorResource]int64{}
	for workload := range view.All[*Workload](state) {
		if workload.Reserving() && workload.Status.Admission.ClusterQueue == queue.Name && counts(workload) {
			holders++
			for held := range workload.Held() {
				used[held.FlavorResource] += held.Value
			}
		}
	}
	for _, group := range queue.Spec.Groups {
		for _, flavor := range group.Flavors {
			usage := kueueapi.FlavorUsage{Name: kueueapi.ResourceFlavorReference(flavor.Flavor)}
			for _, q := range flavor.Quotas {
				total, borrowed := used[FlavorResource{Flavor: flavor.Flavor, Resource: q.Resource}], int64(0)
				if queue.Spec.Parent != "" {
					borrowed = max(0, total-q.Nominal)
				}
				usage.Resources = append(usage.Resources, kueueapi.ResourceUsage{
					Name: q.Resource, Total: *view.Quantity(q.Resource, total), Borrowed: *view.Quantity(q.Resource, borrowed),
				})
			}
			slices.SortFunc(usage.Resources, func(a, b kueueapi.ResourceUsage) int { return strings.Compare(string(a.Name), string(b.Name)) })
			exported = append(exported, usage)
		}
	}
	return exported, holders
}
