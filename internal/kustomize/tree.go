// Package kustomize builds a kustomization as kubectl does, but from local files only.
//
// Kustomize has no switch that keeps it from fetching a URL or running git. So every reference is followed here first,
// and the build sees only the files that were read on the way.
package kustomize

import (
	"bytes"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/types"

	"github.com/raysim/raysim/internal/input"
)

// Files is where a kustomization's files come from.
type Files struct {
	input.Source
	// YAML returns the text of a file that holds objects or patches, once that is known to be sound.
	YAML func(path string) ([]byte, error)
}

// Tree is a kustomization with all that it refers to.
type Tree struct {
	// File is the kustomization's own.
	File      string
	Component bool
	// Patches are its files of those.
	Patches []string

	// resources are files, and parts are bases and components.
	resources     []string
	parts         []*Tree
	text          []byte
	kustomization types.Kustomization
	view          *view
}

// IsFile reports whether a path has one of the names of a kustomization's file.
func IsFile(path string) bool {
	return slices.Contains(konfig.RecognizedKustomizationFileNames(), filepath.Base(path))
}

// FileIn returns a folder's kustomization file, or "".
func FileIn(source input.Source, dir string) string {
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if source.Exists(filepath.Join(dir, name)) {
			return filepath.Join(dir, name)
		}
	}
	return ""
}

// Open reads the kustomization in a folder, and all that it refers to.
func Open(files Files, dir string) (*Tree, error) {
	v, err := newView(files)
	if err != nil {
		return nil, err
	}
	return v.open(dir, nil)
}

// Uses reports whether a file is read for the build.
func (t *Tree) Uses(path string) bool {
	_, used := t.view.texts[t.view.absolute(t.view.Resolve(path))]
	return used
}

// Shaping lists the kustomizations that may change the objects of a file, in the order in which they do.
func (t *Tree) Shaping(origin string) []*Tree {
	var bases, components []*Tree
	for _, part := range t.parts {
		if part.Component {
			components = append(components, part.Shaping(origin)...)
		} else {
			bases = append(bases, part.Shaping(origin)...)
		}
	}
	holds := slices.ContainsFunc(t.resources, func(file string) bool { return t.view.Resolve(file) == origin })
	if !holds && !t.Component && len(bases) == 0 {
		return nil
	}
	return slices.Concat(bases, components, []*Tree{t})
}

// in returns the kustomization of a folder, from among t and its parts, or nil.
func (t *Tree) in(absoluteDir string) *Tree {
	for _, part := range t.parts {
		if found := part.in(absoluteDir); found != nil {
			return found
		}
	}
	if t.view.absolute(filepath.Dir(t.File)) == absoluteDir {
		return t
	}
	return nil
}

// PatchedBy returns the kustomization in the file's own folder or the one above that takes it as a patch, or "".
func PatchedBy(source input.Source, path string) string {
	for _, dir := range []string{filepath.Dir(path), filepath.Join(path, "..", "..")} {
		file := FileIn(source, dir)
		if file == "" {
			continue
		}
		// What is wrong with that kustomization is no matter here.
		var k types.Kustomization
		text, _ := source.Read(file)
		_ = k.Unmarshal(text)
		if slices.ContainsFunc(patchesOf(&k), func(patch string) bool { return filepath.Join(dir, patch) == filepath.Clean(path) }) {
			return file
		}
	}
	return ""
}

func (v *view) open(written string, within []string) (*Tree, error) {
	dir := v.Resolve(written)
	v.folders[v.absolute(written)], v.folders[v.absolute(dir)] = v.absolute(dir), v.absolute(dir)
	t := &Tree{File: FileIn(v.Source, dir), view: v}
	switch {
	case t.File == "":
		return nil, input.Position{File: dir}.Errorf("the folder has no kustomization.yaml").WithMend("add one, or list its files")
	case slices.Contains(within, v.absolute(dir)):
		return nil, input.Position{File: dir}.Errorf("the kustomization includes itself").WithMend("remove one reference of the cycle")
	}
	// Kustomize refuses a folder with two, if it sees them.
	for _, name := range konfig.RecognizedKustomizationFileNames() {
		if other := filepath.Join(dir, name); other != t.File && v.Exists(other) {
			return nil, input.Position{File: other}.Errorf("the folder has %s too", filepath.Base(t.File)).WithMend("keep one")
		}
	}
	var err error
	t.text, err = v.take(t.File, v.YAML)
	if err != nil {
		return nil, err
	}
	err = t.kustomization.Unmarshal(t.text)
	if err != nil {
		return nil, t.failure(err)
	}
	t.kustomization.FixKustomization()
	v.ownSchema = v.ownSchema || len(t.kustomization.OpenAPI) > 0
	t.Component = t.kustomization.Kind == types.ComponentKind
	return t, t.follow(append(within, v.absolute(dir)))
}

const renderFirst = "pass the output of `kubectl kustomize`"

func (t *Tree) follow(within []string) error {
	k := &t.kustomization
	if len(k.HelmCharts) > 0 {
		return t.at("helmChart").Errorf("raysim does not run Helm").WithMend("pass the output of `kubectl kustomize --enable-helm`")
	}
	for _, reference := range slices.Concat(k.Resources, k.Components) {
		file, part, err := t.fileOrPart(reference, within)
		switch {
		case err != nil:
			return err
		case part != nil:
			t.parts = append(t.parts, part)
		default:
			t.resources = append(t.resources, file)
		}
	}
	for _, reference := range patchesOf(k) {
		file, err := t.file(reference, t.view.YAML)
		if err != nil {
			return err
		}
		t.Patches = append(t.Patches, file)
	}
	for _, reference := range slices.Concat(k.Generators, k.Transformers, k.Validators) {
		err := t.followPlugins(reference, within)
		if err != nil {
			return err
		}
	}
	return t.plainFiles(otherFilesOf(k))
}

