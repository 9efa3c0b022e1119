package lab

import (
	"cmp"
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"time"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"sigs.k8s.io/controller-runtime/pkg/envtest"
	"sigs.k8s.io/yaml"
)

type crd = apiextensionsv1.CustomResourceDefinition

// neededCRDs is for the programs that come with more.
var neededCRDs = map[string]string{Coscheduling.Name: "scheduling.x-k8s.io_*.yaml"}

// installAPIs comes before the controllers, which look for CRDs only as they start.
func (l *Lab) installAPIs(ctx context.Context) error {
	var patterns []string
	for _, program := range l.options.programs() {
		patterns = append(patterns, program.Path("crds", cmp.Or(neededCRDs[program.Name], "*.yaml")))
	}
	err := errors.Join(l.kueueWebhook.prepare(l.sandbox.path("kueue-webhook")), l.volcanoWebhook.prepare(l.sandbox.path("volcano-webhook")))
	if err != nil {
		return err
	}
	crds, err := readCRDs(patterns)
	if err != nil {
		return err
	}
	for _, definition := range crds {
		l.kueueWebhook.convert(definition)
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
	if spec.Group == "ray.io" || kind == "Workload" && !slices.Contains(o.Kinds, kind) {
		spec.Versions = slices.DeleteFunc(spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return !v.Storage })
	}
	if (kind == "RayJob" || kind == "RayService") && !o.applies(kind) || kind == "RayCronJob" || spec.Group == "batch.volcano.sh" {
		open := &apiextensionsv1.JSONSchemaProps{Type: "object", XPreserveUnknownFields: new(true)}
		spec.Versions[0].Schema = &apiextensionsv1.CustomResourceValidation{OpenAPIV3Schema: open}
	}
}
