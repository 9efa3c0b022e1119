package kueue

import (
	"slices"
	"time"

	"k8s.io/utils/ptr"
	kueuev1beta1 "sigs.k8s.io/kueue/apis/kueue/v1beta1"
	kueueapi "sigs.k8s.io/kueue/apis/kueue/v1beta2"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/kube"
	"github.com/raysim/raysim/internal/model/provisioning"
	"github.com/raysim/raysim/internal/rules"
	"github.com/raysim/raysim/internal/view"
)

func checkKinds() []*convert.Mapping {
	return slices.Concat(
		bothVersions(upgradeCheck, convert.Kind[*kueueapi.AdmissionCheck, *AdmissionCheck]{
			Name: "AdmissionCheck", Resource: "admissionchecks", ClusterScoped: true, Shown: "spec", Compile: compileCheck,
			Export: func(c *AdmissionCheck, _ *view.State) *kueueapi.AdmissionCheck {
				return &kueueapi.AdmissionCheck{Spec: c.Spec}
			},
		}),
		bothVersions(upgradeProvisioning, convert.Kind[*kueueapi.ProvisioningRequestConfig, *ProvisioningRequestConfig]{
			Name: "ProvisioningRequestConfig", Resource: "provisioningrequestconfigs", ClusterScoped: true,
			Shown:   "spec.provisioningClassName spec.managedResources spec.retryStrategy spec.podSetMergePolicy",
			Compile: compileProvisioning, Export: exportProvisioning,
		}),
	)
}

func upgradeCheck(old *kueuev1beta1.AdmissionCheck) *kueueapi.AdmissionCheck {
	var stored kueueapi.AdmissionCheck
	_ = kueuev1beta1.Convert_v1beta1_AdmissionCheck_To_v1beta2_AdmissionCheck(old, &stored, nil)
	return &stored
}

func upgradeProvisioning(old *kueuev1beta1.ProvisioningRequestConfig) *kueueapi.ProvisioningRequestConfig {
	var stored kueueapi.ProvisioningRequestConfig
	_ = kueuev1beta1.Convert_v1beta1_ProvisioningRequestConfig_To_v1beta2_ProvisioningRequestConfig(old, &stored, nil)
	return &stored
}

func compileCheck(c *kueueapi.AdmissionCheck, r *convert.Review) *AdmissionCheck {
	check := &AdmissionCheck{Spec: c.Spec}
	r.Require(convert.SpecPath, "controllerName")
	r.NotModelled(!check.provisions(), convert.SpecPath.Child("controllerName"), "the check is taken to pass at once")
	return check
}

func compileProvisioning(c *kueueapi.ProvisioningRequestConfig, r *convert.Review) *ProvisioningRequestConfig {
	retry := ptr.Deref(c.Spec.RetryStrategy, kueueapi.ProvisioningRequestRetryStrategy{})
	seconds := func(written *int32, byDefault int32) time.Duration {
		return time.Duration(max(ptr.Deref(written, byDefault), 0)) * time.Second
	}
	spec := ProvisioningSpec{
		Class: c.Spec.ProvisioningClassName, Managed: c.Spec.ManagedResources, Merge: ptr.Deref(c.Spec.PodSetMergePolicy, ""),
		Retries: int(ptr.Deref(retry.BackoffLimitCount, 3)),
		Backoff: kube.Backoff{First: seconds(retry.BackoffBaseSeconds, 60), Most: seconds(retry.BackoffMaxSeconds, 1800)},
	}
	r.Require(convert.SpecPath, "provisioningClassName")
	r.Refuse(rules.OneOf(convert.SpecPath.Child("podSetMergePolicy"), spec.Merge,
		kueueapi.IdenticalPodTemplates, kueueapi.IdenticalWorkloadSchedulingRequirements)...)
	known := slices.Contains([]string{provisioning.CheckCapacity, provisioning.AtomicScaleUp, provisioning.Queued}, spec.Class)
	r.NotModelled(!known, convert.SpecPath.Child("provisioningClassName"), "it is served as "+provisioning.AtomicScaleUp+" is")
	return &ProvisioningRequestConfig{Spec: spec}
}

func exportProvisioning(c *ProvisioningRequestConfig, _ *view.State) *kueueapi.ProvisioningRequestConfig {
	spec := kueueapi.ProvisioningRequestConfigSpec{
		ProvisioningClassName: c.Spec.Class, ManagedResources: c.Spec.Managed,
		RetryStrategy: &kueueapi.ProvisioningRequestRetryStrategy{
			BackoffLimitCount:  new(int32(c.Spec.Retries)),
			BackoffBaseSeconds: convert.InSeconds[int32](c.Spec.Backoff.First), BackoffMaxSeconds: convert.InSeconds[int32](c.Spec.Backoff.Most),
		},
	}
	if c.Spec.Merge != "" {
		spec.PodSetMergePolicy = new(c.Spec.Merge)
	}
	return &kueueapi.ProvisioningRequestConfig{Spec: spec}
}

func compileCheckRules(strategy *kueueapi.AdmissionChecksStrategy) (checks []checkRule) {
	for _, written := range ptr.Deref(strategy, kueueapi.AdmissionChecksStrategy{}).AdmissionChecks {
		rule := checkRule{name: string(written.Name)}
		for _, flavor := range written.OnFlavors {
			rule.flavors = append(rule.flavors, string(flavor))
		}
		checks = append(checks, rule)
	}
	return checks
}

func exportCheckRules(checks []checkRule) *kueueapi.AdmissionChecksStrategy {
	if len(checks) == 0 {
		return nil
	}
	strategy := &kueueapi.AdmissionChecksStrategy{}
	for _, rule := range checks {
		exported := kueueapi.AdmissionCheckStrategyRule{Name: kueueapi.AdmissionCheckReference(rule.name)}
		for _, flavor := range rule.flavors {
			exported.OnFlavors = append(exported.OnFlavors, kueueapi.ResourceFlavorReference(flavor))
		}
		strategy.AdmissionChecks = append(strategy.AdmissionChecks, exported)
	}
	return strategy
}

func restoreChecks(written []kueueapi.AdmissionCheckState, status *WorkloadStatus) {
	for _, check := range written {
		status.Checks = append(status.Checks, CheckState{string(check.Name), check.State, check.Message})
		status.Retries = max(status.Retries, int(ptr.Deref(check.RetryCount, 0)))
	}
}

func exportChecks(status *WorkloadStatus) (exported []kueueapi.AdmissionCheckState) {
	for _, check := range status.Checks {
		one := kueueapi.AdmissionCheckState{Name: kueueapi.AdmissionCheckReference(check.Name), State: check.State, Message: check.Message}
		if status.Retries > 0 {
			one.RetryCount = new(int32(status.Retries))
		}
		exported = append(exported, one)
	}
	return exported
}
