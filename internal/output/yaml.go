package output

import (
	"encoding/json"
	"errors"
	"io"
	"regexp"
	"strings"

	"go.yaml.in/yaml/v3"
)

// WriteYAML is WriteFile for a stream of documents.
func WriteYAML[T any](path string, documents ...T) error {
	return WriteFile(path, func(w io.Writer) (err error) {
		encoder := yaml.NewEncoder(w)
		encoder.SetIndent(2)
		for _, document := range documents {
			err = errors.Join(err, encoder.Encode(document))
		}
		return errors.Join(err, encoder.Close())
	})
}

// Indented moves lines to the right.
func Indented(by int, lines ...string) []string {
	moved := make([]string, len(lines))
	for i, line := range lines {
		moved[i] = strings.Repeat(" ", by) + line
	}
	return moved
}

// textOrSeparator finds the commas and colons of JSON, and passes over its strings.
var textOrSeparator = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|[,:]`)

// Inline writes names, amounts or one of Kubernetes' types on one line, with room to read them.
func Inline[T any](value T) string {
	text, _ := json.Marshal(value) // None of these can fail.
	return textOrSeparator.ReplaceAllStringFunc(string(text), func(token string) string {
		if len(token) == 1 {
			return token + " "
		}
		return token
	})
}
