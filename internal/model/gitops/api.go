package gitops

import (
	"encoding/json"
	"reflect"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/raysim/raysim/internal/convert"
)

// These are as much of the two APIs as raysim reads. What it has no use for stays unparsed.

type application struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	Spec              applicationSpec `json:"spec"`
	Status            json.RawMessage `json:"status,omitempty"`
	Operation         json.RawMessage `json:"operation,omitempty"`
}

// DeepCopyObject implements runtime.Object. Nothing changes a spec once it is read.
func (a *application) DeepCopyObject() runtime.Object {
	duplicate := *a
	duplicate.ObjectMeta = *a.ObjectMeta.DeepCopy()
	return &duplicate
}

type applicationSpec struct {
	Project              string              `json:"project,omitempty"`
	Destination          destination         `json:"destination"`
	SyncPolicy           syncPolicy          `json:"syncPolicy"`
	IgnoreDifferences    []ignoredDifference `json:"ignoreDifferences,omitempty"`
	Source               json.RawMessage     `json:"source,omitempty"`
	Sources              json.RawMessage     `json:"sources,omitempty"`
	SourceHydrator       json.RawMessage     `json:"sourceHydrator,omitempty"`
	Info                 json.RawMessage     `json:"info,omitempty"`
	RevisionHistoryLimit json.RawMessage     `json:"revisionHistoryLimit,omitempty"`
}

type destination struct {
	Server    string `json:"server,omitempty"`
	Name      string `json:"name,omitempty"`
	Namespace string `json:"namespace,omitempty"`
}

type syncPolicy struct {
	Automated                *automated      `json:"automated,omitempty"`
	SyncOptions              []string        `json:"syncOptions,omitempty"`
	Retry                    json.RawMessage `json:"retry,omitempty"`
	ManagedNamespaceMetadata json.RawMessage `json:"managedNamespaceMetadata,omitempty"`
}

type automated struct {
	Enabled    *bool `json:"enabled,omitempty"`
	SelfHeal   bool  `json:"selfHeal,omitempty"`
	Prune      bool  `json:"prune,omitempty"`
	AllowEmpty bool  `json:"allowEmpty,omitempty"`
}

type ignoredDifference struct {
	Group                 string   `json:"group,omitempty"`
	Kind                  string   `json:"kind"`
	Name                  string   `json:"name,omitempty"`
	Namespace             string   `json:"namespace,omitempty"`
	JSONPointers          []string `json:"jsonPointers,omitempty"`
	JQPathExpressions     []string `json:"jqPathExpressions,omitempty"`
	ManagedFieldsManagers []string `json:"managedFieldsManagers,omitempty"`
}

type kustomization struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata"`
	// Spec grows with each release of Flux, and raysim reads four of its fields.
	Spec   map[string]json.RawMessage `json:"spec"`
	Status json.RawMessage            `json:"status,omitempty"`
}

// DeepCopyObject implements runtime.Object.
func (k *kustomization) DeepCopyObject() runtime.Object {
	duplicate := *k
	duplicate.ObjectMeta = *k.ObjectMeta.DeepCopy()
	return &duplicate
}

type ignoreRule struct {
	Paths  []string `json:"paths"`
	Target target   `json:"target"`
}

type target struct {
	Group, Version, Kind, Namespace, Name string
	LabelSelector, AnnotationSelector     string
}

var fields = convert.Tables{
	reflect.TypeFor[application](): {Modelled: "apiVersion kind metadata spec", Inert: "status operation"},
	reflect.TypeFor[applicationSpec](): {
		Modelled: "destination syncPolicy ignoreDifferences", Inert: "project source sources sourceHydrator info revisionHistoryLimit",
	},
	reflect.TypeFor[destination](): {Modelled: "namespace", Inert: "server name"},
	reflect.TypeFor[syncPolicy]():  {Modelled: "automated syncOptions", Inert: "retry managedNamespaceMetadata"},
	reflect.TypeFor[automated]():   {Modelled: "enabled selfHeal", Inert: "prune allowEmpty"},
	reflect.TypeFor[ignoredDifference](): {
		Modelled:    "group kind name namespace jsonPointers jqPathExpressions",
		NotModelled: map[string]string{"managedFieldsManagers": "what they write counts as a difference"},
	},
	reflect.TypeFor[kustomization](): {Modelled: "apiVersion kind metadata spec", Inert: "status"},
}
