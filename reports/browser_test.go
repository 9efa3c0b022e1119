//go:build browser

package reports

import (
	"context"
	"flag"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	cdpage "github.com/chromedp/cdproto/page"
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
	var requests, dialogs atomic.Int32
	chromedp.ListenTarget(ctx, func(event any) {
		switch e := event.(type) {
		case *network.EventRequestWillBeSent:
			if !strings.HasPrefix(e.Request.URL, "data:") {
				requests.Add(1)
			}
		case *cdpage.EventJavascriptDialogOpening:
			dialogs.Add(1)
		}
	})
	for name, document := range pages {
		path := filepath.Join(t.TempDir(), name+".html")
		if err := os.WriteFile(path, []byte(document), 0o600); err != nil {
			t.Fatal(err)
		}
		var (
			narrow, wide []string
			text         string
			picture      []byte
		)
		err := chromedp.Run(ctx,
			chromedp.EmulateViewport(400, 800), chromedp.Navigate("file://"+path), chromedp.Evaluate(layoutFaults, &narrow),
			chromedp.EmulateViewport(1280, 800), chromedp.Evaluate(layoutFaults, &wide),
			chromedp.Text("body", &text, chromedp.ByQuery), chromedp.FullScreenshot(&picture, 100))
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if len(narrow)+len(wide) > 0 {
			t.Errorf("%s: on a phone %q, on a desk %q", name, narrow, wide)
		}
		if want := map[bool]string{false: hostile, true: "10000 of 100000 trials failed"}[name == "large"]; !strings.Contains(text, want) {
			t.Errorf("%s: the page does not show %q", name, want)
		}
		if *screenshots != "" {
			if err := os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
	if int(requests.Load()) != len(pages) || dialogs.Load() > 0 {
		t.Errorf("%d pages made %d requests and opened %d dialogs; want one request each, for the page itself", len(pages), requests.Load(), dialogs.Load())
	}
}
