package httpload

import (
	"encoding/json"
	"maps"
	"math/rand/v2"
	"strings"

	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/vllm"
)

// completionsPath goes after an address's own path, which may have some of it already.
func completionsPath(own string) string {
	own = strings.TrimSuffix(own, "/")
	switch {
	case strings.HasSuffix(own, "/completions"):
		return ""
	case strings.HasSuffix(own, "/v1"):
		return "/completions"
	}
	return "/v1/completions"
}

// completion writes the bodies of a load's requests to an OpenAI-style server.
type completion struct {
	model string
	chat  bool
	// fields are the user's, and go over those that are written for each request.
	fields map[string]any
}

// newCompletion gives nil for a load whose own body is whole, and so is sent as it is.
func newCompletion(load *spec.Load, model, path string) *completion {
	var own map[string]json.RawMessage
	if load.Body != "" {
		err := json.Unmarshal([]byte(load.Body), &own)
		if err != nil || own["prompt"] != nil || own["messages"] != nil {
			return nil
		}
	}
	c := &completion{model: model, chat: strings.Contains(path, "/chat/completions"), fields: map[string]any{}}
	for key, value := range own {
		c.fields[key] = value
	}
	return c
}

func (c *completion) body(lengths vllm.Lengths) ([]byte, error) {
	fields := map[string]any{
		"max_tokens": lengths.Output, "ignore_eos": true, "stream": true, "stream_options": map[string]bool{"include_usage": true},
	}
	if c.model != "" {
		fields["model"] = c.model
	}
	if text := prompt(lengths.Input); c.chat {
		fields["messages"] = []map[string]string{{"role": "user", "content": text}}
	} else {
		fields["prompt"] = text
	}
	maps.Copy(fields, c.fields)
	return json.Marshal(fields)
}

// commonWords are so short and frequent that a tokenizer has one token for each, with the space before it.
var commonWords = strings.Fields(`the of and to in is it you that he was for on are with as his they be at one have this from or had by
	hot word but what some we can out other were all there when up use your how said an each she which do their time if will way about
	many then them write would like so these her long make thing see him two has look more day could go come did number sound no most
	people my over know water than call first who may down side been now find`)

// prompt is drawn apart from the trial's seed: a server's prefix cache outlives a run, and would know the same words again.
func prompt(tokens int) string {
	words := make([]string, tokens)
	for i := range words {
		words[i] = commonWords[rand.IntN(len(commonWords))]
	}
	return strings.Join(words, " ")
}
