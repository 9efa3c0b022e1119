package spec

import (
	"cmp"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/kustomize"
)

var manifestExtensions = []string{".yaml", ".yml", ".json"}

// batch is the objects of one file, or of one kustomization.
type batch struct {
	objects []*node
	// built is the kustomization's file.
	built string
	// foundIn is the folder that was searched for it, unless it was named.
	foundIn string
}

// ReadManifests reads files, folders and "-" as they are, without parameters.
func ReadManifests(source input.Source, env *Environment, paths []string) (Manifests, error) {
	d := &decoder{loader: newLoader(source, "", env), scope: &scope{}, configures: true, restores: true}
	batches, err := d.named(paths)
	if err != nil {
		return nil, err
	}
	return d.together(batches)
}

// ReadAlternatives is ReadManifests for input that may hold several overlays of one base. Each is then a set of its own,
// with the objects that no kustomization builds.
func ReadAlternatives(source input.Source, env *Environment, paths []string) ([]Manifests, error) {
	d := &decoder{loader: newLoader(source, "", env), scope: &scope{}, configures: true, restores: true}
	batches, err := d.named(paths)
	if err != nil {
		return nil, err
	}
	_, clash := overlap(batches, func(batch, batch) bool { return true })
	if clash == nil {
		all, err := d.together(batches)
		return []Manifests{all}, err
	}
	var sets []Manifests
	for _, chosen := range batches {
		if chosen.built == "" {
			continue
		}
		set, err := d.together(slices.DeleteFunc(slices.Clone(batches), func(b batch) bool { return b.built != "" && b.built != chosen.built }))
		if err != nil {
			return nil, err
		}
		sets = append(sets, set)
	}
	return sets, nil
}

func (d *decoder) named(paths []string) ([]batch, error) {
	list := &node{kind: listNode}
	for _, path := range paths {
		list.items = append(list.items, textNode(input.Position{}, path))
	}
	batches, err := d.batches(list, "a manifest")
	if err == nil && isEmpty(batches) {
		return nil, input.Position{File: input.Name(paths[0])}.Errorf("the input holds no object").WithMend(saveWhole)
	}
	return batches, err
}

const saveWhole = "check that it was saved or rendered whole"

func isEmpty(batches []batch) bool {
	return !slices.ContainsFunc(batches, func(b batch) bool { return len(b.objects) > 0 })
}

// decode reads a path to a file or a folder, an object, or a list of those.
func (ms *Manifests) decode(d *decoder, n *node, name string) error {
	batches, err := d.batches(n, name)
	if err != nil {
		return err
	}
	if isEmpty(batches) && n.kind == stringNode {
		return n.Errorf("%s holds no object", n.text).WithMend(saveWhole)
	}
	more, err := d.together(batches)
	*ms = append(*ms, more...)
	return input.NamedAt(n.Position, err)
}

// objects is decode without the compiling.
func (d *decoder) objects(n *node, name string) ([]*node, error) {
	batches, err := d.batches(n, name)
	if err != nil {
		return nil, err
	}
	return overlap(batches, foundTogether)
}

// foundTogether is false for kustomizations that a user named, which are applied in that order.
func foundTogether(a, b batch) bool { return a.foundIn != "" && a.foundIn == b.foundIn }

// together compiles objects that are to be in one cluster.
func (d *decoder) together(batches []batch) (Manifests, error) {
	objects, clash := overlap(batches, foundTogether)
	if clash != nil {
		return nil, clash
	}
	// One object's status may echo another's secret.
	alike := newLikePods()
	for _, object := range objects {
		whole := alike.open(object)
		d.source.Secrets.Redact(alike.unseen(whole).texts())
		if d.configures {
			d.configure(whole)
		}
	}
	var pods *likePods
	if d.restores {
		pods = alike
	}
	all, settings := make(Manifests, len(objects)), d.env.Settings()
	for i, kept := range objects {
		whole := alike.open(kept)
		shown := withoutEchoes(whole, d.source.Secrets)
		if shown != whole {
			kept = kept.replacedBy(shown)
		}
		m, err := newManifestAmong(pods, shown, settings)
		if err != nil {
			return nil, err
		}
		all[i], m.kept = m, kept
	}
	all.noteNodeVersion()
	return all, nil
}

// overlap joins batches. What rival kustomizations build alike is there once, and what they build differently is a clash.
func overlap(batches []batch, rivals func(a, b batch) bool) (objects []*node, clash error) {
	type first struct {
		batch
		object *node
	}
	seen := map[[3]string]first{}
	for _, b := range batches {
		if b.built == "" {
			objects = append(objects, b.objects...)
			continue
		}
		for _, object := range b.objects {
			meta := object.get("metadata")
			id := [3]string{object.get("kind").scalar(), meta.get("namespace").scalar(), meta.get("name").scalar()}
			earlier, known := seen[id]
			switch {
			case !known || earlier.built == b.built || !rivals(earlier.batch, b):
				objects, seen[id] = append(objects, object), first{b, object}
			case earlier.object.String() != object.String():
				return nil, input.Position{File: b.foundIn}.Errorf("%s and %s both build %s %s, and a cluster can hold only one",
					earlier.built, b.built, id[0], id[2]).WithMend("name one overlay")
			}
		}
	}
	return objects, nil
}

