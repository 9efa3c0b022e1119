package main

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/check"
)

func TestSeeds(t *testing.T) {
	for text, want := range map[string]seeds{
		"3": {3}, "7,1-3,2": {1, 2, 3, 7}, "": nil, "3-1": nil, "a": nil, "-1": nil, "1-9999999": nil,
	} {
		var got seeds
		err := got.Set(text)
		if !slices.Equal(got, want) || (err == nil) != (want != nil) {
			t.Errorf("%q: got %v and %v, want %v", text, got, err, want)
		}
	}
}

func TestEveryPartIsDrawnAndCompiles(t *testing.T) {
	var drawn []string
	for seed := range uint64(200) {
		s := check.GenerateSettling(seed, "")
		_, err := compile(s)
		if err != nil {
			t.Fatalf("seed %d: %v\n%s", seed, err, s)
		}
		drawn = append(drawn, s.Parts...)
	}
	for _, part := range check.LabParts() {
		for seed := uint64(0); part.Apart && seed < 20; seed++ {
			s := check.GenerateSettling(seed, part.Name)
			_, err := compile(s)
			if err != nil {
				t.Fatalf("%s, seed %d: %v\n%s", part.Name, seed, err, s)
			}
			drawn = append(drawn, s.Parts...)
		}
		if part.Leads+part.Joins > 0 && !slices.Contains(drawn, part.Name) {
			t.Errorf("no scenario has %s", part.Name)
		}
	}
}

// No lab is installed here, so a run that played anything again would fail.
func TestARunResumesFromItsJournal(t *testing.T) {
	t.Setenv("RAYSIM_LAB", t.TempDir())
	r := readRecordings(t, "volcano.yaml")[0]
	o := options{seeds: seeds{r.Seed}, labs: 1, journal: journal(t.TempDir())}
	err := o.journal.write(&entry{recording: *r, Gap: &gap{Real: check.Lines{"mended since"}}})
	if err == nil {
		err = run(t.Context(), o)
	}
	if err != nil {
		t.Fatal(err)
	}
	err = os.WriteFile(o.journal.path(r.Seed), nil, 0o600)
	if err == nil {
		err = run(t.Context(), o)
	}
	if err == nil || !strings.Contains(err.Error(), "remove it to play that seed again") {
		t.Errorf("an empty entry gave %v", err)
	}
}
