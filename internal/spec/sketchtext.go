package spec

import (
	"bytes"
	"cmp"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/raysim/raysim/internal/secret"
)

// Text writes the scenario for one trial of a seed, for a file in dir and without secrets. The comment may have several lines.
func (k *Sketch) Text(dir string, seed uint64, comment string) ([]byte, error) {
	source := k.file.source
	root := k.document(seed).withPaths("", func(path string) string {
		target := filepath.Join(source.Identity(filepath.Dir(k.file.path)), path)
		between, _ := filepath.Rel(source.Identity(dir), target) // There is none between drives.
		return cmp.Or(between, target)
	})
	secrets := cmp.Or(source.Secrets, &secret.Set{})
	shown := root.texts()
	secrets.Redact(shown)
	secrets.HideCopies(shown)
	document := &yaml.Node{Kind: yaml.DocumentNode, HeadComment: secrets.Hide(comment), Content: []*yaml.Node{root.showing(shown).asYAML()}}
	preferDoubleQuotes(document)
	for i, part := range document.Content[0].Content {
		if i%2 == 1 {
			foldShort(part, 1)
		}
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(document), encoder.Close())
	return text.Bytes(), err
}

// showing is n with the scalars of a changed copy of its texts.
func (n *node) showing(shown any) *node {
	changed := *n
	changed.items = slices.Clone(n.items)
	switch shown := shown.(type) {
	case string:
		if shown != n.scalar() || !n.isScalar() {
			return textNode(n.Position, shown)
		}
	case []any:
		for i, item := range n.items {
			changed.items[i] = item.showing(shown[i])
		}
	case map[string]any:
		for i, item := range n.items {
			changed.items[i] = item.showing(shown[n.keys[i].text])
		}
	}
	return &changed
}

// preferDoubleQuotes keeps an expression's own quotes from being doubled.
func preferDoubleQuotes(raw *yaml.Node) {
	if strings.Contains(raw.Value, "'") && !strings.ContainsAny(raw.Value, "\"\n") {
		raw.Style = yaml.DoubleQuotedStyle
	}
	for _, part := range raw.Content {
		preferDoubleQuotes(part)
	}
}

// foldShort puts on one line what fits there, as people write scenarios. A step's verb stays at the head of its line.
func foldShort(raw *yaml.Node, depth int) {
	const width = 130
	fits := func() bool {
		flow := *raw
		flow.Style = yaml.FlowStyle
		line, err := yaml.Marshal(&flow)
		return err == nil && len(line)+2*depth <= width && bytes.Count(line, []byte("\n")) == 1 && !bytes.Contains(line, []byte(`\n`))
	}
	isStep := raw.Kind == yaml.MappingNode && len(raw.Content) > 0 &&
		slices.ContainsFunc(actions, func(a Action) bool { return a.Verb() == raw.Content[0].Value })
	if raw.Kind != yaml.ScalarNode && depth > 1 && !isStep && fits() {
		raw.Style = yaml.FlowStyle
		return
	}
	for _, part := range raw.Content {
		foldShort(part, depth+1)
	}
}
