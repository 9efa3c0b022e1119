package main

import (
	"errors"
	"path/filepath"
	"slices"
	"testing"
)

func TestKeepingADisagreementLeavesTheOthersOfItsSeed(t *testing.T) {
	folder := t.TempDir()
	agreeing, standing := readRecordings(t, mended+"/*.yaml")[0], readRecordings(t, known+"/*.yaml")[0]
	standing.Seed = agreeing.Seed
	// The first was known before it was mended.
	err := errors.Join(
		writeYAML(filepath.Join(folder, known, agreeing.fileName()), agreeing),
		keepShrunk(t.Context(), folder, agreeing),
		keepShrunk(t.Context(), folder, standing),
	)
	got, _ := filepath.Glob(filepath.Join(folder, "*", "*"))
	want := []string{filepath.Join(folder, known, standing.fileName()), filepath.Join(folder, mended, agreeing.fileName())}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q and %v, want %q", got, err, want)
	}
}
