package main

import (
	"sync"

	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/starter"
	"github.com/raysim/raysim/metrics"
)

// setup is what survive is given, as a scenario: the user's own, or one that is made around their manifests.
type setup struct {
	source input.Source
	// scenario is the path of the user's own. Without one, text is the one that was made.
	scenario string
	text     []byte
	env      string
	madeUp   []metrics.Assumption
	// read has the identity of each file that is an input.
	read sync.Map
}

func openSetup(cmd *cobra.Command, paths []string, env string) (*setup, error) {
	source, err := orShipped(sourceOf(cmd).Remembering(), paths, &env)
	if err != nil {
		return nil, err
	}
	s := &setup{source: source, env: env}
	spare := s.source.Guard
	s.source.Guard = func(path string) error {
		s.read.Store(s.source.Identity(path), true)
		return spare(path)
	}
	if len(paths) == 1 && spec.IsScenario(s.source, paths[0]) {
		s.scenario = paths[0]
		return s, nil
	}
	stated, err := spec.ReadEnvironment(all.Kinds, s.source, env)
	if err != nil {
		return nil, err
	}
	if env == "" {
		stated = nil
	}
	s.text, s.madeUp, err = starter.Setup(s.source, paths, stated)
	return s, err
}

func (s *setup) reads(path string) bool {
	_, read := s.read.Load(s.source.Identity(path))
	return read
}

func (s *setup) compile(source input.Source, params map[string]string) (*spec.Scenario, error) {
	if s.scenario != "" && s.env != "" {
		return nil, input.Errorf("%s is a scenario, which has its own environment", s.scenario).WithMend("remove --env")
	}
	if s.scenario != "" {
		return spec.LoadScenario(all.Kinds, source, s.scenario, params)
	}
	file, err := spec.Compose(all.Kinds, source, s.text)
	if err == nil && s.env != "" {
		file, err = file.Under(s.env)
	}
	if err != nil {
		return nil, err
	}
	return file.Compile(params)
}
