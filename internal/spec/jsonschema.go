package spec

import (
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/view"
)

type schemas = map[string]*jsonschema.Schema

func either(description string, types ...string) *jsonschema.Schema {
	return &jsonschema.Schema{Description: description, Types: types}
}

func named(definition string) *jsonschema.Schema {
	return &jsonschema.Schema{Ref: "#/$defs/" + definition}
}

func closed(properties schemas, required ...string) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", Properties: properties, Required: required, AdditionalProperties: &jsonschema.Schema{Not: &jsonschema.Schema{}}}
}

func mapOf(values *jsonschema.Schema) *jsonschema.Schema {
	return &jsonschema.Schema{Type: "object", AdditionalProperties: values}
}

func anyOf(forms ...*jsonschema.Schema) *jsonschema.Schema { return &jsonschema.Schema{AnyOf: forms} }

// ownForms are the types that a scenario does not write field by field.
var ownForms = map[reflect.Type]*jsonschema.Schema{
	reflect.TypeFor[time.Duration]():      named("duration"),
	reflect.TypeFor[random.Delay]():       named("drawn"),
	reflect.TypeFor[random.Number]():      named("drawn"),
	reflect.TypeFor[resource.Quantity]():  named("quantity"),
	reflect.TypeFor[view.Resources]():     mapOf(named("quantity")),
	reflect.TypeFor[view.RayResources]():  mapOf(named("quantity")),
	reflect.TypeFor[feature.Version]():    either("A version such as 1.34.3.", "string", "number"),
	reflect.TypeFor[labels.Selector]():    either("A label selector such as app=web.", "string", "object"),
	reflect.TypeFor[metav1.Time]():        either("", "string", "null"),
	reflect.TypeFor[corev1.TaintEffect](): {Enum: []any{"NoSchedule", "PreferNoSchedule", "NoExecute"}},
	reflect.TypeFor[node]():               {},
	reflect.TypeFor[Rate]():               either("A share such as 2% or 0.02.", "string", "number"),
	reflect.TypeFor[Pull]():               named("drawn"),
	reflect.TypeFor[Retries]():            either("A count, or -1 for no limit.", "integer", "string"),
	reflect.TypeFor[Refused]():            either("A pattern for the API server's message, or true.", "string", "number", "boolean"),
	reflect.TypeFor[Expression]():         named("expression"),
	reflect.TypeFor[Manifests]():          named("manifests"),
	reflect.TypeFor[Assignments]():        named("assignments"),
	reflect.TypeFor[Level]():              either("A number, or a shape over time.", "number", "string", "object"),
	reflect.TypeFor[Requests]():           either("A CSV file of times, and of tokens.", "string"),
	reflect.TypeFor[Measurements]():       either("A CSV file or its text, or the JSON of vllm bench serve.", "string"),
	reflect.TypeFor[Wait]():               named("drawn"),
	reflect.TypeFor[Stop]():               either("The name of an earlier step.", "string", "number"),
	reflect.TypeFor[YuniKornQueues]():     {Description: "Queues, each written as its parent is.", Type: "array"},
	reflect.TypeFor[Meanwhile]():          {Description: "Steps that are played beside those that follow.", Ref: "#/properties/steps"},
	reflect.TypeFor[Let]():                mapOf(named("expression")),
	reflect.TypeFor[Apply]():              named("manifests"),
}

// shortForms are the types that one word can stand for.
var shortForms = []reflect.Type{reflect.TypeFor[Await](), reflect.TypeFor[Expect](), reflect.TypeFor[Require](), reflect.TypeFor[Timing]()}

