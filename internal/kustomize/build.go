package kustomize

import (
	"encoding/json"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"sync"

	"sigs.k8s.io/kustomize/api/krusty"
	"sigs.k8s.io/kustomize/api/provider"
	"sigs.k8s.io/kustomize/api/resmap"
	"sigs.k8s.io/kustomize/api/resource"
	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"
	"sigs.k8s.io/kustomize/kyaml/openapi"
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
	texts[t.view.workDir.Abs(t.File)], err = json.Marshal(tracked)
	if err != nil {
		return nil, err
	}
	options := krusty.MakeDefaultOptions()
	options.Reorder = krusty.ReorderOptionUnspecified
	files := fileSystem{filesys.MakeFsInMemory(), texts, t.view.folders}
	built, err = krusty.MakeKustomizer(options).Run(files, t.view.workDir.Abs(filepath.Dir(t.File)))
	if err != nil {
		return nil, t.failure(err)
	}
	return built, nil
}

func resources() *resource.Factory { return provider.NewDefaultDepProvider().GetResourceFactory() }

func objectSets() *resmap.Factory { return resmap.NewFactory(resources()) }
