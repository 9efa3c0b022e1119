package secret

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"sigs.k8s.io/yaml"
)

// Redact hides, in place, what stands in the secret places of decoded JSON, and adds it to the set.
// It goes by key, at any depth, since every kind embeds pod templates somewhere else.
func (s *Set) Redact(content any) {
	s.lock()
	defer s.mu.Unlock()
	s.redact("", content)
}

// HideCopies hides, in place, the secrets of the set wherever else decoded JSON has them. Outside messages that takes
// certainty, as the object must still mean the same.
func (s *Set) HideCopies(content any) {
	s.lock()
	defer s.mu.Unlock()
	eachText("", content, func(key, text string) string {
		if key == "message" {
			return s.hideEcho(text)
		}
		hidden := s.hide(text, certain)
		if hidden == text || plainWord.MatchString(text) || amount.MatchString(text) {
			return text
		}
		return hidden
	})
}

// eachText replaces every text within content. An item of a list has the list's key.
func eachText(key string, content any, replace func(key, text string) string) any {
	switch content := content.(type) {
	case string:
		return replace(key, content)
	case []any:
		for i, item := range content {
			content[i] = eachText(key, item, replace)
		}
	case map[string]any:
		for key, value := range content {
			content[key] = eachText(key, value, replace)
		}
	}
	return content
}

// fieldOf is a key's last part, as a scenario's `set` has paths for keys.
func fieldOf(key string) string { return key[strings.LastIndexByte(key, '.')+1:] }

func (s *Set) redact(key string, content any) any {
	switch fieldOf(key) {
	case "labels", "matchLabels", "nodeSelector", "nodeLabels", "selector", "clusterSelector", "taints", "tolerations", "matchExpressions",
		"requests", "limits", "allocatable", "capacity":
		return eachText(key, content, s.keepOpen)
	case "env", "env_vars", "httpHeaders", "headers", "user_config", "request_router_kwargs", "literals":
		return s.redactVariables("", content)
	case "redisPassword", "redisUsername":
		return s.redactVariables(key, content)
	case "annotations":
		return eachText(key, content, s.redactAnnotation)
	case "command", "args", "run_options", "pip_install_options":
		if arguments, ok := content.([]any); ok {
			s.redactArguments(arguments)
			return arguments
		}
		if arguments, ok := content.(map[string]any); ok && arguments["llm_configs"] != nil {
			return s.redactLLM("args", arguments)
		}
		return s.redactVariables("", content)
	}
	switch content := content.(type) {
	case string:
		return s.redactText(key, content)
	case []any:
		for i, item := range content {
			content[i] = s.redact(key, item)
		}
	case map[string]any:
		s.redactFields(content)
	}
	return content
}

func (s *Set) redactFields(fields map[string]any) {
	delete(fields, "managedFields")
	kind, _ := fields["kind"].(string)
	name, _ := fields["name"].(string)
	for key, value := range fields {
		s.clear(key, certain)
		switch {
		case kind == "Secret" && (key == "data" || key == "stringData"):
			fields[key] = eachText(key, value, s.redactSecretData)
		case kind == "ConfigMap" && (key == "data" || key == "binaryData"), key == "value" && s.namesCredential(name):
			fields[key] = s.redactVariables(name, value)
		default:
			fields[key] = s.redact(key, value)
		}
	}
}

func (s *Set) redactText(key, text string) string {
	switch last := fieldOf(key); {
	case text == "":
		return text
	case last == "serveConfigV2", last == "runtimeEnvYAML":
		return s.once(redaction{"YAML", text}, s.redactYAML)
	case last == "entrypoint", last == "py_executable":
		return s.once(redaction{"script", text}, s.redactScript)
	case last == "body", s.namesCredential(key), strings.Contains(key, ".env"):
		return s.redactVariable(key, text)
	}
	scrubbed := s.scrub(text)
	switch {
	case scrubbed != text:
	case slices.Contains([]string{"name", "namespace", "image", "kind", "apiVersion", "topologyKey"}, key), strings.HasSuffix(key, "Name"):
		s.clear(text, certain)
	}
	return scrubbed
}

func (s *Set) keepOpen(key, text string) string {
	s.clear(key, certain)
	s.clear(text, certain)
	return text
}

