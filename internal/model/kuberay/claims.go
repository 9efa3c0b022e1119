package kuberay

import (
	"cmp"
	"unicode"

	rayv1 "github.com/ray-project/kuberay/ray-operator/apis/ray/v1"
	operator "github.com/ray-project/kuberay/ray-operator/controllers/ray/utils"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/rules"
)

var (
	jobKind        = schema.GroupKind{Group: "batch", Kind: "Job"}
	secretKind     = schema.GroupKind{Kind: "Secret"}
	rayClusterKind = schema.GroupKind{Group: "ray.io", Kind: "RayCluster"}
	// storageKind is in no API. The clean-up Job of either of two clusters that share one empties it.
	storageKind = schema.GroupKind{Group: "ray.io", Kind: "Redis storage namespace"}
)

// rayClaims follows the controllers of KubeRay 1.1 to 1.8.
type rayClaims struct {
	*rules.Claims
	versions feature.Versions
}

func claim(claims *rules.Claims, obj metav1.Object, versions feature.Versions) {
	r := rayClaims{claims, versions}
	switch obj := obj.(type) {
	case *rayv1.RayCluster:
		r.cluster(obj)
	case *rayv1.RayJob:
		r.job(obj, &obj.Spec)
	case *rayv1.RayService:
		r.service(obj)
	case *rayv1.RayCronJob:
		r.job(&metav1.ObjectMeta{Annotations: obj.Spec.JobTemplate.Annotations}, &obj.Spec.JobTemplate.Spec)
	}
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

func (r rayClaims) serviceName(name string, effect rules.Effect, field string) {
	if !r.versions.On(wholeServiceNames) {
		name = shortened(name)
	}
	r.Name(rules.ServiceKind, name, effect, field)
}

// spec has the claims that a cluster's spec makes whatever the cluster is called.
func (r rayClaims) spec(spec *rayv1.RayClusterSpec, annotations map[string]string, path string) {
	if custom := spec.HeadGroupSpec.HeadService; custom != nil {
		r.serviceName(custom.Name, rules.NeedsName, path+".headGroupSpec.headService")
	}
	options := spec.GcsFaultToleranceOptions
	if options != nil && options.ExternalStorageNamespace != "" {
		r.Name(storageKind, options.ExternalStorageNamespace, rules.Deletes, path+".gcsFaultToleranceOptions.externalStorageNamespace")
	} else if operator.IsGCSFaultToleranceEnabled(spec, annotations) {
		r.Name(storageKind, annotations[operator.RayExternalStorageNSAnnotationKey], rules.Deletes, "metadata.annotations")
	}
}

func (r rayClaims) cluster(c *rayv1.RayCluster) {
	r.spec(&c.Spec, c.Annotations, "spec")
	if c.Name == "" {
		return
	}
	r.Labelled(rules.PodKind, labels.Set{operator.RayClusterLabelKey: c.Name}, rules.Adopts, rules.NameField)
	r.clusterServices(c)
	r.clusterNetwork(c)
	r.clusterCredentials(c)
	r.clusterStorage(c)
	claimVolcanoGroup(r.Claims, c.Name)
	if _, gang := c.Labels[operator.RayGangSchedulingEnabled]; gang {
		r.Name(schema.GroupKind{Group: "scheduling.x-k8s.io", Kind: "PodGroup"}, c.Name, rules.NeedsName, rules.NameField)
		r.Name(schema.GroupKind{Group: "scheduling.k8s.io", Kind: "Workload"}, c.Name, rules.NeedsName, rules.NameField)
		r.Name(schema.GroupKind{Group: "scheduling.k8s.io", Kind: "PodGroup"}, c.Name+"-cluster", rules.NeedsName, rules.NameField)
	}
}

func (r rayClaims) clusterServices(c *rayv1.RayCluster) {
	if custom := c.Spec.HeadGroupSpec.HeadService; custom == nil || custom.Name == "" {
		r.serviceName(c.Name+headSuffix, rules.NeedsName, rules.NameField)
	}
	head := labels.Set{operator.RayClusterLabelKey: c.Name, operator.RayNodeTypeLabelKey: string(rayv1.HeadNode)}
	r.Labelled(rules.ServiceKind, head, rules.Adopts, rules.NameField)
	if c.Annotations[operator.EnableServeServiceKey] == operator.EnableServeServiceTrue {
		r.serviceName(operator.GenerateServeServiceName(c.Name), rules.NeedsName, rules.NameField)
	}
	for _, group := range c.Spec.WorkerGroupSpecs {
		if group.NumOfHosts <= 1 {
			continue
		}
		suffix := operator.HeadlessServiceSuffix
		if !r.versions.On(wholeServiceNames) {
			suffix += "-worker-svc"
		}
		r.serviceName(c.Name+"-"+suffix, rules.NeedsName, rules.NameField)
		r.Labelled(rules.ServiceKind, labels.Set{operator.RayClusterHeadlessServiceLabelKey: c.Name}, rules.Adopts, rules.NameField)
		break
	}
}

func (r rayClaims) clusterNetwork(c *rayv1.RayCluster) {
	if ptr.Deref(c.Spec.HeadGroupSpec.EnableIngress, false) {
		ingress := schema.GroupKind{Group: "networking.k8s.io", Kind: "Ingress"}
		r.Name(ingress, shortened(operator.GenerateIngressName(c.Name)), rules.NeedsName, rules.NameField)
		// A Route's name and namespace have to fit into one label of a host name.
		route, name := schema.GroupKind{Group: "route.openshift.io", Kind: "Route"}, operator.GenerateRouteName(c.Name)
		r.Name(route, shortened(name[:max(0, min(len(name), 51-len(c.Namespace)))]), rules.NeedsName, rules.NameField)
		r.Labelled(route, labels.Set{operator.RayClusterLabelKey: c.Name}, rules.Adopts, rules.NameField)
	}
	if c.Spec.NetworkPolicy != nil {
		policy := schema.GroupKind{Group: "networking.k8s.io", Kind: "NetworkPolicy"}
		r.Name(policy, c.Name+"-head", rules.NeedsName, rules.NameField)
		for _, group := range c.Spec.WorkerGroupSpecs {
			r.Name(policy, c.Name+"-workers-"+group.GroupName, rules.NeedsName, rules.NameField)
		}
	}
}

func (r rayClaims) clusterCredentials(c *rayv1.RayCluster) {
	auth := c.Spec.AuthOptions
	if operator.IsAuthEnabled(&c.Spec) && !operator.IsK8sAuthEnabled(auth) && ptr.Deref(auth.SecretName, "") == "" {
		r.Name(secretKind, shortened(c.Name), rules.NeedsName, rules.NameField)
	}
	if operator.IsAutoscalingEnabled(&c.Spec) {
		// The operator looks for the whole name, and creates the shortened one.
		for _, name := range []string{c.Name, shortened(c.Name)} {
			if c.Spec.HeadGroupSpec.Template.Spec.ServiceAccountName == "" {
				r.Name(schema.GroupKind{Kind: "ServiceAccount"}, name, rules.NeedsName, rules.NameField)
			}
			r.Name(schema.GroupKind{Group: "rbac.authorization.k8s.io", Kind: "Role"}, name, rules.NeedsName, rules.NameField)
			r.Name(schema.GroupKind{Group: "rbac.authorization.k8s.io", Kind: "RoleBinding"}, name, rules.NeedsName, rules.NameField)
		}
	}
	if tls := c.Spec.TLSOptions; tls != nil && ptr.Deref(tls.Enabled, false) {
		issuer := schema.GroupKind{Group: "cert-manager.io", Kind: "Issuer"}
		certificate := schema.GroupKind{Group: "cert-manager.io", Kind: "Certificate"}
		r.Name(issuer, operator.GetSelfSignedIssuerName(c.Name), rules.NeedsName, rules.NameField)
		r.Name(issuer, operator.GetCAIssuerName(c.Name), rules.NeedsName, rules.NameField)
		r.Name(certificate, operator.GetCACertName(c.Name), rules.NeedsName, rules.NameField)
		for _, node := range []rayv1.RayNodeType{rayv1.HeadNode, rayv1.WorkerNode} {
			r.Name(certificate, operator.GetTLSCertName(c.Name, node), rules.Overwrites, rules.NameField)
			r.Name(secretKind, operator.GetTLSSecretName(c.Name, node), rules.Overwrites, rules.NameField)
		}
	}
}

func (r rayClaims) clusterStorage(c *rayv1.RayCluster) {
	switch options := c.Spec.GcsFaultToleranceOptions; {
	case !operator.IsGCSFaultToleranceEnabled(&c.Spec, c.Annotations):
	case !operator.IsGCSFaultToleranceEmbedded(options):
		r.Name(jobKind, cleanupName(c.Name), rules.NeedsName, rules.NameField)
		cleanup := labels.Set{operator.RayClusterLabelKey: c.Name, operator.RayNodeTypeLabelKey: string(rayv1.RedisCleanupNode)}
		r.Labelled(jobKind, cleanup, rules.Adopts, rules.NameField)
	case options.Storage == nil || options.Storage.ClaimName == "":
		r.Name(rules.VolumeKind, operator.GetGCSStoragePVCName(c), rules.Adopts, rules.NameField)
	}
}

func (r rayClaims) job(job metav1.Object, spec *rayv1.RayJobSpec) {
	name, ownCluster := job.GetName(), len(spec.ClusterSelector) == 0 && spec.RayClusterSpec != nil
	r.Name(rayClusterKind, spec.ClusterSelector[operator.RayClusterLabelKey], rules.Joins, "spec.clusterSelector")
	if ownCluster {
		r.spec(spec.RayClusterSpec, job.GetAnnotations(), "spec.rayClusterSpec")
	}
	if ownCluster && name != "" {
		r.serviceName(name+headSuffix, rules.Overwrites, rules.NameField)
		claimVolcanoGroup(r.Claims, name)
	}
	// InteractiveMode makes no submitter, but deletes one all the same on a suspension or a retry.
	if spec.SubmissionMode != rayv1.HTTPMode && spec.SubmissionMode != rayv1.SidecarMode {
		r.Name(jobKind, name, rules.Adopts, rules.NameField)
	}
}

func (r rayClaims) service(s *rayv1.RayService) {
	r.spec(&s.Spec.RayClusterSpec, s.Annotations, "spec.rayClusterConfig")
	var custom string
	if s.Spec.ServeService != nil {
		custom = s.Spec.ServeService.Name
		r.serviceName(custom, rules.Overwrites, "spec.serveService")
	}
	if s.Name == "" {
		return
	}
	r.serviceName(s.Name+headSuffix, rules.Overwrites, rules.NameField)
	if custom == "" {
		r.serviceName(operator.GenerateServeServiceName(s.Name), rules.Overwrites, rules.NameField)
	}
	origin := labels.Set{
		operator.RayOriginatedFromCRNameLabelKey: s.Name, operator.RayOriginatedFromCRDLabelKey: string(operator.RayServiceCRD),
	}
	r.Labelled(rayClusterKind, origin, rules.Deletes, rules.NameField)
	r.Labelled(rules.ServiceKind, origin, rules.Deletes, rules.NameField)

	strategy := cmp.Or(s.Spec.UpgradeStrategy, &rayv1.RayServiceUpgradeStrategy{})
	if ptr.Deref(strategy.Type, "") != rayv1.RayServiceNewClusterWithIncrementalUpgrade {
		return
	}
	r.Name(schema.GroupKind{Group: "gateway.networking.k8s.io", Kind: "HTTPRoute"}, s.Name+"-httproute", rules.Overwrites, rules.NameField)
	if options := strategy.ClusterUpgradeOptions; options == nil || options.GatewayRef == nil {
		r.Name(schema.GroupKind{Group: "gateway.networking.k8s.io", Kind: "Gateway"}, s.Name+"-gateway", rules.Overwrites, rules.NameField)
	}
}
