package spec

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/feature"
)

// Controllers' own manifests say how they are set up. What they say is put in the form of an environment, and read as one.

// program is a controller, as its container shows it.
type program struct {
	name, section string
	// image is the last part of its repository, with the part before it where that says too little.
	image string
	// settings has the environment's key for each flag and variable that is modelled.
	settings map[string]string
	// inert are the flags that change no outcome, with spaces between. Of variables, only those that begin as variables says can.
	inert     string
	variables []string
	gates     func(*setup, *node)
}

const commonFlags = "v vmodule logtostderr alsologtostderr stderrthreshold kubeconfig config zap-log-level zap-devel zap-encoder "

var programs = []program{
	{
		name: "KubeRay", section: "kuberay", image: "kuberay/operator", gates: (*setup).kubeRayGates,
		settings: map[string]string{
			"batch-scheduler": "batchScheduler", "reconcile-concurrency": "reconcileConcurrency", "qps": "qps", "burst": "burst",
			"watch-namespace": "watchNamespace", "ENABLE_RANDOM_POD_DELETE": "randomPodDelete", "ENABLE_PROBES_INJECTION": "probesInjection",
			"ENABLE_GCS_FT_REDIS_CLEANUP": "redisCleanup", "DELETE_RAYJOB_CR_AFTER_JOB_FINISHES": "deleteFinishedRayJobs",
		},
		inert: commonFlags + "metrics-addr health-probe-bind-address enable-leader-election leader-election-namespace log-file-path " +
			"log-file-encoder log-stdout-encoder use-kubernetes-proxy enable-metrics forced-cluster-upgrade collector-image",
		variables: []string{"ENABLE_", "RAYCLUSTER_", "RAYJOB_"},
	},
	{name: "Kueue", section: "kueue", image: "kueue", gates: (*setup).kueueGates, inert: commonFlags},
	{
		name: "Cluster Autoscaler", section: "clusterAutoscaler", image: "cluster-autoscaler",
		settings: map[string]string{
			"expander": "expander", "scale-down-enabled": "scaleDownEnabled", "scale-down-unneeded-time": "scaleDownUnneededTime",
			"scale-down-delay-after-add": "scaleDownDelayAfterAdd", "scale-down-unready-time": "scaleDownUnreadyTime",
			"scale-down-utilization-threshold": "scaleDownUtilizationThreshold", "max-node-provision-time": "maxNodeProvisionTime",
			"scale-down-gpu-utilization-threshold": "scaleDownGpuUtilizationThreshold",
			"skip-nodes-with-local-storage":        "skipNodesWithLocalStorage", "skip-nodes-with-system-pods": "skipNodesWithSystemPods",
			"skip-nodes-with-custom-controller-pods": "skipNodesWithCustomControllerPods",
		},
		inert: commonFlags + "cloud-provider cloud-config namespace nodes node-group-auto-discovery address leader-elect " +
			"write-status-configmap status-config-map-name cluster-name",
	},
}

// setup gathers what one manifest says of one section of the environment.
type setup struct {
	*decoder
	program, section string
	found            *node
}

func (d *decoder) newSetup(program, section string, at *node) *setup {
	return &setup{d, program, section, &node{Position: at.Position, kind: mapNode}}
}

func (s *setup) set(key string, value *node) {
	if !s.env.states(s.section, key) {
		s.found = s.found.with(textNode(value.Position, key), value)
	}
}

func (s *setup) notModelled(at *node, what string) {
	s.env.warn(at.Position, s.program, what+" is not modelled: the default applies")
}

// commit reads each setting alone, so that a value which raysim does not know costs only a warning.
func (s *setup) commit() {
	for i, key := range s.found.keys {
		part := (&node{Position: key.Position, kind: mapNode}).with(key, s.found.items[i])
		section := reflect.ValueOf(s.env).Elem().FieldByIndex(fieldsOf(reflect.TypeFor[Environment]())[s.section].Index)
		before := reflect.ValueOf(section.Interface())
		err := s.value(section, part, s.section)
		if err != nil {
			section.Set(before)
			s.notModelled(key, fmt.Sprintf("%s: %s", key.text, s.found.items[i]))
		}
	}
	s.env.UseBatchScheduler(s.env.KubeRay.BatchScheduler)
	s.env.noteUnmodelledParts(s.section, s.found.Position)
}

// configure takes in what an object says of the cluster's controllers.
func (d *decoder) configure(object *node) {
	for _, file := range configurationsIn(object) {
		readerOf(file)(d, file)
	}
	d.configureYuniKorn(yuniKornSettingsIn(object))
	switch object.get("kind").scalar() {
	case "Deployment":
		for _, container := range object.get("spec").get("template").get("spec").get("containers").list() {
			d.configureBy(container)
		}
	case "Node":
		if isManaged(object) {
			d.env.useManagedPlugins()
		}
	}
}

