package spec

import (
	"encoding/json"
	"reflect"
	"slices"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
)

// configurations are the kinds of the controllers' configuration files.
var configurations map[schema.GroupKind]func(*decoder, *node)

func init() {
	configurations = map[schema.GroupKind]func(*decoder, *node){
		{Group: "config.ray.io", Kind: "Configuration"}:                            (*decoder).configureKubeRay,
		{Group: "config.kueue.x-k8s.io", Kind: "Configuration"}:                    (*decoder).configureKueue,
		{Group: "kubescheduler.config.k8s.io", Kind: "KubeSchedulerConfiguration"}: (*decoder).configureScheduler,
	}
}

// readerOf is nil for what is no controller's configuration file.
func readerOf(file *node) func(*decoder, *node) {
	return configurations[schema.FromAPIVersionAndKind(file.get("apiVersion").scalar(), file.get("kind").scalar()).GroupKind()]
}

// configurationsIn returns an object that is such a file, or those that a ConfigMap has.
func configurationsIn(object *node) (files []*node) {
	if readerOf(object) != nil {
		return []*node{object}
	}
	if object.get("kind").scalar() != "ConfigMap" {
		return nil
	}
	for _, text := range object.get("data").list() {
		for kind := range configurations {
			if !strings.Contains(text.text, kind.Group+"/") {
				continue
			}
			// What does not parse is a script or a template that speaks of one.
			docs, _ := parse(text.File, []byte(text.text))
			for _, doc := range docs {
				if readerOf(doc) != nil {
					files = append(files, doc.placedAs(nil, text.Position))
				}
			}
			break
		}
	}
	return files
}

// ofEveryManager are the keys that change no outcome.
var ofEveryManager = strings.Fields("apiVersion kind metadata namespace health metrics webhook leaderElection controller " +
	"clientConnection internalCertManagement tls metricsAddr probeAddr enableLeaderElection leaderElectionNamespace logFile logFileEncoder " +
	"logStdoutEncoder useKubernetesProxy enableMetrics enableProfiling enableContentionProfiling parallelism visibilityServer")

// known keeps the keys that a struct has too, and says that the others are not modelled.
func (s *setup) known(mapping *node, of reflect.Type, prefix string) *node {
	kept := &node{Position: mapping.Position, kind: mapNode}
	for i, key := range mapping.keys {
		_, modelled := fieldsOf(of)[key.text]
		switch value := mapping.items[i]; {
		case modelled:
			kept = kept.with(key, value)
		case !slices.Contains(ofEveryManager, key.text) && !value.isEmpty():
			s.notModelled(key, prefix+key.text)
		}
	}
	return kept
}

func (s *setup) setAll(mapping *node) {
	for i, key := range mapping.keys {
		s.set(key.text, mapping.items[i])
	}
}

func (d *decoder) configureKubeRay(file *node) {
	s := d.newSetup("KubeRay", "kuberay", file)
	if file.get("batchScheduler").scalar() == "" {
		file = file.without("batchScheduler")
	}
	if oldBooleans[file.get("enableBatchScheduler").scalar()] {
		s.set("batchScheduler", textNode(file.Position, "volcano"))
	}
	s.setAll(s.known(file.without("enableBatchScheduler"), reflect.TypeFor[KubeRay](), ""))
	s.commit()
}

func (d *decoder) configureKueue(file *node) {
	s := d.newSetup("Kueue", "kueue", file)
	s.checkIntegrations(file.get("integrations").get("frameworks"))
	settings := s.known(file.without("integrations"), reflect.TypeOf(d.env.Kueue), "")
	for i, key := range settings.keys {
		value := settings.items[i]
		// In v1beta1 a section is off unless it says that it is on.
		switches := strings.HasSuffix(file.get("apiVersion").text, "/v1beta1") && (key.text == "waitForPodsReady" || key.text == "fairSharing")
		switch field := fieldsOf(reflect.TypeOf(d.env.Kueue))[key.text]; {
		case value.kind != mapNode:
			s.set(key.text, value)
		case switches && !oldBooleans[value.get("enable").scalar()]:
		case key.text == "managedJobsNamespaceSelector":
			s.set(key.text, selectorText(value))
		case key.text == "waitForPodsReady" && value.get("timeout") == nil:
			value = value.set("timeout", textNode(value.Position, "5m"))
			fallthrough
		default:
			s.set(key.text, s.known(value.without("enable"), elementOf(field.Type), key.text+"."))
		}
	}
	s.commit()
}

func (s *setup) checkIntegrations(frameworks *node) {
	listed := func(name string) bool {
		return slices.ContainsFunc(frameworks.list(), func(framework *node) bool { return framework.text == name })
	}
	modelled := []string{"batch/job", "ray.io/rayjob", "ray.io/raycluster", "ray.io/rayservice"}
	lacking := slices.DeleteFunc(modelled, listed)
	if frameworks != nil && len(lacking) > 0 {
		s.env.warn(frameworks.Position, s.program, "integrations.frameworks is not modelled: it lacks "+strings.Join(lacking, ", ")+
			", whose objects are queued all the same")
	}
}

func selectorText(written *node) *node {
	var selector metav1.LabelSelector
	err := json.Unmarshal(written.appendJSON(nil), &selector)
	if err != nil {
		return written
	}
	if len(selector.MatchLabels)+len(selector.MatchExpressions) == 0 {
		return textNode(written.Position, corev1.LabelMetadataName) // Every namespace has that.
	}
	return textNode(written.Position, metav1.FormatLabelSelector(&selector))
}

func (d *decoder) configureScheduler(file *node) {
	s := d.newSetup("kube-scheduler", "kubernetes", file)
	s.setAll(s.known(file.without("profiles"), reflect.TypeFor[Kubernetes](), ""))
	for _, profile := range file.get("profiles").list() {
		if profile.get("schedulerName").scalar() == CoschedulerName {
			d.env.UseCoscheduling()
		}
		for _, plugin := range profile.get("pluginConfig").list() {
			if name := plugin.get("name").scalar(); name != "Coscheduling" {
				s.notModelled(plugin, "the configuration of "+name)
			} else {
				d.configureCoscheduling(plugin.get("args"))
			}
		}
		if plugins := profile.get("plugins"); plugins != nil {
			s.notModelled(plugins, "a profile's choice of plugins")
		}
	}
	s.commit()
}

func (d *decoder) configureCoscheduling(args *node) {
	d.env.UseCoscheduling()
	for key, into := range map[string]*time.Duration{
		"permitWaitingTime": &d.env.Coscheduling.PermitWaitingTime, "podGroupBackoff": &d.env.Coscheduling.PodGroupBackoff,
	} {
		if seconds := args.get(key + "Seconds"); seconds != nil && seconds.number() > 0 && !d.env.states("coscheduling", key) {
			*into = time.Duration(min(seconds.number(), MaxElapsed.Seconds())) * time.Second
		}
	}
}
