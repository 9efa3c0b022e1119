package flakes

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/metrics"
)

var update = flag.Bool("update", false, "rewrite the expected transcripts")

// load returns an archive's files as the folder "ci", each passed through edit.
func load(t testing.TB, path string, edit func(string) string) (*txtar.Archive, input.Source) {
	t.Helper()
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for _, f := range archive.Files {
		if f.Name != "want" {
			files["ci/"+f.Name] = &fstest.MapFile{Data: []byte(edit(string(f.Data)))}
		}
	}
	return archive, input.Source{FS: files}
}

func unchanged(text string) string { return text }

func transcript(t *testing.T, source input.Source) string {
	t.Helper()
	history, err := Read(source, "ci")
	if err != nil {
		t.Fatal(err)
	}
	r := history.Report()
	var b strings.Builder
	fmt.Fprintf(&b, "jobs %d/%d, %d apart; %d failures\n", r.Jobs.Failed, r.Jobs.Total, r.Jobs.Broken, r.Failures)
	for _, c := range r.Causes {
		fmt.Fprintf(&b, "cause %d %v: %s\n", c.Count, c.Tests, c.Cause)
	}
	for _, test := range r.Tests {
		fmt.Fprintf(&b, "test %s %s: %s %d/%d, %d in subtests, %d skipped, %d unfinished\n",
			test.Suite, test.Name, test.Health, test.Failed, test.Total, test.InSubtests, test.Skipped, test.Broken)
	}
	for _, warning := range r.Warnings {
		fmt.Fprintln(&b, "warning", warning)
	}
	return b.String()
}

func TestTranscripts(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			archive, source := load(t, path, unchanged)
			got := transcript(t, source)
			if *update {
				archive.Files = slices.DeleteFunc(archive.Files, func(f txtar.File) bool { return f.Name == "want" })
				archive.Files = append(archive.Files, txtar.File{Name: "want", Data: []byte(got)})
				if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if want := string(archive.Files[len(archive.Files)-1].Data); got != want {
				t.Errorf("got:\n%s\nwant:\n%s", got, want)
			}
			_, pasted := load(t, path, func(text string) string { return strings.ReplaceAll(text, "--- FAIL: ", "---\u00a0FAIL:\u00a0") })
			if other := transcript(t, pasted); other != got {
				t.Errorf("with no-break spaces, got:\n%s\nwant:\n%s", other, got)
			}
			_, windows := load(t, path, func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") })
			if other := transcript(t, windows); other != got {
				t.Errorf("with a byte order mark and CRLF, got:\n%s\nwant:\n%s", other, got)
			}
		})
	}
}

func TestMask(t *testing.T) {
	for _, tc := range []struct {
		a, b string
		same bool
	}{
		{"took 1m3.5s at 2026-08-07T14:40:14Z", "took 900ms at 2026-08-08T01:02:03.5Z", true},
		{"pod web-7d9f8b6c5d-x7k2p", "pod web-5c6bd4f7b9-qzvwt", true},
		{"dial 10.0.0.1:80 in a.go:12", "dial 10.2.30.4:8080 in a.go:130", true},
		{"uid 123e4567-e89b-12d3-a456-426614174000", "uid aaaaaaaa-0000-4bbb-8ccc-dddddddddddd", true},
		{"pod ray-worker is down", "pod ray-driver is down", false},
		{"exit code 1", "exit code 137", false},
	} {
		if got := mask(tc.a) == mask(tc.b); got != tc.same {
			t.Errorf("masked as %q and %q; want them equal: %t", mask(tc.a), mask(tc.b), tc.same)
		}
	}
}

func TestCompareCountsEachSide(t *testing.T) {
	_, source := load(t, "testdata/go-log.txtar", unchanged)
	for _, tc := range []struct {
		only          Filter
		failed, total int
	}{
		{Filter{}, 3, 3},
		{Filter{Cause: "Unexpected STATUS"}, 2, 3},
		{Filter{Cause: "panic: test timed out after 5m0s"}, 1, 3},
		{Filter{Test: "TestB"}, 2, 3},
		{Filter{Test: "TestC", Cause: "nil map"}, 1, 2},
	} {
		c, err := Compare(source, "1 / 50", "ci", tc.only, 0)
		if err != nil {
			t.Fatal(err)
		}
		if c.A != metrics.NewTrials(1, 50) || c.B != metrics.NewTrials(tc.failed, tc.total) {
			t.Errorf("%+v: got %+v and %+v, want 1/50 and %d/%d", tc.only, c.A, c.B, tc.failed, tc.total)
		}
	}
}

func TestBadInput(t *testing.T) {
	source := input.Source{FS: fstest.MapFS{
		"cut.xml":   {Data: []byte("<testsuite>\n<testcase name=")},
		"deep.xml":  {Data: []byte(strings.Repeat("<testsuite>", 200))},
		"notes.txt": {Data: []byte("nothing to see")},
		"pass.log":  {Data: []byte("=== RUN   TestTotal\n--- PASS: TestTotal (0.00s)\n")},
	}}
	for _, tc := range []struct {
		side, want string
		only       Filter
	}{
		{side: "cut.xml", want: "cut.xml:2: the XML is cut off"},
		{side: "deep.xml", want: "limit of 100"},
		{side: "notes.txt", want: "notes.txt: found no test results"},
		{side: "pass.log", only: Filter{Test: "TestTotl"}, want: `did you mean "TestTotal"?`},
		{side: "50/1", want: "50/1 is not a count"},
		{side: "0/0", want: "0/0 is not a count"},
		{side: "1.5/9", want: "1.5/9 is not a count"},
		{side: "2/9", only: Filter{Cause: "x"}, want: "a count has no causes"},
	} {
		_, err := Compare(source, "1/50", tc.side, tc.only, 0)
		if _, bad := errors.AsType[*input.Error](err); !bad || !strings.Contains(err.Error(), tc.want) {
			t.Errorf("%s: got %v, want bad input with %q", tc.side, err, tc.want)
		}
	}
}

func FuzzRead(f *testing.F) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	for _, path := range paths {
		archive, _ := load(f, path, unchanged)
		for _, file := range archive.Files {
			f.Add(string(file.Data))
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		history, err := Read(input.Source{Stdin: strings.NewReader(text)}, input.Stdin)
		if err != nil {
			if _, bad := errors.AsType[*input.Error](err); !bad {
				t.Fatalf("got %v, want bad input", err)
			}
			return
		}
		r := history.Report()
		own := 0
		for _, test := range r.Tests {
			own += test.Failed - test.InSubtests
		}
		if own > r.Failures || r.Jobs.Failed > r.Failures {
			t.Errorf("%d failures of tests and %d of jobs, but causes for only %d", own, r.Jobs.Failed, r.Failures)
		}
	})
}
