package spec

import (
	"hash"
	"path/filepath"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/kustomize"
)

func (l *loader) openKustomization(dir string) (*kustomize.Tree, error) {
	return l.trees.get(dir, func() (*kustomize.Tree, error) {
		return kustomize.Open(kustomize.Files{Source: l.source, YAML: func(path string) ([]byte, error) {
			text, err := l.read(path)
			if err != nil {
				return nil, err
			}
			docs, err := l.documents(path)
			if err != nil {
				return nil, err
			}
			// Kustomize's messages quote what it reads.
			for _, doc := range docs {
				l.source.Secrets.Redact(doc.texts())
			}
			return text, nil
		}}, dir)
	})
}

func (d *decoder) build(tree *kustomize.Tree) (batch, error) {
	objects, err := d.builds.get(tree.File, func() ([]*node, error) {
		built, err := tree.Build()
		if err != nil {
			return nil, err
		}
		var objects []*node
		for _, object := range built {
			docs, err := parse(tree.File, object.JSON)
			if err != nil {
				return nil, err
			}
			d.addToDigest(func(digest hash.Hash) { digest.Write(object.JSON) })
			objects = append(objects, d.placed(docs[0], object.Origin, tree))
		}
		return objects, nil
	})
	if err != nil {
		return batch{}, err
	}
	b, err := d.batchOf(tree.File, objects)
	b.built = tree.File
	return b, err
}

func (d *decoder) batchesOfKustomization(file string) ([]batch, error) {
	tree, err := d.openKustomization(filepath.Dir(file))
	if err != nil {
		return nil, err
	}
	b, err := d.build(tree)
	return []batch{b}, err
}

// withoutKustomized leaves out the files that a kustomization among the paths builds, as a shell's * names both.
func (d *decoder) withoutKustomized(paths []*node) []*node {
	kept := paths
	for _, path := range paths {
		if path.kind != stringNode || !kustomize.IsFile(path.text) {
			continue
		}
		tree, err := d.openKustomization(filepath.Dir(d.resolve(path.text)))
		if err != nil {
			return []*node{path} // To read it gives the error.
		}
		kept = slices.DeleteFunc(slices.Clone(kept), func(other *node) bool {
			return other.kind == stringNode && !kustomize.IsFile(other.text) && tree.Uses(d.resolve(other.text))
		})
	}
	return kept
}

// kustomizationsIn builds a folder's own kustomization or, if it has none, those below it that no other includes.
// Plain are the files that lie in none of their folders.
func (d *decoder) kustomizationsIn(folder *input.Folder) (batches []batch, plain []string, err error) {
	dirs := []string{filepath.Clean(folder.Path)}
	if kustomize.FileIn(d.source, folder.Path) == "" {
		dirs = nil
		for _, file := range slices.Concat(folder.Files, folder.Others) {
			if kustomize.IsFile(file) {
				dirs = append(dirs, filepath.Dir(file))
			}
		}
	}
	if len(dirs) == 0 {
		return nil, folder.Files, nil
	}
	trees := make([]*kustomize.Tree, len(dirs))
	for i, dir := range dirs {
		trees[i], err = d.openKustomization(dir)
		if err != nil {
			return nil, nil, err
		}
	}
	var built []*kustomize.Tree
	for i, tree := range trees {
		included := slices.ContainsFunc(trees, func(other *kustomize.Tree) bool { return other != tree && other.Uses(tree.File) })
		if included || tree.Component && dirs[i] != filepath.Clean(folder.Path) {
			continue
		}
		b, err := d.build(tree)
		if err != nil {
			return nil, nil, err
		}
		b.foundIn = folder.Path
		batches, built = append(batches, b), append(built, tree)
	}
	var unlisted []string
	for i, file := range slices.Concat(folder.Files, folder.Others) {
		within := func(dir string) bool { return dir == "." || strings.HasPrefix(file, dir+string(filepath.Separator)) }
		switch {
		case slices.ContainsFunc(built, func(tree *kustomize.Tree) bool { return tree.Uses(file) }):
		case i >= len(folder.Files) || slices.ContainsFunc(dirs, within):
			unlisted = append(unlisted, file)
		default:
			plain = append(plain, file)
		}
	}
	d.source.PassOver(folder.Path, unlisted, "no kustomization that is built lists them")
	return batches, plain, nil
}
