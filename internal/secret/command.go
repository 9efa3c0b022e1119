package secret

import (
	"encoding/json"
	"regexp"
	"strings"

	"github.com/google/shlex"
)

var (
	// shellWord also takes a quote that is never closed, with all that follows it.
	shellWord = regexp.MustCompile(`(?s)(?:"(?:\\.|[^"\\])*"?|'[^']*'?|\\.|[^\s;&|<>"'])+`)
	named     = regexp.MustCompile(`(?s)^(-{0,2}[A-Za-z_][\w.-]*)=(.+)$`)
	flagName  = regexp.MustCompile(`^(--([A-Za-z][\w.-]*)?|-[a-zA-Z]{1,3})$`)
	// A secret can be any argument, so only what cannot be one is kept: programs, scripts and references to variables.
	program = regexp.MustCompile(`^((/usr)?(/local)?/bin/)?(python[\d.]*|(ba)?sh|ray|start|stop|job|submit|serve|run|uv|pip|install|` +
		`torchrun|curl|wget|sleep|echo|export|exec|env|cd|ulimit|true|false|[\w./-]+\.(py|sh)|\$[A-Z_]+|\$[{(][A-Z_]+[})])$`)
	smallNumber = regexp.MustCompile(`^[\d.]{1,5}$`)
	// sizeOption is one of `ray start` by which the simulator sizes a Ray node.
	sizeOption = regexp.MustCompile(`^--(num-cpus|num-gpus|memory|object-store-memory|resources)$`)
)

// redactArguments is for a container's command or args, of which each may be a whole script.
func (s *Set) redactArguments(arguments []any) {
	previous := ""
	for i, argument := range arguments {
		text, ok := argument.(string)
		switch {
		case !ok:
			arguments[i] = s.redact("", argument)
		case flagName.MatchString(previous) && credentialName.MatchString(previous), !strings.ContainsAny(text, " \n;"):
			arguments[i] = s.redactWord(previous, text, text)
		default:
			arguments[i] = s.once(redaction{"script", text}, s.redactScript)
		}
		previous = text
	}
}

func (s *Set) redactScript(script string) string {
	previous := ""
	return shellWord.ReplaceAllStringFunc(script, func(word string) string {
		if word == "\\\n" {
			return word
		}
		unquoted, _ := shlex.Split(word) // A word that does not split is hidden, and looked for as it is written.
		redacted := s.redactWord(previous, word, append(unquoted, word)[0])
		previous = word
		return redacted
	})
}

func (s *Set) redactWord(previous, written, word string) string {
	name, value, kept := "", word, ""
	if flagName.MatchString(previous) {
		name = previous
	}
	isSecret := credentialName.MatchString(name) && !strings.HasPrefix(word, "--")
	if parts := named.FindStringSubmatch(word); parts != nil && !isSecret && strings.Trim(parts[2], "=") != "" {
		name, value, kept = parts[1], parts[2], parts[1]+"="
	}
	isVariable := kept != "" && name[0] != '-'
	switch {
	case isSecret, kept != "" && credentialName.MatchString(name):
		s.add(value, certain)
	case isVariable:
		s.add(value, riskOf(name, value))
	case flagName.MatchString(word), sizeOption.MatchString(name), smallNumber.MatchString(value), program.MatchString(value):
		return written
	case strings.Contains(word, "ray start") && len(word) < len(written):
		return "'" + strings.ReplaceAll(s.redactScript(word), "'", `'"'"'`) + "'"
	default:
		s.addText(value)
	}
	s.scrub(value)
	return kept + Hidden
}

// addText takes text that is hidden only because it could be anything: an argument or an annotation.
func (s *Set) addText(text string) {
	var content map[string]any
	if strings.HasPrefix(text, "{") && json.Unmarshal([]byte(text), &content) == nil {
		s.redact("", content)
	}
	switch riskOf("", text) {
	case certain, likely:
		s.add(text, possible)
	case possible, harmless:
	}
}
