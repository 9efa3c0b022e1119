package kustomize

import (
	"cmp"
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"
	"sigs.k8s.io/yaml"
)

// Object is one result of a build.
type Object struct {
	JSON []byte
	// Origin is the file in which it was first written, or "" if it was generated.
	Origin string
}

// Build returns what `kubectl kustomize` would print, in that order.
func (t *Tree) Build() ([]Object, error) {
	built, err := t.run()
	if err != nil {
		return nil, err
	}
	var objects []Object
	for _, r := range built.Resources() {
		object, err := t.objectOf(r)
		if err != nil {
			return nil, t.failure(err)
		}
		objects = append(objects, object)
	}
	return objects, nil
}

func (t *Tree) objectOf(r *resource.Resource) (object Object, err error) {
	origin, err := r.GetOrigin()
	if err != nil {
		return object, err
	}
	if origin != nil && origin.Path != "" {
		object.Origin = t.view.Resolve(t.path(origin.Path))
	}
	if !slices.Contains(t.kustomization.BuildMetadata, types.OriginAnnotations) {
		err = r.SetOrigin(nil)
		if err != nil {
			return object, err
		}
	}
	object.JSON, err = r.MarshalJSON()
	return object, err
}

// building guards kustomize's schema, which is global.
var building sync.Mutex

func (t *Tree) run() (built resmap.ResMap, err error) {
	building.Lock()
	defer building.Unlock()
	defer func() {
		// Kustomize panics on some malformed objects.
		cause := recover()
		if cause != nil {
			err = t.failure(fmt.Errorf("%v", cause))
		}
		if t.view.ownSchema {
			openapi.ResetOpenAPI()
		}
	}()
	tracked := t.kustomization
	tracked.BuildMetadata = append(slices.Clone(tracked.BuildMetadata), types.OriginAnnotations)
	texts := maps.Clone(t.view.texts)
	texts[t.view.absolute(t.File)], err = json.Marshal(tracked)
	if err != nil {
		return nil, err
	}
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionUnspecified
	built, err = krusty.MakeKustomizer(options).Run(fileSystem{filesys.MakeFsInMemory(), texts, t.view.folders}, t.view.absolute(filepath.Dir(t.File)))
	if err != nil {
		return nil, t.failure(err)
	}
	return built, nil
}

func resources() *resource.Factory { return provider.NewDefaultDepProvider().GetResourceFactory() }

func objectSets() *resmap.Factory { return resmap.NewFactory(resources()) }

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
		PatchesStrategicMerge: settings.Paths, Replacements: settings.Replacements,
		ConfigMapGenerator: []types.ConfigMapArgs{{GeneratorArgs: types.GeneratorArgs{KvPairSources: settings.KvPairSources}}},
	}
	return slices.Concat(patchesOf(like), otherFilesOf(like), []string{settings.Path, settings.TargetFilePath}), err
}

var (
	// Each folder is first tried as a file, and the message tells of that at every level.
	detour = regexp.MustCompile(`accumulating (resources|components): |accumulation err='.*?must resolve to a file': |` +
		`recursed accumulation of path '[^']*': |accumulateDirectory: "`)
	// From where a message quotes a patch, an object or a generator's values, it may hold secrets.
	quotation = regexp.MustCompile("(?s)(\\[patch: |\\{|map\\[|`|\\n|\\\\n|literal sources? |env source files: |yaml: ).*")
	innermost = regexp.MustCompile(`.*recursed accumulation of path '([^']*)'`)
)

func (t *Tree) failure(err error) error {
	culprit := t
	if dir := innermost.FindStringSubmatch(err.Error()); dir != nil {
		culprit = cmp.Or(t.in(dir[1]), t)
	}
	cause := strings.ReplaceAll(detour.ReplaceAllString(err.Error(), ""), t.view.workDir+string(filepath.Separator), "")
	cause = quotation.ReplaceAllString(cause, "...")
	return culprit.at(subjectOf(cause)).Errorf("kustomize cannot build this: %s", cause).
		WithMend("`kubectl kustomize %s` says more", filepath.Dir(culprit.File))
}

var quotedName = regexp.MustCompile(`["']([^"']+)["']`)

// subjectOf is the field or the file that a message names first.
func subjectOf(cause string) string {
	if name := quotedName.FindStringSubmatch(cause); name != nil {
		return name[1]
	}
	if strings.Contains(cause, "patch") {
		return "patches"
	}
	return ""
}
