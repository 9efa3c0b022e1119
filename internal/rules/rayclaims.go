package rules

import (
	"cmp"
	"unicode"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"
)

// VolcanoGroupKind is claimed by every RayCluster and RayJob, but made only if Volcano is KubeRay's batch scheduler.
var VolcanoGroupKind = schema.GroupKind{Group: "scheduling.volcano.sh", Kind: "PodGroup"}

var (
	jobKind        = schema.GroupKind{Group: "batch", Kind: "Job"}
	secretKind     = schema.GroupKind{Kind: "Secret"}
	rayClusterKind = schema.GroupKind{Group: "ray.io", Kind: "RayCluster"}
	// storageKind is in no API. The clean-up Job of either of two clusters that share one empties it.
	storageKind = schema.GroupKind{Group: "ray.io", Kind: "Redis storage namespace"}
)

// rayClaims follows the controllers of KubeRay 1.1 to 1.8.
type rayClaims struct {
	*claims
	version Version
}

// shortened is the operator's CheckName, which prints to standard output.
func shortened(name string) string {
	const longest = 50
	name = name[max(0, len(name)-longest):]
	if name != "" && (unicode.IsDigit(rune(name[0])) || unicode.IsPunct(rune(name[0]))) {
		return "r" + name[1:]
	}
	return name
}

func (r rayClaims) serviceName(name string, effect Effect, field string) {
	if !r.version.AtLeast(1, 4) {
		name = shortened(name)
	}
	r.name(serviceKind, name, effect, field)
}

// spec has the claims that a cluster's spec makes whatever the cluster is called.
func (r rayClaims) spec(spec *rayv1.RayClusterSpec, annotations map[string]string, path string) {
	if custom := spec.HeadGroupSpec.HeadService; custom != nil {
		r.serviceName(custom.Name, NeedsName, path+".headGroupSpec.headService")
	}
	options := spec.GcsFaultToleranceOptions
	if options != nil && options.ExternalStorageNamespace != "" {
		r.name(storageKind, options.ExternalStorageNamespace, Deletes, path+".gcsFaultToleranceOptions.externalStorageNamespace")
	} else if operator.IsGCSFaultToleranceEnabled(spec, annotations) {
		r.name(storageKind, annotations[operator.RayExternalStorageNSAnnotationKey], Deletes, "metadata.annotations")
	}
}

func (r rayClaims) cluster(c *rayv1.RayCluster) {
	r.spec(&c.Spec, c.Annotations, "spec")
	if c.Name == "" {
		return
	}
	r.labelled(podKind, labels.Set{operator.RayClusterLabelKey: c.Name}, Adopts, nameField)
	r.clusterServices(c)
	r.clusterNetwork(c)
	r.clusterCredentials(c)
	r.clusterStorage(c)
	r.name(VolcanoGroupKind, "ray-"+c.Name+"-pg", Overwrites, nameField)
	if _, gang := c.Labels[operator.RayGangSchedulingEnabled]; gang {
		r.name(schema.GroupKind{Group: "scheduling.x-k8s.io", Kind: "PodGroup"}, c.Name, NeedsName, nameField)
		r.name(schema.GroupKind{Group: "scheduling.k8s.io", Kind: "Workload"}, c.Name, NeedsName, nameField)
		r.name(schema.GroupKind{Group: "scheduling.k8s.io", Kind: "PodGroup"}, c.Name+"-cluster", NeedsName, nameField)
	}
}

func (r rayClaims) clusterServices(c *rayv1.RayCluster) {
	if custom := c.Spec.HeadGroupSpec.HeadService; custom == nil || custom.Name == "" {
		r.serviceName(c.Name+"-head-svc", NeedsName, nameField)
	}
	head := labels.Set{operator.RayClusterLabelKey: c.Name, operator.RayNodeTypeLabelKey: string(rayv1.HeadNode)}
	r.labelled(serviceKind, head, Adopts, nameField)
	if c.Annotations[operator.EnableServeServiceKey] == operator.EnableServeServiceTrue {
		r.serviceName(operator.GenerateServeServiceName(c.Name), NeedsName, nameField)
	}
	for _, group := range c.Spec.WorkerGroupSpecs {
		if group.NumOfHosts <= 1 {
			continue
		}
		suffix := operator.HeadlessServiceSuffix
		if !r.version.AtLeast(1, 4) {
			suffix += "-worker-svc"
		}
		r.serviceName(c.Name+"-"+suffix, NeedsName, nameField)
		r.labelled(serviceKind, labels.Set{operator.RayClusterHeadlessServiceLabelKey: c.Name}, Adopts, nameField)
		break
	}
}

func (r rayClaims) clusterNetwork(c *rayv1.RayCluster) {
	if ptr.Deref(c.Spec.HeadGroupSpec.EnableIngress, false) {
		ingress := schema.GroupKind{Group: "networking.k8s.io", Kind: "Ingress"}
		r.name(ingress, shortened(operator.GenerateIngressName(c.Name)), NeedsName, nameField)
		// A Route's name and namespace have to fit into one label of a host name.
		route, name := schema.GroupKind{Group: "route.openshift.io", Kind: "Route"}, operator.GenerateRouteName(c.Name)
		r.name(route, shortened(name[:max(0, min(len(name), 51-len(c.Namespace)))]), NeedsName, nameField)
		r.labelled(route, labels.Set{operator.RayClusterLabelKey: c.Name}, Adopts, nameField)
	}
	if c.Spec.NetworkPolicy != nil {
		policy := schema.GroupKind{Group: "networking.k8s.io", Kind: "NetworkPolicy"}
		r.name(policy, c.Name+"-head", NeedsName, nameField)
		for _, group := range c.Spec.WorkerGroupSpecs {
			r.name(policy, c.Name+"-workers-"+group.GroupName, NeedsName, nameField)
		}
	}
}