func definitions() schemas {
	value := func() *jsonschema.Schema { return either("", "string", "number") }
	return schemas{
		"parameter":   {Description: "A parameter or a variable, as ${name}.", Type: "string", Pattern: `\$\{.+\}`},
		"duration":    either("A duration such as 90s.", "string", "number"),
		"quantity":    either("A quantity such as 2, 500m or 8Gi.", "string", "number"),
		"expression":  either("A CEL expression.", "string", "number", "boolean"),
		"manifests":   either("A file or a folder, relative to the scenario; an object; or a list of those.", "string", "object", "array"),
		"assignments": either("Values by dotted path. List items go by index or by name.", "object", "string"),
		"drawn": anyOf(value(), closed(schemas{
			"uniform":     {Type: "array", Items: value(), MinItems: new(2), MaxItems: new(2)},
			"exponential": value(),
			"lognormal":   closed(schemas{"median": value(), "p95": value()}, "median", "p95"),
			"normal":      closed(schemas{"mean": value(), "stddev": value()}, "mean", "stddev"),
			"choice":      {Type: "array", Items: value()},
		})),
	}
}

// JSONSchema describes scenario files for editors. It knows their fields and types; only reading one checks the values.
func JSONSchema() (*jsonschema.Schema, error) {
	root, err := schemaOf(reflect.TypeFor[document]())
	if err != nil {
		return nil, err
	}
	steps := schemas{"set": named("assignments"), "continueOnError": anyOf(&jsonschema.Schema{Type: "boolean"}, named("parameter"))}
	steps["refused"] = ownForms[reflect.TypeFor[Refused]()].CloneSchemas()
	steps["id"] = either("Names the step in causes, and keys its draws.", "string", "number")
	for _, action := range actions {
		if steps[action.Verb()], err = schemaOf(reflect.TypeOf(action).Elem()); err != nil {
			return nil, err
		}
	}
	if root.Properties["environment"], err = schemaOf(reflect.TypeFor[Environment]()); err != nil {
		return nil, err
	}
	root.Properties["params"] = either("Default values by name, for use as ${name}.", "object", "null")
	root.Properties["steps"] = &jsonschema.Schema{Type: "array", Items: closed(steps)}
	root.Schema, root.Title, root.Defs = "https://json-schema.org/draft/2020-12/schema", "raysim scenario", definitions()
	root.Required = append(root.Required, "steps")
	return root, nil
}

func schemaOf(t reflect.Type) (*jsonschema.Schema, error) {
	inferred, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: ownForms})
	if err != nil {
		return nil, err
	}
	return refine(inferred, t, ""), nil
}

// refine adds what the decoder takes from a field's tags, and lets a parameter stand for any scalar.
func refine(s *jsonschema.Schema, t reflect.Type, tag reflect.StructTag) *jsonschema.Schema {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if own := ownForms[t]; own != nil {
		return own.CloneSchemas()
	}
	switch t.Kind() {
	case reflect.Struct:
		return refineStruct(s, t)
	case reflect.Slice:
		s.Items = refine(s.Items, t.Elem(), "")
		return s
	case reflect.Map:
		s.AdditionalProperties = refine(s.AdditionalProperties, t.Elem(), "")
		return s
	case reflect.String:
		if tag.Get("oneOf") == "" {
			return either("", "string", "number", "boolean")
		}
		for choice := range strings.FieldsSeq(tag.Get("oneOf")) {
			s.Enum = append(s.Enum, choice)
		}
	case reflect.Bool:
	default:
		if s.Minimum = new(0.0); wants(tag, "positive") {
			s.Minimum, s.ExclusiveMinimum = nil, new(0.0)
		}
	}
	return anyOf(s, named("parameter"))
}

func refineStruct(s *jsonschema.Schema, t reflect.Type) *jsonschema.Schema {
	fields := fieldsOf(t)
	maps.DeleteFunc(s.Properties, func(name string, _ *jsonschema.Schema) bool { _, read := fields[name]; return !read })
	// A key with nothing under it reads as an empty mapping.
	s.Type, s.Types, s.Required, s.PropertyOrder = "", []string{"object", "null"}, nil, nil
	for _, name := range fields.names() {
		s.Properties[name] = refine(s.Properties[name], fields[name].Type, fields[name].Tag)
		if wants(fields[name].Tag, "required") {
			s.Required = append(s.Required, name)
		}
	}
	if slices.Contains(shortForms, t) {
		s.Types = append(s.Types, "string", "boolean")
	}
	return s
}
