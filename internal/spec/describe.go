package spec

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/random"
)

//go:embed descriptions.yaml
var descriptionsText []byte

// descriptions say what fields mean, by the name of their struct and then by their key.
type descriptions map[string]map[string]string

func readDescriptions() (descriptions, error) {
	var d descriptions
	err := yaml.UnmarshalStrict(descriptionsText, &d)
	return d, err
}

// of prefers a struct's own words for a field to those of the struct that it embeds.
func (d descriptions) of(t reflect.Type, key string) string {
	index := fieldsOf(t)[key].Index
	if own := d[t.Name()][key]; own != "" || len(index) == 1 {
		return own
	}
	return d.of(t.Field(index[0]).Type, key)
}

// describe gives every field below a schema its description and its default. The value has the defaults of the struct around it.
func (d descriptions) describe(s *jsonschema.Schema, v reflect.Value) {
	switch t := v.Type(); {
	case ownForms[t] != nil:
	case t.Kind() == reflect.Pointer:
		d.describe(s, withDefaults(t.Elem()))
	case t.Kind() == reflect.Slice:
		d.describe(s.Items, withDefaults(t.Elem()))
	case t.Kind() == reflect.Map:
		d.describe(s.AdditionalProperties, withDefaults(t.Elem()))
	case t.Kind() == reflect.Struct:
		for key, field := range fieldsOf(t) {
			property, value := s.Properties[key], v.FieldByIndex(field.Index)
			property.Description, property.Default = d.of(t, key), asWritten(value)
			d.describe(property, value)
		}
	}
}

// asWritten is a default as a scenario would state it. It is nil for a zero, and for what has fields of its own.
func asWritten(v reflect.Value) json.RawMessage {
	if v.IsZero() {
		return nil
	}
	var text string
	switch value := v.Interface().(type) {
	case random.Delay:
		text = DelayText(value)
	case random.Number:
		text = fmt.Sprint(value.A)
	case time.Duration:
		text = DelayText(random.Fixed(value))
	case feature.Version, string, bool, int, float64, Rate, Retries:
		text = fmt.Sprint(value)
	default:
		return nil
	}
	written, _ := yaml.YAMLToJSON([]byte(strings.ReplaceAll(text, "m0s", "m"))) // Each of these is YAML.
	return written
}
