package yamledit

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"go.yaml.in/yaml/v3"
)

func TestAnEditKeepsTheRest(t *testing.T) {
	for _, c := range []struct{ name, text, path, value, want string }{
		{"a comment", "a: 1  # why\nb: 2\n", "a", "5", "a: 5  # why\nb: 2\n"},
		{"quotes", "a: 'x'\ncpu: \"2\"\n", "a", `"it's"`, "a: 'it''s'\ncpu: \"2\"\n"},
		{"a quoted quantity", "cpu: \"2\"\n", "cpu", "4", "cpu: \"4\"\n"},
		{"text that reads as a boolean", "a: x\n", "a", `"no"`, "a: \"no\"\n"},
		{"Windows", "\ufeffa:\r\n    b: 1", "a.c.d", "2", "\ufeffa:\r\n    b: 1\r\n    c:\r\n        d: 2"},
		{"a setting above what is nested", "a: 1\nb:\n  c: 2\n", "d", "3", "a: 1\nd: 3\nb:\n  c: 2\n"},
		{"a list level with its key", "a:\n- x # one\n", "b", "[y1]", "a:\n- x # one\nb:\n- y1\n"},
		{"one more item", "a:\n  - {k: 1} # one\n", "a", `[{"k":1},{"k":2}]`, "a:\n  - {k: 1} # one\n  - k: 2\n"},
		{"flow", "a: {b: é, c: [1]} # d\n", "a.c.1", "2", "a: {b: é, c: [1, 2]} # d\n"},
		{"the first key of an item", "- a: 1\n  b: 2\n", "0.a", "null", "- b: 2\n"},
		{"JSON", "{\n\t\"a\": \"\\ud83d\\ude00\\/\"\n}", "b", "{c: x}", "{\n\t\"a\": \"\\ud83d\\ude00\\/\",\n\t\"b\": {\"c\": \"x\"}\n}"},
		{"YAML in a block", "a: |\n  # c\n  b: 1\n\n  d: 2\ne: 3\n", "a.b", "7", "a: |\n  # c\n  b: 7\n\n  d: 2\ne: 3\n"},
		{"YAML in JSON", `{"a": "b: 1\nc: 2\n"}`, "a.c", "3", `{"a": "b: 1\nc: 3\n"}`},
		{"an anchor", "a: &x {b: 1}\nc: *x\n", "a.b", "2", "a: &x {b: 2}\nc: *x\n"},
		{"an alias", "a: &x {b: 1, d: 1}\nc: *x # e\n", "c.b", "2", "a: &x {b: 1, d: 1}\nc: # e\n  b: 2\n  d: 1\n"},
		{"an alias that has the value", "a: &x {b: 1}\nc: *x\n", "c.b", "1", "a: &x {b: 1}\nc: *x\n"},
		{"a merge key", "a: &x {b: 1}\nc: {<<: *x}\n", "c.b", "null", "a: &x {b: 1}\nc: {<<: *x, b: null}\n"},
		{"a key that is there twice", "a: 1\na: 2\n", "a", "3", "a: 1\na: 3\n"},
	} {
		got, err := Set(c.text, Place{Path: strings.Split(c.path, ".")}, c.value)
		if err != nil || got != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

// embedded is a value that is written as text within another.
type embedded struct{ Value any }

// author makes up values, and writes them in the ways that people do.
type author struct {
	*rand.Rand
	comments int
}

func pick[T any](a *author, choices ...T) T { return choices[a.IntN(len(choices))] }

func (a *author) value(depth int) any {
	switch kind := a.IntN(5); {
	case depth > 0 && kind < 2:
		return a.mapping(depth)
	case depth > 0 && kind == 2:
		list := []any{}
		for range a.IntN(4) {
			list = append(list, a.value(depth-1))
		}
		return list
	}
	return pick[any](a, 1, 250, true, "word", "8Gi", "two words", "it's", `"q"`, "a: b", "x #y", "né 😀", "true", "", "${p}", "a\nb\n")
}

func (a *author) mapping(depth int) map[string]any {
	fields := map[string]any{}
	for range 1 + a.IntN(3) {
		fields[pick(a, "a", "b", "c", "x.io/y", "é")] = a.value(depth - 1)
	}
	return fields
}

func (a *author) comment() string {
	if a.IntN(3) > 0 {
		return ""
	}
	a.comments++
	return fmt.Sprintf(" # c%d.", a.comments)
}

func (a *author) inline(v any) string {
	var parts []string
	switch v := v.(type) {
	case map[string]any:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, a.inline(key)+": "+a.inline(v[key]))
		}
		return "{" + strings.Join(parts, ", ") + "}"
	case []any:
		for _, item := range v {
			parts = append(parts, a.inline(item))
		}
		return "[" + strings.Join(parts, pick(a, ", ", ",")) + "]"
	case string:
		if slices.Contains([]string{"a", "b", "c", "word", "8Gi", "two words", "x.io/y"}, v) && a.IntN(4) > 0 {
			return v
		}
		if !strings.Contains(v, "\n") && a.IntN(2) == 0 {
			return "'" + strings.ReplaceAll(v, "'", "''") + "'"
		}
	}
	text, _ := json.Marshal(v)
	return string(text)
}

