package lab

import (
	"context"
	"encoding/json"
	"io"
	"log"
	"net"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
)

// serve is KubeRay's HTTP proxy. It passes a call on to the Runtime's processes, or else answers it as Ray would
// if all went well.
func (s *standIn) serve(ctx context.Context) error {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	s.proxyURL = "http://" + listener.Addr().String()
	ray := http.NewServeMux()
	ray.HandleFunc("GET /api/jobs/{id}", s.getJob)
	ray.HandleFunc("POST /api/jobs/{$}", s.postJob)
	ray.HandleFunc("POST /api/jobs/{id}/stop", func(w http.ResponseWriter, _ *http.Request) { reply(w, map[string]bool{"stopped": true}) })
	ray.HandleFunc("PUT /api/serve/applications/", s.putApplications)
	ray.HandleFunc("GET /api/serve/applications/", s.getApplications)
	ray.HandleFunc("GET /-/healthz", func(http.ResponseWriter, *http.Request) {})
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if address, ok := s.lab.Resolve(r.Host); ok {
			proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
			proxy.ErrorLog = log.New(io.Discard, "", 0)
			proxy.ServeHTTP(w, r)
			return
		}
		ray.ServeHTTP(w, r)
	})}
	context.AfterFunc(ctx, func() { _ = server.Close() })
	s.lab.background.Go(func() { _ = server.Serve(listener) })
	return nil
}

// Resolve returns the loopback address of the real processes behind a service's or a pod's "host:port", if any.
func (l *Lab) Resolve(hostPort string) (string, bool) {
	if l.runtime == nil {
		return "", false
	}
	return l.runtime.Resolve(hostPort)
}

func reply[T any](w http.ResponseWriter, body T) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body)
}

// rayJob finds the RayJob whose entrypoint has this id at this dashboard.
func (s *standIn) rayJob(dashboard, id string) *unstructured.Unstructured {
	for _, cached := range s.owners["RayJob"].List() {
		if job, ok := cached.(*unstructured.Unstructured); ok && status(job, "jobId") == id && status(job, "dashboardURL") == dashboard {
			return job
		}
	}
	return nil
}

func (s *standIn) postJob(w http.ResponseWriter, r *http.Request) {
	var request struct {
		ID string `json:"submission_id"`
	}
	if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	// If the cache is behind, the operator finds no job at its next poll and submits again.
	if job := s.rayJob(r.Host, request.ID); job != nil {
		s.submit(r.Context(), job)
	}
	reply(w, request)
}

func (s *standIn) getJob(w http.ResponseWriter, r *http.Request) {
	var found *entrypoint
	job := s.rayJob(r.Host, r.PathValue("id"))
	if job != nil {
		s.mu.Lock()
		found = s.entrypoints[attemptOf(job)]
		s.mu.Unlock()
	}
	if found == nil {
		http.NotFound(w, r)
		return
	}
	info := struct {
		Status    string `json:"status"`
		StartTime int64  `json:"start_time"`
	}{"RUNNING", found.started.UnixMilli()}
	if closed(found.ended) {
		info.Status = strings.ToUpper(string(s.outcomeOf(job)))
	}
	reply(w, info)
}

func (s *standIn) putApplications(w http.ResponseWriter, r *http.Request) {
	var config struct{ Applications []struct{ Name string } }
	if err := json.NewDecoder(r.Body).Decode(&config); err != nil {
		http.Error(w, err.Error(), http.StatusBadRequest)
		return
	}
	var names []string
	for _, application := range config.Applications {
		names = append(names, application.Name)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.applications[r.Host] = names
}

func (s *standIn) getApplications(w http.ResponseWriter, r *http.Request) {
	type application struct {
		Status string `json:"status"`
	}
	running := map[string]application{}
	s.mu.Lock()
	for _, name := range s.applications[r.Host] {
		running[name] = application{"RUNNING"}
	}
	s.mu.Unlock()
	reply(w, map[string]map[string]application{"applications": running})
}
