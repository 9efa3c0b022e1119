//go:build browser

package reports

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

var screenshots = flag.String("screenshots", "", "save a picture of each page in this folder")

func browser(t *testing.T) context.Context {
	t.Helper()
	options := append(slices.Clone(chromedp.DefaultExecAllocatorOptions[:]),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.WSURLReadTimeout(2*time.Minute))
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
  for (const svg of document.querySelectorAll("svg")) {
    const frame = box(svg);
    if (frame.width < 200 || frame.height < 20) faults.push("a picture has no size");
    for (const shape of svg.children) {
      const b = box(shape);
      if (b.left < frame.left - 1 || b.right > frame.right + 1 || b.top < frame.top - 1 || b.bottom > frame.bottom + 1)
        faults.push("outside its picture: " + shape.outerHTML);
    }
  }
  return faults.slice(0, 5);
})()`

func TestPagesInABrowser(t *testing.T) {
	pages := pagesWith(t, hostile, FormatHTML)
	pages["large"] = render(t, FormatHTML, resultWith("fleet", 100_000, 5000))
	ctx := browser(t)
	for name, document := range pages {
		path := filepath.Join(t.TempDir(), name+".html")
		if err := os.WriteFile(path, []byte(document), 0o600); err != nil {
			t.Fatal(err)
		}
		run(ctx, t, chromedp.Navigate("file://"+path))
		for _, width := range []int64{400, 1280} {
			run(ctx, t, chromedp.EmulateViewport(width, 800))
			if faults := run(ctx, t, chromedp.Evaluate[[]string](layoutFaults)); len(faults) > 0 {
				t.Errorf("%s, %d pixels wide: %q", name, width, faults)
			}
		}
		text := run(ctx, t, chromedp.Evaluate[string]("document.body.innerText"))
		if want := map[bool]string{false: hostile, true: "10000 of 100000 trials failed"}[name == "large"]; !strings.Contains(text, want) {
			t.Errorf("%s: the page does not show %q", name, want)
		}
		if *screenshots != "" {
			if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), run(ctx, t, chromedp.FullScreenshot(100)), 0o600); err != nil {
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
