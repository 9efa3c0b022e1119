//go:build browser

package reports

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

var (
	screenshots = flag.String("screenshots", "", "save a picture of each page at each width in this folder")
	given       = flag.String("pages", "", "also check the HTML files that match this absolute pattern")
	dark        = flag.Bool("dark", false, "use the dark colours")
)

func browser(t *testing.T) context.Context {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(2*time.Minute))
	options = append(options, chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("force-dark-mode", *dark))
	if os.Geteuid() == 0 {
		// Chromium does not start as root otherwise.
		options = append(options, chromedp.NoSandbox)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return ctx
}

// layoutFaults lists what a reader would find wrong.
const layoutFaults = `(() => {
  const faults = [], box = e => e.getBoundingClientRect(), one = s => document.querySelector(s);
  if (document.scripts.length) faults.push("has a script");
  if (performance.getEntriesByType("resource").length || one("[src], [href]:not([href^='data:'])")) faults.push("needs another file");
  if (document.documentElement.scrollWidth > innerWidth) faults.push("scrolls sideways");
  if (box(one(".verdict .headline")).top > innerHeight) faults.push("the verdict is below the first screen");
  if (getComputedStyle(one(".verdict")).display !== "flex") faults.push("the style sheet did not apply");
  if (one(".cause") && one("figure") && box(one(".cause")).top > box(one("figure")).top) faults.push("pictures come before causes");
  if (document.querySelectorAll("*").length > 20000) faults.push("has too many elements");
  const overlap = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  for (const figure of document.querySelectorAll("figure")) {
    if (![...figure.querySelectorAll("svg[role=img]")].some(svg => svg.checkVisibility())) faults.push("a figure shows no picture");
  }
  for (const svg of [...document.querySelectorAll("svg[role=img]")].filter(svg => svg.checkVisibility())) {
    const frame = box(svg), texts = [...svg.querySelectorAll("text")].map(text => ({text, at: box(text)}));
    if (frame.width < 200 || frame.height < 20) faults.push("a picture has no size");
    if (frame.width < 0.75 * svg.viewBox.baseVal.width) faults.push("a picture has shrunk until its text cannot be read");
    texts.forEach((a, i) => texts.slice(i + 1).forEach(b => {
      if (overlap(a.at, b.at)) faults.push("labels overlap: " + a.text.outerHTML + b.text.outerHTML);
    }));
    for (const shape of svg.children) {
      const b = box(shape);
      if (b.left < frame.left - 1 || b.right > frame.right + 1 || b.top < frame.top - 1 || b.bottom > frame.bottom + 1)
        faults.push("outside its picture: " + shape.outerHTML);
    }
  }
  for (const cell of document.querySelectorAll("td:not(.number)")) {
    if (cell.checkVisibility() && cell.textContent.length > 20 && box(cell).width < 90)
      faults.push("a column is squeezed: " + cell.textContent);
  }
  return faults.slice(0, 5);
})()`

// textsShown has the text of each element that a selector finds and a reader sees.
const textsShown = `[...document.querySelectorAll(%q)]
  .filter(e => e.checkVisibility() && e.getClientRects().length).map(e => e.textContent)`

type part struct {
	selector string
	count    int
	// text is in the last of them.
	text string
}

var wantedParts = map[string][]part{
	"result": {
		// Three plots and the timeline, of two trials.
		{"[role=img] .mark.fault", 8, hostile + " of " + hostile + ", and 1 more"},
		{"figure text.threshold", 6, ": 1m"},
		{"details[open] tbody tr", 2, "Pod own"},
		{"details:not([open]) summary", 4, "all 3 events"},
	},
	"plan": {
		{"figure text.point.best", 2, "chosen: 2"},
		{"[role=img] .mark.bad", 6, "(fails)"},
		{"[role=img] .mark.good", 2, "(holds)"},
		{"[role=img] .whisker", 6, ""},
		{"[role=img] .joint", 1, ""},
		{"figure text.threshold", 4, "budget 500"},
	},
	"survival": {{"[role=img] .bar.bad", 1, "no recovery"}, {"[role=img] .bar.series3", 1, "30s"}, {".cause code", 1, "raysim run"}},
	"tuning":   {{"figure text.point.best", 2, "chosen: 4"}, {"figure text.threshold", 2, "at most 5%"}},
	"crowded":  {{"figure text.point.best", 2, "chosen: 方針-2, 2"}},
}

func TestPagesInABrowser(t *testing.T) {
	pages := pagesWith(t, hostile, FormatHTML)
	pages["large"] = render(t, FormatHTML, resultWith("fleet", 100_000, 5000))
	pages["crowded"] = render(t, FormatHTML, crowdedPlan())
	ctx := browser(t)
	for name, document := range pages {
		path := filepath.Join(t.TempDir(), name+".html")
		if err := os.WriteFile(path, []byte(document), 0o600); err != nil {
			t.Fatal(err)
		}
		inspect(ctx, t, path, wantedParts[name])
		text := run(ctx, t, chromedp.Evaluate[string]("document.body.innerText"))
		want := cmp.Or(map[string]string{"large": "10000 of 100000 trials failed", "crowded": "方針-999"}[name], hostile)
		if !strings.Contains(text, want) {
			t.Errorf("%s: the page does not show %q", name, want)
		}
	}
}

func TestGivenPagesInABrowser(t *testing.T) {
	paths, err := filepath.Glob(*given)
	if err != nil || len(paths) == 0 {
		t.Skip("-pages names no file")
	}
	ctx := browser(t)
	for _, path := range paths {
		inspect(ctx, t, path, nil)
	}
}

// inspect opens a page as on a phone, a tablet and two desktops.
func inspect(ctx context.Context, t *testing.T, path string, parts []part) {
	t.Helper()
	name := strings.TrimSuffix(filepath.Base(path), ".html")
	run(ctx, t, chromedp.Navigate("file://"+path))
	for _, width := range []int64{400, 800, 1001, 1280} {
		run(ctx, t, chromedp.EmulateViewport(width, 800))
		if faults := run(ctx, t, chromedp.Evaluate[[]string](layoutFaults)); len(faults) > 0 {
			t.Errorf("%s, %d pixels wide: %q", name, width, faults)
		}
		for _, want := range parts {
			got := run(ctx, t, chromedp.Evaluate[[]string](fmt.Sprintf(textsShown, want.selector)))
			if len(got) != want.count || !strings.Contains(got[len(got)-1], want.text) {
				t.Errorf("%s, %d pixels wide: %s shows %q, want %d and %q", name, width, want.selector, got, want.count, want.text)
			}
		}
		if *screenshots != "" {
			picture := run(ctx, t, chromedp.FullScreenshot(100))
			if err := os.WriteFile(filepath.Join(*screenshots, fmt.Sprintf("%s-%d.png", name, width)), picture, 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func run[T any](ctx context.Context, t *testing.T, action chromedp.Action[T]) T {
	t.Helper()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		t.Fatal(err)
	}
	return value
}
