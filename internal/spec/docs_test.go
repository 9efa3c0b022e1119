package spec_test

import (
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"path"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/raysim/raysim/internal/check/checktest"
	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
)

var update = flag.Bool("update", false, "rewrite the docs' tables")

func TestTheDocsListEveryFieldThatIsNotModelled(t *testing.T) {
	var rows []string
	seen := map[reflect.Type]bool{}
	var walk func(kind, prefix string, of reflect.Type)
	walk = func(kind, prefix string, of reflect.Type) {
		for of.Kind() == reflect.Pointer || of.Kind() == reflect.Slice || of.Kind() == reflect.Map {
			if of.Kind() != reflect.Pointer {
				prefix = strings.TrimSuffix(prefix, ".") + "[]."
			}
			of = of.Elem()
		}
		if of.Kind() != reflect.Struct || seen[of] {
			return
		}
		seen[of] = true
		fields := spec.FieldsOf(of)
		for _, name := range slices.Sorted(maps.Keys(fields)) {
			switch row := all.Kinds.Row(of, name); row.Treatment {
			case convert.Modelled:
				walk(kind, prefix+name+".", fields[name].Type)
			case convert.NotModelled:
				// Two API versions of a kind share most rows.
				if line := fmt.Sprintf("| %s | `%s` | %s |\n", kind, prefix+name, row.Consequence); !slices.Contains(rows, line) {
					rows = append(rows, line)
				}
			}
		}
	}
	for _, mapping := range all.Kinds.Mappings {
		walk(string(mapping.Kind), "", reflect.TypeOf(mapping.New()))
	}
	const header = "| Kind | Field | What happens in the simulator |\n|---|---|---|\n"
	checktest.WantTable(t, "../../docs/not-modelled.md", header, strings.Join(rows, ""), *update)
}

func TestTheDocsListEveryFieldOfAScenario(t *testing.T) {
	const file, firstHeading = "../../docs/scenario-fields.md", "\n## Types\n"
	schema, err := spec.JSONSchema()
	if err != nil {
		t.Fatal(err)
	}
	page := &fieldsPage{t: t}
	page.WriteString(firstHeading + "\n| Type | How to write it |\n|---|---|\n")
	for _, name := range slices.Sorted(maps.Keys(schema.Defs)) {
		fmt.Fprintf(page, "| %s | %s |\n", name, schema.Defs[name].Description)
	}
	page.WriteString("\n## Top level\n\nBeside these, a scenario has an [`environment`](#environment) and [`steps`](#steps).\n")
	top := *schema
	top.Properties = maps.Clone(schema.Properties)
	delete(top.Properties, "environment")
	delete(top.Properties, "steps")
	page.table("", &top, true)
	page.chapter("Environment", schema.Properties["environment"])
	page.chapter("Steps", schema.Properties["steps"])

	old, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := strings.Cut(string(old), firstHeading)
	checktest.WantPage(t, file, introduction+page.String(), *update)
}

// fieldsPage writes a schema as Markdown.
type fieldsPage struct {
	strings.Builder
	t *testing.T
}

// chapter has a section for each key that has fields of its own, and a table of the others.
func (p *fieldsPage) chapter(title string, s *jsonschema.Schema) {
	fmt.Fprintf(p, "\n## %s\n\n%s\n", title, s.Description)
	s, _ = itemOf(s)
	plain := &jsonschema.Schema{Properties: maps.Clone(s.Properties)}
	maps.DeleteFunc(plain.Properties, func(_ string, field *jsonschema.Schema) bool { return hasFields(field) })
	p.table("", plain, false)
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		if field := s.Properties[key]; hasFields(field) {
			fmt.Fprintf(p, "\n### `%s`\n\n%s\n", key, p.meaning(key, field))
			item, prefix := itemOf(field)
			if prefix != "" {
				prefix = key + prefix + "."
			}
			p.table(prefix, item, key != "faults") // Its faults are steps, which have their own sections.
		}
	}
}

func (p *fieldsPage) table(prefix string, s *jsonschema.Schema, deep bool) {
	p.WriteString("\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n")
	p.rows(prefix, s, deep)
}

func (p *fieldsPage) rows(prefix string, s *jsonschema.Schema, deep bool) {
	for _, key := range slices.Sorted(maps.Keys(s.Properties)) {
		field, preset := s.Properties[key], ""
		switch {
		case slices.Contains(s.Required, key):
			preset = "required"
		case field.Default != nil:
			preset = "`" + strings.NewReplacer(`"`, "", ":", ": ", ",", ", ").Replace(string(field.Default)) + "`"
		}
		fmt.Fprintf(p, "| `%s` | %s | %s | %s |\n", prefix+key, typeOf(field), preset, p.meaning(prefix+key, field))
		if deep {
			item, suffix := itemOf(field)
			p.rows(prefix+key+suffix+".", item, deep)
		}
	}
}

func (p *fieldsPage) meaning(name string, field *jsonschema.Schema) string {
	if field.Description == "" {
		p.t.Errorf("%s has no description: add one to descriptions.yaml", name)
	}
	return field.Description
}

// itemOf is the schema of a list's or a map's entries, and what stands for one in a path. Any other schema is its own.
func itemOf(s *jsonschema.Schema) (item *jsonschema.Schema, suffix string) {
	switch {
	case s.Items != nil:
		return s.Items, "[]"
	case s.Properties == nil && s.AdditionalProperties != nil:
		return s.AdditionalProperties, ".NAME"
	}
	return s, ""
}

func hasFields(s *jsonschema.Schema) bool {
	item, _ := itemOf(s)
	return len(item.Properties) > 0
}

func typeOf(s *jsonschema.Schema) string {
	item, _ := itemOf(s)
	switch {
	case s.Ref != "":
		return path.Base(s.Ref)
	case s.AnyOf != nil: // The other form is a parameter.
		return typeOf(s.AnyOf[0])
	case s.Enum != nil:
		choices, _ := json.Marshal(s.Enum)
		return strings.NewReplacer(`"`, "`", ",", ", ").Replace(strings.Trim(string(choices), "[]"))
	case s.Items != nil:
		return "list of " + typeOf(item)
	case item != s:
		return "map of " + typeOf(item)
	}
	first := s.Type
	if i := slices.IndexFunc(s.Types, func(name string) bool { return name != "null" }); i >= 0 {
		first = s.Types[i]
	}
	return cmp.Or(map[string]string{"string": "text", "object": "mapping", "array": "list"}[first], first)
}
