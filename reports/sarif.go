package reports

import (
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"codeberg.org/chavacava/garif"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/lint"
	"github.com/raysim/raysim/internal/model/all"
	"github.com/raysim/raysim/internal/output"
	"github.com/raysim/raysim/metrics"
)

const (
	sarifSchema = "https://json.schemastore.org/sarif-2.1.0.json"
	homePage    = "https://github.com/raysim/raysim"
)

func writeSARIF(w io.Writer, r *metrics.Review) error {
	root, err := repositoryRoot()
	if err != nil {
		return err
	}
	driver := garif.NewDriver("raysim").WithInformationUri(homePage)
	driver.Version = r.Version
	results := []*garif.Result{}
	for _, f := range r.Findings {
		if !slices.ContainsFunc(driver.Rules, func(rule *garif.ReportingDescriptor) bool { return rule.Id == f.Rule }) {
			driver.Rules = append(driver.Rules, sarifRule(f.Rule))
		}
		result := garif.NewResult(garif.NewMessageFromText(joinPresent("; ", joinPresent(": ", f.Object, f.Message), f.Mend)))
		result.RuleId, result.Level = f.Rule, garif.ResultLevel(f.Severity)
		switch f.File {
		case "":
		case input.Name(input.Stdin):
			result.Message.Text = input.Position{File: f.File, Line: f.Line}.String() + ": " + result.Message.Text
		default:
			result.Locations = append(result.Locations, garif.NewLocation().WithURI(uriOf(f.File, root)).WithLineColumn(max(f.Line, 1), 1))
		}
		results = append(results, result)
	}
	// Code scanning takes a run without `results` as one that did not finish, rather than as a clean one.
	type finishedRun struct {
		*garif.Run
		Results []*garif.Result `json:"results"`
	}
	return output.JSON(w, struct {
		*garif.LogFile
		Runs []finishedRun `json:"runs"`
	}{&garif.LogFile{Schema: sarifSchema, Version: garif.Version210}, []finishedRun{{garif.NewRun(garif.NewTool(driver)), results}}})
}

// sarifRule has the three texts that code scanning requires. A rule that is not lint's is named by its id.
func sarifRule(id string) *garif.ReportingDescriptor {
	short, page := diagnose.Capitalised(strings.ReplaceAll(id, "-", " "))+".", "debugging.md"
	full := short + " raysim met this when it played the manifests in its simulator."
	if i := slices.IndexFunc(all.Lint.Rules(), func(rule lint.Rule) bool { return rule.Name == id }); i >= 0 {
		short, full, page = all.Lint.Rules()[i].Summary, all.Lint.Rules()[i].Summary, "lint.md"
	}
	rule := garif.NewRule(id)
	rule.ShortDescription, rule.FullDescription = garif.NewMultiformatMessageString(short), garif.NewMultiformatMessageString(full)
	rule.Help = garif.NewMultiformatMessageString(full + " The message says what will happen and, where that is known, how to mend it.")
	rule.HelpUri = homePage + "/blob/main/docs/" + page
	return rule
}

// repositoryRoot is the top of the git repository around the working directory, or else that directory.
func repositoryRoot() (string, error) {
	here, err := os.Getwd()
	if err != nil {
		return "", err
	}
	for dir := here; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		_, err := os.Lstat(filepath.Join(dir, ".git"))
		if err == nil {
			return dir, nil
		}
	}
	return here, nil
}

// uriOf is a path relative to root or, for a file outside it, a file: URI. Code scanning matches nothing else.
func uriOf(file, root string) string {
	absolute, _ := filepath.Abs(file) // It fails only without a working directory, and root came from that.
	relative, err := filepath.Rel(root, absolute)
	if err != nil || !filepath.IsLocal(relative) {
		return (&url.URL{Scheme: "file", Path: filepath.ToSlash(absolute)}).String()
	}
	return (&url.URL{Path: filepath.ToSlash(relative)}).String()
}
