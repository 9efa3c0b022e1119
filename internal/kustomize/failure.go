package kustomize

import (
	"bytes"
	"cmp"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/raysim/raysim/internal/input"
)

var (
	// Each folder is first tried as a file, and the message tells of that at every level.
	detour = regexp.MustCompile(`accumulating (resources|components): |accumulation err='.*?must resolve to a file': |` +
		`recursed accumulation of path '[^']*': |accumulateDirectory: "|(?s:trouble configuring builtin \w+ with config: .*\n\x60: )`)
	// From where a message quotes a patch, an object or a generator's values, it may hold secrets.
	quotation = regexp.MustCompile(`(?s)(\[patch: |\{|map\[|\x60|\n|\\n|yaml: |(literal sources?|env source files:) ).*`)
	innermost = regexp.MustCompile(`.*recursed accumulation of path '([^']*)'`)
	// subject is a field or a file that a message names, or else a part of a kustomization that it speaks of.
	subject = regexp.MustCompile(`["']([^"' ]+)["']|(patch|literal|replace|var)`)
)

// failure words one of kustomize's errors, at the kustomization that it is about.
func (t *Tree) failure(err error) error {
	culprit := t
	if dir := innermost.FindStringSubmatch(err.Error()); dir != nil {
		culprit = cmp.Or(t.in(dir[1]), t)
	}
	cause := strings.ReplaceAll(detour.ReplaceAllString(err.Error(), ""), string(t.view.workDir)+string(filepath.Separator), "")
	cause = quotation.ReplaceAllString(cause, "$2...")
	at := culprit.at("")
	if named := subject.FindStringSubmatch(cause); named != nil {
		at = culprit.at(named[1] + named[2])
	}
	return at.Errorf("kustomize cannot build this: %s", cause).WithMend("`kubectl kustomize %s` says more", filepath.Dir(culprit.File))
}

// at is the first line of the kustomization that has some text outside a comment.
func (t *Tree) at(text string) input.Position {
	first, _, _ := strings.Cut(text, "\n")
	number := 0
	for line := range bytes.Lines(t.text) {
		number++
		if code, _, _ := strings.Cut(string(line), " #"); !strings.HasPrefix(code, "#") && strings.Contains(code, first) {
			return input.Position{File: t.File, Line: number}
		}
	}
	return input.Position{File: t.File, Line: 1}
}
