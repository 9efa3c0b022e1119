package cluster

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/kubernetes/scheme"

	"github.com/raysim/raysim/internal/cluster/lab/labtest"
	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
)

var served = map[string]string{
	"v1":                           "Pod Service Endpoints Secret ConfigMap ServiceAccount ResourceQuota PersistentVolumeClaim",
	"apps/v1":                      "StatefulSet",
	"batch/v1":                     "Job",
	"rbac.authorization.k8s.io/v1": "Role RoleBinding",
	"ray.io/v1":                    "RayCluster RayJob RayService",
	"kueue.x-k8s.io/v1beta1":       "ClusterQueue",
}

// standIn is an API server that ignores every selector, and the namespace of a list, as an aggregated one may.
type standIn struct {
	t      *testing.T
	access Access
	// forbidden is a verb and a resource. BeforeDelete runs once, just before a deletion is looked at.
	forbidden    string
	beforeDelete func()

	mu      sync.Mutex
	objects []*object
	// history holds every version of every object, for watches.
	history []*object
	// writes are the requests that changed something.
	writes []string
}

func newStandIn(t *testing.T, manifests ...string) *standIn {
	s := &standIn{t: t}
	for _, manifest := range manifests {
		s.put(manifest)
	}
	server := httptest.NewServer(s)
	t.Cleanup(server.Close)
	s.access = Access{
		Kubeconfig: labtest.Kubeconfig(t, server.URL), Context: "envtest", Namespace: "team",
		RequestTimeout: time.Minute, CleanTimeout: time.Minute,
	}
	return s
}

func plural(gvk schema.GroupVersionKind) string {
	resource, _ := meta.UnsafeGuessKindToResource(gvk)
	return resource.Resource
}

// put writes objects as somebody else would. Their UIDs are their kinds and names, unless they say otherwise.
func (s *standIn) put(manifests string) {
	for manifest := range strings.SplitSeq(manifests, "\n---\n") {
		s.store(labtest.Parse(s.t, manifest))
	}
}

func (s *standIn) store(obj *object) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if obj.GetKind() != "ClusterQueue" {
		obj.SetNamespace(cmp.Or(obj.GetNamespace(), "team"))
	}
	obj.SetUID(cmp.Or(obj.GetUID(), types.UID(obj.GetKind()+"-"+obj.GetName())))
	obj.SetResourceVersion(strconv.Itoa(len(s.history) + 1))
	s.objects = append(slices.DeleteFunc(s.objects, func(old *object) bool { return nameOf(old) == nameOf(obj) }), obj)
	s.history = append(s.history, obj)
}

func (s *standIn) written() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return strings.Join(s.writes, ", ")
}

// thisRun is the id that open gives a run.
const thisRun = "r1"

func (s *standIn) preflight(steps string) (*Target, error) {
	options := Options{Access: s.access, AllowClusterScoped: true}
	return New(s.t.Context(), load(s.t, "", steps), options)
}

// open starts a trial that may play the steps.
func (s *standIn) open(steps ...string) *world {
	s.t.Helper()
	target, err := s.preflight(cmp.Or(strings.Join(steps, ","), "{wait: 1s}"))
	if err != nil {
		s.t.Fatal(err)
	}
	target.run = thisRun
	w, err := target.open(s.t.Context(), 1, nil)
	if err != nil {
		s.t.Fatal(err)
	}
	s.t.Cleanup(w.stopWatching)
	return w
}

// play starts one of the scenario's steps.
func (s *standIn) play(w *world, index int, variables map[string]spec.Value) error {
	action, err := w.scenario.Steps[index].Bind(variables)
	if err != nil {
		return err
	}
	if apply, ok := action.(*spec.Apply); ok {
		action = &spec.ApplyObject{Manifest: apply.Manifests[0]}
	}
	return w.Start(s.t.Context(), action, random.Stream{})
}

func (s *standIn) await(w *world, done func() bool) {
	s.t.Helper()
	err := w.await(s.t.Context(), func() error {
		if done() {
			return nil
		}
		return errors.New("it did not happen")
	})
	if err != nil {
		s.t.Fatal(err)
	}
}

var apiPath = regexp.MustCompile(`^/(?:api/(v1)|apis/([^/]+/[^/]+))(?:/namespaces/([^/]+))?(?:/([^/]+))?(?:/([^/]+))?$`)

func (s *standIn) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Content-Type", "application/json")
	reply := s.answer(w, r)
	if status, failed := reply.(*apierrors.StatusError); failed {
		status.ErrStatus.APIVersion, status.ErrStatus.Kind = "v1", "Status"
		w.WriteHeader(int(status.ErrStatus.Code))
		reply = status.ErrStatus
	}
	if reply != nil {
		_ = json.NewEncoder(w).Encode(reply)
	}
}

