package kustomize

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/konfig"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/input"
)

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

//nolint:staticcheck // Kustomize still follows its deprecated fields.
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
		return t.view.texts[t.view.workDir.Abs(file)], nil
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

// pluginFiles lists the references of a built-in plugin. It has the fields of them all, and reads them as they do.
func pluginFiles(plugin *resource.Resource) ([]string, error) {
	text, err := plugin.AsYAML()
	if err != nil {
		return nil, err
	}
	var settings struct {
		types.KvPairSources
		Path, TargetFilePath string
		Paths                []types.PatchStrategicMerge
		Replacements         []types.ReplacementField
	}
	err = yaml.Unmarshal(text, &settings)
	like := &types.Kustomization{
		PatchesStrategicMerge: settings.Paths, //nolint:staticcheck // As in patchesOf.
		Replacements:          settings.Replacements,
		ConfigMapGenerator:    []types.ConfigMapArgs{{GeneratorArgs: types.GeneratorArgs{KvPairSources: settings.KvPairSources}}},
	}
	return slices.Concat(patchesOf(like), otherFilesOf(like), []string{settings.Path, settings.TargetFilePath}), err
}
