package spec

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/secret"
	"github.com/raysim/raysim/internal/view"
)

// described has all that a node holds, with its lines.
func described(text []byte, n *node) []byte {
	if n == nil {
		return text
	}
	text = fmt.Appendf(text, "(%s:%d %d %q %t", n.File, n.Line, n.kind, n.text, n.literal)
	for _, part := range slices.Concat(n.keys, n.items, []*node{n.repeated}) {
		text = described(text, part)
	}
	return append(text, ')')
}

// objectsBy gives the objects of a text, or what is wrong with it.
func objectsBy(inPieces bool, text string) (_ string, err error) {
	var docs, objects []*node
	if inPieces {
		docs, err = parseInPieces("f", strings.NewReader(text), jsonStart.MatchString(text))
	} else {
		docs, err = parse("f", []byte(text))
	}
	for i := 0; err == nil && i < len(docs); i++ {
		objects, err = flatten(objects, docs[i])
	}
	return string(described(nil, listOf(objects).unshelved())), err
}

const (
	itemYAML = "- apiVersion: v1\n  kind: Pod\n  metadata:\n    name: a\n    name: b\n" +
		"  spec:\n    note: |\n      - x\n\n      items:\n    n: 1.30\n"
	listYAML = "apiVersion: v1\nitems:\n" + itemYAML + "# between\n\n" + itemYAML + "kind: List\nmetadata: {}\n"
	itemJSON = "{\"apiVersion\": \"v1\",\n \"kind\": \"Pod\", \"a\": [1, 2.5, null, true, \"\\u00e9\\n\", {}],\n \"a\": []}"
	listJSON = "{\"apiVersion\": \"v1\", \"items\": [\n" + itemJSON + ",\n" + itemJSON + "\n],\n\"kind\": \"List\"}\n"
)

var soundLists = map[string]string{
	"kubectl's YAML": listYAML,
	"CRLF":           strings.ReplaceAll(listYAML, "\n", "\r\n"),
	"CR twice":       strings.ReplaceAll(listYAML, "\n", "\r\r\n"),
	"indented items": "kind: List\nitems: # all\n  - {kind: A}\n  -\n    kind: B\n",
	"kind only once": "apiVersion: v1\nkind: PodList\nitems:\n- metadata: {name: a}\n",
	"anchors": "items:\n- {kind: A, x: &x {a: 1}}\n- {kind: B, x: *x, y: {<<: *x}}\n" +
		"- {kind: C, x: &x 2, y: *x}\nkind: List\n---\nz: *x\n",
	"documents":           "%YAML 1.1\n---\nkind: A\n...\n---\n# none\n--- {kind: B}\n---\n" + listYAML + "---\nkind: C",
	"items that are none": "kind: A\nitems:\n  a: 1\n---\nkind: List\nitems:\n",
	"items of no List":    "kind: A\nitems:\n- a: 1\n- 2\n",
	"a List in a List":    "items:\n- kind: List\n  items:\n  - kind: A\nkind: List\n",
	"JSON in YAML":        "items:\n- {\n  \"kind\": \"A\"\n}\nkind: List\n",
	"a long line":         "items:\n- {kind: A, a: " + strings.Repeat("b ", 50_000) + "}\nkind: List\n",
	"kubectl's JSON":      listJSON,
	"appended JSON":       listJSON + listJSON + itemJSON,
	"an array":            "[" + itemJSON + "," + itemJSON + "]",
	"JSON between ---":    "{\"kind\": \"A\"}\n---\n{\"kind\": \"B\"}\n",
}

var faultyLists = map[string]string{
	"appended YAML":        listYAML + listYAML,
	"YAML without its end": "apiVersion: v1\nitems:\n" + itemYAML + itemYAML,
	"YAML cut in quotes":   "apiVersion: v1\nitems:\n" + itemYAML + "- a: \"b\n",
	"a tab":                "items:\n" + itemYAML + "- a:\n\t- b\nkind: List\n",
	"an unknown alias":     "items:\n- {a: &a 1}\n- {b: *a,\n  c: *b}\nkind: List\n",
	"a template":           "items:\n" + itemYAML + "- a: {{ .Values.a }}\nkind: List\n",
	"a page":               "items:\n" + itemYAML + "kind: List\nmetadata: {continue: x}\n",
	"too deep":             "items:\n- " + strings.Repeat("[", 99) + strings.Repeat("]", 99) + "\nkind: List\n",
	"JSON cut short":       listJSON[:len(listJSON)-30],
	"a missing comma":      strings.Replace(listJSON, "},\n{", "}\n{", 1),
}

func TestALargeFileReadsAsASmallOne(t *testing.T) {
	for faulty, texts := range map[bool]map[string]string{false: soundLists, true: faultyLists} {
		for name, text := range texts {
			want, wantErr := objectsBy(false, text)
			got, err := objectsBy(true, text)
			if (err != nil) != faulty || fmt.Sprint(err) != fmt.Sprint(wantErr) || !faulty && got != want {
				t.Errorf("%s:\n got %.900s %v\nwant %.900s %v", name, got, err, want, wantErr)
			}
		}
	}
}

