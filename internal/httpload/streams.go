package httpload

import (
	"bytes"
	"io"
	"net/http"
	"strconv"
	"sync"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/traffic"
)

// sequenceHeader is where vegeta numbers its requests.
const sequenceHeader = "X-Vegeta-Seq"

// streams stands before the transport of a load with tokens. It gives each request its body, and reads the events of the reply.
type streams struct {
	wire http.RoundTripper
	load *spec.Load
	// completion is nil where the load's own body is sent.
	completion *completion
	lengths    random.Stream
	// replies holds a streamed for each success, by vegeta's sequence number, until it is taken.
	replies sync.Map

	warnUnstreamed, warnShort func()
}

func newStreams(wire http.RoundTripper, load *spec.Load, c *completion, lengths random.Stream, notice func(string, ...any)) *streams {
	warning := func(what string) func() {
		return sync.OnceFunc(func() { notice("warning: in load %s, %s", load.Name, what) })
	}
	return &streams{
		wire: wire, load: load, completion: c, lengths: lengths,
		warnUnstreamed: warning(`a reply is no stream of events, so it gives no times of tokens; does the body have "stream": true?`),
		warnShort:      warning("a reply has fewer tokens than were asked for, so the load is lighter than it says"),
	}
}

func (s *streams) RoundTrip(request *http.Request) (*http.Response, error) {
	sequence, err := strconv.ParseUint(request.Header.Get(sequenceHeader), 10, 63)
	if err != nil {
		return nil, err
	}
	lengths := traffic.Lengths(s.load, int(sequence), s.lengths)
	if s.completion != nil {
		body, err := s.completion.body(lengths)
		if err != nil {
			return nil, err
		}
		request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
		request.Body, request.ContentLength = io.NopCloser(bytes.NewReader(body)), int64(len(body))
	}
	response, err := s.wire.RoundTrip(request)
	if err != nil || response.StatusCode >= http.StatusMultipleChoices {
		return response, err
	}
	defer response.Body.Close()
	reply := readStream(response.Body, time.Now)
	switch {
	case reply.failure != 0:
	case reply.tokens == 0:
		s.warnUnstreamed()
	case reply.tokens < lengths.Output && s.completion != nil:
		s.warnShort()
	}
	s.replies.Store(sequence, reply)
	return &http.Response{Status: response.Status, StatusCode: response.StatusCode, Body: http.NoBody, Request: request}, nil
}

// take gives nothing for a request that had no successful reply.
func (s *streams) take(sequence uint64) streamed {
	stored, _ := s.replies.LoadAndDelete(sequence)
	reply, _ := stored.(streamed)
	return reply
}
