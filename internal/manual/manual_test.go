// Package manual holds the README, the changelog and docs/ together. It has only tests.
package manual

import (
	"io/fs"
	"net/url"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

var repository = os.DirFS("../..")

// page is a Markdown file's anchors, and its links as paths from the repository's root.
type page struct {
	anchors []string
	links   []url.URL
}

// GitHub drops these from a heading to make its anchor.
var punctuation = regexp.MustCompile(`[^\pL\pN _-]`)

func read(t *testing.T, files fs.FS, name string) (p page) {
	t.Helper()
	source, err := fs.ReadFile(files, name)
	if err != nil {
		t.Fatal(err)
	}
	add := func(destination []byte) error {
		link, err := url.Parse(string(destination))
		switch {
		case err != nil || link.IsAbs():
			return err
		case link.Path == "":
			link.Path = name
		default:
			link.Path = path.Join(path.Dir(name), link.Path)
		}
		p.links = append(p.links, *link)
		return nil
	}
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	err = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if !entering {
			return ast.WalkContinue, nil
		}
		switch n := n.(type) {
		case *ast.Heading:
			words := punctuation.ReplaceAllString(strings.ToLower(string(n.Lines().Value(source))), "")
			p.anchors = append(p.anchors, strings.ReplaceAll(words, " ", "-"))
		case *ast.Link:
			return ast.WalkContinue, add(n.Destination)
		case *ast.Image:
			return ast.WalkContinue, add(n.Destination)
		}
		return ast.WalkContinue, nil
	})
	if err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return p
}

func pagesOf(t *testing.T, files fs.FS) map[string]page {
	pages := map[string]page{}
	for _, pattern := range []string{"*.md", "docs/*.md", "docs/*/*.md"} {
		names, _ := fs.Glob(files, pattern)
		for _, name := range names {
			pages[name] = read(t, files, name)
		}
	}
	return pages
}

func brokenLinks(t *testing.T, files fs.FS) (broken []string) {
	pages := pagesOf(t, files)
	for name, p := range pages {
		for _, link := range p.links {
			_, err := fs.Stat(files, link.Path)
			if err != nil || link.Fragment != "" && !slices.Contains(pages[link.Path].anchors, link.Fragment) {
				broken = append(broken, name+" links to "+link.String())
			}
		}
	}
	slices.Sort(broken)
	return broken
}

func TestEveryLinkResolves(t *testing.T) {
	for _, link := range brokenLinks(t, repository) {
		t.Errorf("%s, which is not there", link)
	}
}

func TestABrokenLinkIsFound(t *testing.T) {
	got := brokenLinks(t, fstest.MapFS{
		"README.md": {Data: []byte("[a](docs/a.md#whats-in-run) [b](docs/a.md#gone) [c](https://example.com/c.md) `[d](d.md)`")},
		"docs/a.md": {Data: []byte("# What's in `run`?\n\n| Up |\n|---|\n| [a](../README.md) [b](#whats-in-run) ![c](c.png) |")},
	})
	if want := []string{"README.md links to docs/a.md#gone", "docs/a.md links to docs/c.png"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestTheReadmeLinksToEveryPage(t *testing.T) {
	pages := pagesOf(t, repository)
	for name := range pages {
		if name != "README.md" && !slices.ContainsFunc(pages["README.md"].links, func(link url.URL) bool { return link.Path == name }) {
			t.Errorf("README.md has no link to %s", name)
		}
	}
}