// after writes what follows a key's colon or a dash at a column, with the line's end.
func (a *author) after(v any, column int, ofKey bool) string {
	anchor, text := pick(a, "", "", "", " &x"), ""
	indent := strings.Repeat(" ", column+pick(a, 2, 4))
	fields, _ := v.(map[string]any)
	list, _ := v.([]any)
	switch inner, isEmbedded := v.(embedded); {
	case isEmbedded:
		return " " + pick(a, "|", "|-") + a.comment() + "\n" + a.fields(inner.Value.(map[string]any), indent)
	case len(fields)+len(list) == 0 || a.IntN(4) == 0:
		return anchor + " " + a.inline(v) + a.comment() + "\n"
	case !ofKey && len(fields) > 0 && a.IntN(4) > 0:
		return a.fields(fields, indent)[column+1:]
	case ofKey && len(list) > 0 && a.IntN(2) == 0:
		indent = indent[:column]
	}
	for _, item := range list {
		text += indent + "-" + a.after(item, len(indent), false)
	}
	return anchor + a.comment() + "\n" + text + a.fields(fields, indent)
}

func (a *author) fields(fields map[string]any, indent string) (text string) {
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		text += indent + a.inline(key) + ":" + a.after(fields[key], len(indent), true) + pick(a, "", "", "", "\n")
	}
	return text
}

func (a *author) file(docs []any) string {
	var texts []string
	asJSON, indent := a.IntN(5) == 0, pick(a, "", "  ", "\t")
	for _, doc := range docs {
		fields := maps.Clone(doc.(map[string]any))
		if !asJSON {
			texts = append(texts, pick(a, "---\n", "---\n---\n", "--- # c0.\n")+a.fields(fields, ""))
			continue
		}
		fields["text"] = a.fields(fields["text"].(embedded).Value.(map[string]any), "")
		text, _ := json.MarshalIndent(fields, "", indent)
		texts = append(texts, string(text)+"\n")
	}
	text := strings.Join(texts, "")
	if a.IntN(3) == 0 {
		text = strings.TrimRight(text, "\n")
	}
	return pick(a, "", "\ufeff") + strings.ReplaceAll(text, "\n", pick(a, "\n", "\r\n"))
}

// change edits a value at a drawn path, and returns the same edit of its text. Keeps means that no comment may go.
func (a *author) change(v any, path []string) (changed any, edit func(string, int) (string, error), keeps bool) {
	value, at := a.value(2), func(doc int, key string) Place { return Place{doc, append(slices.Clone(path), key)} }
	set := func(key, value string) func(string, int) (string, error) {
		return func(text string, doc int) (string, error) { return Set(text, at(doc, key), value) }
	}
	deeper := func(v any) bool { return strings.ContainsAny(fmt.Sprintf("%T", v), "[.") && a.IntN(4) > 0 }
	isScalar := func(v any) bool { return !strings.ContainsAny(fmt.Sprintf("%T", v), "[.") }
	switch v := v.(type) {
	case embedded:
		changed, edit, keeps = a.change(v.Value, path)
		return embedded{changed}, edit, keeps
	case map[string]any:
		key := pick(a, append(slices.Sorted(maps.Keys(v)), "new")...)
		old, has := v[key]
		switch op := a.IntN(4); {
		case key == "text" || has && deeper(old):
			v[key], edit, keeps = a.change(old, at(0, key).Path)
		case op == 0:
			delete(v, key)
			edit = set(key, "null")
		case op == 1 && has:
			delete(v, key)
			v["moved"], keeps = old, true
			edit = func(text string, doc int) (string, error) { return Move(text, at(doc, key), "moved") }
		default:
			v[key], edit, keeps = value, set(key, a.inline(value)), isScalar(old)
		}
		return v, edit, keeps
	}
	list := v.([]any)
	i := a.IntN(len(list) + 1)
	key := strconv.Itoa(i)
	switch op := a.IntN(4); {
	case i == len(list):
		return append(list, value), set(key, a.inline(value)), true
	case deeper(list[i]):
		list[i], edit, keeps = a.change(list[i], at(0, key).Path)
		return list, edit, keeps
	case op == 0:
		return slices.Delete(list, i, i+1), set(key, "null"), false
	case op == 1:
		list[0], list[i] = list[i], list[0]
		return list, func(text string, doc int) (string, error) { return Move(text, at(doc, key), "0") }, true
	case op == 2:
		edit = func(text string, doc int) (string, error) { return Insert(text, at(doc, key), a.inline(value)) }
		return slices.Insert(list, i, value), edit, true
	}
	list[i], keeps = value, isScalar(list[i])
	return list, set(key, a.inline(value)), keeps
}

