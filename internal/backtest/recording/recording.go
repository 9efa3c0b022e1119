// Package recording keeps what a run on the lab left behind, so that tests can read it again without the lab or Prometheus.
package recording

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"os"
	"time"

	"github.com/raysim/raysim/internal/output"
)

// Since is how far back each recording was read.
const Since = 7 * 24 * time.Hour

// Recording is an http.Handler that answers as the real Prometheus did.
type Recording struct {
	Until time.Time `json:"until"`
	// Objects is a List of the Jobs, RayJobs and Workloads.
	Objects json.RawMessage `json:"objects"`
	// Answers are by a request's path and form.
	Answers map[string]json.RawMessage `json:"answers"`
}

// Read opens a file that Write made.
func Read(path string) (*Recording, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	text, err := gzip.NewReader(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	r := &Recording{}
	return r, json.NewDecoder(text).Decode(r)
}

// Write makes a file of compressed JSON.
func (r *Recording) Write(path string) error {
	return output.WriteFile(path, func(w io.Writer) error {
		text, _ := gzip.NewWriterLevel(w, gzip.BestCompression)
		return errors.Join(json.NewEncoder(text).Encode(r), text.Close())
	})
}

func keyOf(request *http.Request) string {
	_ = request.ParseForm() // A form that cannot be read has no answer.
	return request.URL.Path + "?" + request.Form.Encode()
}

func (r *Recording) ServeHTTP(w http.ResponseWriter, request *http.Request) {
	answer, ok := r.Answers[keyOf(request)]
	if !ok {
		w.WriteHeader(http.StatusBadRequest)
		answer = []byte(`{"status": "error", "error": "this query was not recorded: run make backtest KEEP=1"}`)
	}
	_, _ = w.Write(answer)
}

// Listen passes the queries of one client on to a Prometheus, and keeps the answers.
func (r *Recording) Listen(prometheus string) http.Handler {
	r.Answers = map[string]json.RawMessage{}
	return http.HandlerFunc(func(w http.ResponseWriter, request *http.Request) {
		key := keyOf(request)
		answer, err := ask(prometheus+request.URL.Path, request.Form)
		if err != nil {
			http.Error(w, err.Error(), http.StatusBadGateway)
			return
		}
		r.Answers[key] = answer
		_, _ = w.Write(answer)
	})
}

func ask(address string, form url.Values) ([]byte, error) {
	response, err := http.PostForm(address, form)
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	return io.ReadAll(response.Body)
}
