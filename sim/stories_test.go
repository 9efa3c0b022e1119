package sim_test

import (
	"bytes"
	"flag"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/raysim/raysim/internal/check"
	"github.com/raysim/raysim/internal/trial"
	"github.com/raysim/raysim/metrics"
)

var update = flag.Bool("update", false, "rewrite the stories' transcripts, and the tables in the docs")

const transcriptSuffix = ": transcript"

// A story is a scenario without its first two lines, in an archive in a model's testdata. Files of the archive, and of its
// folder, are there for it to name. It must hold or, if it has lines "# cause: TEXT", fail in every trial with each of them
// in its cause. Its transcript follows it: the verdict and the timeline of the first seed.
type story struct {
	name  string
	text  []byte
	files fstest.MapFS
}

func archives(t testing.TB) []string {
	paths, _ := filepath.Glob("../internal/model/*/testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no stories")
	}
	return paths
}

func isStory(file txtar.File) bool {
	return !slices.Contains([]string{".yaml", ".json", ".csv"}, filepath.Ext(file.Name)) && !strings.HasSuffix(file.Name, transcriptSuffix)
}

func readArchive(t testing.TB, path string) (*txtar.Archive, fstest.MapFS) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files, folder := fstest.MapFS{}, os.DirFS(filepath.Dir(path))
	beside, _ := fs.Glob(folder, "manifests/*")
	for _, name := range beside {
		data, err := fs.ReadFile(folder, name)
		if err != nil {
			t.Fatal(err)
		}
		files[name] = &fstest.MapFile{Data: data}
	}
	for _, file := range archive.Files {
		files[file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return archive, files
}

func TestStories(t *testing.T) {
	for _, path := range archives(t) {
		model := filepath.Base(filepath.Dir(filepath.Dir(path)))
		t.Run(model+"/"+strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			archive, files := readArchive(t, path)
			rewritten := &txtar.Archive{Comment: archive.Comment}
			for _, file := range archive.Files {
				if !strings.HasSuffix(file.Name, transcriptSuffix) {
					rewritten.Files = append(rewritten.Files, file)
				}
				if !isStory(file) {
					continue
				}
				transcript := txtar.File{Name: file.Name + transcriptSuffix}
				if known := files[transcript.Name]; known != nil {
					transcript.Data = known.Data
				}
				t.Run(file.Name, func(t *testing.T) {
					const seeds = 8
					s := story{file.Name, file.Data, files}
					result, got := s.play(t, seeds)
					wantCause(t, result, s.notes("cause")...)
					if *update {
						transcript.Data = got
					} else if difference := cmp.Diff(string(transcript.Data), string(got)); difference != "" {
						t.Errorf("the transcript differs; if that is meant, run `go test ./sim -update`:\n%s", difference)
					}
				})
				rewritten.Files = append(rewritten.Files, transcript)
			}
			if !*update {
				return
			}
			err := os.WriteFile(path, txtar.Format(rewritten), 0o644)
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

// notes are what the story's lines "# KEY: TEXT" say.
func (s story) notes(key string) (texts []string) {
	for line := range strings.Lines(string(s.text)) {
		if text, found := strings.CutPrefix(strings.TrimSpace(line), "# "+key+": "); found {
			texts = append(texts, text)
		}
	}
	return texts
}

func (s story) open(t testing.TB) (*trial.Plan, trial.Target) {
	return open(t, append([]byte("apiVersion: raysim/v1\nkind: Scenario\n"), s.text...), s.files)
}

func (s story) play(t *testing.T, seeds int) (*metrics.Result, []byte) {
	plan, target := s.open(t)
	target = check.Target(target)
	result, err := trial.Run(t.Context(), plan, target, trial.Options{Seed: 1, Trials: seeds})
	if err != nil {
		t.Fatal(err)
	}
	first, err := trial.Trial{Plan: plan, Target: target, Seed: 1, Detailed: true}.Play(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return result, transcriptOf(first, result.Findings)
}

func transcriptOf(played metrics.Trial, findings []metrics.Finding) []byte {
	var out bytes.Buffer
	fmt.Fprintln(&out, strings.TrimSpace(fmt.Sprint(played.Outcome, " ", played.Why.Key)))
	for _, link := range played.Why.Chain {
		fmt.Fprintln(&out, "  "+link)
	}
	if played.Why.Quote != "" {
		fmt.Fprintln(&out, "  > "+played.Why.Quote)
	}
	for _, f := range findings {
		fmt.Fprintf(&out, "%s %s: %s: %s\n", f.Severity, f.Rule, f.Object, f.Message)
	}
	var lines []string
	for _, e := range played.Detail.Events {
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%.3f %s %s %s", e.At, e.Object, e.Reason, e.Message))+"\n")
	}
	// Nobody reads the middle of a long timeline, and its hash still shows a change.
	const shown = 40
	if hidden := len(lines) - 2*shown; hidden > shown {
		hash := crc32.ChecksumIEEE([]byte(strings.Join(lines[shown:shown+hidden], "")))
		lines = slices.Replace(lines, shown, shown+hidden, fmt.Sprintf("... %d events, hash %08x\n", hidden, hash))
	}
	out.WriteString(strings.Join(lines, ""))
	return out.Bytes()
}
