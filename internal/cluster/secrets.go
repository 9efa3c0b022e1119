package cluster

import (
	"errors"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// secrets hides a scenario's secrets in a cluster's words as they arrive, before a cause can quote a part of them.
type secrets struct{ *secret.Set }

func secretsOf(manifests spec.Manifests) secrets {
	known := &secret.Set{}
	for _, m := range manifests {
		m.AddSecretsTo(known)
	}
	return secrets{known}
}

// hideInStatus covers the controllers' messages, which causes quote. A RayJob's ends with its own output.
func (s secrets) hideInStatus(obj *object) {
	// A patch or a webhook may have given the object secrets that no manifest has.
	s.Redact(obj.DeepCopy().Object)
	s.HideCopies(obj.Object["status"])
}

// hide keeps the sort of an error, which decides the exit code.
func (s secrets) hide(err error) error {
	if err == nil || s.HideEcho(err.Error()) == err.Error() {
		return err
	}
	if refusal, ok := errors.AsType[*view.Refusal](err); ok {
		return &view.Refusal{Object: refusal.Object, Message: s.HideEcho(refusal.Message), NotFound: refusal.NotFound}
	}
	if bad, ok := errors.AsType[*input.Error](err); ok {
		return &input.Error{Position: bad.Position, Cause: s.HideEcho(bad.Cause), Mend: bad.Mend}
	}
	return errors.New(s.HideEcho(err.Error()))
}
