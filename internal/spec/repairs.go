package spec

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

// Repair is an edit that a finding makes evident.
type Repair struct {
	Words string
	Edits []Edit
	// Drops means that something which the author wrote goes.
	Drops bool
}

var (
	meant      = regexp.MustCompile(`^(?:did you mean "?([^"?]+)"?\?|write ([\w-]+)$)`)
	otherPlace = regexp.MustCompile(`^move it to (\S+)$`)
	otherKind  = regexp.MustCompile(`^use apiVersion (\S+) and kind (\S+)$`)
	supported  = regexp.MustCompile(`"([^"]+)"`)
)

// Repairs does what the mend of a finding about the object says, where that leaves nothing to choose.
func (m *Manifest) Repairs(f metrics.Finding) (repairs []Repair) {
	if kind := otherKind.FindStringSubmatch(f.Mend); kind != nil {
		return []Repair{{Words: f.Mend + " for " + m.String(),
			Edits: []Edit{{Path: "apiVersion", Value: kind[1]}, {Path: "kind", Value: kind[2]}}}}
	}
	for _, fault := range m.faults {
		if fault.Error() == f.Message {
			return m.repairsOf(fault)
		}
	}
	for p := range m.places() {
		if len(p.path) > 0 && (p.at == input.Position{File: f.File, Line: f.Line}) {
			repairs = append(repairs, m.repairsAt(p, f)...)
		}
	}
	return repairs
}

// repairsAt takes one of the places on a finding's line.
func (m *Manifest) repairsAt(p place, f metrics.Finding) []Repair {
	last := len(p.indexed) - 1
	key, path := p.indexed[last], joinPath(p.indexed)
	message, dotted := strings.NewReplacer("[", ".", "]", "").Replace(f.Message), strings.Join(p.indexed, ".")
	named := strings.Contains(message, dotted+`"`) || strings.HasPrefix(message, dotted+" ")
	one := func(edit Edit, format string, args ...any) []Repair {
		return []Repair{{Words: fmt.Sprintf(format, args...) + " in " + m.String(), Edits: []Edit{edit}, Drops: edit.Value == "null"}}
	}
	word, to := "", otherPlace.FindStringSubmatch(f.Mend)
	if found := meant.FindStringSubmatch(f.Mend); found != nil {
		word = found[1] + found[2]
	}
	isSlip := func(written string) bool {
		return word != "" && written != word && strings.Contains(f.Message, written) && input.Nearest(written, []string{word}) != ""
	}
	name, value, assigns := strings.Cut(p.value.scalar(), "=")
	switch {
	case isSlip(key):
		return one(Edit{From: path, Path: joinPath(append(slices.Clone(p.indexed[:last]), word))}, "rename %s to %s", key, word)
	case isSlip(p.value.scalar()):
		return one(Edit{Path: path, Value: strconv.Quote(word)}, "change %s from %s to %s", key, p.value.text, word)
	case !named:
	case to != nil:
		return one(Edit{From: path, Path: to[1]}, "move %s to %s", key, to[1])
	case f.Mend == "remove it":
		return one(Edit{Path: path, Value: "null"}, "remove %s", path)
	case f.Mend == "put it in quotes":
		return one(Edit{Path: path, Value: strconv.Quote(p.value.text)}, "put the value of %s in quotes", path)
	case f.Rule != RuleWrongType || p.value.kind != stringNode:
	case assigns && variableItem.MatchString(strings.Fields(f.Message)[0]):
		return one(Edit{Path: path, Value: fmt.Sprintf("{name: %q, value: %q}", name, value)}, "write the variable %s as a name and a value",
			name)
	case parseValue(p.at, p.value.text).kind < stringNode:
		return one(Edit{Path: path, Value: p.value.text}, "take the value of %s out of its quotes", path)
	}
	return nil
}

func (m *Manifest) repairsOf(fault *field.Error) (repairs []Repair) {
	set := func(path, value string) {
		repairs = append(repairs, Repair{Words: fmt.Sprintf("set %s of %s to %s", path, m, value),
			Edits: []Edit{{Path: path, Value: strconv.Quote(value)}}})
	}
	switch written := m.field(fault.Field); fault.Type {
	case field.ErrorTypeNotSupported:
		var values []string
		for _, found := range supported.FindAllStringSubmatch(fault.Detail, -1) {
			values = append(values, found[1])
		}
		if nearest := input.Nearest(written.scalar(), values); nearest != "" {
			values = []string{nearest}
		}
		// Who writes a policy at all hardly means none.
		if i := slices.IndexFunc(values, func(value string) bool { return value == "Never" || value == "None" }); i >= 0 {
			values = slices.Concat(values[:i], values[i+1:], values[i:i+1])
		}
		for _, value := range values {
			set(fault.Field, value)
		}
	case field.ErrorTypeDuplicate:
		for _, key := range []string{"groupName", "name"} {
			if name := written.get(key).scalar(); name != "" {
				set(fault.Field+"."+key, name+"-2")
			}
		}
		if written.kind == stringNode {
			set(fault.Field, written.text+"-2")
		}
	default:
		if written.isScalar() && written.kind != nullNode {
			repairs = append(repairs, Repair{Words: fmt.Sprintf("remove %s of %s", fault.Field, m),
				Edits: []Edit{{Path: fault.Field, Value: "null"}}, Drops: true})
		}
	}
	return repairs
}

// Naming lists the paths at which the object refers to something by a name.
func (m *Manifest) Naming(name string) (paths []string) {
	for p := range m.places() {
		if p.value.scalar() == name && !slices.Equal(p.path, []string{"metadata", "name"}) {
			paths = append(paths, joinPath(p.indexed))
		}
	}
	return paths
}
