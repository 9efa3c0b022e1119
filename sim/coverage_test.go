package sim_test

import (
	"bytes"
	"fmt"
	"iter"
	"math"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"github.com/raysim/raysim/internal/check/checktest"
	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/feature"
	"github.com/raysim/raysim/internal/model/all"
)

func stories(t testing.TB) iter.Seq[story] {
	return func(yield func(story) bool) {
		for _, path := range archives(t) {
			archive, files := readArchive(t, path)
			for _, file := range archive.Files {
				if isStory(file) && !yield(story{file.Name, file.Data, files}) {
					return
				}
			}
		}
	}
}

// transcript is the stored one, which TestStories holds to be true.
func (s story) transcript() []byte {
	if stored := s.files[s.name+transcriptSuffix]; stored != nil {
		return stored.Data
	}
	return nil
}

func TestEveryCodeIsReachedByAStory(t *testing.T) {
	reached := map[string]bool{}
	for s := range stories(t) {
		verdict, _, _ := strings.Cut(string(s.transcript()), "\n")
		for rule := range strings.SplitSeq(verdict, "/") {
			name, _, _ := strings.Cut(rule, ":")
			reached[name] = true
		}
	}
	// What only `explain` says of a dump is among its own cases.
	reviews, err := os.ReadFile("../cmd/raysim/testdata/reviews.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for _, wanted := range regexp.MustCompile(`# want: error ([a-z-]+)`).FindAllSubmatch(reviews, -1) {
		reached[string(wanted[1])] = true
	}
	declared := map[string]bool{}
	for _, code := range all.Codes() {
		if declared[code.Name] {
			t.Errorf("%s is declared twice", code.Name)
		}
		declared[code.Name] = true
		if !reached[code.Name] {
			t.Errorf("no story reaches %s: %s", code.Name, code.Meaning)
		}
	}
}

func TestTheDocsListEveryCode(t *testing.T) {
	const path, header = "../docs/causes.md", "| Code | Role | Meaning |\n|---|---|---|\n"
	roles := map[diagnose.Role]string{diagnose.Blocks: "blocks", diagnose.Passes: "passes", diagnose.Preceded: "preceded"}
	rows := ""
	for _, code := range all.Codes() {
		rows += fmt.Sprintf("| `%s` | %s | %s |\n", code.Name, roles[code.Role], code.Meaning)
	}
	checktest.WantTable(t, path, header, rows, *update)
}

// A story with a line "# with FEATURE: TEXT" or "# without FEATURE: TEXT" is played again with that one feature turned on or off.
// Only then may its transcript have the text. This changes the feature for all, so the test is not parallel.
func TestEveryFeatureHasAStoryOnBothSides(t *testing.T) {
	sides := map[string]feature.Version{"with": {}, "without": {math.MaxInt}}
	told := map[*feature.Feature]bool{}
	for s := range stories(t) {
		for _, f := range all.Features() {
			for side, since := range sides {
				for _, text := range s.notes(side + " " + f.Name) {
					told[f] = true
					other := s.playAs(t, f, since)
					if bytes.Contains(s.transcript(), []byte(text)) || !bytes.Contains(other, []byte(text)) {
						t.Errorf("%s: want %q only %s %s:\n%s", s.name, text, side, f.Name, diff.Diff("as it is", s.transcript(), side, other))
					}
				}
			}
		}
	}
	for _, f := range all.Features() {
		if !told[f] {
			t.Errorf("no story tells what %s changes", f.Name)
		}
	}
}

func (s story) playAs(t *testing.T, f *feature.Feature, since feature.Version) []byte {
	defer func(real feature.Version) { f.Since = real }(f.Since)
	f.Since = since
	_, transcript := s.play(t, 1)
	return transcript
}
