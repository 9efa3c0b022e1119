package httpload

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"time"

	"github.com/raysim/raysim/internal/view"
)

// longestEvent bounds the memory for one reply.
const longestEvent = 4 << 20

// streamed is what came of one reply to a request for a completion.
type streamed struct {
	// failure is 0 for a reply that came to its end without an error.
	failure view.ReplyStatus
	// tokens is 0 for a reply that was not streamed. The first of them came at first.
	tokens int
	first  time.Time
}

// event is what counts of a chunk of a completion or a chat.
type event struct {
	Choices []choice `json:"choices"`
	Usage   struct {
		CompletionTokens int `json:"completion_tokens"`
	} `json:"usage"`
	// Older engines send an error as an object of its own kind.
	Error  json.RawMessage `json:"error"`
	Object string          `json:"object"`
}

type choice struct {
	Text  string `json:"text"`
	Delta struct {
		Content          string            `json:"content"`
		Reasoning        string            `json:"reasoning"`
		ReasoningContent string            `json:"reasoning_content"`
		ToolCalls        []json.RawMessage `json:"tool_calls"`
	} `json:"delta"`
	FinishReason string `json:"finish_reason"`
}

// hasToken is false of a chat's opening, which only names the role.
func (c choice) hasToken() bool {
	return cmp.Or(c.Text, c.Delta.Content, c.Delta.Reasoning, c.Delta.ReasoningContent) != "" || len(c.Delta.ToolCalls) > 0
}

func (e *event) failed() bool {
	aborted := func(c choice) bool { return c.FinishReason == "abort" || c.FinishReason == "error" }
	return e.Error != nil && string(e.Error) != "null" || e.Object == "error" || slices.ContainsFunc(e.Choices, aborted)
}

// eventReader sums up server-sent events.
type eventReader struct {
	// data is that of an event which is not whole yet.
	data                    []byte
	firstToken, firstChoice time.Time
	chunks, usage           int
	// other means that some line was no part of an event.
	began, ended, failed, other bool
}

// readStream reads a reply to its end. It asks now for the time of each event.
func readStream(body io.Reader, now func() time.Time) streamed {
	var r eventReader
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, longestEvent)
	for !r.failed && lines.Scan() {
		r.line(lines.Bytes(), now)
	}
	switch {
	case r.failed:
		return streamed{failure: view.StreamError}
	case lines.Err() == nil && !r.began && r.other:
		return streamed{}
	case lines.Err() != nil || !r.ended || r.firstChoice.IsZero():
		return streamed{failure: view.StreamCut}
	}
	// An event may hold several tokens, so the server's own count wins. A token may also have no text.
	return streamed{tokens: max(1, cmp.Or(r.usage, r.chunks)), first: cmp.Or(r.firstToken, r.firstChoice)}
}

func (r *eventReader) line(line []byte, now func() time.Time) {
	field, value, _ := bytes.Cut(bytes.TrimPrefix(line, []byte("\ufeff")), []byte(":"))
	value = bytes.TrimSpace(value)
	switch string(field) {
	case "data":
		r.began, r.data = true, append(r.data, value...)
		r.failed = len(r.data) > longestEvent
		r.dispatch(now)
	case "event":
		r.failed = string(value) == "error"
	case "":
		// An empty line ends an event, which by then must have been understood. A comment does not.
		r.failed = len(line) == 0 && len(r.data) > 0
	case "id", "retry":
	default:
		r.other = true
	}
}

func (r *eventReader) dispatch(now func() time.Time) {
	if string(r.data) == "[DONE]" {
		r.ended, r.data = true, r.data[:0]
		return
	}
	var e event
	err := json.Unmarshal(r.data, &e)
	if err != nil {
		return
	}
	r.data, r.failed, r.usage = r.data[:0], e.failed(), max(r.usage, e.Usage.CompletionTokens)
	at := now()
	for _, c := range e.Choices {
		r.firstChoice, r.ended = cmp.Or(r.firstChoice, at), r.ended || c.FinishReason != ""
		if c.hasToken() {
			r.firstToken = cmp.Or(r.firstToken, at)
			r.chunks++
		}
	}
}
