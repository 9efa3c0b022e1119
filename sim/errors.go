package sim

import (
	"errors"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/secret"
)

// InputError is bad input, for which a command exits 2.
type InputError struct {
	// File is "" and Line is 0 where they are not known.
	File string
	Line int
	// Cause says what is wrong, and Mend, if it is set, what to do.
	Cause, Mend string
}

func (e *InputError) Error() string {
	return (&input.Error{Position: input.Position{File: e.File, Line: e.Line}, Cause: e.Cause, Mend: e.Mend}).Error()
}

func publicError(err error, secrets *secret.Set) error {
	bad, isBad := errors.AsType[*input.Error](err)
	if !isBad {
		return err
	}
	return &InputError{File: bad.File, Line: bad.Line, Cause: secrets.Hide(bad.Cause), Mend: secrets.Hide(bad.Mend)}
}
