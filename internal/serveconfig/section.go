package serveconfig

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"

	"go.yaml.in/yaml/v3"
)

// reader collects the findings of one text.
type reader struct {
	release  Release
	findings []Finding
}

// section is one mapping of the text. Its getters coerce values as Serve's models do, and report those that they cannot.
type section struct {
	*reader
	values map[string]any
	// node is only for lines, and may be nil.
	node   *yaml.Node
	parent *section
	// key is the section's own, and item its name or index if it is in a list.
	key, item string
	index     int
	// inFile means that the values stand for a file that cannot be read.
	inFile bool
	// onBadValue is what comes of a value that Serve will not take here.
	onBadValue Outcome
}

func (s section) path() string {
	if s.parent == nil {
		return ""
	}
	return join(s.parent.path(), s.key, s.item)
}

// indexedPath has each item of a list by its index.
func (s section) indexedPath() string {
	switch {
	case s.parent == nil:
		return ""
	case s.item != "":
		return join(s.parent.indexedPath(), s.key, strconv.Itoa(s.index))
	}
	return join(s.parent.indexedPath(), s.key)
}

// inArgs reports whether the section is among an application's args, which its builder checks and the schema does not.
func (s section) inArgs() bool { return s.parent != nil && (s.key == "args" || s.parent.inArgs()) }

// unreported is for a look at values whose mistakes are reported elsewhere.
func (s section) unreported() section {
	s.reader = &reader{release: s.release}
	return s
}

func join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), ".")
}

// name is empty for the top level and for an item of a list.
func (s section) name() string {
	if s.item != "" {
		return ""
	}
	return s.key
}

func (s section) inside() string {
	switch {
	case s.parent == nil:
		return "at the top level"
	case s.item != "":
		return "on " + strings.TrimSuffix(s.key, "s") + " " + s.item
	case s.parent.key == "llm_configs":
		return "inside the " + s.key + " of llm_config " + s.parent.item
	case s.parent.item != "":
		return "inside the " + s.key + " of " + s.parent.item
	}
	return "inside " + s.key
}

func (s section) report(outcome Outcome, key, message, mend string) {
	s.findings = append(s.findings, Finding{Outcome: outcome, Path: join(s.path(), key), Line: s.line(key), Message: message, Mend: mend})
}

func (s section) badValue(key, want string) {
	s.report(s.onBadValue, key, fmt.Sprintf("%s is %s %s, but must be %s", key, describe(s.values[key]), s.inside(), want), "")
}

// kindOf stands for a value in the place of a mapping or a list, where it may hold variables.
func kindOf(value any) string {
	switch value.(type) {
	case string:
		return "text"
	case float64:
		return "a number"
	}
	return describe(value)
}

func (s section) wrongKind(key, want string) {
	s.report(s.onBadValue, key, fmt.Sprintf("%s is %s %s, but must be %s", key, kindOf(s.values[key]), s.inside(), want), "")
}

func describe(value any) string {
	switch value := value.(type) {
	case nil:
		return "empty"
	case string:
		return strconv.Quote(value)
	case map[string]any:
		return "a mapping"
	case []any:
		return "a list"
	}
	return fmt.Sprint(value)
}

// entry finds a key's own node and that of its value.
func (s section) entry(key string) (name, value *yaml.Node) {
	if s.node != nil && s.node.Kind == yaml.MappingNode {
		for i := 0; i+1 < len(s.node.Content); i += 2 {
			if s.node.Content[i].Value == key {
				name, value = s.node.Content[i], s.node.Content[i+1]
			}
		}
	}
	if value != nil && value.Alias != nil {
		value = value.Alias
	}
	return name, value
}

// line is that of a key, or else of the nearest section around it.
func (s section) line(key string) int {
	switch name, _ := s.entry(key); {
	case name != nil:
		return name.Line
	case s.node != nil:
		return s.node.Line
	case s.parent != nil:
		return s.parent.line(s.key)
	}
	return 1
}

func (s section) has(key string) bool { return s.values[key] != nil }

// mapping is empty where the key is absent.
func (s section) mapping(key string) section {
	values, ok := s.values[key].(map[string]any)
	if !ok && s.has(key) {
		s.wrongKind(key, "a mapping")
	}
	_, node := s.entry(key)
	return section{reader: s.reader, values: values, node: node, parent: &s, key: key, onBadValue: s.onBadValue}
}

func (s section) list(key string) []section {
	items, ok := s.values[key].([]any)
	if !ok && s.has(key) {
		s.wrongKind(key, "a list")
	}
	_, node := s.entry(key)
	sections := make([]section, 0, len(items))
	for i, item := range items {
		values, ok := item.(map[string]any)
		if !ok {
			s.report(s.onBadValue, key, fmt.Sprintf("item %d of %s is %s, but must be a mapping", i, key, kindOf(item)), "")
			continue
		}
		next := section{reader: s.reader, values: values, parent: &s, key: key, item: strconv.Itoa(i), index: i, onBadValue: s.onBadValue}
		if name, _ := values["name"].(string); name != "" {
			next.item = name
		}
		if node != nil && i < len(node.Content) {
			next.node = node.Content[i]
		}
		sections = append(sections, next)
	}
	return sections
}

func (s section) text(key, fallback string) string {
	switch value := s.values[key].(type) {
	case nil:
		return fallback
	case map[string]any, []any:
		s.badValue(key, "text")
		return fallback
	default:
		return fmt.Sprint(value)
	}
}

func (s section) choice(key string, choices ...string) string {
	value := s.text(key, choices[0])
	if !slices.Contains(choices, value) {
		s.badValue(key, "one of "+strings.Join(choices, ", "))
		return choices[0]
	}
	return value
}

// bound is a range of numbers, and how a message words it.
type bound struct {
	low, high float64
	words     string
}

var (
	nonNegative = bound{0, math.MaxFloat64, "a number of 0 or more"}
	positive    = bound{math.SmallestNonzeroFloat64, math.MaxFloat64, "a number above 0"}
	oneOrMore   = bound{1, math.MaxFloat64, "a number of 1 or more"}
)

func (s section) number(key string, fallback float64, within bound) float64 {
	value := math.NaN()
	switch written := s.values[key].(type) {
	case nil:
		return fallback
	case float64:
		value = written
	case bool:
		value = map[bool]float64{true: 1}[written]
	case string:
		if parsed, err := strconv.ParseFloat(strings.TrimSpace(written), 64); err == nil {
			value = parsed
		}
	}
	if value >= within.low && value <= within.high {
		return value
	}
	s.badValue(key, within.words)
	return fallback
}

func (s section) count(key string, fallback int, within bound) int {
	return int(min(s.number(key, float64(fallback), within), math.MaxInt32))
}

func (s section) seconds(key string, fallback time.Duration, within bound) time.Duration {
	const tenYears = 3.2e8
	within.words += ", in seconds and without a unit"
	return time.Duration(min(s.number(key, fallback.Seconds(), within), tenYears) * float64(time.Second))
}

// amounts reads the whole section as resources, and leaves out those of 0.
func (s section) amounts() map[string]float64 {
	amounts := map[string]float64{}
	for _, name := range slices.Sorted(maps.Keys(s.values)) {
		if amount := s.number(name, 0, nonNegative); amount > 0 {
			amounts[name] = amount
		}
	}
	return amounts
}

// digest is equal for sections that agree on some keys. Printing sorts maps.
func (s section) digest(keys ...string) string {
	values := make([]any, len(keys))
	for i, key := range keys {
		values[i] = s.values[key]
	}
	return fmt.Sprintf("%#v", values)
}
