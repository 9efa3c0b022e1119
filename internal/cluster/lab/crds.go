package lab

import (
	"context"
	"os"
	"path/filepath"
	"slices"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"
)

type crd = apiextensionsv1.CustomResourceDefinition

// installAPIs comes before the controllers, which look for CRDs only as they start.
func (l *Lab) installAPIs(ctx context.Context) error {
	var patterns []string
	if ray := l.options.KubeRay; ray != nil {
		for _, name := range []string{"rayclusters", "rayjobs", "rayservices"} {
			patterns = append(patterns, ray.Path("crds", "ray.io_"+name+".yaml"))
		}
	}
	if l.options.Coscheduling != nil {
		patterns = append(patterns, Coscheduling.Path("crds", "scheduling.x-k8s.io_*.yaml"))
	}
	if l.options.Kueue != nil {
		patterns = append(patterns, l.options.Kueue.Path("crds", "*.yaml"))
		if err := l.webhook.prepare(l.sandbox.path("webhook")); err != nil {
			return err
		}
	}
	crds, err := readCRDs(patterns)
	if err != nil {
		return err
	}
	for _, definition := range crds {
		l.webhook.convert(definition)
		l.options.trim(definition)
	}
	if err := ctx.Err(); err != nil {
		return err
	}
	if err := persist(ctx, func() error { return envtest.CreateCRDs(l.Config, crds) }); err != nil {
		return err
	}
	return l.awaitCRDs(ctx, crds)
}

// awaitCRDs waits a little at a time, since envtest's wait cannot be cancelled.
func (l *Lab) awaitCRDs(ctx context.Context, crds []*crd) error {
	for {
		err := envtest.WaitForCRDs(l.Config, crds, envtest.CRDInstallOptions{PollInterval: 100 * time.Millisecond, MaxTime: time.Second})
		if err == nil || ctx.Err() != nil {
			return err
		}
	}
}

func readCRDs(patterns []string) ([]*crd, error) {
	var crds []*crd
	for _, pattern := range patterns {
		files, err := filepath.Glob(pattern)
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			content, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			definition := &crd{}
			if err := yaml.Unmarshal(content, definition); err != nil {
				return nil, err
			}
			crds = append(crds, definition)
		}
	}
	return crds, nil
}

// trim drops the large schemas that no object will meet, on each of which the API server spends seconds.
func (o *Options) trim(definition *crd) {
	kind, spec := definition.Spec.Names.Kind, &definition.Spec
	if spec.Group == "ray.io" || kind == "Workload" && !o.applies(kind) {
		spec.Versions = slices.DeleteFunc(spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return !v.Storage })
	}
	if (kind == "RayJob" || kind == "RayService") && !o.applies(kind) {
		open := &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}
		spec.Versions[0].Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: open}
	}
}
