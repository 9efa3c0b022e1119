package output

import (
	"errors"
	"io"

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
