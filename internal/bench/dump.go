package main

import (
	"bufio"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"strconv"
	"text/template"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"sigs.k8s.io/yaml"

	"github.com/raysim/raysim/internal/convert"
	"github.com/raysim/raysim/internal/model/all"
)

var dumpRow = row{"`explain` on a dump of 150,000 pods and 5,000 queued Jobs", func(m *meter) (string, string, string) {
	const pods = 150_000
	path := m.dump(pods, ".json")
	own, plain := m.command(1, m.raysim(), "explain", path), m.time(job{Decode: path, Size: pods})
	m.note(os.Remove(path))
	return cost(own), "decoding it with `encoding/json`: " + short(plain.CPU), ratio(own.CPU, plain.CPU) + " as long"
}}

var dumpGrowthRows = []row{
	{"Pods of a dump in YAML, as a snapshot", func(m *meter) (string, string, string) {
		const pods = 2000
		measure := func(pods int) timing {
			const scenario = "{apiVersion: raysim/v1, kind: Scenario, environment: {snapshot: %q}, steps: [expect: pods.running == %d]}"
			path := filepath.Join(m.scratch, "snapshot.yaml")
			m.note(os.WriteFile(path, fmt.Appendf(nil, scenario, m.dump(pods, ".yaml"), pods), 0o600))
			return m.command(0, m.raysim(), "run", path)
		}
		return growth(pods, measure(pods), measure(10*pods))
	}},
	{"Pods of a dump that `explain` reads, with a queued Job for every 30", func(m *meter) (string, string, string) {
		const pods = 3000
		measure := func(pods int) timing { return m.command(1, m.raysim(), "explain", m.dump(pods, ".json")) }
		return growth(pods, measure(pods), measure(10*pods))
	}},
}

// dump writes the dump of a cluster with some pods, and returns its path.
func (m *meter) dump(pods int, extension string) string {
	path := filepath.Join(m.scratch, "dump-"+strconv.Itoa(pods)+extension)
	m.note(writeDump(path, pods))
	return path
}

// dumped is one object of a dump: the part that it plays, and what the template of that part asks for.
type dumped struct {
	part                       string
	Serial, Node, Group, Quota int
}

const teams = 10

func (d dumped) Team() int      { return d.Group % teams }
func (d dumped) UID() string    { return fmt.Sprintf("00000000-0000-4000-8000-%012x", d.Serial) }
func (d dumped) Suffix() string { return fmt.Sprintf("%05x", d.Serial) }
func (d dumped) Hash() string   { return fmt.Sprintf("%x", sha256.Sum256([]byte(d.UID()))) }
func (d dumped) Address() string {
	return fmt.Sprintf("10.%d.%d.%d", d.Serial>>16, d.Serial>>8&255, d.Serial&255)
}

func (d dumped) Time() string {
	return time.Date(2026, time.March, 2, 9, 0, d.Serial/4, 0, time.UTC).Format(time.RFC3339)
}

// objectsOf lists a cluster with 30 pods and one queued Job for each node. A Job runs for every tenth node, which takes all quota.
func objectsOf(pods int) iter.Seq[dumped] {
	const replicas = 20
	nodes := (pods + 29) / 30
	quota := max(1, nodes/10/teams)
	running := quota * teams
	return func(yield func(dumped) bool) {
		serial := 0
		for _, run := range []struct {
			part              string
			count, firstGroup int
		}{
			{"node", nodes, 0}, {"daemon", nodes, 0}, {"pod", pods - nodes - running, 0}, {"jobPod", running, 0},
			{"runningJob", running, 0}, {"queuedJob", nodes, running},
			{"admittedWorkload", running, 0}, {"pendingWorkload", nodes, running},
			{"flavor", 1, 0}, {"clusterQueue", teams, 0}, {"localQueue", teams, 0},
		} {
			for i := range run.count {
				serial++
				d := dumped{part: run.part, Serial: serial, Node: i % nodes, Group: run.firstGroup + i, Quota: quota}
				if run.part == "pod" {
					d.Group /= replicas
				}
				if !yield(d) {
					return
				}
			}
		}
	}
}

type dumpParts map[string]json.RawMessage

func readDumpParts() (parts dumpParts, err error) {
	text, err := workloads.ReadFile("workloads/dump.objects.yaml")
	if err != nil {
		return nil, err
	}
	return parts, yaml.Unmarshal(text, &parts)
}

// listFormat is how kubectl writes a List.
type listFormat struct {
	head, between, tail string
	item                func(object []byte) (string, error)
}

var listFormats = map[string]listFormat{
	".json": {
		"{\n    \"apiVersion\": \"v1\",\n    \"items\": [\n", ",\n", "\n    ],\n    \"kind\": \"List\"\n}\n",
		func(object []byte) (string, error) {
			const indent = "    "
			text := bytes.NewBufferString(indent + indent)
			err := json.Indent(text, object, indent+indent, indent)
			return text.String(), err
		},
	},
	".yaml": {
		"apiVersion: v1\nitems:\n", "", "kind: List\n",
		func(object []byte) (string, error) {
			text, err := yaml.Marshal([]json.RawMessage{object})
			return string(text), err
		},
	},
}

// writeDump takes the format from the path.
func writeDump(path string, pods int) error {
	parts, err := readDumpParts()
	if err != nil {
		return err
	}
	format, templates := listFormats[filepath.Ext(path)], template.New("")
	for name, object := range parts {
		text, err := format.item(object)
		if err == nil {
			_, err = templates.New(name).Parse(text)
		}
		if err != nil {
			return err
		}
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	out, before := bufio.NewWriter(file), format.head
	for object := range objectsOf(pods) {
		fmt.Fprint(out, before)
		before, err = format.between, errors.Join(err, templates.ExecuteTemplate(out, object.part, object))
	}
	fmt.Fprint(out, format.tail)
	return errors.Join(err, out.Flush(), file.Close())
}

// decodeDump reads each item into its API type, and drops it. It knows the kinds beforehand, so no item is read twice.
func decodeDump(path string, pods int) (timing, error) {
	parts, err := readDumpParts()
	if err != nil {
		return timing{}, err
	}
	fresh := map[string]func() convert.APIObject{}
	for name, object := range parts {
		var kind metav1.TypeMeta
		err = errors.Join(err, json.Unmarshal(object, &kind))
		fresh[name] = all.Kinds.Find(kind.APIVersion, kind.Kind).New
	}
	file, openErr := os.Open(path)
	if err != nil || openErr != nil {
		return timing{}, errors.Join(err, openErr)
	}
	defer file.Close()
	began, used := time.Now(), ownCPU()
	decoder := json.NewDecoder(bufio.NewReaderSize(file, 64<<10))
	for token := json.Token(nil); err == nil && token != json.Delim('['); {
		token, err = decoder.Token()
	}
	for object := range objectsOf(pods) {
		if err == nil {
			err = decoder.Decode(fresh[object.part]())
		}
	}
	return timing{CPU: ownCPU() - used, Wall: time.Since(began)}, err
}
