package saved

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

// MaxShards is that of an Indexed Job's completions.
const MaxShards = 100_000

// Merge joins results into one, and names what keeps them from being those of one run.
func Merge(files []File) (*metrics.Result, error) {
	files, err := together(files)
	if err != nil {
		return nil, err
	}
	results := make([]*metrics.Result, len(files))
	for i, file := range files {
		results[i] = file.Result
	}
	return metrics.Merge(results[0], results[1:]...)
}

// Shares returns all the shards of a search, in order.
func Shares[T any, P interface {
	*T
	Check() error
}](files []File) ([]*T, error) {
	files, err := together(files)
	if err != nil {
		return nil, err
	}
	shares := make([]*T, len(files))
	for i, file := range files {
		shares[i] = new(T)
		err := json.Unmarshal(file.text, shares[i])
		if err == nil {
			err = P(shares[i]).Check()
		}
		if err != nil {
			return nil, input.Position{File: file.Name}.Errorf("the shard is damaged: %v", err).WithMend("play it again")
		}
	}
	return shares, nil
}

// together returns the files in the order in which they are merged.
func together(files []File) ([]File, error) {
	first := files[0]
	for _, file := range files {
		err := first.SameRun(file.Run)
		if file.Kind != first.Kind {
			err = fmt.Errorf("it is a %s, not a %s", file.Kind, first.Kind)
		}
		if err == nil {
			continue
		}
		problem := input.Position{File: file.Name}.Errorf("cannot be merged with %s: %v", first.Name, err)
		if first.Shard != nil || file.Shard != nil {
			return nil, problem.WithMend("give only the shards of one command, which differ in nothing but the I of --shard I/N")
		}
		return nil, problem.WithMend("report on each by itself, or use `raysim compare`")
	}
	if first.Shard == nil {
		return files, nil
	}
	files = slices.SortedStableFunc(slices.Values(files), func(a, b File) int { return a.Shard.Index - b.Shard.Index })
	var given []*metrics.Result
	for i, file := range files {
		if i > 0 && file.Shard.Index == files[i-1].Shard.Index {
			return nil, input.Position{File: file.Name}.Errorf("%s is repeated: %s has it too", file.Shard, files[i-1].Name).
				WithMend("give each shard once")
		}
		given = append(given, file.Result)
	}
	if missing := Missing(given); missing != "" {
		return nil, input.Errorf("%s", missing).WithMend("play each from --shard 1/%d to %[1]d/%[1]d, and give them all", first.Shard.Count)
	}
	return files, nil
}

// Missing names the shards that are not among some results, or is "".
func Missing(results []*metrics.Result) string {
	const mostNamed = 20
	count, given := 0, map[int]bool{}
	for _, r := range results {
		if r.Shard != nil {
			count, given[r.Shard.Index] = max(count, r.Shard.Count), true
		}
	}
	var stretches []string
	for from := 1; from <= count; from++ {
		if given[from] {
			continue
		}
		to := from
		for to < count && !given[to+1] {
			to++
		}
		stretch := fmt.Sprint(from)
		if to > from {
			stretch += fmt.Sprint(" to ", to)
		}
		stretches, from = append(stretches, stretch), to
	}
	if len(stretches) > mostNamed {
		stretches = append(stretches[:mostNamed], "and more")
	}
	switch count - len(given) {
	case 0:
		return ""
	case 1:
		return fmt.Sprintf("shard %s of %d is missing", stretches[0], count)
	}
	return fmt.Sprintf("%d of %d shards are missing: %s", count-len(given), count, strings.Join(stretches, ", "))
}
