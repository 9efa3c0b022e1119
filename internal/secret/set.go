// Package secret keeps users' secrets out of what raysim writes. It finds them by the places in which they stand,
// and then hides the same values in any text that echoes them.
package secret

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Hidden takes the place of a secret.
const Hidden = "(hidden)"

// shortest is the length of the shortest value that is looked for. To hide "1" or "true" would garble every message.
const shortest = 6

// risk is how likely a value is to be a secret, and so how widely it is hidden.
type risk int

const (
	// harmless values are not looked for.
	harmless risk = iota
	// possible ones may as well be one of raysim's own words, so they are hidden only in a cluster's messages.
	possible
	// likely ones are hidden in all text, unless the input has them in an open place too.
	likely
	// certain ones are hidden in all text, unless they are the name of something.
	certain
)

// Set holds the secret values of some input. The zero Set is empty, and a Set is safe for concurrent use.
type Set struct {
	mu     sync.Mutex
	values map[string]risk
	// lengths are those of the values, by their first bytes.
	lengths map[string][]int
	// open is the highest risk of which a text is cleared, since it stands where everybody reads it.
	open map[string]risk
	// redacted spares a dump the same work for each of its pods.
	redacted map[redaction]string
	// credentials has what credentialName says of the keys that have come.
	credentials map[string]bool
}

func (s *Set) lock() {
	s.mu.Lock()
	if s.values == nil {
		s.values, s.lengths, s.open, s.redacted = map[string]risk{}, map[string][]int{}, map[string]risk{}, map[redaction]string{}
		s.credentials = map[string]bool{}
	}
}

// Add takes a value that is known to be a secret.
func (s *Set) Add(value string) {
	s.lock()
	defer s.mu.Unlock()
	s.add(value, certain)
}

// AddOpen takes a text that is no secret even if a variable holds it too, such as the path of an input.
func (s *Set) AddOpen(text string) {
	s.lock()
	defer s.mu.Unlock()
	s.clear(text, likely)
}

// AddParameter takes a scenario's parameter. Reports and their commands show it, unless it looks like a secret.
func (s *Set) AddParameter(name, value string) {
	s.lock()
	defer s.mu.Unlock()
	if riskOf(name, value) == certain {
		s.add(value, certain)
		return
	}
	setting := name + "=" + value
	scrubbed := s.scrub(setting)
	if scrubbed == setting {
		s.clear(value, likely)
	}
}

var (
	credentialName = regexp.MustCompile(`(?i)(passw(or)?d|passphrase|token|secret|credentials?|authorization|cookie|signature|` +
		`connection[-_]?string|(api|access|secret|private|account|license|[-_.])key|(^|[-_.])(pass|pwd|auth|sig|dsn|pat))[-_]?\d*$`)
	generated = regexp.MustCompile(`^[\w.-]*[A-Za-z0-9]{20,}[\w.=-]*$`)
	plainWord = regexp.MustCompile(`^([A-Z]?[a-z]{1,14}|[A-Z]{1,14})$`)
	amount    = regexp.MustCompile(`^-?([\d.]{1,12}([a-zA-Z]i?|ms)?)$`)
)

func (s *Set) namesCredential(key string) bool {
	names, known := s.credentials[key]
	if !known {
		names = credentialName.MatchString(key)
		s.credentials[key] = names
	}
	return names
}

// riskOf judges the value of a variable, a header or an option.
func riskOf(name, value string) risk {
	switch {
	case credentialName.MatchString(name), generated.MatchString(value) && strings.ContainsAny(value, "0123456789"):
		return certain
	case amount.MatchString(value):
		return harmless
	case plainWord.MatchString(value):
		return possible
	}
	return likely
}

// add also takes the forms in which a message may quote the value.
func (s *Set) add(value string, r risk) {
	value = strings.TrimSpace(value)
	if len(value) < shortest || s.values[value] >= r || value == Hidden {
		return
	}
	quoted := strconv.Quote(value)
	quoted = quoted[1 : len(quoted)-1]
	for _, form := range []string{value, quoted, asInJSON.Replace(quoted), strings.ReplaceAll(value, "'", `'"'"'`)} {
		s.values[form] = max(s.values[form], r)
		if start := form[:shortest]; !slices.Contains(s.lengths[start], len(form)) {
			s.lengths[start] = append(s.lengths[start], len(form))
		}
	}
	if r != certain {
		return
	}
	// A message may hold one line of a key, or a header's token without its scheme.
	parts := strings.Fields(value)
	for i, part := range parts {
		if !plainWord.MatchString(part) || i == 1 && len(parts) == 2 {
			s.add(part, certain)
		}
	}
}

var asInJSON = strings.NewReplacer("<", `\u003c`, ">", `\u003e`, "&", `\u0026`)

func (s *Set) clear(text string, r risk) {
	if s.open[text] >= r {
		return
	}
	s.open[text] = r
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') }) {
		s.open[word] = max(s.open[word], likely)
	}
}

func (s *Set) isOpen(value string, r risk) bool {
	// Controllers name what they make after its owner, as in demo-head-svc.
	for i := range len(value) {
		if value[i] == '-' && r < certain && s.open[value[:i]] == certain && derivedName.MatchString(value[i:]) {
			return true
		}
	}
	return s.open[value] >= r
}

var derivedName = regexp.MustCompile(`^(-(head|serve|svc|worker|raycluster|\d{1,5}))+(\.[a-z0-9-]+\.svc[a-z.]*)?(:\d+)?$`)

// Hide returns text of raysim's own without the secrets that it quotes.
func (s *Set) Hide(text string) string {
	s.lock()
	defer s.mu.Unlock()
	return s.hide(s.scrubLogins(text), likely)
}

// HideEcho is for text from a cluster, which may echo anything, such as the end of a job's log.
func (s *Set) HideEcho(text string) string {
	s.lock()
	defer s.mu.Unlock()
	return s.hideEcho(text)
}

// parsersQuote is where a YAML parser goes on to quote a piece of its text, which no whole value would match.
var parsersQuote = regexp.MustCompile(`(unknown anchor|invalid map key:|unsupported map key|cannot (?:unmarshal|decode) !!\w+) .*`)

func (s *Set) hideEcho(text string) string {
	return parsersQuote.ReplaceAllString(s.scrub(s.hide(text, possible)), "$1 "+Hidden)
}

func (s *Set) hide(text string, least risk) string {
	var out strings.Builder
	// Values may overlap, so end is where the last of those that were found ends.
	end := 0
	for i := 0; i+shortest <= len(text); i++ {
		length := s.longestAt(text, i, least)
		if length == 0 {
			continue
		}
		if i >= end {
			out.WriteString(text[end:i] + Hidden)
		}
		end = max(end, i+length)
	}
	return out.String() + text[end:]
}

func (s *Set) longestAt(text string, i int, least risk) int {
	const unmistakable = 12
	longest := 0
	for _, length := range s.lengths[text[i:i+shortest]] {
		if length <= longest || i+length > len(text) {
			continue
		}
		value := text[i : i+length]
		r := s.values[value]
		whole := !inName(text, i-1) && !inName(text, i+length)
		if r >= least && (whole || r == certain && length >= unmistakable) && !s.isOpen(value, r) {
			longest = length
		}
	}
	return longest
}

func inName(text string, i int) bool {
	if i < 0 || i >= len(text) || i > 0 && text[i-1] == '\\' {
		return false
	}
	c := text[i]
	return c == '-' || c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}
