package spec

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Setting finds where to make an edit of the environment. Where the controller's own manifest is given, it is made there.
func (w *Writings) Setting(edit Edit) ([]Write, error) {
	path := splitPath(edit.Path)
	for _, m := range w.Manifests {
		if w.Env.states(path[0], path[1]) {
			break
		}
		if own, found := m.startedWith(path, edit.Value); found {
			return w.Fields(m, []Edit{own})
		}
		if within, found := m.configurationOf(path[0]); found && path[1] != "version" {
			write, err := w.field(m, slices.Concat(within, path[1:]), edit.Value)
			return []Write{write}, err
		}
	}
	written := w.scenario()
	if written.value == nil {
		return nil, errors.New("no file states the environment; name one with --env")
	}
	if written.value.get("kind") != nil || written.value.get("environment") != nil {
		written = written.down("environment")
	}
	played := cmp.Or(w.Env.stated, &node{kind: mapNode})
	path, err := indexed(played, edit.Path)
	if err != nil {
		return nil, err
	}
	write, err := w.follow(written, played, path, 0, edit.Value)
	return []Write{write}, err
}

// configurationOf leads to Kueue's Configuration, alone or within a ConfigMap, or to YuniKorn's queues. Their keys are the environment's.
func (m *Manifest) configurationOf(section string) (path []string, found bool) {
	const group = "config.kueue.x-k8s.io"
	if section == "yunikorn" {
		return []string{"data", "queues.yaml", "partitions", "0"}, yuniKornSettingsIn(m.doc()).get("queues.yaml") != nil
	}
	if section != "kueue" || m.GVK.Group == group {
		return nil, section == "kueue"
	}
	data := m.doc().get("data")
	i := slices.IndexFunc(data.list(), func(file *node) bool { return strings.Contains(file.scalar(), group) })
	if i < 0 || data.kind != mapNode {
		return nil, false
	}
	return []string{"data", data.keys[i].text}, true
}

// startedWith is the edit of a controller's Deployment that gives it a setting: in its image, a flag or a variable.
func (m *Manifest) startedWith(setting []string, value string) (Edit, bool) {
	p := slices.IndexFunc(programs, func(p program) bool { return p.section == setting[0] })
	containers := m.doc().valueAt([]string{"spec", "template", "spec", "containers"}).list()
	i := slices.IndexFunc(containers, func(c *node) bool { return p >= 0 && strings.Contains(c.get("image").scalar(), programs[p].image) })
	if i < 0 || m.GVK.Kind != "Deployment" {
		return Edit{}, false
	}
	container, at := containers[i], fmt.Sprintf("spec.template.spec.containers[%d].", i)
	parsed := parseValue(m.Position, value)
	switch image := container.get("image").scalar(); setting[1] {
	case "version":
		return Edit{Path: at + "image", Value: strconv.Quote(image[:strings.LastIndex(image, ":")+1] + "v" + parsed.text)},
			strings.Contains(image, ":")
	case "featureGates":
		gate := setting[len(setting)-1] + "=" + parsed.text
		if names := parsed.list(); len(names) > 0 {
			gate = names[len(names)-1].text + "=true"
		}
		return withFlag(container, at, "feature-gates", func(old string) string {
			name, _, _ := strings.Cut(gate, "=")
			others := slices.DeleteFunc(strings.Split(old, ","), func(own string) bool { return own == "" || strings.HasPrefix(own, name+"=") })
			return strings.Join(append(others, gate), ",")
		}), true
	}
	for _, name := range slices.Sorted(maps.Keys(programs[p].settings)) {
		if programs[p].settings[name] != setting[1] {
			continue
		}
		if name != strings.ToUpper(name) {
			return withFlag(container, at, name, func(string) string { return parsed.text }), true
		}
		return variableEdit(container, at, name, parsed.text), true
	}
	return Edit{}, false
}

func withFlag(container *node, at, name string, value func(old string) string) Edit {
	for _, list := range []string{"args", "command"} {
		words := container.get(list).list()
		for i, word := range words {
			switch flag, old, joined := strings.Cut(word.text, "="); {
			case strings.TrimLeft(flag, "-") != name:
			case !joined && i+1 < len(words) && !strings.HasPrefix(words[i+1].text, "-"):
				return Edit{Path: fmt.Sprintf("%s%s[%d]", at, list, i+1), Value: strconv.Quote(value(words[i+1].text))}
			default:
				return Edit{Path: fmt.Sprintf("%s%s[%d]", at, list, i), Value: strconv.Quote(flag + "=" + value(old))}
			}
		}
	}
	return Edit{Path: fmt.Sprintf("%sargs[%d]", at, len(container.get("args").list())), Value: strconv.Quote("--" + name + "=" + value(""))}
}

// Variable is the edit that gives an environment variable to the container at a path.
func (m *Manifest) Variable(container, name, value string) Edit {
	return variableEdit(m.doc().valueAt(splitPath(container)), container+".", name, value)
}

func variableEdit(container *node, at, name, value string) Edit {
	variables := container.get("env").list()
	i := slices.IndexFunc(variables, func(v *node) bool { return itemName(v) == name })
	if i < 0 {
		i = len(variables)
	}
	return Edit{Path: fmt.Sprintf("%senv[%d]", at, i), Value: fmt.Sprintf("{name: %q, value: %q}", name, value)}
}
