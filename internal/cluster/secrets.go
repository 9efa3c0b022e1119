package cluster

import (
	"cmp"
	"encoding/base64"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/trial"
)

// secrets are the values of a scenario's Secrets and environment variables, which a cluster's messages may echo.
type secrets struct{ *strings.Replacer }

func secretsOf(manifests spec.Manifests) secrets {
	var values []string
	for _, m := range manifests {
		var content map[string]any
		_ = json.Unmarshal(m.JSON(), &content) // It was parsed once already.
		values = appendEnvValues(values, content)
		if m.GVK.Kind == "Secret" {
			values = appendSecretData(values, content)
		}
	}
	// Hiding "1" or "true" would garble every message and protect nothing.
	values = slices.DeleteFunc(values, func(value string) bool { return len(value) < len("false")+1 })
	slices.SortFunc(values, func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	var pairs []string
	for _, value := range slices.Compact(values) {
		quoted, _ := json.Marshal(value)
		pairs = append(pairs, string(quoted), `"(hidden)"`, value, "(hidden)")
	}
	return secrets{strings.NewReplacer(pairs...)}
}

func appendEnvValues(values []string, content any) []string {
	switch content := content.(type) {
	case []any:
		for _, item := range content {
			values = appendEnvValues(values, item)
		}
	case map[string]any:
		variables, _ := content["env"].([]any)
		for _, variable := range variables {
			fields, _ := variable.(map[string]any)
			value, _ := fields["value"].(string)
			values = append(values, value)
		}
		for key, inner := range content {
			// These hold env_vars, and a refusal quotes them whole.
			if text, ok := inner.(string); ok && (key == "runtimeEnvYAML" || key == "serveConfigV2" || key == "redis-password") {
				values = append(values, text)
			}
			values = appendEnvValues(values, inner)
		}
	}
	return values
}

func appendSecretData(values []string, secret map[string]any) []string {
	for _, field := range []string{"data", "stringData"} {
		data, _ := secret[field].(map[string]any)
		for _, value := range data {
			text, _ := value.(string)
			values = append(values, text, base64.StdEncoding.EncodeToString([]byte(text)))
			if decoded, err := base64.StdEncoding.DecodeString(text); err == nil {
				values = append(values, string(decoded))
			}
		}
	}
	return values
}

// hideInStatus covers the controllers' messages, which causes quote. A RayJob's ends with its own output.
func (s secrets) hideInStatus(obj *object) { s.hideInMessages(obj.Object["status"]) }

func (s secrets) hideInMessages(content any) {
	switch content := content.(type) {
	case []any:
		for _, item := range content {
			s.hideInMessages(item)
		}
	case map[string]any:
		for key, inner := range content {
			if text, ok := inner.(string); ok && key == "message" {
				content[key] = s.Replace(text)
			}
			s.hideInMessages(inner)
		}
	}
}

// hide keeps the sort of an error, which decides the exit code.
func (s secrets) hide(err error) error {
	if err == nil || s.Replace(err.Error()) == err.Error() {
		return err
	}
	if refusal, ok := errors.AsType[*trial.Refusal](err); ok {
		return &trial.Refusal{Object: refusal.Object, Message: s.Replace(refusal.Message)}
	}
	if bad, ok := errors.AsType[*input.Error](err); ok {
		return &input.Error{Position: bad.Position, Cause: s.Replace(bad.Cause), Mend: bad.Mend}
	}
	return errors.New(s.Replace(err.Error()))
}
