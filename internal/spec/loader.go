package spec

import (
	"crypto/sha256"
	"fmt"
	"hash"
	"path/filepath"
	"strings"
	"sync"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/input"
)

// loader reads each file once. Steps that use variables come back to it from several trials at a time.
type loader struct {
	source input.Source
	// dir is what relative paths start from.
	dir string
	env *Environment

	mu     sync.Mutex
	texts  map[string][]byte
	docs   map[string][]*node
	digest hash.Hash
}

func newLoader(source input.Source, dir string, env *Environment) *loader {
	return &loader{source: source, dir: dir, env: env, texts: map[string][]byte{}, docs: map[string][]*node{}, digest: sha256.New()}
}

func (l *loader) resolve(path string) string {
	if filepath.IsAbs(path) || path == input.Stdin {
		return path
	}
	return filepath.Join(l.dir, strings.ReplaceAll(path, `\`, "/"))
}

// read takes a resolved path.
func (l *loader) read(path string) ([]byte, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	text, known := l.texts[path]
	if known {
		return text, nil
	}
	text, err := l.source.Read(path)
	if err == nil {
		l.texts[path] = text
	}
	return text, err
}

// documents takes a resolved path.
func (l *loader) documents(path string) ([]*node, error) {
	text, err := l.read(path)
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	docs, known := l.docs[path]
	if !known {
		if docs, err = parse(input.Name(path), text); err != nil {
			return nil, err
		}
		l.docs[path] = docs
		// What is digested is the content, so that line endings and comments make no difference.
		for _, doc := range docs {
			l.digest.Write(doc.appendJSON(nil))
		}
	}
	return docs, nil
}

// file returns the text of a file that a scenario names, such as a table, and its name for messages.
func (d *decoder) file(n *node, name string) (text []byte, path string, err error) {
	if n.kind != stringNode {
		return nil, "", wrongKind(n, name, "a path")
	}
	path = d.resolve(n.text)
	if text, err = d.read(path); err != nil {
		return nil, "", namedAt(n, err)
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	fmt.Fprint(d.digest, strings.Fields(string(text)))
	return text, input.Name(path), nil
}

// namedAt puts the place that names a file before an error about the file as a whole.
func namedAt(n *node, err error) error {
	if whole, ok := err.(*input.Error); ok && whole.Line == 0 && n.File != "" { //nolint:errorlint // It is never wrapped.
		return &input.Error{Position: n.Position, Cause: whole.File + ": " + whole.Cause, Mend: whole.Mend}
	}
	return err
}

// decode reads a path to a file or a folder, an object, or a list of those.
func (ms *Manifests) decode(d *decoder, n *node, name string) error {
	docs, err := d.objects(n, name)
	if err != nil {
		return err
	}
	if len(docs) == 0 && n.kind == stringNode {
		return n.Errorf("%s holds no object", n.text).WithMend("check that it was saved or rendered whole")
	}
	for _, doc := range docs {
		m, err := newManifest(doc, d.env.Settings())
		if err != nil {
			return err
		}
		*ms = append(*ms, m)
	}
	return nil
}

func (d *decoder) objects(n *node, name string) ([]*node, error) {
	switch n.kind {
	case mapNode:
		return flatten(nil, n), nil
	case stringNode:
		return d.objectsAt(n)
	case listNode:
		var all []*node
		for _, item := range n.items {
			docs, err := d.objects(item, name)
			if err != nil {
				return nil, err
			}
			all = append(all, docs...)
		}
		return all, nil
	}
	return nil, wrongKind(n, name, "a path or an object")
}

func (d *decoder) objectsAt(path *node) ([]*node, error) {
	files, err := d.source.Expand(d.resolve(path.text), ".yaml", ".yml", ".json")
	if err != nil {
		return nil, namedAt(path, err)
	}
	var objects []*node
	for _, file := range files {
		docs, err := d.documents(file)
		if err != nil {
			return nil, namedAt(path, err)
		}
		for _, doc := range docs {
			// A folder of manifests often holds a chart's values or a kustomization as well.
			if inFolder := file != d.resolve(path.text); inFolder && doc.kind == mapNode && doc.get("kind") == nil && doc.get("apiVersion") == nil {
				continue
			}
			if doc, err = d.scope.replace(doc); err != nil {
				return nil, err
			}
			objects = flatten(objects, doc)
		}
	}
	return objects, nil
}

// flatten appends an object, or the items of a List.
func flatten(objects []*node, doc *node) []*node {
	list, itemKind := doc, ""
	if kind, isList := strings.CutSuffix(doc.get("kind").scalar(), "List"); isList && doc.get("items") != nil {
		list, itemKind = doc.get("items"), kind
	} else if doc.kind != listNode {
		return append(objects, doc)
	}
	for _, item := range list.items {
		// The API's own lists name the kind of their items only once.
		if itemKind != "" && item.kind == mapNode && item.get("kind") == nil {
			item = item.with(textNode(item.Position, "kind"), textNode(item.Position, itemKind)).with(textNode(item.Position, "apiVersion"), doc.get("apiVersion"))
		}
		objects = flatten(objects, item)
	}
	return objects
}

// ReadManifests reads files, folders and "-" as they are, without parameters.
func ReadManifests(source input.Source, env *Environment, paths []string) (Manifests, error) {
	d := &decoder{loader: newLoader(source, "", env), scope: &scope{}}
	list := &node{kind: listNode}
	for _, path := range paths {
		list.items = append(list.items, textNode(input.Position{}, path))
	}
	var all Manifests
	if err := all.decode(d, list, "a manifest"); err != nil || len(all) > 0 {
		return all, err
	}
	return nil, input.Position{File: input.Name(paths[0])}.Errorf("the input holds no object").WithMend("check that it was saved or rendered whole")
}

// Settings are the parts of the environment that decide how a manifest reads.
func (e *Environment) Settings() convert.Settings {
	return convert.Settings{Versions: e.Versions(), KubeRayGates: e.KubeRay.FeatureGates}
}
