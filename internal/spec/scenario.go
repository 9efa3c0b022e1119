// Package spec reads scenarios and manifests into validated values that never change, and so can be shared by parallel trials.
package spec

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

// Scenario says what happens when, and what must hold.
type Scenario struct {
	Name string
	// Trials is as the scenario states it, or else as many as can show MaxFlakeRate.
	Trials int
	// Seed is that of the first trial, unless the command line gives one.
	Seed uint64
	// MaxFlakeRate is nil if any failure fails the run.
	MaxFlakeRate *Rate
	// Params are the parameters' values as text, and those of the fields that were set by name.
	Params map[string]string
	// Replaced has the value that each of those fields had, or "" where it had none or several.
	Replaced map[string]string
	// Overrides are the manifests' values that the steps or the command line hide.
	Overrides   []metrics.Override
	Environment Environment
	Steps       []*Step
	// Recorded is what really happened, in the history that the scenario replays.
	Recorded []metrics.Recorded
	// Digest is equal for equal input, wherever its files lie.
	Digest string
	// Findings are the warnings and notes that reading gave.
	Findings []metrics.Finding

	trialsStated bool
	file         *File
	decoder      *decoder
}

// document is a scenario as it is written.
type document struct {
	APIVersion   string     `json:"apiVersion" want:"required" oneOf:"raysim/v1"`
	Kind         string     `json:"kind" want:"required" oneOf:"Scenario"`
	Name         string     `json:"name"`
	Description  string     `json:"description"`
	Params       *node      `json:"params"`
	Trials       int        `json:"trials" want:"positive"`
	Seed         seed       `json:"seed"`
	MaxFlakeRate *Rate      `json:"maxFlakeRate"`
	Environment  *node      `json:"environment"`
	Steps        *node      `json:"steps"`
	Recorded     []recorded `json:"recorded"`
}

// recorded is a figure of the past, in the unit that the JSON of a result gives it.
type recorded struct {
	Name   string  `json:"name" want:"required"`
	Real   float64 `json:"real" want:"required"`
	Fitted bool    `json:"fitted"`
}

// seed may be larger than any count.
type seed uint64

func (s *seed) decode(_ *decoder, n *node, name string) error {
	value, err := strconv.ParseUint(n.text, 10, 64)
	if err != nil {
		return wrongKind(n, name, "a whole number of 0 or more")
	}
	*s = seed(value)
	return nil
}

// File is a scenario that was parsed, and can be compiled with any values for its parameters.
type File struct {
	kinds  *convert.Catalog
	path   string
	source input.Source
	root   *node
}

// Open reads a scenario's file, or standard input for "-".
func Open(kinds *convert.Catalog, source input.Source, path string) (*File, error) {
	text, err := source.Read(path)
	if err != nil {
		return nil, err
	}
	docs, err := parse(input.Name(path), text)
	switch {
	case err != nil:
		return nil, err
	case len(docs) == 0:
		return nil, input.Position{File: input.Name(path), Line: 1}.Errorf("the file is empty").
			WithMend("`raysim scenarios` lists some to start from")
	}
	if kind := docs[0].get("kind"); kind.scalar() != "" && input.Nearest(kind.text, []string{"Scenario"}) == "" {
		return nil, kind.Errorf("this is a %s, not a Scenario", kind.text).
			WithMend("`raysim explain` takes manifests as they are, and `raysim init` writes a scenario around them")
	}
	if len(docs) > 1 {
		return nil, docs[1].Errorf("a scenario is one document, and this is a second").
			WithMend("put manifests in a file of their own, or under an apply step")
	}
	return &File{kinds: kinds, path: path, source: source, root: docs[0]}, nil
}

// LoadScenario is Open and Compile in one.
func LoadScenario(kinds *convert.Catalog, source input.Source, path string, params map[string]string) (*Scenario, error) {
	file, err := Open(kinds, source, path)
	if err != nil {
		return nil, err
	}
	return file.Compile(params)
}

