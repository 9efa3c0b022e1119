package prometheus

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/input"
)

const password = "open-sesame"

func oneNode() *store {
	s := newStore()
	s.set("kube_node_status_allocatable node=a resource=cpu", hour, 2*hour, 4)
	return s
}

func fileWith(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "token")
	must(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func hurry(t *testing.T) {
	before := patience
	t.Cleanup(func() { patience = before })
	patience.retry = 0
}

func TestCredentials(t *testing.T) {
	nodes := oneNode()
	url := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, given, _ := r.BasicAuth()
		switch {
		case r.URL.Path != "/metrics/api/v1/query" && r.URL.Path != "/metrics/api/v1/query_range":
			t.Errorf("%s is no query", r.URL)
		case r.Method != http.MethodGet: // As a proxy does that lets its users only read.
			w.WriteHeader(http.StatusForbidden)
		case r.Header.Get("Authorization") != "Bearer "+password && given != password:
			w.WriteHeader(http.StatusUnauthorized)
		default:
			nodes.ServeHTTP(w, r)
		}
	})) + "/metrics"
	var servers []Server
	for _, content := range []string{password, "\ufeff" + password + "\r\n", "Bearer " + password + "\n\n"} {
		server := theWeek(url)
		server.TokenFile = fileWith(t, content)
		servers = append(servers, server)
	}
	for _, pasted := range []string{"", "/", "/api/v1/query", "/graph?g0.expr=up#" + password} {
		servers = append(servers, theWeek(strings.Replace(url, "//", "//me:"+password+"@", 1)+pasted))
	}
	for _, server := range servers {
		record, err := Read(t.Context(), server)
		must(t, err)
		if record.Source != url || len(record.Pools) != 1 || strings.Contains(fmt.Sprint(record), password) {
			t.Errorf("%v gives %v", server, record)
		}
	}
}

func TestWhatTheUserMustMend(t *testing.T) {
	hurry(t)
	elsewhere := serve(t, http.HandlerFunc(func(http.ResponseWriter, *http.Request) { t.Error("a redirect was followed") }))
	closed := httptest.NewServer(nil)
	closed.Close()
	untrusted := httptest.NewUnstartedServer(oneNode())
	untrusted.Config.ErrorLog = log.New(io.Discard, "", 0)
	untrusted.StartTLS()
	defer untrusted.Close()
	answering := func(code int, body string) string {
		return serve(t, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(code)
			fmt.Fprint(w, body)
		}))
	}
	// later answers the first query well.
	later := func(handler http.HandlerFunc) string {
		return serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if r.FormValue("query") == "vector(1)" {
				newStore().ServeHTTP(w, r)
			} else {
				handler(w, r)
			}
		}))
	}
	redirecting := func(url string) string { return serve(t, http.RedirectHandler(url, http.StatusTemporaryRedirect)) }
	withUser := func(url string) string { return strings.Replace(url, "//", "//me:"+password+"@", 1) }
	token, good := fileWith(t, password), serve(t, oneNode())
	for _, test := range []struct {
		server Server
		want   string
	}{
		{Server{URL: "localhost:9090"}, "write it as http://HOST:9090"},
		{Server{URL: "http://me:%" + password + "@localhost"}, "percent-encoded"},
		{Server{URL: "http://127.0.0.1:1/" + password + "@localhost"}, "percent-encoded"},
		{Server{URL: withUser(closed.URL)}, "kubectl port-forward"},
		{Server{URL: untrusted.URL}, "SSL_CERT_FILE"},
		{Server{URL: answering(200, "<html>Grafana</html>")}, "is no Prometheus"},
		{Server{URL: answering(200, "{}")}, "is no Prometheus"},
		{Server{URL: answering(404, "")}, "404 Not Found"},
		{Server{URL: answering(503, "")}, "is not ready"},
		{Server{URL: answering(401, "")}, "name it with --token-file"},
		{Server{URL: answering(403, password), TokenFile: token}, "refuses the credentials with 403"},
		{Server{URL: redirecting(elsewhere + "/login?token=" + password), TokenFile: token}, `redirects to "` + elsewhere},
		{Server{URL: withUser(redirecting(withUser(elsewhere)))}, "if that is your Prometheus"},
		{Server{URL: withUser(good), TokenFile: token}, "give only one"},
		{Server{URL: good, TokenFile: fileWith(t, "\n")}, "holds no token"},
		{Server{URL: good, TokenFile: fileWith(t, "token: "+password+"\nuser: me")}, "holds no token"},
		{Server{URL: good, TokenFile: token + "-none"}, "token-none"},
		{Server{URL: good, Namespace: `a"} or up{b="`}, "no name of a namespace"},
		{Server{URL: good, Since: 400 * day}, "at most 365d"},
		{Server{URL: good, Since: hour}, "has no nodes, finished jobs or Serve requests from 2026-03-08T23:00:00Z to 2026-03-09T00:00:00Z"},
		{Server{TokenFile: token, URL: later(func(w http.ResponseWriter, r *http.Request) {
			refuse(w, 422, "execution", "who is "+r.Header.Get("Authorization")+"\x1b[2J")
		})}, `"who is Bearer (hidden)\x1b[2J"`},
		{Server{URL: later(func(w http.ResponseWriter, _ *http.Request) { refuse(w, 422, "execution", "too many samples") })}, "with -n"},
		{Server{URL: later(func(w http.ResponseWriter, _ *http.Request) { refuse(w, 503, "timeout", "query timed out") })},
			"took too long"},
		{Server{URL: later(func(w http.ResponseWriter, _ *http.Request) { refuse(w, 500, "internal", "broken") })}, "try again"},
	} {
		server := test.server
		server.Until = epoch.Add(week)
		if server.Since == 0 {
			server.Since = week
		}
		_, err := Read(t.Context(), server)
		_, ok := errors.AsType[*input.Error](err)
		if !ok || !strings.Contains(err.Error(), test.want) || strings.Contains(err.Error(), password) {
			t.Errorf("%v gives %T %v, want %s", server, err, err, test.want)
		}
	}
}