// A cut in a wrong place may refuse a text, but must never change what it says.
func FuzzPieces(f *testing.F) {
	for _, texts := range []map[string]string{soundLists, faultyLists} {
		for _, text := range texts {
			f.Add(text[:min(len(text), 1000)])
		}
	}
	f.Fuzz(func(t *testing.T, text string) {
		want, wantErr := objectsBy(false, text)
		got, err := objectsBy(true, text)
		wantBadInput(t, err)
		if err == nil && wantErr == nil && got != want {
			t.Errorf("\n got %s\nwant %s", got, want)
		}
	})
}

const dumpedPod = `- apiVersion: v1
  kind: Pod
  metadata: {name: web-%[1]d, uid: u%[1]d, labels: {app: web}}
  spec:
    nodeName: node-%[1]d
    readinessGates: [conditionType: a]
    containers:
    - {name: main, image: "app:${tag}", env: [{name: TOKEN, value: %[2]s}], volumeMounts: [{name: kube-api-access-%[1]d, mountPath: /a}]}
    volumes: [{name: kube-api-access-%[1]d, projected: {}}]
  status: {phase: Pending, message: not with last-secret}
`

// largeDump has like pods, but for the last.
func largeDump() (text string, pods int) {
	pods = largestParsedWhole/len(dumpedPod) + 100
	var list strings.Builder
	for i := range pods - 1 {
		fmt.Fprintf(&list, dumpedPod, i, "first-secret")
	}
	return "apiVersion: v1\nitems:\n" + list.String() + fmt.Sprintf(dumpedPod, pods-1, "last-secret") + "kind: List\n", pods
}

func TestTheObjectsOfALargeDumpKeepTheirLinesAndShareTheirSpecs(t *testing.T) {
	text, pods := largeDump()
	source := input.Source{Stdin: strings.NewReader("\ufeff" + text)}
	all, err := ReadManifests(source, new(DefaultEnvironment(TestKinds)), []string{input.Stdin})
	if err != nil || len(all) != pods {
		t.Fatalf("%d of %d pods, %v", len(all), pods, err)
	}
	first := all[0].Object.(*view.Pod)
	for _, i := range []int{pods - 1, 1, pods / 2} {
		m, line := all[i], 3+i*strings.Count(dumpedPod, "\n")
		if m.kept.shelved == nil || m.Line != line || m.PositionOf("status.phase").Line != line+9 || m.Findings[0].Line != line+5 {
			t.Errorf("pod %d is at line %d, with %v; want line %d", i, m.Line, m.Findings, line)
		}
		if shares := m.Object.(*view.Pod).Spec == first.Spec; shares == (i == pods-1) || m.NodeName() != fmt.Sprint("node-", i) {
			t.Errorf("pod %d is on %q, and shares its spec: %t", i, m.NodeName(), shares)
		}
		if got := m.Text("status.message"); got != "not with "+secret.Hidden {
			t.Errorf("pod %d has the message %q", i, got)
		}
	}
}

func TestALargeSnapshotHasItsParametersAndTheDigestOfItsContent(t *testing.T) {
	const scenario = "{apiVersion: raysim/v1, kind: Scenario, params: {tag: 2}, environment: {snapshot: dump}, steps: [wait: 1s]}"
	load := func(dump string) *Scenario {
		s, err := LoadScenario(TestKinds, sourceOf(map[string]string{"s.yaml": scenario, "dump": dump}), "s.yaml", nil)
		if err != nil {
			t.Fatal(err)
		}
		return s
	}
	large := load(listYAML + "# " + strings.Repeat("-", largestParsedWhole) + "\n---\n" + fmt.Sprintf(dumpedPod, 1, "a"))
	small := load(listYAML + "---\n" + fmt.Sprintf(dumpedPod, 1, "a"))
	if large.Digest != small.Digest || large.Environment.Snapshot[0].kept.shelved == nil {
		t.Errorf("the digests are %s and %s", large.Digest, small.Digest)
	}
	text, pods := largeDump()
	if image := load(text).Environment.Snapshot[pods-1].Text("spec.containers.0.image"); image != "app:2" {
		t.Errorf("the image is %s", image)
	}
}

type endless string

func (e endless) Read(into []byte) (int, error) { return copy(into[:len(into)&^1], e), nil }

func TestInputWithoutAnEndIsRefused(t *testing.T) {
	for _, c := range []struct{ head, rest, want string }{
		{"a: ", "b\n", ":1: what begins here is over the limit of 256 MiB"},
		{"[{\"a\": 1},\n", "1,", ":2: the file is past the limit of 1 million objects"},
	} {
		source := input.Source{Stdin: io.MultiReader(strings.NewReader(c.head), endless(strings.Repeat(c.rest, 256)))}
		_, err := ReadManifests(source, new(DefaultEnvironment(TestKinds)), []string{input.Stdin})
		if !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("got %v, want %s", err, c.want)
		}
	}
}
