package lab

import (
	"context"
	"encoding/json"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/raysim/raysim/internal/view"
)

// serve is KubeRay's HTTP proxy. It passes a call on to the Runtime's processes, or else answers it as Ray would
// if all went well.
func (s *standIn) serve(ctx context.Context) (err error) {
	ray := http.NewServeMux()
	for pattern, handle := range map[string]func(*head, http.ResponseWriter, *http.Request){
		"GET /api/jobs/{id}": s.getJob, "POST /api/jobs/{$}": s.postJob, "POST /api/jobs/{id}/stop": s.stopJob,
		"PUT /api/serve/applications/": s.putApplications, "GET /api/serve/applications/": s.getApplications, "GET /-/healthz": s.getHealth,
	} {
		ray.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
			h := s.answering(s.clusterAt(r.Host))
			if h == nil {
				panic(http.ErrAbortHandler) // The caller sees a broken connection, as it would with no head.
			}
			handle(h, w, r)
		})
	}
	s.proxyURL, err = s.lab.listen(ctx, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if address, ok := s.lab.Resolve(r.Host); ok {
			proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
			proxy.ErrorLog = silent
			proxy.ServeHTTP(w, r)
			return
		}
		ray.ServeHTTP(w, r)
	}))
	return err
}

func reply[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body)
}

// rayJob finds the RayJob whose entrypoint has this id.
func (s *standIn) rayJob(h *head, id string) *unstructured.Unstructured {
	for _, cached := range s.owners["RayJob"].List() {
		job := cached.(*unstructured.Unstructured)
		if status(job, "jobId") == id && (view.Key{Namespace: job.GetNamespace(), Name: status(job, "rayClusterName")}) == ClusterOf(h.pod) {
			return job
		}
	}
	return nil
}

func (s *standIn) postJob(h *head, w http.ResponseWriter, r *http.Request) {
	var request struct {
		ID string `json:"submission_id"`
	}
	err := json.NewDecoder(r.Body).Decode(&request)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	// If the cache is behind, the operator finds no job at its next poll and submits again.
	if job := s.rayJob(h, request.ID); job != nil {
		s.submit(h, request.ID, job)
	}
	reply(w, request)
}

// submitByHand is the user of an interactive job, who names its id only once Ray has it.
func (s *standIn) submitByHand(h *head, id string) {
	job := s.rayJob(h, id)
	if job == nil {
		return
	}
	mode, _, _ := unstructured.NestedString(job.Object, "spec", "submissionMode")
	s.mu.Lock()
	again := s.programOf(job.GetUID()).submitted[id]
	s.mu.Unlock()
	if mode == "InteractiveMode" && !again {
		s.submit(h, id, job)
	}
}

func (s *standIn) getJob(h *head, w http.ResponseWriter, r *http.Request) {
	s.submitByHand(h, r.PathValue("id"))
	s.mu.Lock()
	defer s.mu.Unlock()
	found := h.jobs[r.PathValue("id")]
	if found == nil {
		http.NotFound(w, r)
		return
	}
	info := struct {
		Status    string `json:"status"`
		StartTime int64  `json:"start_time"`
		EndTime   int64  `json:"end_time,omitempty"`
	}{Status: "RUNNING", StartTime: found.started.UnixMilli()}
	if closed(found.ended) {
		info.Status, info.EndTime = strings.ToUpper(string(found.outcome)), found.finished.UnixMilli()
	}
	reply(w, info)
}

func (s *standIn) stopJob(h *head, w http.ResponseWriter, r *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, p := range s.programs {
		p.end(h.jobs[r.PathValue("id")], view.Stops)
	}
	reply(w, map[string]bool{"stopped": true})
}

func (s *standIn) putApplications(h *head, w http.ResponseWriter, r *http.Request) {
	var config struct{ Applications []struct{ Name string } }
	err := json.NewDecoder(r.Body).Decode(&config)
	if err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	h.applications = []string{}
	for _, application := range config.Applications {
		h.applications = append(h.applications, application.Name)
	}
}

func (s *standIn) getApplications(h *head, w http.ResponseWriter, _ *http.Request) {
	type application struct {
		Status string `json:"status"`
	}
	running := map[string]application{}
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, name := range h.applications {
		running[name] = application{"RUNNING"}
	}
	reply(w, map[string]map[string]application{"applications": running})
}

// getHealth is Serve's proxy, which is there only once Serve has been started.
func (s *standIn) getHealth(h *head, w http.ResponseWriter, _ *http.Request) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if h.applications == nil {
		w.WriteHeader(http.StatusServiceUnavailable)
	}
}
