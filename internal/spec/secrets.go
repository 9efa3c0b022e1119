package spec

import (
	"strings"

	"github.com/raysim/raysim/internal/secret"
)

// AddSecretsTo gives a set the secrets that the object holds.
func (m *Manifest) AddSecretsTo(secrets *secret.Set) { secrets.Redact(m.doc().texts()) }

// secretFields gives what may be shown of each field that holds a secret, by its path with indexes.
func (m *Manifest) secretFields(secrets *secret.Set) map[string]string {
	content := m.doc().texts()
	secrets.Redact(content)
	shown, _ := nodeOf(content) // It holds nothing but text.
	fields := map[string]string{}
	place{value: shown}.walk(func(p place) bool {
		if strings.Contains(p.value.String(), secret.Hidden) {
			fields[joinPath(p.indexed)] = p.value.String()
		}
		return true
	})
	for p := range m.places() {
		if secret.IsSetting(p.path, p.value.text) {
			delete(fields, joinPath(p.indexed))
		}
	}
	return fields
}

// texts is a copy as decoded JSON, with every scalar as text: a password of digits is a number to YAML.
func (n *node) texts() any {
	switch n.kind {
	case listNode:
		items := make([]any, len(n.items))
		for i, item := range n.items {
			items[i] = item.texts()
		}
		return items
	case mapNode:
		fields := make(map[string]any, len(n.items))
		for i, item := range n.items {
			fields[n.keys[i].text] = item.texts()
		}
		return fields
	}
	return n.scalar()
}

// withoutEchoes returns an object whose status has no secret in its messages, which causes quote and cut.
func withoutEchoes(object *node, secrets *secret.Set) *node {
	status := object.indexOf("status")
	return object.withItems(func(i int, item *node) *node {
		if i != status {
			return item
		}
		return item.hideInMessages(secrets)
	})
}

func (n *node) hideInMessages(secrets *secret.Set) *node {
	message := n.indexOf("message")
	return n.withItems(func(i int, item *node) *node {
		if i != message || item.kind != stringNode {
			return item.hideInMessages(secrets)
		}
		hidden := secrets.HideEcho(item.text)
		if hidden != item.text {
			return textNode(item.Position, hidden)
		}
		return item
	})
}
