package cluster

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/yaml"
)

func dashboardAt(server *httptest.Server, secret token) *dashboard {
	known := secretsOf(nil)
	known.Add(string(secret))
	return &dashboard{server.Client(), server.URL, func(context.Context) (token, error) { return secret, nil }, known}
}

// attended follows three tasks to their end, at a dashboard that gives every request the same answer.
func attended(t *testing.T, secret token, answer func(*rayWork, http.ResponseWriter, *http.Request)) *rayWork {
	work := &rayWork{id: "a", cluster: "demo", plan: plan{Verb: "tasks", Count: 3}}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { answer(work, w, r) }))
	defer server.Close()
	work.head = head{life: life{uid: "head"}, dashboard: dashboardAt(server, secret)}
	work.attend(t.Context(), time.Hour, func() {})
	return work
}

func TestADriverThatFailsBreaksTheTrial(t *testing.T) {
	for job, says := range map[string]string{
		`"status": "FAILED", "message": "Job entrypoint command failed\nImportError: sesame"`:            "ImportError: (hidden)",
		`"status": "FAILED", "error_type": "JOB_SUPERVISOR_ACTOR_DIED", "message": "the actor has died"`: "the actor has died",
		`"status": "STOPPED"`: "STOPPED",
	} {
		t.Run(says, func(t *testing.T) {
			t.Parallel()
			work := attended(t, "sesame", func(_ *rayWork, w http.ResponseWriter, _ *http.Request) { fmt.Fprintf(w, "{%s}", job) })
			if work.err == nil || !strings.Contains(work.err.Error(), says) || work.counts.lost > 0 {
				t.Errorf("got %v and %+v", work.err, work.counts)
			}
		})
	}
}

func TestADriverThatFailsWithItsHeadIsLostWork(t *testing.T) {
	for name, next := range map[string]life{"deleted": {}, "restarted": {uid: "head", restarts: 1}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			work := attended(t, "", func(work *rayWork, w http.ResponseWriter, r *http.Request) {
				if r.Method == http.MethodGet {
					work.mu.Lock()
					work.head.life = next
					work.mu.Unlock()
				}
				fmt.Fprint(w, `{"status": "FAILED", "error_type": "JOB_ENTRYPOINT_COMMAND_ERROR"}`)
			})
			if work.err != nil || work.counts.lost != 3 {
				t.Errorf("got %v and %+v", work.err, work.counts)
			}
		})
	}
}

func TestARefusedTokenIsNamedAtOnceAndNotShown(t *testing.T) {
	for secret, says := range map[token]string{"": "Ray asks for a token", "sesame": "Ray refuses the token"} {
		work := attended(t, secret, func(_ *rayWork, w http.ResponseWriter, r *http.Request) {
			http.Error(w, r.Header.Get("Authorization"), http.StatusUnauthorized)
		})
		if !errors.Is(work.err, errToken) || !strings.Contains(work.err.Error(), says) || strings.Contains(work.err.Error(), "sesame") {
			t.Errorf("got %v", work.err)
		}
	}
}

func TestTheTokenComesFromWhereTheHeadHasIt(t *testing.T) {
	api := newStandIn(t, "{apiVersion: v1, kind: Secret, metadata: {name: a}, data: {auth_token: c2VzYW1lCg==}}")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization") == "Bearer sesame" {
			http.Error(w, "welcome, sesame", http.StatusTeapot)
		} else {
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
	defer server.Close()
	for variable, says := range map[string]string{
		"name: RAY_AUTH_TOKEN, valueFrom: {secretKeyRef: {name: a, key: auth_token}}": "welcome, (hidden)",
		"name: RAY_AUTH_TOKEN, value: sesame":                                         "welcome, (hidden)",
		"name: RAY_AUTH_TOKEN, valueFrom: {secretKeyRef: {name: b, key: auth_token}}": `secrets "b" not found`,
		"name: ANOTHER, value: sesame":                                                "Ray asks for a token",
	} {
		w := api.open()
		var head corev1.Pod
		err := yaml.Unmarshal([]byte("spec: {containers: [{env: [{"+variable+"}]}]}"), &head)
		if err == nil {
			err = (&dashboard{server.Client(), server.URL, w.tokenReader(&head), w.secrets}).stop(t.Context(), "a")
		}
		if err == nil || !strings.Contains(err.Error(), says) {
			t.Errorf("%s: got %v, want %q", variable, err, says)
		}
	}
}
