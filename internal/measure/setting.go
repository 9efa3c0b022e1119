package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/study"
	"github.com/raysim/raysim/metrics"
)

// setting is a scenario with its parameters, and what real Ray did with it.
type setting struct {
	Scenario string
	Params   map[string]string `yaml:",flow,omitempty"`
	// HeldOut was chosen before anything was recorded.
	HeldOut bool     `yaml:"heldOut,omitempty"`
	Runs    []figure `yaml:",omitempty"`

	path     string
	scenario *spec.Scenario
}

// figure has a value for each run.
type figure struct {
	metrics.Metric `yaml:",inline"`
	Values         []float64
}

// MarshalYAML keeps a figure on one line.
func (f figure) MarshalYAML() (any, error) {
	type plain figure
	var node yaml.Node
	err := node.Encode(plain(f))
	node.Style = yaml.FlowStyle
	return node, err
}

func (s *setting) name() string { return strings.TrimSuffix(filepath.Base(s.path), ".yaml") }

// profile is that of the machine on which the setting was run, relative to its scenario.
func (s *setting) profile() string {
	machine := filepath.Base(filepath.Dir(filepath.Dir(s.path)))
	return filepath.Join("machines", machine, "profile.yaml")
}

// readSettings compiles each scenario with its machine's fitted profile, or with the defaults.
func readSettings(folder string, fitted bool) (settings []*setting, err error) {
	pattern := filepath.Join(folder, "machines", "*", "runs", "*.yaml")
	paths, _ := filepath.Glob(pattern)
	if len(paths) == 0 {
		return nil, fmt.Errorf("there are no settings in %s", pattern)
	}
	for _, path := range paths {
		s, timing := &setting{path: path}, "default"
		if fitted {
			timing = s.profile()
		}
		text, err := os.ReadFile(path)
		err = cmp.Or(err, yaml.Unmarshal(text, s))
		if err == nil {
			params := labels.Merge(s.Params, labels.Set{"timing": timing})
			s.scenario, err = spec.LoadScenario(all.Kinds, input.Source{}, filepath.Join(folder, s.Scenario), params)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		settings = append(settings, s)
	}
	return settings, nil
}

func (s *setting) write() error {
	return output.WriteYAML(s.path, s)
}

func (s *setting) asCase() study.Case {
	c := study.Case{Scenario: s.scenario, Runs: map[metrics.Metric][]float64{}}
	for _, f := range s.Runs {
		c.Runs[f.Metric] = f.Values
	}
	return c
}
