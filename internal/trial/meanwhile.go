package trial

import (
	"errors"
	"iter"
	"maps"
	"time"

	"github.com/raysim/raysim/internal/spec"
)

// strand plays the steps of a meanwhile. It is a coroutine: only the scenario's own steps let time pass, and it waits for them to.
type strand struct {
	step      int
	variables map[string]spec.Value
	// until and watching are what it waits for, as in advance.
	until    time.Duration
	watching bool

	pause  func(struct{}) bool
	resume func() (struct{}, bool)
	stop   func()
	over   bool
	err    error
}

var errTrialOver = errors.New("the trial has ended")

func (p *player) beginStrand(from, to int) {
	s := &strand{variables: maps.Clone(p.variables), until: p.now()}
	s.resume, s.stop = iter.Pull(func(pause func(struct{}) bool) {
		s.pause = pause
		s.err = p.playSteps(from, to)
		s.over = true
	})
	p.strands = append(p.strands, s)
}

func (s *strand) wait(until time.Duration, watching bool) error {
	s.until, s.watching = until, watching
	goesOn := s.pause(struct{}{})
	if !goesOn {
		return errTrialOver
	}
	return nil
}

// resumeStrands reports whether the time of any had come.
func (p *player) resumeStrands() (due bool, err error) {
	for _, s := range p.strands {
		if s.over || !s.watching && s.until > p.now() {
			continue
		}
		due = due || s.until <= p.now()
		step, variables := p.step, p.variables
		p.strand, p.step, p.variables = s, s.step, s.variables
		s.resume()
		s.step, s.variables = p.step, p.variables
		if s.err != nil {
			p.strand = nil
			return due, s.err
		}
		p.strand, p.step, p.variables = nil, step, variables
	}
	return due, nil
}

// awaitStrands ends the scenario's own steps, so that no expectation of a strand goes unjudged.
func (p *player) awaitStrands() error {
	for _, s := range p.strands {
		for !s.over {
			err := p.advance(s.until, s.watching)
			if err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *player) stopStrands() {
	for _, s := range p.strands {
		s.stop()
	}
}
