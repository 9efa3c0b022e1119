package all_test

import (
	"encoding/json"
	"fmt"
	"iter"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/cel"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/listtype"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/validation"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
)

// pinned says where each group's CRDs are. A webhook may refuse more than the CRD does.
var pinned = map[string]struct {
	module, folder string
	webhook        bool
}{
	"ray.io":              {"github.com/ray-project/kuberay/ray-operator", "config/crd/bases", false},
	"scheduling.x-k8s.io": {"sigs.k8s.io/scheduler-plugins", "config/crd/bases", false},
	"kueue.x-k8s.io":      {"sigs.k8s.io/kueue", "config/components/crd/bases", true},
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// validatorOf checks an object as the API server does, by the CRD of the pinned module.
func validatorOf(t *testing.T, mapping *convert.Mapping) func(map[string]any) error {
	where := pinned[mapping.GVK.Group]
	module := strings.TrimSpace(string(must(exec.CommandContext(t.Context(), "go", "list", "-m", "-f", "{{.Dir}}", where.module).Output())))
	text := must(os.ReadFile(filepath.Join(module, where.folder, mapping.GVK.Group+"_"+mapping.Resource+".yaml")))
	var crd apiextensionsv1.CustomResourceDefinition
	err := yaml.Unmarshal(text, &crd)
	if err != nil {
		t.Fatal(err)
	}
	var props apiextensions.JSONSchemaProps
	for _, version := range crd.Spec.Versions {
		if version.Name == mapping.GVK.Version {
			err = apiextensionsv1.Convert_v1_JSONSchemaProps_To_apiextensions_JSONSchemaProps(version.Schema.OpenAPIV3Schema, &props, nil)
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	openAPI, _, err := validation.NewSchemaValidator(&props)
	if err != nil {
		t.Fatal(err)
	}
	const budget = 10_000_000
	structural := must(schema.NewStructural(&props))
	rules := cel.NewValidator(structural, true, budget)
	return func(obj map[string]any) error {
		obj = runtime.DeepCopyJSON(obj)
		defaulting.Default(obj, structural)
		faults := append(validation.ValidateCustomResource(nil, obj, openAPI), listtype.ValidateListSetsAndMaps(nil, structural, obj)...)
		if len(faults) == 0 {
			faults, _ = rules.Validate(t.Context(), nil, structural, obj, nil, budget)
		}
		return faults.ToAggregate()
	}
}

// spoilt yields copies of a value with one thing changed, each after what that is.
func spoilt(value any) iter.Seq2[string, any] {
	return func(yield func(string, any) bool) {
		switch value := value.(type) {
		case string:
			yield("=Bad Value", "Bad Value")
		case int64:
			yield("=-1", int64(-1))
			yield("=0", int64(0))
		case []any:
			yield(" emptied", []any{})
			yield(" twice", slices.Concat(value, value))
			for change, item := range spoilt(value[0]) {
				yield("[0]"+change, []any{item})
			}
		case map[string]any:
			for key := range value {
				without := maps.Clone(value)
				delete(without, key)
				yield("."+key+" removed", without)
				for change, inner := range spoilt(value[key]) {
					changed := maps.Clone(value)
					changed[key] = inner
					yield("."+key+change, changed)
				}
			}
		}
	}
}

func TestObjectsAreRefusedAsTheirCRDsRefuseThem(t *testing.T) {
	var objects []any
	err := utilyaml.Unmarshal(must(os.ReadFile("testdata/valid.yaml")), &objects)
	if err != nil {
		t.Fatal(err)
	}
	env := spec.DefaultEnvironment(all.Kinds)
	refusal := func(obj map[string]any) string {
		return must(spec.ParseManifest(string(must(json.Marshal(obj))), env.Settings())).Refusal()
	}
	for _, item := range objects {
		valid := unstructured.Unstructured{Object: item.(map[string]any)}
		t.Run(fmt.Sprint(valid.GetKind(), "/", valid.GetName()), func(t *testing.T) {
			t.Parallel()
			mapping := all.Kinds.Find(valid.GetAPIVersion(), valid.GetKind())
			validate := validatorOf(t, mapping)
			if theirs, ours := validate(valid.Object), refusal(valid.Object); theirs != nil || ours != "" {
				t.Fatalf("the valid object is refused: %v %s", theirs, ours)
			}
			for change, spoiltSpec := range spoilt(valid.Object["spec"]) {
				obj := maps.Clone(valid.Object)
				obj["spec"] = spoiltSpec
				switch theirs, ours := validate(obj), refusal(obj); {
				case theirs != nil && ours == "":
					t.Errorf("spec%s: only the CRD refuses it: %v", change, theirs)
				case theirs == nil && ours != "" && !pinned[mapping.GVK.Group].webhook:
					t.Errorf("spec%s: only raysim refuses it: %s", change, ours)
				}
			}
		})
	}
}
