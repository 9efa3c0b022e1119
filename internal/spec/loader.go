package spec

import (
	"bufio"
	"bytes"
	"cmp"
	"hash"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/kustomize"
	"github.com/raysim/raysim/internal/secret"
)

// loader reads each file once. Steps that use variables come back to it from several trials at a time.
type loader struct {
	source input.Source
	// dir is what relative paths start from.
	dir string
	env *Environment

	texts  cache[[]byte]
	docs   cache[[]*node]
	trees  cache[*kustomize.Tree]
	builds cache[[]*node]
	// owners are the kustomizations that take files as patches.
	owners cache[string]

	mu sync.Mutex
	// digest is set for a scenario.
	digest hash.Hash
}

// cache computes one result for each path.
type cache[T any] struct{ results sync.Map }

func (c *cache[T]) get(path string, compute func() (T, error)) (T, error) {
	result, _ := c.results.LoadOrStore(path, sync.OnceValues(compute))
	return result.(func() (T, error))()
}

func newLoader(source input.Source, dir string, env *Environment) *loader {
	source.Secrets = cmp.Or(source.Secrets, &secret.Set{})
	return &loader{source: source, dir: dir, env: env}
}

func (l *loader) resolve(path string) string {
	if filepath.IsAbs(path) || path == input.Stdin {
		return path
	}
	return filepath.Join(l.dir, strings.ReplaceAll(path, `\`, "/"))
}

// read takes a resolved path.
func (l *loader) read(path string) ([]byte, error) {
	return l.texts.get(path, func() ([]byte, error) { return l.source.Read(path) })
}

// outline takes a resolved path. The documents of a large file have stubs for its objects.
func (l *loader) outline(path string) ([]*node, error) {
	return l.docs.get(path, func() ([]*node, error) {
		docs, err := input.Stream(l.source, path, func(text io.Reader) ([]*node, error) { return parseStream(input.Name(path), text) })
		// What is digested is the content, so that line endings and comments make no difference.
		l.addToDigest(func(digest hash.Hash) {
			for _, doc := range docs {
				doc.writeJSON(digest)
			}
		})
		return docs, err
	})
}

// documents is outline without stubs.
func (l *loader) documents(path string) ([]*node, error) {
	docs, err := l.outline(path)
	return listOf(docs).unshelved().items, err
}

func (l *loader) addToDigest(write func(hash.Hash)) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.digest != nil {
		write(l.digest)
	}
}

// file returns the text of a file that a scenario names, such as a table, and its name for messages.
func (d *decoder) file(n *node, name string) (text []byte, path string, err error) {
	if n.kind != stringNode {
		return nil, "", wrongKind(n, name, "a path")
	}
	path = d.resolve(n.text)
	text, err = d.read(path)
	if err != nil {
		return nil, "", namedAt(n, err)
	}
	d.addToDigest(func(digest hash.Hash) { writeWords(digest, text) })
	return text, input.Name(path), nil
}

// writeWords leaves out how the words of a text are set apart.
func writeWords(digest hash.Hash, text []byte) {
	out, between := bufio.NewWriter(digest), ""
	_, _ = out.WriteString("[") // A hash takes everything.
	for word := range bytes.FieldsSeq(text) {
		_, _ = out.WriteString(between)
		_, _ = out.Write(word)
		between = " "
	}
	_, _ = out.WriteString("]")
	_ = out.Flush()
}

func namedAt(n *node, err error) error { return input.NamedAt(n.Position, err) }

// survey looks over a whole scenario before it is read: for its secrets, and for the files that only a trial will name.
func (d *decoder) survey(root *node) error {
	for name, value := range d.scope.params {
		d.source.Secrets.AddParameter(name, value.String())
	}
	replaced, err := d.scope.with(nil).replace(root.without("params"))
	if err != nil {
		return err
	}
	d.source.Secrets.Redact(replaced.texts())
	return d.reserve("", replaced)
}

// reserve keeps outputs off every file that a path with a variable could name.
func (d *decoder) reserve(key string, n *node) error {
	if slices.Contains([]string{"apply", "trace", "csv", "requests"}, key) && reference.MatchString(n.text) {
		paths, _ := filepath.Glob(d.resolve(reference.ReplaceAllString(n.text, "*"))) // What is no pattern is still guarded when it is read.
		for _, path := range paths {
			files := []string{path}
			folder := d.source.List(path, manifestExtensions...)
			if folder != nil {
				files = folder.Files
			}
			err := d.source.Reserve(files...)
			if err != nil {
				return namedAt(n, err)
			}
		}
	}
	for i, item := range n.items {
		if n.kind == mapNode {
			key = n.keys[i].text
		}
		err := d.reserve(key, item)
		if err != nil {
			return err
		}
	}
	return nil
}