// Compile reads the scenario and the files that it names. An override is for a parameter, or else for a manifest's field.
func (f *File) Compile(overrides map[string]string) (*Scenario, error) {
	params, err := readParams(f.root.get("params"), overrides)
	if err != nil {
		return nil, err
	}
	s := &Scenario{Environment: DefaultEnvironment(f.kinds), Params: map[string]string{}}
	d := &decoder{loader: newLoader(f.source, filepath.Dir(f.path), &s.Environment), scope: &scope{params: params}, configures: true}
	s.file, s.decoder, d.digest = f, d, sha256.New()
	err = d.survey(f.root)
	if err != nil {
		return nil, err
	}
	// Steps get their parameters later, together with their variables.
	head, err := d.scope.replace(f.root.without("steps"))
	if err != nil {
		return nil, err
	}
	doc := document{Seed: 1, Name: strings.TrimSuffix(filepath.Base(f.path), filepath.Ext(f.path))}
	if err := d.into(&doc, head, "the scenario"); err != nil {
		return nil, err
	}
	if doc.Trials > MaxTrials {
		return nil, f.root.at("trials").Errorf("%d trials are past the limit of 1 million", doc.Trials).WithMend("run fewer")
	}
	s.Name, s.Trials, s.MaxFlakeRate, s.trialsStated = doc.Name, doc.Trials, doc.MaxFlakeRate, doc.Trials > 0
	s.Trials, s.Seed = s.TrialsFor(s.MaxFlakeRate), uint64(doc.Seed)
	for _, r := range doc.Recorded {
		s.Recorded = append(s.Recorded, metrics.Recorded{Name: r.Name, Real: r.Real, Fitted: r.Fitted})
	}
	if doc.Environment != nil {
		if err := d.into(&s.Environment, doc.Environment, "environment"); err != nil {
			return nil, err
		}
	}
	before := s.Environment.Settings()
	s.Steps, err = d.steps(f.root)
	// A controller's manifest may come after the objects whose reading it decides.
	if err == nil && !reflect.DeepEqual(before, s.Environment.Settings()) {
		s.Steps, err = d.steps(f.root)
	}
	if err != nil {
		return nil, err
	}
	fields := maps.Clone(overrides)
	maps.DeleteFunc(fields, func(name, _ string) bool { return params[name] != nil })
	s.Replaced, err = d.reach(s.Steps, fields)
	if err != nil {
		return nil, err
	}
	s.gatherOverrides()
	maps.Copy(s.Params, fields)
	for name, value := range params {
		s.Params[name] = value.String()
	}
	d.digest.Write(f.root.without("params").appendJSON(nil))
	// JSON leaves out a null, which in a `set` removes a field.
	place{value: f.root}.walk(func(p place) bool {
		if p.value.kind == nullNode && slices.Contains(p.indexed, "set") {
			fmt.Fprintf(d.digest, "%q", p.indexed)
		}
		return true
	})
	for _, name := range slices.Sorted(maps.Keys(s.Params)) {
		fmt.Fprintf(d.digest, "%q=%q", name, s.Params[name])
	}
	s.Digest = "sha256:" + hex.EncodeToString(d.digest.Sum(nil))
	return s, s.gatherFindings()
}

// TrialsFor is the number of trials under a flake limit, which may be nil: the scenario's own, or else the fewest that can show it.
func (s *Scenario) TrialsFor(limit *Rate) int {
	// No number of trials shows a rate of 0.
	const inPlaceOfZero = 0.01
	if s.trialsStated {
		return s.Trials
	}
	if limit == nil {
		return 1
	}
	return metrics.TrialsToShow(0, cmp.Or(float64(*limit), inPlaceOfZero))
}

// Manifests lists every object that the scenario starts with or applies. Variables hold stand-in values.
func (s *Scenario) Manifests() Manifests {
	all := slices.Clone(s.Environment.Snapshot)
	for _, step := range s.Steps {
		switch action := step.Action.(type) {
		case *Apply:
			all = append(all, action.Manifests...)
		case *Arrivals:
			all = append(all, action.Manifests()...)
		}
	}
	return all
}

func (s *Scenario) gatherFindings() error {
	s.Findings = slices.Clone(s.Environment.findings)
	seen := map[metrics.Finding]bool{}
	for _, m := range s.Manifests() {
		if err := m.Unusable(); err != nil {
			return err
		}
		for _, f := range m.Findings {
			if f.Severity != metrics.Error && !seen[f] {
				s.Findings, seen[f] = append(s.Findings, f), true
			}
		}
	}
	s.Findings = slices.Concat(s.Findings, s.serveWarnings())
	return s.checkSteps()
}

// IsScenario is false too for what cannot be read, which whoever reads it next will say.
func IsScenario(source input.Source, path string) bool {
	docs, _ := input.Stream(source, path, func(text io.Reader) ([]*node, error) {
		head, err := io.ReadAll(io.LimitReader(text, largestParsedWhole))
		// A dump is too large to be parsed for nothing.
		if err != nil || !bytes.Contains(head, []byte("Scenario")) && !bytes.Contains(head, []byte(metrics.APIVersion)) {
			return nil, err
		}
		return parseStream(path, io.MultiReader(bytes.NewReader(head), text))
	})
	return len(docs) > 0 && (docs[0].get("kind").scalar() == "Scenario" || docs[0].get("apiVersion").scalar() == metrics.APIVersion)
}

// Origin is what the scenario was opened with.
func (f *File) Origin() (input.Source, string) { return f.source, f.path }
