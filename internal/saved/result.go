// Package saved reads the results that earlier runs of raysim wrote.
package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"regexp"
	"slices"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

const howToSave = "save a result with `raysim run SCENARIO -o json`"

// File is a result and where it was read.
type File struct {
	*metrics.Result
	Name string
	// text is kept of a share of a search, whose Result has only its Kind and its Run.
	text []byte
}

// Read returns the results in files and folders. A file may hold several, one after another.
// A file that is named twice is read once.
func Read(source input.Source, paths ...string) ([]File, error) { return ReadWithShares(source, paths) }

// ReadWithShares also takes the shards of searches of these kinds, for Shares.
func ReadWithShares(source input.Source, paths []string, kinds ...string) ([]File, error) {
	files, err := source.ExpandAll(paths, ".json")
	if err != nil {
		return nil, err
	}
	var results []File
	for _, file := range files {
		text, err := source.Read(file)
		if err != nil {
			return nil, err
		}
		more, err := Parse(input.Name(file), text, kinds...)
		if err != nil {
			return nil, err
		}
		results = append(results, more...)
	}
	return results, nil
}

// FromElsewhere reports whether a path is a file that raysim did not write. What cannot be read is for Read to explain.
func FromElsewhere(source input.Source, path string) bool {
	const enough = 1 << 10
	text, err := source.Read(path)
	head := bytes.TrimSpace(text[:min(len(text), enough)])
	return err == nil && len(head) > 0 && !ours.Match(head) && !bytes.Contains(text, []byte(`"inputDigest"`))
}

var ours = regexp.MustCompile(`raysim/v\d|^(?:HOLDS|FAILS|UNPROVEN|UNDECIDED|INCOMPLETE) `)

// Parse returns the one or more results in a file's text.
func Parse(name string, text []byte, shareKinds ...string) ([]File, error) {
	var results []File
	decoder := json.NewDecoder(bytes.NewReader(text))
	for len(results) == 0 || decoder.More() {
		start := decoder.InputOffset()
		at := func(offset int64) input.Position {
			return input.Position{File: name, Line: 1 + bytes.Count(text[:min(offset, int64(len(text)))], []byte("\n"))}
		}
		result := new(metrics.Result)
		err := decoder.Decode(result)
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			return nil, at(max(start, syntax.Offset)).Errorf("this is not JSON: %v", err).WithMend(howToSave)
		}
		wrongType, mistyped := errors.AsType[*json.UnmarshalTypeError](err)
		isShare := result.Shard != nil && slices.Contains(shareKinds, result.Kind)
		switch {
		case err != nil && !mistyped:
			return nil, at(int64(len(text))).Errorf("the file is empty or cut off").WithMend(howToSave)
		case result.Kind != "Result" && !isShare:
			return nil, input.Position{File: name}.Errorf("this is not a result of `raysim run`").WithMend(howToSave)
		case result.APIVersion != metrics.APIVersion:
			return nil, input.Position{File: name}.Errorf("the format is %q, and this raysim reads %q", result.APIVersion, metrics.APIVersion).
				WithMend("use the raysim that wrote it")
		case mistyped:
			return nil, at(start+wrongType.Offset).Errorf("%s cannot be a %s", wrongType.Field, wrongType.Value).WithMend(howToSave)
		}
		if problem := inconsistency(result); problem != "" {
			return nil, input.Position{File: name}.Errorf("the result is damaged: %s", problem).WithMend(howToSave)
		}
		file := File{Result: result, Name: name}
		if isShare {
			file.text = text[start:decoder.InputOffset()]
		}
		results = append(results, file)
	}
	return results, nil
}

func inconsistency(r *metrics.Result) string {
	counts := map[metrics.Outcome]int{}
	for _, o := range r.Outcomes {
		counts[o.Outcome]++
	}
	t := r.Trials
	switch {
	case counts[metrics.Failed] != t.Failed || counts[metrics.Passed] != t.Total-t.Failed ||
		counts[metrics.Skipped] != t.Skipped || counts[metrics.Broken] != t.Broken || len(r.Outcomes) != t.Total+t.Skipped+t.Broken:
		return "its outcomes do not add up to its trials"
	case r.MaxFlakeRate != nil && (*r.MaxFlakeRate < 0 || *r.MaxFlakeRate > 1):
		return "its maxFlakeRate is not between 0 and 1"
	case r.Shard != nil && (r.Shard.Index < 1 || r.Shard.Index > r.Shard.Count || r.Shard.Count > MaxShards):
		return "there is no " + r.Shard.String()
	}
	for _, detail := range r.Details {
		if slices.ContainsFunc(detail.Series, func(s metrics.Series) bool { return len(s.At) != len(s.Values) }) {
			return "a series has not as many values as times"
		}
	}
	return ""
}
