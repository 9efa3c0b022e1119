package metrics

import (
	"bytes"
	"encoding/json"
)

// DelayPrefix begins the Name of each assumed delay.
const DelayPrefix = "timing."

// NotModelled is the Value of a field that a run met and does not model.
const NotModelled = "not modelled"

// Assumption is a default that a run used and that no file states, or a field that it met and does not model.
type Assumption struct {
	// Name says where the value would be stated, as in "timing.imagePull".
	Name  string `json:"name"`
	Value string `json:"value"`
	// Message says what was taken for granted, and how to state it.
	Message string `json:"message,omitempty"`
}

// UnmarshalJSON also reads the plain sentence that a stored result may have. That has only a Message.
func (a *Assumption) UnmarshalJSON(data []byte) error {
	if bytes.HasPrefix(data, []byte(`"`)) {
		return json.Unmarshal(data, &a.Message)
	}
	type fields Assumption
	return json.Unmarshal(data, (*fields)(a))
}

// Override is a field of a manifest that a run played with another value.
type Override struct {
	Object string `json:"object"`
	Path   string `json:"path"`
	// Manifest is the value in the file, and Played the one that took its place. Played is empty for a field that was removed.
	Manifest string `json:"manifest"`
	Played   string `json:"played"`
	File     string `json:"file"`
	Line     int    `json:"line"`
}
