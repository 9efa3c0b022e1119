package cluster

import (
	"errors"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"k8s.io/client-go/kubernetes"
	"k8s.io/client-go/rest"

	"github.com/raysim/raysim/internal/cluster/lab/labtest"
	"github.com/raysim/raysim/internal/httpload"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// way is an API server and a kubelet before one pod.
type way struct {
	*tunnel
	kubelet *labtest.Forwarder
	// socket is the latest connection to the API server.
	socket atomic.Pointer[net.Conn]
}

// newWay passes only the upgrades to a protocol that begins as given.
func newWay(t *testing.T, passes string, pod http.HandlerFunc) *way {
	service := httptest.NewServer(pod)
	t.Cleanup(service.Close)
	w := &way{kubelet: &labtest.Forwarder{Dial: func(pod, port string) (net.Conn, error) {
		if pod != "head" || port != "8000" {
			return nil, errors.New("connection refused")
		}
		return net.Dial("tcp", service.Listener.Addr().String())
	}}}
	api := httptest.NewUnstartedServer(http.HandlerFunc(func(reply http.ResponseWriter, r *http.Request) {
		if !strings.HasPrefix(r.Header.Get("Upgrade"), passes) {
			http.Error(reply, "no such upgrade", http.StatusForbidden)
			return
		}
		w.kubelet.ServeHTTP(reply, r)
	}))
	api.Config.ConnState = func(socket net.Conn, state http.ConnState) {
		if state == http.StateHijacked {
			w.socket.Store(&socket)
		}
	}
	api.Start()
	t.Cleanup(api.Close)
	config := &rest.Config{Host: api.URL}
	conn := &connection{config: config, typed: kubernetes.NewForConfigOrDie(config), timeout: time.Minute}
	w.tunnel = conn.tunnelTo("team", "head", "8000")
	t.Cleanup(w.close)
	return w
}

func (w *way) drop() { _ = (*w.socket.Load()).Close() }

func (w *way) get(path string) (string, error) {
	client := &http.Client{Transport: &http.Transport{DialContext: w.dial, DisableKeepAlives: true}}
	reply, err := client.Get(w.url() + path)
	if err != nil {
		return "", err
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	return string(body), err
}

func (w *way) wantEcho(t *testing.T) {
	t.Helper()
	got, err := w.get("/echo")
	if got != "/echo" || err != nil {
		t.Errorf("got %q and %v", got, err)
	}
}

func echoOrReset(w http.ResponseWriter, r *http.Request) {
	if r.URL.Path != "/reset" {
		_, _ = io.WriteString(w, r.URL.Path)
		return
	}
	conn, _, _ := http.NewResponseController(w).Hijack()
	_ = conn.(*net.TCPConn).SetLinger(0)
	_ = conn.Close()
}

func TestATunnelOutlivesAResetAndADrop(t *testing.T) {
	for _, protocol := range []string{"websocket", "SPDY"} {
		t.Run(protocol, func(t *testing.T) {
			w := newWay(t, protocol, echoOrReset)
			_, err := w.get("/reset")
			if err == nil || errors.Is(err, httpload.ErrRoute) || !strings.Contains(err.Error(), "connection reset") {
				t.Errorf("got %v, want the pod's reset", err)
			}
			w.wantEcho(t)
			current, _ := w.open(t.Context())
			w.drop()
			<-current.CloseChan()
			w.wantEcho(t)
		})
	}
}

func TestConnectionsShareALink(t *testing.T) {
	w := newWay(t, "", echoOrReset)
	for range 5 {
		w.wantEcho(t)
	}
	if opened := w.kubelet.Opened(); opened != 1 {
		t.Errorf("it was opened %d times", opened)
	}
}

func TestATunnelSaysEachTimeThatNothingListens(t *testing.T) {
	w := newWay(t, "", echoOrReset)
	w.port = "9"
	client := &http.Client{Transport: &http.Transport{DialContext: w.dial}, Timeout: time.Minute}
	for range 20 {
		_, err := client.Post(w.url(), "", strings.NewReader(strings.Repeat("a", 5000)))
		if err == nil || !strings.Contains(err.Error(), "connection refused") {
			t.Fatalf("got %v", err)
		}
	}
}

func TestATunnelTriesWebSocketFirst(t *testing.T) {
	w := newWay(t, "", echoOrReset)
	var first atomic.Value
	w.conn.config.Wrap(func(next http.RoundTripper) http.RoundTripper {
		return roundTripper(func(r *http.Request) (*http.Response, error) {
			first.CompareAndSwap(nil, r.Method)
			return next.RoundTrip(r)
		})
	})
	w.wantEcho(t)
	if first.Load() != http.MethodGet {
		t.Errorf("it began with %v, as SPDY does", first.Load())
	}
}

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestARefusedTunnelSaysWhy(t *testing.T) {
	_, err := newWay(t, "nothing", echoOrReset).open(t.Context())
	if err == nil || !strings.Contains(err.Error(), "no such upgrade") {
		t.Errorf("got %v", err)
	}
}

// sendUntil runs a load through a way until it breaks or has enough errors.
func (w *way) sendUntil(t *testing.T, path string, enough int) error {
	t.Helper()
	step := load(t, "", "{load: {service: web, path: "+path+", method: POST, rate: 50, duration: 5m}}").Steps[0].Action.(*spec.Load)
	limits, wake := httpload.DefaultLimits(), make(chan struct{}, 1000)
	limits.Lag = time.Hour
	loads := httpload.NewSet(httpload.Options{Limits: limits, Wake: func() { wake <- struct{}{} }})
	defer loads.Close()
	err := loads.Start(step, httpload.Route{URL: w.url(), Dial: w.dial})
	for state := (&view.State{}); err == nil; {
		<-wake
		_, err = loads.Collect(state)
		if int(state.Loads[step.Name].Total.Errors) >= enough {
			break
		}
	}
	return err
}

func TestResetsAreTheServicesErrors(t *testing.T) {
	err := newWay(t, "", echoOrReset).sendUntil(t, "/reset", 5)
	if err != nil {
		t.Error(err)
	}
}

func TestARequestThatIsCutOffWithTheTunnelBreaksTheTrial(t *testing.T) {
	var w *way
	w = newWay(t, "", func(http.ResponseWriter, *http.Request) { w.drop() })
	err := w.sendUntil(t, "/", 1)
	if !errors.Is(err, httpload.ErrRoute) {
		t.Errorf("got %v", err)
	}
}

func TestALoadEndsWhenItsPodNoLongerServes(t *testing.T) {
	api := newStandIn(t, rayService("serviceStatus: Running, activeServiceStatus: {rayClusterName: web-a}"), servingCluster)
	w, lost := api.open(), make(chan error, 1)
	w.pins = []pin{{view.Key{Namespace: "team", Name: "web"}, view.Key{Namespace: "team", Name: "head"}, lost}}
	w.checkPins()
	if len(lost) > 0 {
		t.Fatal(<-lost)
	}
	api.put(rayService("serviceStatus: Running, activeServiceStatus: {rayClusterName: web-b}"))
	api.await(w, func() bool { return len(lost) > 0 })
	err := <-lost
	if !strings.Contains(err.Error(), "no longer serves") {
		t.Error(err)
	}
}