func read(t *testing.T, text string) (docs []any) {
	text = strings.TrimPrefix(text, "\ufeff")
	if values := jsonValues(text); values != nil {
		whole := text
		text = ""
		for _, span := range values {
			text += "--- " + strings.ReplaceAll(whole[span[0]:span[1]], "\t", " ") + "\n"
		}
	}
	for decoder := yaml.NewDecoder(strings.NewReader(text)); ; {
		var doc map[string]any
		err := decoder.Decode(&doc)
		if err != nil {
			return docs
		}
		if inner, has := doc["text"].(string); has {
			var value any
			err = yaml.Unmarshal([]byte(inner), &value)
			doc["text"] = embedded{value}
		}
		if err != nil {
			t.Errorf("the text within does not parse: %v", err)
		}
		if doc != nil {
			docs = append(docs, doc)
		}
	}
}

func TestAnEditOfTheTextIsThatOfItsValue(t *testing.T) {
	comment := regexp.MustCompile(`# c\d+\.`)
	for seed := range uint64(3000) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 1))}
		var docs []any
		for range 1 + a.IntN(2) {
			doc := a.mapping(3)
			doc["text"], docs = embedded{a.mapping(2)}, append(docs, doc)
		}
		text, which := a.file(docs), a.IntN(len(docs))
		_, edit, keeps := a.change(docs[which], nil)
		if a.IntN(20) == 0 {
			docs, edit = read(t, text), func(text string, doc int) (string, error) { return Insert(text, Place{Document: doc}, "{a: [1]}") }
			docs = slices.Insert(docs, which, any(map[string]any{"a": []any{1}}))
		}
		got, err := edit(text, which)
		problem := cmp.Diff(docs, read(t, got))
		switch {
		case err != nil:
			problem = err.Error()
		case keeps && len(comment.FindAllString(got, -1)) != len(comment.FindAllString(text, -1)):
			problem = "a comment is lost"
		case strings.HasPrefix(got, "\ufeff") != strings.HasPrefix(text, "\ufeff"),
			!strings.HasSuffix(got, "\n") && strings.HasSuffix(text, "\n"):
			problem = "the file begins or ends otherwise"
		case strings.Contains(text, "\r") && strings.Count(got, "\r\n") != strings.Count(got, "\n"):
			problem = "a line ends otherwise"
		}
		if problem != "" {
			t.Fatalf("seed %d: %s\nfrom:\n%s\nto:\n%s", seed, problem, text, got)
		}
	}
}

// An edit that is not refused leaves the other keys there.
func FuzzEdit(f *testing.F) {
	for seed := range uint64(20) {
		a := &author{Rand: rand.New(rand.NewPCG(seed, 1))}
		doc := a.mapping(2)
		doc["text"] = embedded{a.mapping(1)}
		f.Add(a.file([]any{doc}), slices.Min(slices.Collect(maps.Keys(doc)))+".0", `{"a": [1]}`)
	}
	f.Add("a: &x {b: 1}\nc: {<<: *x}\nd: |\n  e: [1, 2] # f\n", "d.e.1", "null")
	f.Add("a: word\n", "a.b", "1")
	f.Add("a: &x [*x]\n", "b", "1")
	f.Add("{\"a\": [\"b\", 1]}", "a.0", "1")
	f.Fuzz(func(t *testing.T, text, path, value string) {
		// The text is a user's, and the value is our own.
		if !json.Valid([]byte(value)) {
			return
		}
		at := Place{Path: strings.Split(strings.ToValidUTF8(path, ""), ".")}
		_, _ = Insert(text, at, value)
		_, _ = Move(text, at, value)
		edited, err := Set(text, at, value)
		if err != nil {
			return
		}
		var before, after map[string]any
		if yaml.Unmarshal([]byte(text), &before) != nil || yaml.Unmarshal([]byte(edited), &after) != nil {
			return
		}
		if len(after) < len(before)-1 || len(after) > len(before)+1 && len(before) > 0 {
			t.Errorf("one edit makes %q of %q", edited, text)
		}
	})
}