// redactVariables takes them in every form that people write, valid or not: by name and value, as a mapping, or as NAME=VALUE.
func (s *Set) redactVariables(name string, content any) any {
	switch content := content.(type) {
	case string:
		if parts := named.FindStringSubmatch(content); parts != nil && name == "" {
			return parts[1] + "=" + s.redactVariable(parts[1], parts[2])
		}
		return s.redactVariable(name, content)
	case []any:
		for i, item := range content {
			content[i] = s.redactListed(name, item)
		}
	case map[string]any:
		for key, value := range content {
			switch key {
			case "valueFrom":
			case "value":
				content[key] = s.redactVariables(name, value)
			default:
				s.scrub(key)
				content[key] = s.redactVariables(key, value)
			}
		}
	case float64, int64, json.Number:
		return s.redactVariable(name, fmt.Sprint(content))
	}
	return content
}

func (s *Set) redactListed(listName string, item any) any {
	fields, _ := item.(map[string]any)
	name, isNamed := fields["name"].(string)
	if !isNamed {
		return s.redactVariables(listName, item)
	}
	delete(fields, "name")
	s.redactVariables(name, fields)
	fields["name"] = name
	if named.MatchString(name) {
		fields["name"] = s.redactVariables("", name)
	}
	return fields
}

var (
	raySetting   = regexp.MustCompile(`^(RAY|AUTOSCALER)_`)
	settingValue = regexp.MustCompile(`^(?i:true|false|\d{1,5})$`)
)

// IsSetting reports whether a value is a switch or a count, under names of which none is a credential's.
func IsSetting(names []string, value string) bool {
	return settingValue.MatchString(value) && !slices.ContainsFunc(names, credentialName.MatchString)
}

// redactVariable keeps Ray's own switches and counts, without which the objects would behave otherwise when they are read again.
func (s *Set) redactVariable(name, value string) string {
	if value == "" || raySetting.MatchString(name) && IsSetting([]string{name}, value) {
		return value
	}
	return s.once(redaction{"variable " + name, value}, func(value string) string {
		s.scrub(value)
		s.addText(value)
		s.add(value, riskOf(name, value))
		return Hidden
	})
}

func (s *Set) redactSecretData(key, text string) string {
	decoded, err := base64.StdEncoding.DecodeString(text)
	if err == nil {
		s.redactVariable(key, string(decoded))
	}
	s.add(base64.StdEncoding.EncodeToString([]byte(text)), likely)
	s.addLines(text + "\n" + string(decoded))
	return s.redactVariable(key, text)
}

var annotationSwitch = regexp.MustCompile(`^(?i:true|false|-?\d{1,10}|)$`)

// plainDomains are those of the annotations that the models read.
var plainDomains = []string{"raysim"}

// LeaveAnnotations declares that the annotations of some domains, and of those below them, hold no secrets.
// A key without a domain stands for itself. It is for a package's initialization.
func LeaveAnnotations(domains ...string) { plainDomains = append(plainDomains, domains...) }

func isPlainAnnotation(key string) bool {
	domain, _, qualified := strings.Cut(key, "/")
	return slices.ContainsFunc(plainDomains, func(plain string) bool {
		return key == plain || qualified && strings.HasSuffix("."+domain, "."+plain)
	})
}

func (s *Set) redactAnnotation(key, text string) string {
	switch {
	case s.namesCredential(key):
		return s.redactVariable(key, text)
	case isPlainAnnotation(key), annotationSwitch.MatchString(text):
		return s.scrub(text)
	}
	return s.once(redaction{"annotation", text}, func(text string) string {
		s.scrub(text)
		s.addText(text)
		return Hidden
	})
}

func (s *Set) redactYAML(text string) string {
	// A refusal quotes the text whole.
	s.add(text, likely)
	var content map[string]any
	err := yaml.Unmarshal([]byte(text), &content)
	if err != nil {
		s.addLines(text)
		return Hidden
	}
	redacted, _ := yaml.Marshal(s.redact("", content)) // It came from YAML.
	return string(redacted)
}

var settingLine = regexp.MustCompile(`(?m)([\w.-]+)["']?[ \t]*[:=][ \t]*["']?(.*?)["',]*[ \t\r]*$`)

// addLines takes the values of a text whose format is unknown or broken.
func (s *Set) addLines(text string) {
	for _, parts := range settingLine.FindAllStringSubmatch(text, -1) {
		s.redactVariable(parts[1], parts[2])
	}
}

type redaction struct{ as, text string }

func (s *Set) once(key redaction, redact func(string) string) string {
	redacted, known := s.redacted[key]
	if !known {
		redacted = redact(key.text)
		s.redacted[key] = redacted
	}
	return redacted
}
