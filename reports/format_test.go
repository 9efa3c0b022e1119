package reports

import (
	"bytes"
	"encoding/xml"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/prometheus/common/expfmt"
	"github.com/prometheus/common/model"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	markdownhtml "github.com/yuin/goldmark/renderer/html"
	"golang.org/x/net/html"

	"github.com/raysim/raysim/metrics"
)

// parse returns the elements of a document, in order, and its text.
func parse(t *testing.T, format Format, document string) (elements []string, text string) {
	t.Helper()
	if format == FormatMarkdown {
		var out bytes.Buffer
		markdown := goldmark.New(goldmark.WithExtensions(extension.GFM), goldmark.WithRendererOptions(markdownhtml.WithUnsafe()))
		if err := markdown.Convert([]byte(document), &out); err != nil {
			t.Fatal(err)
		}
		document = out.String()
	}
	root, err := html.Parse(strings.NewReader(document))
	if err != nil {
		t.Fatal(err)
	}
	for node := range root.Descendants() {
		if node.Type == html.TextNode {
			text += node.Data
		} else {
			elements = append(elements, node.Data)
		}
	}
	return elements, text
}

func TestNamesStayTextInPages(t *testing.T) {
	const plain = "NAME"
	for _, format := range []Format{FormatHTML, FormatMarkdown} {
		plainPages := pagesWith(t, plain, format)
		for _, name := range []string{hostile, "# 1", "1. A", "- A", "```", "~~A~~ $B$ _C_"} {
			for kind, document := range pagesWith(t, name, format) {
				wantElements, wantText := parse(t, format, plainPages[kind])
				elements, text := parse(t, format, document)
				if !slices.Equal(elements, wantElements) {
					t.Errorf("%s as %s: %q changed the elements from\n%v to\n%v", kind, format, name, wantElements, elements)
				}
				// Charts shorten long names, so only Markdown has all of its text to compare.
				if want := strings.ReplaceAll(wantText, plain, name); !strings.Contains(text, name) || format == FormatMarkdown && text != want {
					t.Errorf("%s as %s: got the text\n%s\nwant\n%s", kind, format, text, want)
				}
			}
		}
	}
}

func TestNamesDoNotSteerATerminal(t *testing.T) {
	if text := render(t, FormatText, flakesWith("a\x1b[2Jb\nc")); !strings.Contains(text, "a [2Jb c") || strings.Contains(text, "\x1b") {
		t.Errorf("got %q", text)
	}
}

func TestJUnitFollowsTheVerdict(t *testing.T) {
	for status, want := range map[metrics.Status][2]int{
		metrics.Holds: {0, 0}, metrics.Fails: {1, 0}, metrics.Unproven: {1, 0}, metrics.Incomplete: {0, 1},
	} {
		result := resultWith(hostile, 20, 1)
		result.Verdict.Status, result.Causes[0].Cause = status, "\x00"
		var got junitSuites
		if err := xml.Unmarshal([]byte(render(t, FormatJUnit, result)), &got); err != nil {
			t.Fatal(err)
		}
		test := got.Suite.Cases[0]
		if test.Name != hostile || [2]int{got.Suite.Failures, got.Suite.Errors} != want || (test.Failure != nil) != (want[0] > 0) ||
			(test.Error != nil) != (want[1] > 0) {
			t.Errorf("%s: got %+v", status, got)
		}
		if test.Failure != nil && !strings.Contains(test.Failure.Text, "--seed 0 --trials 1") {
			t.Errorf("%s: no replay command in %q", status, test.Failure.Text)
		}
	}
}

func TestPrometheusServesWhatItWrites(t *testing.T) {
	result := resultWith(hostile, 20, 1)
	written := render(t, FormatPrometheus, result)
	served := httptest.NewRecorder()
	MetricsHandler(func() *metrics.Result { return result }).ServeHTTP(served,
		httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/metrics", nil))
	if served.Body.String() != written {
		t.Errorf("served:\n%s\nwrote:\n%s", served.Body, written)
	}
	parser := expfmt.NewTextParser(model.LegacyValidation)
	families, err := parser.TextToMetricFamilies(strings.NewReader(written))
	if err != nil {
		t.Fatal(err)
	}
	if rate := families["raysim_flake_ratio"].GetMetric()[0]; rate.GetGauge().GetValue() != 0.1 || rate.GetLabel()[0].GetValue() != hostile {
		t.Errorf("got %v, want 0.1 under the scenario's name", rate)
	}
}

func TestLargeRunsGiveSmallPages(t *testing.T) {
	result := resultWith("demo", 100_000, 5000)
	// GitHub takes a comment of 64 KiB.
	for format, most := range map[Format]int{
		FormatHTML: 256 << 10, FormatMarkdown: 64 << 10, FormatJUnit: 64 << 10, FormatPrometheus: 64 << 10,
	} {
		if size := len(render(t, format, result)); size > most {
			t.Errorf("%s: got %d bytes, want at most %d", format, size, most)
		}
	}
}

func TestAnOpenComparisonDoesNotReadAsTheSame(t *testing.T) {
	want := `UNDECIDED  B is not shown to be worse than A (p = 0.204, Fisher's exact test)
B less A is +8 points; the 95% interval is -2.2 to +19.5.
The runs are too few to tell the rates apart. About 162 on each side would show a true difference of +8 points four times in five.

Rates
  Side  Failed  Rate    95% interval
  A       1/50    2%  0.35% to 10.5%
  B       5/50   10%   4.3% to 21.4%
`
	if got := render(t, FormatText, metrics.Compare(metrics.NewTrials(1, 50), metrics.NewTrials(5, 50))); got != want {
		t.Errorf("got:\n%s\nwant:\n%s", got, want)
	}
}