func TestABusyServerIsAskedAgain(t *testing.T) {
	hurry(t)
	var asked atomic.Int32
	nodes := oneNode()
	record, err := Read(t.Context(), theWeek(serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch asked.Add(1) % 5 {
		case 2:
			w.WriteHeader(http.StatusTooManyRequests)
		case 3:
			panic(http.ErrAbortHandler)
		default:
			nodes.ServeHTTP(w, r)
		}
	}))))
	must(t, err)
	mentions(t, record.Taken, "kube_node_status_allocatable: the pools")
	mentions(t, record.Missed, "enableClusterQueueResources")
}

func TestASilentServerIsGivenUp(t *testing.T) {
	hurry(t)
	patience.query = 10 * time.Millisecond
	url := serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.FormValue("query") != "vector(1)" {
			<-r.Context().Done()
		}
		newStore().ServeHTTP(w, r)
	}))
	_, err := Read(t.Context(), theWeek(url))
	mentions(t, []string{fmt.Sprint(err)}, "took too long")

	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Read(ctx, theWeek(url))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupt gives %v", err)
	}
}

func TestAServersWarningIsPassedOn(t *testing.T) {
	nodes := oneNode()
	record, err := Read(t.Context(), theWeek(serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer := httptest.NewRecorder()
		nodes.ServeHTTP(answer, r)
		fmt.Fprint(w, `{"warnings":["a store is down"],`, answer.Body.String()[1:])
	}))))
	must(t, err)
	mentions(t, record.Missed, `warns "a store is down"`)
}

func TestTextInAQueryStaysText(t *testing.T) {
	const odd = `a.*"}or{b=~"\`
	s := newStore()
	s.set("kube_job_created job_name="+odd, 0, minute, 1)
	s.set(`kube_job_created job_name=ab"}or{b=~"\`, 0, minute, 1)
	server := theWeek(serve(t, s))
	if *onReal {
		server.URL = s.serveReal(t)
	}
	c, err := connect(server)
	must(t, err)
	r := newReader(t.Context(), c, server)
	var found []string
	for s := range r.scrapesOf(byJob(jobCreated), "job_name", []string{odd}) {
		found = append(found, s.get("job_name"))
	}
	must(t, r.err)
	same(t, found, odd)
}
