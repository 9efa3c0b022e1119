package spec

import (
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"sigs.k8s.io/yaml"
)

func validator(t *testing.T) func(text string) error {
	t.Helper()
	schema, err := JSONSchema()
	if err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	return func(text string) error {
		var document any
		if err := yaml.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		return resolved.Validate(document)
	}
}

func TestJSONSchemaTakesEveryShippedScenario(t *testing.T) {
	validate := validator(t)
	paths, _ := filepath.Glob("../../scenarios/*.yaml")
	if len(paths) == 0 {
		t.Fatal("found no scenarios")
	}
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		if err := validate(string(text)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestJSONSchemaFindsSlips(t *testing.T) {
	validate := validator(t)
	for text, valid := range map[string]bool{
		"steps: [{wait: {uniform: [1s, 2s]}}, {expect: 'true'}]":            true,
		"steps: [{tasks: {cluster: c, count: '${n}', duration: 1m}}]":       true,
		"steps: [{apply: a.yaml, set: {a: 1}}]\nenvironment: {timing: x.y}": true,
		"steps: []\nenvironment: {serve: {costs: none}}":                    true,
		"steps: [{wiat: 1s}]":                                           false,
		"steps: [{wait: {uniform: [1s]}}]":                              false,
		"steps: [{tasks: {count: 1, duration: 1m}}]":                    false,
		"steps: [{tasks: {cluster: c, count: many, duration: 1m}}]":     false,
		"steps: [{expect: {that: 'true', withn: 1m}}]":                  false,
		"steps: []\ntrials: 0":                                          false,
		"steps: []\nenvironment: {kuberay: {batchScheduler: volcanic}}": false,
		"trials: 1": false,
	} {
		if err := validate("apiVersion: raysim/v1\nkind: Scenario\n" + text); (err == nil) != valid {
			t.Errorf("%q: got %v, want valid: %t", text, err, valid)
		}
	}
}

func TestEveryDescriptionIsOfAField(t *testing.T) {
	words, err := readDescriptions()
	if err != nil {
		t.Fatal(err)
	}
	delete(words, "step")
	var walk func(of reflect.Type)
	walk = func(of reflect.Type) {
		of = elementOf(of)
		if of.Kind() == reflect.Map {
			walk(of.Elem())
		}
		if of.Kind() != reflect.Struct || ownForms[of] != nil {
			return
		}
		for key := range fieldsOf(of) {
			delete(words[of.Name()], key)
		}
		for field := range of.Fields() {
			if tag := field.Tag.Get("json"); (field.Anonymous || tag != "" && tag != "-") && ownForms[field.Type] == nil {
				walk(field.Type)
			}
		}
	}
	walk(reflect.TypeFor[document]())
	walk(reflect.TypeFor[Environment]())
	for _, action := range actions {
		walk(reflect.TypeOf(action))
	}
	for name, left := range words {
		for key := range left {
			t.Errorf("descriptions.yaml has %s.%s, which is no field of a scenario", name, key)
		}
	}
}
