package spec

// Written is what a step says, with its parameters filled in. Layout and comments make no difference to it.
func (s *Step) Written() string {
	n, _ := s.decoder.scope.with(nil).replace(s.written) // The step was read, so this has worked before.
	return n.String()
}

// Stated is what the environment says under a key, in the same way, or "".
func (e *Environment) Stated(key string) string {
	if n := e.stated.get(key); n != nil {
		return n.String()
	}
	return ""
}
