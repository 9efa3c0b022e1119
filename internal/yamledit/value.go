package yamledit

import (
	"encoding/json"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

const quotes = yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle

func parseValue(text string) (*yaml.Node, error) {
	var doc yaml.Node
	err := yaml.Unmarshal([]byte(text), &doc)
	if err != nil || len(doc.Content) == 0 {
		return stringValue(text), err
	}
	return doc.Content[0], nil
}

func stringValue(text string) *yaml.Node {
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Style: yaml.DoubleQuotedStyle, Value: text}
}

func isNull(v *yaml.Node) bool { return v.Kind == yaml.ScalarNode && v.ShortTag() == "!!null" }

func isEmpty(v *yaml.Node) bool { return isNull(v) && v.Value == "" }

// oldBoolean matches those of YAML 1.1, which kubectl still reads.
var oldBoolean = regexp.MustCompile(`^(?i:y|n|yes|no|on|off)$`)

func isString(v *yaml.Node) bool {
	return v.Kind == yaml.ScalarNode && v.ShortTag() == "!!str" && (v.Style != 0 || !oldBoolean.MatchString(v.Value))
}

func isNumber(text string) bool {
	_, err := strconv.ParseFloat(text, 64)
	return err == nil
}

// expanded returns a copy without aliases and merge keys.
func expanded(v *yaml.Node) *yaml.Node {
	if v.Kind == yaml.AliasNode {
		return expanded(v.Alias)
	}
	whole := &yaml.Node{Kind: v.Kind, Tag: v.Tag, Style: v.Style, Value: v.Value}
	var merged []*yaml.Node
	for i := 0; i < len(v.Content); i++ {
		if v.Kind != yaml.MappingNode || i%2 == 1 || v.Content[i].Value != "<<" {
			whole.Content = append(whole.Content, expanded(v.Content[i]))
			continue
		}
		i++
		if source := expanded(v.Content[i]); source.Kind == yaml.SequenceNode {
			merged = append(merged, source.Content...)
		} else {
			merged = append(merged, source)
		}
	}
	for _, source := range merged {
		for pair := range slices.Chunk(source.Content, 2) {
			if field(whole, pair[0].Value) == nil {
				whole.Content = append(whole.Content, pair...)
			}
		}
	}
	return whole
}

// field is a mapping's value, or an item of a list by its index. It is nil if there is none.
func field(v *yaml.Node, key string) (value *yaml.Node) {
	for i, content := range v.Content {
		if v.Kind == yaml.SequenceNode && strconv.Itoa(i) == key || v.Kind == yaml.MappingNode && i%2 == 1 && v.Content[i-1].Value == key {
			value = content
		}
	}
	return value
}

// holds reports whether an expanded value has another at a path already. Null is the same as nothing.
func holds(v *yaml.Node, path []string, want *yaml.Node) bool {
	for _, key := range path {
		if v != nil && isString(v) {
			return false
		}
		if v != nil {
			v = field(v, key)
		}
	}
	if v == nil || isNull(v) || isNull(want) {
		return (v == nil || isNull(v)) && isNull(want)
	}
	if v.Kind != want.Kind || v.Kind == yaml.ScalarNode {
		return v.Kind == want.Kind && v.Value == want.Value && isString(v) == isString(want)
	}
	null := &yaml.Node{Kind: yaml.ScalarNode}
	return !slices.ContainsFunc(keysOf(want), func(key string) bool { return !holds(v, []string{key}, field(want, key)) }) &&
		!slices.ContainsFunc(keysOf(v), func(key string) bool { return field(want, key) == nil && !holds(v, []string{key}, null) })
}

func keysOf(v *yaml.Node) (keys []string) {
	for i, content := range v.Content {
		if v.Kind == yaml.SequenceNode {
			keys = append(keys, strconv.Itoa(i))
		} else if i%2 == 0 {
			keys = append(keys, content.Value)
		}
	}
	return keys
}

// nested puts a value at the end of a path that does not exist yet.
func nested(path []string, value *yaml.Node) *yaml.Node {
	for _, key := range slices.Backward(path) {
		if key == "0" {
			value = &yaml.Node{Kind: yaml.SequenceNode, Content: []*yaml.Node{value}}
		} else {
			value = &yaml.Node{Kind: yaml.MappingNode, Content: []*yaml.Node{stringValue(key), value}}
		}
	}
	return value
}

var plain = regexp.MustCompile(`^[\w/]([\w./=+@-]|:\w)*$`)

// scalar writes text in the quotes of a style, or else with none where that reads the same.
func (d *document) scalar(v *yaml.Node, style yaml.Style) string {
	bare := &yaml.Node{Kind: yaml.ScalarNode, Value: v.Value}
	switch {
	case isNull(v):
		return "null"
	case !isString(v) && (!d.json || json.Valid([]byte(v.Value))):
		return v.Value
	case style&quotes == 0 && !d.json && plain.MatchString(v.Value) && isString(bare):
		return v.Value
	case (style&yaml.SingleQuotedStyle != 0 || !d.json && strings.Contains(v.Value, `"`)) && !strings.ContainsAny(v.Value, "\r\n"):
		return "'" + strings.ReplaceAll(v.Value, "'", "''") + "'"
	}
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(v.Value) // A string always encodes.
	return strings.TrimSuffix(text.String(), "\n")
}

// flow writes a value on one line.
func (d *document) flow(v *yaml.Node) string {
	switch v.Kind {
	case yaml.MappingNode:
		return "{" + d.entries(v) + "}"
	case yaml.SequenceNode:
		return "[" + d.entries(v) + "]"
	}
	return d.scalar(v, 0)
}

func (d *document) entries(v *yaml.Node) string {
	var entries []string
	for _, key := range keysOf(v) {
		entry := d.flow(field(v, key))
		if v.Kind == yaml.MappingNode {
			entry = d.scalar(stringValue(key), 0) + ": " + entry
		}
		entries = append(entries, entry)
	}
	return strings.Join(entries, ", ")
}

// block writes the entries of a mapping or a list as whole lines.
func (d *document) block(v *yaml.Node, indent int) string {
	var text strings.Builder
	for _, key := range keysOf(v) {
		text.WriteString(strings.Repeat(" ", indent))
		switch item := field(v, key); {
		case v.Kind == yaml.SequenceNode && len(item.Content) > 0:
			text.WriteString("- " + d.block(item, indent+2)[indent+2:])
		case v.Kind == yaml.SequenceNode:
			text.WriteString("- " + d.flow(item) + d.eol)
		case len(item.Content) > 0:
			text.WriteString(d.scalar(stringValue(key), 0) + ":" + d.eol + d.block(item, indent+d.step(item.Kind)))
		default:
			text.WriteString(d.scalar(stringValue(key), 0) + ": " + d.flow(item) + d.eol)
		}
	}
	return text.String()
}

// step is how far the document indents a mapping, or a list, under its key.
func (d *document) step(kind yaml.Kind) int {
	for queue := []*node{d.root}; len(queue) > 0; queue = append(queue[1:], queue[0].items...) {
		for i, key := range queue[0].keys {
			if value := queue[0].items[i]; value.Kind == kind && !value.inFlow() {
				return d.column(value.start) - d.column(key.start)
			}
		}
	}
	return 2
}