func (s *standIn) answer(w http.ResponseWriter, r *http.Request) any {
	parts := apiPath.FindStringSubmatch(r.URL.Path)
	if parts == nil {
		return discover(r.URL.Path)
	}
	apiVersion, namespace, resource, name := parts[1]+parts[2], parts[3], parts[4], parts[5]
	body, _ := io.ReadAll(r.Body)
	switch {
	case resource == "":
		return resourcesIn(apiVersion)
	case resource == "selfsubjectaccessreviews":
		var review authorizationv1.SelfSubjectAccessReview
		_, _, _ = scheme.Codecs.UniversalDeserializer().Decode(body, nil, &review)
		review.Status.Allowed = review.Spec.ResourceAttributes.Verb+" "+review.Spec.ResourceAttributes.Resource != s.forbidden
		return review
	case r.URL.Query().Has("watch"):
		s.watch(w, r, resource)
		return nil
	case r.Method == http.MethodPost:
		return s.create(body, r.URL.Query().Has("dryRun"))
	case r.Method == http.MethodDelete && s.beforeDelete != nil:
		s.beforeDelete()
		s.beforeDelete = nil
	case name == "" && s.forbidden == "list "+resource:
		return apierrors.NewForbidden(schema.GroupResource{Resource: resource}, "", errors.New(`User "a" cannot list resource "`+resource+`"`))
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	all := slices.DeleteFunc(slices.Clone(s.objects), func(obj *object) bool { return plural(obj.GroupVersionKind()) != resource })
	if name == "" {
		version := map[string]string{"resourceVersion": strconv.Itoa(len(s.history))}
		return map[string]any{"apiVersion": apiVersion, "kind": "StandInList", "metadata": version, "items": all}
	}
	i := slices.IndexFunc(all, func(obj *object) bool { return obj.GetNamespace() == namespace && obj.GetName() == name })
	if i < 0 {
		return apierrors.NewNotFound(schema.GroupResource{Resource: resource}, name)
	}
	return s.change(r.Method, all[i], body)
}

// change notes a patch without making it.
func (s *standIn) change(method string, obj *object, body []byte) any {
	if method == http.MethodDelete {
		var options metav1.DeleteOptions
		_ = json.Unmarshal(body, &options)
		must := cmp.Or(options.Preconditions, &metav1.Preconditions{})
		if must.UID != nil && *must.UID != obj.GetUID() || must.ResourceVersion != nil && *must.ResourceVersion != obj.GetResourceVersion() {
			return apierrors.NewConflict(schema.GroupResource{}, obj.GetName(), errors.New("a precondition failed"))
		}
		s.objects = slices.DeleteFunc(s.objects, func(other *object) bool { return other == obj })
	}
	if method != http.MethodGet {
		s.writes = append(s.writes, method+" "+obj.GetName())
	}
	return obj
}

func (s *standIn) create(body []byte, dryRun bool) *object {
	obj := labtest.Parse(s.t, string(body))
	if !dryRun {
		s.store(obj)
		s.mu.Lock()
		defer s.mu.Unlock()
		s.writes = append(s.writes, "POST "+obj.GetName())
	}
	return obj
}

func (s *standIn) watch(w http.ResponseWriter, r *http.Request, resource string) {
	sent, _ := strconv.Atoi(r.URL.Query().Get("resourceVersion"))
	for ; r.Context().Err() == nil; time.Sleep(2 * time.Millisecond) {
		s.mu.Lock()
		news := s.history[sent:]
		s.mu.Unlock()
		for _, obj := range news {
			if plural(obj.GroupVersionKind()) == resource {
				_ = json.NewEncoder(w).Encode(map[string]any{"type": "MODIFIED", "object": obj})
			}
		}
		sent += len(news)
		_ = http.NewResponseController(w).Flush()
	}
}

func discover(path string) any {
	if path != "/apis" {
		return metav1.APIVersions{Versions: []string{"v1"}}
	}
	var groups metav1.APIGroupList
	for apiVersion := range served {
		if group, version, grouped := strings.Cut(apiVersion, "/"); grouped {
			only := metav1.GroupVersionForDiscovery{GroupVersion: apiVersion, Version: version}
			groups.Groups = append(groups.Groups, metav1.APIGroup{
				Name: group, Versions: []metav1.GroupVersionForDiscovery{only}, PreferredVersion: only,
			})
		}
	}
	return groups
}

func resourcesIn(apiVersion string) metav1.APIResourceList {
	list := metav1.APIResourceList{GroupVersion: apiVersion}
	for kind := range strings.FieldsSeq(served[apiVersion]) {
		list.APIResources = append(list.APIResources, metav1.APIResource{
			Name: plural(schema.FromAPIVersionAndKind(apiVersion, kind)), Kind: kind, Namespaced: kind != "ClusterQueue",
			Verbs: []string{"list", "delete"},
		})
	}
	return list
}
