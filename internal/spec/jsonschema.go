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
	nothing := &jsonschema.Schema{Not: &jsonschema.Schema{}}
	return &jsonschema.Schema{Type: "object", Properties: properties, Required: required, AdditionalProperties: nothing}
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
	reflect.TypeFor[feature.Version]():    named("version"),
	reflect.TypeFor[labels.Selector]():    named("selector"),
	reflect.TypeFor[metav1.Time]():        either("", "string", "null"),
	reflect.TypeFor[corev1.TaintEffect](): {Enum: []any{"NoSchedule", "PreferNoSchedule", "NoExecute"}},
	reflect.TypeFor[node]():               {},
	reflect.TypeFor[Rate]():               named("share"),
	reflect.TypeFor[Pull]():               named("drawn"),
	reflect.TypeFor[Retries]():            named("retries"),
	reflect.TypeFor[Refused]():            named("refusal"),
	reflect.TypeFor[Expression]():         named("expression"),
	reflect.TypeFor[Manifests]():          named("manifests"),
	reflect.TypeFor[Assignments]():        named("assignments"),
	reflect.TypeFor[Level]():              named("level"),
	reflect.TypeFor[Requests]():           either("", "string"),
	reflect.TypeFor[Measurements]():       either("", "string"),
	reflect.TypeFor[Wait]():               named("drawn"),
	reflect.TypeFor[Stop]():               either("", "string", "number"),
	reflect.TypeFor[YuniKornQueues]():     {Type: "array"},
	reflect.TypeFor[Meanwhile]():          {Ref: "#/properties/steps"},
	reflect.TypeFor[Let]():                mapOf(named("expression")),
	reflect.TypeFor[Apply]():              named("manifests"),
}

// shortForms are the types that one word can stand for.
var shortForms = []reflect.Type{
	reflect.TypeFor[Await](), reflect.TypeFor[Expect](), reflect.TypeFor[Require](), reflect.TypeFor[Timing](), reflect.TypeFor[ServeCosts](),
}

func definitions() schemas {
	value := func() *jsonschema.Schema { return either("", "string", "number") }
	drawn := anyOf(value(), closed(schemas{
		"uniform":     {Type: "array", Items: value(), MinItems: new(2), MaxItems: new(2)},
		"exponential": value(),
		"lognormal":   closed(schemas{"median": value(), "p95": value()}, "median", "p95"),
		"normal":      closed(schemas{"mean": value(), "stddev": value()}, "mean", "stddev"),
		"choice":      {Type: "array", Items: value()},
	}))
	drawn.Description = "A duration or a number that may be drawn at random: a plain value, `{uniform: [1s, 5s]}`, `{exponential: MEAN}`, " +
		"`{lognormal: {median: 2h, p95: 9h}}`, `{normal: {mean: 10s, stddev: 2s}}` or `{choice: [1m, 5m]}`."
	return schemas{
		"drawn":      drawn,
		"parameter":  {Description: "A parameter or a variable, as `${name}`. It may stand for any scalar.", Type: "string", Pattern: `\$\{.+\}`},
		"duration":   either("A duration such as `500ms`, `90s`, `2h30m` or `7d`.", "string", "number"),
		"quantity":   either("A quantity such as `2`, `500m` or `8Gi`.", "string", "number"),
		"version":    either("A version such as `1.34.3`.", "string", "number"),
		"share":      either("A share such as `2%` or `0.02`.", "string", "number"),
		"retries":    either("A count, or `-1` for no limit.", "integer", "string"),
		"selector":   either("A label selector such as `app=web` or `team in (a, b)`.", "string", "object"),
		"level":      either("A number, or a shape over time such as `{ramp: {from: 0, to: 100, over: 1m}}`.", "number", "string", "object"),
		"expression": either("A CEL expression such as `pods.pending == 0`.", "string", "number", "boolean"),
		"refusal":    either("A regular expression for the API server's message, or `true` for any refusal.", "string", "number", "boolean"),
		"manifests": either("A file, a folder or a kustomization, relative to the scenario; `-` for standard input; an object; "+
			"or a list of those.", "string", "object", "array"),
		"assignments": either("Values by dotted path, such as `{spec.workerGroupSpecs.gpu.replicas: 2}`. A list's item goes by index or "+
			"by name, a path goes on into `serveConfigV2`, and `null` removes a field.", "object", "string"),
	}
}

// JSONSchema describes scenario files for editors. It knows their fields and types; only reading one checks the values.
func JSONSchema() (*jsonschema.Schema, error) {
	words, err := readDescriptions()
	if err != nil {
		return nil, err
	}
	root, err := schemaOf(reflect.TypeFor[document](), words)
	if err != nil {
		return nil, err
	}
	steps := schemas{"set": named("assignments"), "continueOnError": anyOf(&jsonschema.Schema{Type: "boolean"}, named("parameter"))}
	steps["refused"], steps["id"] = named("refusal"), either("", "string", "number")
	for _, action := range actions {
		steps[action.Verb()], err = schemaOf(reflect.TypeOf(action).Elem(), words)
		if err != nil {
			return nil, err
		}
	}
	arrivals := steps["arrivals"].Properties // The decoder reads these later, once for each row of a trace.
	arrivals["apply"].Ref, arrivals["set"].Ref, arrivals["trace"].Type = named("manifests").Ref, named("assignments").Ref, "string"
	for key, step := range steps {
		step.Description = words["step"][key]
	}
	environment, err := schemaOf(reflect.TypeFor[Environment](), words)
	if err != nil {
		return nil, err
	}
	parts := schemas{"environment": environment, "params": either("", "object", "null"), "steps": {Type: "array", Items: closed(steps)}}
	for key, part := range parts {
		part.Description, root.Properties[key] = root.Properties[key].Description, part
	}
	root.Schema, root.Title, root.Defs = "https://json-schema.org/draft/2020-12/schema", "raysim scenario", definitions()
	root.Required = append(root.Required, "steps")
	return root, nil
}

func schemaOf(t reflect.Type, words descriptions) (*jsonschema.Schema, error) {
	inferred, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: ownForms})
	if err != nil {
		return nil, err
	}
	s := refine(inferred, t, "")
	words.describe(s, withDefaults(t))
	return s, nil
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
		s.Minimum = new(0.0)
		if wants(tag, "positive") {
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