func (d *decoder) batches(n *node, name string) ([]batch, error) {
	switch n.kind {
	case mapNode:
		objects, err := flatten(nil, n)
		return []batch{{objects: objects}}, err
	case stringNode:
		batches, err := d.batchesAt(d.resolve(n.text))
		return batches, namedAt(n, err)
	case listNode:
		var all []batch
		for _, item := range d.withoutKustomized(n.items) {
			batches, err := d.batches(item, name)
			if err != nil {
				return nil, err
			}
			all = append(all, batches...)
		}
		return all, nil
	}
	return nil, wrongKind(n, name, "a path or an object")
}

func (d *decoder) batchesAt(path string) ([]batch, error) {
	folder := d.source.List(path, manifestExtensions...)
	if folder != nil {
		return d.batchesIn(folder)
	}
	if kustomize.IsFile(path) && d.source.Exists(path) {
		return d.batchesOfKustomization(path)
	}
	docs, err := d.outline(path)
	if err != nil {
		return nil, err
	}
	owner, _ := d.owners.get(path, func() (string, error) { return kustomize.PatchedBy(d.source, path), nil })
	if owner != "" {
		return nil, input.Position{File: path}.Errorf("this is a patch, and no whole manifest").WithMend("name %s, which applies it", owner)
	}
	b, err := d.batchOf(path, docs)
	return []batch{b}, err
}

func (d *decoder) batchesIn(folder *input.Folder) ([]batch, error) {
	batches, plain, err := d.kustomizationsIn(folder)
	if err == nil && len(batches) == 0 {
		err = d.source.Account(folder, manifestExtensions)
	}
	if err != nil {
		return nil, err
	}
	var foreign []string
	for _, file := range plain {
		docs, err := d.outline(file)
		if err != nil {
			return nil, err
		}
		// A folder of manifests often holds a chart's values as well.
		if len(docs) > 0 && !slices.ContainsFunc(docs, looksLikeObject) {
			foreign = append(foreign, file)
			continue
		}
		b, err := d.batchOf(file, docs)
		if err != nil {
			return nil, err
		}
		batches = append(batches, b)
	}
	d.source.PassOver(folder.Path, foreign, "no Kubernetes object is there")
	return batches, nil
}

// looksLikeObject is also true of one that has lost its head, or its end.
func looksLikeObject(doc *node) bool {
	doc = doc.whole()
	return cmp.Or(doc.get("kind"), doc.get("apiVersion"), doc.get("items")) != nil || doc.get("metadata") != nil && doc.get("spec") != nil ||
		slices.ContainsFunc(doc.items, func(item *node) bool { return doc.kind == listNode && looksLikeObject(item) })
}

func (d *decoder) batchOf(path string, docs []*node) (batch, error) {
	var b batch
	for _, doc := range docs {
		doc, err := d.scope.replace(doc)
		if err != nil {
			return b, err
		}
		b.objects, err = flatten(b.objects, doc)
		if err != nil {
			return b, err
		}
	}
	// A command that fails leaves the file for its output empty.
	if len(docs) == 0 && d.source.Note != nil {
		d.source.Note(input.Position{File: input.Name(path)}.Errorf("the file is empty"))
	}
	return b, nil
}

// flatten appends an object, or the items of a List.
func flatten(objects []*node, doc *node) ([]*node, error) {
	list, kind, items := doc, doc.get("kind").scalar(), doc.get("items")
	itemKind, isList := strings.CutSuffix(kind, "List")
	switch {
	case items != nil && strings.HasPrefix("Lis", kind):
		return nil, cutShort(doc.end())
	case doc.kind == listNode:
	case !isList || items == nil && itemKind != "":
		return append(objects, doc), nil
	case items == nil || items.kind != listNode && items.kind != nullNode:
		return nil, doc.at("items").Errorf("the %s has no list of items", kind).WithMend(`put its objects under items, each after "- "`)
	case doc.get("metadata").get("continue").scalar() != "":
		return nil, doc.get("metadata").at("continue").Errorf("the %s is only one page of a longer one", kind).
			WithMend("dump it with `kubectl get -o yaml`, which fetches every page")
	default:
		list = items
	}
	for _, item := range list.items {
		// The API's own lists name the kind of their items only once.
		if itemKind != "" && item.kind == mapNode && item.get("kind") == nil {
			item = item.set("kind", textNode(item.Position, itemKind))
			item = item.set("apiVersion", doc.get("apiVersion"))
		}
		var err error
		objects, err = flatten(objects, item)
		if err != nil {
			return nil, err
		}
	}
	return objects, nil
}

func cutShort(at input.Position) *input.Error {
	return at.Errorf("the dump is cut short: it ends before the `kind: List` that follows its items").WithMend("save it again, whole")
}