// useManagedPlugins turns on what GKE, EKS and AKS do, unless the environment has its own word on it.
func (e *Environment) useManagedPlugins() {
	if !e.states("kubernetes", "extendedResourceToleration") {
		e.Kubernetes.ExtendedResourceToleration = true
	}
}

func ofManagedCluster(label string) bool {
	domain := path.Dir(label)
	return strings.HasPrefix(label, "cloud.google.com/gke-") || domain == "eks.amazonaws.com" || domain == "kubernetes.azure.com"
}

func isManaged(machine *node) bool {
	version, labels := machine.get("status").get("nodeInfo").get("kubeletVersion").scalar(), machine.get("metadata").get("labels")
	return strings.Contains(version, "-gke.") || strings.Contains(version, "-eks-") ||
		labels != nil && slices.ContainsFunc(labels.keys, func(key *node) bool { return ofManagedCluster(key.text) })
}

func (d *decoder) configureBy(container *node) {
	image, _, _ := strings.Cut(container.get("image").scalar(), "@")
	repository, tag := image, ""
	if colon := strings.LastIndex(image, ":"); colon > strings.LastIndex(image, "/") {
		repository, tag = image[:colon], image[colon+1:]
	}
	i := slices.IndexFunc(programs, func(p program) bool {
		return strings.HasSuffix("/"+repository, "/"+p.image) || container.get("name").scalar() == strings.ReplaceAll(p.image, "/", "-")
	})
	if i < 0 {
		return
	}
	p := &programs[i]
	s := d.newSetup(p.name, p.section, container)
	// The tag of an image that somebody built again is their own version.
	if _, tagged := feature.ParseVersion(tag); tagged && p.gates != nil && strings.HasSuffix("/"+repository, "/"+p.image) {
		s.set("version", textNode(container.at("image"), tag))
	}
	d.env.KubeRay.Installed = d.env.KubeRay.Installed || p.section == "kuberay"
	s.readFlags(p, slices.Concat(container.get("command").list(), container.get("args").list()))
	s.readVariables(p, container.get("env").list())
	s.commit()
}

func (s *setup) readFlags(p *program, words []*node) {
	for i, word := range words {
		if !strings.HasPrefix(word.text, "-") {
			continue
		}
		name, text, joined := strings.Cut(strings.TrimLeft(word.text, "-"), "=")
		if !joined {
			text = "true"
			if i+1 < len(words) && !strings.HasPrefix(words[i+1].text, "-") {
				text = words[i+1].text
			}
		}
		value := textNode(word.Position, text)
		switch key := p.settings[name]; {
		case text == "", slices.Contains(strings.Fields(p.inert), name):
		case key != "":
			s.set(key, parseValue(word.Position, text))
		case name == "feature-gates" && p.gates != nil:
			p.gates(s, gatesOf(value))
		case name == "enable-batch-scheduler" && text == "true":
			s.set("batchScheduler", textNode(word.Position, "volcano"))
		case name != "enable-batch-scheduler":
			s.notModelled(word, "the flag --"+name)
		}
	}
}

func (s *setup) readVariables(p *program, variables []*node) {
	for _, variable := range variables {
		name, value := variable.get("name").scalar(), variable.get("value")
		switch key := p.settings[name]; {
		case key != "" && value != nil:
			s.set(key, parseValue(value.Position, strings.ToLower(value.text)))
		case key != "" || slices.ContainsFunc(p.variables, func(prefix string) bool { return strings.HasPrefix(name, prefix) }):
			s.notModelled(variable, "the variable "+name)
		}
	}
}

// gatesOf makes a mapping of "A=true,B=false".
func gatesOf(flag *node) *node {
	gates := &node{Position: flag.Position, kind: mapNode}
	for pair := range strings.SplitSeq(flag.text, ",") {
		name, value, _ := strings.Cut(strings.TrimSpace(pair), "=")
		if name != "" {
			gates = gates.with(textNode(flag.Position, name), parseValue(flag.Position, strings.ToLower(value)))
		}
	}
	return gates
}

func (s *setup) kubeRayGates(gates *node) {
	onInTheModel := []string{"RayClusterStatusConditions", "RayJobDeletionPolicy", "RayMultiHostIndexing", "RayServiceIncrementalUpgrade"}
	on := &node{Position: gates.Position, kind: listNode}
	for i, gate := range gates.keys {
		wanted := oldBooleans[gates.items[i].text]
		switch {
		case wanted && gate.text == "KubernetesWAS":
			s.set("batchScheduler", textNode(gate.Position, string(KubernetesGangs)))
		case wanted && slices.Contains(kubeRayGates, gate.text):
			on.items = append(on.items, gate)
		case wanted != slices.Contains(onInTheModel, gate.text):
			s.notModelled(gate, fmt.Sprintf("the feature gate %s=%t", gate.text, wanted))
		}
	}
	s.set("featureGates", on)
}

func (s *setup) kueueGates(gates *node) {
	s.set("featureGates", s.known(gates, reflect.TypeOf(s.env.Kueue.FeatureGates), "featureGates."))
}