func patchesOf(k *types.Kustomization) []string {
	var references []string
	for _, patch := range slices.Concat(k.Patches, k.PatchesJson6902) {
		if patch.Path != "" {
			references = append(references, patch.Path)
		}
	}
	for _, patch := range k.PatchesStrategicMerge {
		if !isInline(string(patch)) {
			references = append(references, string(patch))
		}
	}
	return references
}

func otherFilesOf(k *types.Kustomization) []string {
	references := slices.Concat(k.Crds, k.Configurations, []string{k.OpenAPI["path"]})
	for _, replacement := range k.Replacements {
		references = append(references, replacement.Path)
	}
	var sources []types.KvPairSources
	for _, generator := range k.ConfigMapGenerator {
		sources = append(sources, generator.KvPairSources)
	}
	for _, generator := range k.SecretGenerator {
		sources = append(sources, generator.KvPairSources)
	}
	for _, source := range sources {
		references = append(references, source.EnvSources...)
		for _, file := range source.FileSources {
			references = append(references, withoutKey(file))
		}
	}
	return references
}

// withoutKey takes the path of a generator's KEY=PATH.
func withoutKey(source string) string {
	if _, path, keyed := strings.Cut(source, "="); keyed && !remote.MatchString(source) {
		return path
	}
	return source
}

// isInline is kustomize's own test: what does not read as objects, it takes for a reference.
func isInline(reference string) bool {
	_, err := resources().SliceFromBytes([]byte(reference))
	return err == nil
}

// followPlugins takes the settings of generators and transformers, which have references of their own.
func (t *Tree) followPlugins(reference string, within []string) error {
	text, err := t.pluginSettings(reference, within)
	if err != nil {
		return err
	}
	plugins, err := resources().SliceFromBytes(text)
	if err != nil {
		return t.failure(err)
	}
	for _, plugin := range plugins {
		if plugin.GetApiVersion() != konfig.BuiltinPluginApiVersion || strings.HasPrefix(plugin.GetKind(), "Helm") {
			return t.at(reference).Errorf("%s is a plugin or runs Helm, and raysim runs neither", plugin.GetKind()).WithMend(renderFirst)
		}
		references, err := pluginFiles(plugin)
		if err != nil {
			return t.failure(err)
		}
		err = t.plainFiles(references)
		if err != nil {
			return err
		}
	}
	return nil
}

func (t *Tree) pluginSettings(reference string, within []string) ([]byte, error) {
	_, err := objectSets().NewResMapFromBytes([]byte(reference))
	if err == nil {
		return []byte(reference), nil
	}
	file, part, err := t.fileOrPart(reference, within)
	switch {
	case err != nil:
		return nil, err
	case part == nil:
		return t.view.texts[t.view.absolute(file)], nil
	}
	// A kustomization may patch the settings, so it is its result that counts.
	built, err := part.run()
	if err != nil {
		return nil, err
	}
	return built.AsYaml()
}

func (t *Tree) plainFiles(references []string) error {
	for _, reference := range references {
		if reference == "" {
			continue
		}
		_, err := t.file(reference, t.view.ReadBytes)
		if err != nil {
			return err
		}
	}
	return nil
}

// remote is all that kustomize would fetch over HTTP or clone with git.
var remote = regexp.MustCompile(`(?is)^(git::|https?:|[a-z][a-z0-9+.-]*://|[a-z][a-z0-9-]*@.*[/:]|github\.com[/:])`)

func (t *Tree) path(reference string) string {
	if filepath.IsAbs(reference) {
		return reference
	}
	return filepath.Join(filepath.Dir(t.File), reference)
}

func (t *Tree) fileOrPart(reference string, within []string) (file string, part *Tree, err error) {
	if remote.MatchString(reference) || !t.view.IsFolder(t.path(reference)) {
		file, err = t.file(reference, t.view.YAML)
		return file, nil, err
	}
	part, err = t.view.open(t.path(reference), within)
	return "", part, input.NamedAt(t.at(reference), err)
}

func (t *Tree) file(reference string, read func(string) ([]byte, error)) (string, error) {
	if remote.MatchString(reference) {
		address, _, _ := strings.Cut(reference, "?")
		return "", t.at(reference).Errorf("%s is remote, and raysim reads only local files", address).WithMend(renderFirst)
	}
	_, err := t.view.take(t.path(reference), read)
	if err != nil {
		return "", input.NamedAt(t.at(reference), err)
	}
	return t.path(reference), nil
}

// at is the first line of the kustomization that has some text outside a comment.
func (t *Tree) at(text string) input.Position {
	first, _, _ := strings.Cut(text, "\n")
	number := 0
	for line := range bytes.Lines(t.text) {
		number++
		if code, _, _ := strings.Cut(string(line), " #"); !strings.HasPrefix(code, "#") && strings.Contains(code, first) {
			return input.Position{File: t.File, Line: number}
		}
	}
	return input.Position{File: t.File, Line: 1}
}
