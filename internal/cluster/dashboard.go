package cluster

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/raysim/raysim/internal/input"
)

// dashboard is a client of Ray's job API.
type dashboard struct {
	client *http.Client
	url    string
	// readToken returns "" for a cluster without token authentication.
	readToken func(context.Context) (token, error)
	// secrets are hidden in Ray's words before those are cut short.
	secrets secrets
}

var errNoSuchJob = errors.New("the Ray job is unknown")

func (d *dashboard) submit(ctx context.Context, id string, p plan) error {
	entrypoint, err := p.entrypoint()
	if err != nil {
		return err
	}
	body, err := json.Marshal(map[string]string{"submission_id": id, "entrypoint": entrypoint})
	if err != nil {
		return err
	}
	err = d.call(ctx, http.MethodPost, "", body, &struct{}{})
	if err != nil && strings.Contains(err.Error(), "already exists") {
		return nil // An earlier try got through, but its reply did not.
	}
	return err
}

func (d *dashboard) stop(ctx context.Context, id string) error {
	return d.call(ctx, http.MethodPost, id+"/stop", nil, &struct{}{})
}

// jobState is what a driver has reported, if anything, and how its job stands.
type jobState struct {
	Status  string `json:"status"`
	Message string `json:"message"`
	counts  *counts
}

type counts struct {
	waiting, running, finished, lost int
	// starts and lostSeconds are a training run's.
	starts      int
	lostSeconds float64
}

func (d *dashboard) state(ctx context.Context, id string) (state jobState, err error) {
	// The status first, so that the logs of a job that has ended are whole.
	if err := d.call(ctx, http.MethodGet, id, nil, &state); err != nil {
		return state, err
	}
	state.Message = d.secrets.HideEcho(state.Message)
	var output struct{ Logs string }
	if err := d.call(ctx, http.MethodGet, id+"/logs", nil, &output); err != nil {
		return state, err
	}
	for line := range strings.Lines(output.Logs) {
		var c counts
		const form, ofAll = "raysim: waiting=%d running=%d finished=%d lost=%d starts=%d seconds=%g", 4
		if read, _ := fmt.Sscanf(line, form, &c.waiting, &c.running, &c.finished, &c.lost, &c.starts, &c.lostSeconds); read >= ofAll {
			state.counts = &c
		}
	}
	return state, nil
}

func (d *dashboard) call(ctx context.Context, method, path string, body []byte, reply any) error {
	request, err := http.NewRequestWithContext(ctx, method, d.url+"/api/jobs/"+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	request.Header.Set("Content-Type", "application/json")
	bearer, err := d.readToken(ctx)
	if err != nil {
		return err
	}
	if bearer != "" {
		request.Header.Set("Authorization", "Bearer "+string(bearer))
	}
	response, err := d.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	content, err := io.ReadAll(io.LimitReader(response.Body, input.MaxBytes))
	switch {
	case err != nil:
		return err
	case response.StatusCode == http.StatusNotFound && path != "":
		return errNoSuchJob
	case response.StatusCode == http.StatusUnauthorized, response.StatusCode == http.StatusForbidden:
		return bearer.refused()
	case response.StatusCode != http.StatusOK:
		return fmt.Errorf("%s: %s", response.Status, lastLine(d.secrets.HideEcho(string(content))))
	}
	return json.Unmarshal(content, reply)
}

// lastLine is where a Python traceback names its error.
func lastLine(text string) string {
	text = strings.TrimSpace(text)
	return fmt.Sprintf("%.300s", text[strings.LastIndexByte(text, '\n')+1:])
}