func (r rayClaims) clusterCredentials(c *rayv1.RayCluster) {
	auth := c.Spec.AuthOptions
	if operator.IsAuthEnabled(&c.Spec) && !operator.IsK8sAuthEnabled(auth) && ptr.Deref(auth.SecretName, "") == "" {
		r.name(secretKind, shortened(c.Name), NeedsName, nameField)
	}
	if operator.IsAutoscalingEnabled(&c.Spec) {
		// The operator looks for the whole name, and creates the shortened one.
		for _, name := range []string{c.Name, shortened(c.Name)} {
			if c.Spec.HeadGroupSpec.Template.Spec.ServiceAccountName == "" {
				r.name(schema.GroupKind{Kind: "ServiceAccount"}, name, NeedsName, nameField)
			}
			r.name(schema.GroupKind{Group: "rbac.authorization.k8s.io", Kind: "Role"}, name, NeedsName, nameField)
			r.name(schema.GroupKind{Group: "rbac.authorization.k8s.io", Kind: "RoleBinding"}, name, NeedsName, nameField)
		}
	}
	if tls := c.Spec.TLSOptions; tls != nil && ptr.Deref(tls.Enabled, false) {
		issuer := schema.GroupKind{Group: "cert-manager.io", Kind: "Issuer"}
		certificate := schema.GroupKind{Group: "cert-manager.io", Kind: "Certificate"}
		r.name(issuer, operator.GetSelfSignedIssuerName(c.Name), NeedsName, nameField)
		r.name(issuer, operator.GetCAIssuerName(c.Name), NeedsName, nameField)
		r.name(certificate, operator.GetCACertName(c.Name), NeedsName, nameField)
		for _, node := range []rayv1.RayNodeType{rayv1.HeadNode, rayv1.WorkerNode} {
			r.name(certificate, operator.GetTLSCertName(c.Name, node), Overwrites, nameField)
			r.name(secretKind, operator.GetTLSSecretName(c.Name, node), Overwrites, nameField)
		}
	}
}

func (r rayClaims) clusterStorage(c *rayv1.RayCluster) {
	switch options := c.Spec.GcsFaultToleranceOptions; {
	case !operator.IsGCSFaultToleranceEnabled(&c.Spec, c.Annotations):
	case !operator.IsGCSFaultToleranceEmbedded(options):
		const longest = 63
		name := c.Name + "-redis-cleanup"
		name = name[max(0, len(name)-longest):]
		if unicode.IsPunct(rune(name[0])) {
			name = "r" + name[1:]
		}
		r.name(jobKind, name, NeedsName, nameField)
		cleanup := labels.Set{operator.RayClusterLabelKey: c.Name, operator.RayNodeTypeLabelKey: string(rayv1.RedisCleanupNode)}
		r.labelled(jobKind, cleanup, Adopts, nameField)
	case options.Storage == nil || options.Storage.ClaimName == "":
		r.name(volumeKind, operator.GetGCSStoragePVCName(c), Adopts, nameField)
	}
}

func (r rayClaims) job(job metav1.Object, spec *rayv1.RayJobSpec) {
	name, ownCluster := job.GetName(), len(spec.ClusterSelector) == 0 && spec.RayClusterSpec != nil
	r.name(rayClusterKind, spec.ClusterSelector[operator.RayClusterLabelKey], Joins, "spec.clusterSelector")
	if ownCluster {
		r.spec(spec.RayClusterSpec, job.GetAnnotations(), "spec.rayClusterSpec")
	}
	if ownCluster && name != "" {
		r.serviceName(name+"-head-svc", Overwrites, nameField)
		r.name(VolcanoGroupKind, "ray-"+name+"-pg", Overwrites, nameField)
	}
	// InteractiveMode makes no submitter, but deletes one all the same on a suspension or a retry.
	if spec.SubmissionMode != rayv1.HTTPMode && spec.SubmissionMode != rayv1.SidecarMode {
		r.name(jobKind, name, Adopts, nameField)
	}
}

func (r rayClaims) service(s *rayv1.RayService) {
	r.spec(&s.Spec.RayClusterSpec, s.Annotations, "spec.rayClusterConfig")
	var custom string
	if s.Spec.ServeService != nil {
		custom = s.Spec.ServeService.Name
		r.serviceName(custom, Overwrites, "spec.serveService")
	}
	if s.Name == "" {
		return
	}
	r.serviceName(s.Name+"-head-svc", Overwrites, nameField)
	if custom == "" {
		r.serviceName(operator.GenerateServeServiceName(s.Name), Overwrites, nameField)
	}
	origin := labels.Set{
		operator.RayOriginatedFromCRNameLabelKey: s.Name, operator.RayOriginatedFromCRDLabelKey: string(operator.RayServiceCRD),
	}
	r.labelled(rayClusterKind, origin, Deletes, nameField)
	r.labelled(serviceKind, origin, Deletes, nameField)

	strategy := cmp.Or(s.Spec.UpgradeStrategy, &rayv1.RayServiceUpgradeStrategy{})
	if ptr.Deref(strategy.Type, "") != rayv1.RayServiceNewClusterWithIncrementalUpgrade {
		return
	}
	r.name(schema.GroupKind{Group: "gateway.networking.k8s.io", Kind: "HTTPRoute"}, s.Name+"-httproute", Overwrites, nameField)
	if options := strategy.ClusterUpgradeOptions; options == nil || options.GatewayRef == nil {
		r.name(schema.GroupKind{Group: "gateway.networking.k8s.io", Kind: "Gateway"}, s.Name+"-gateway", Overwrites, nameField)
	}
}
