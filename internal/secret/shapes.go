package secret

import (
	"regexp"
	"strings"
)

// Each of these has the secret as its last group.
var (
	// A token often stands in the place of a URL's user, and a password may hold a slash.
	urlLogin = regexp.MustCompile(`(://)([^\s/"']+|[^\s/:"']*:(?:\d*[^\s\d/"']|/)[^\s"']*)@`)
	// An image's tag and digest look like this too, but the digest has a colon and no dot.
	bareLogin  = regexp.MustCompile(`(?:^|[\s="'])[\w.-]*:([^\s:/@"']+)@(?:[\w-]+\.|[\w-]+:\d{1,5}\b)`)
	queryValue = regexp.MustCompile(`[?&]([\w.%-]+)=([^\s&"'#]+)`)
	bearer     = regexp.MustCompile(`\b(Bearer|Basic) ([\w.~+/=-]*[\d_=-][\w.~+/=-]*)`)
	// As in NAME=VALUE, "name": "value" and --name value.
	assignment = regexp.MustCompile(`([\w.-]+)(?:=|\\?["']\s*:\s*)(\\"[^"]*\\"|"[^"]*"|'[^']*'|[^\s"',;&]+)`)
	option     = regexp.MustCompile(`(--[\w-]+) +("[^"]*"|'[^']*'|[^\s"'-][^\s"']*)`)
)

// scrubLogins hides the user and password of each URL.
func (s *Set) scrubLogins(text string) string {
	if !strings.Contains(text, "://") {
		return text
	}
	return s.cut(text, urlLogin, func(_, login string) risk {
		_, password, _ := strings.Cut(login, ":")
		s.add(password, certain)
		return max(riskOf("", login), possible)
	})
}

// scrub hides what shows by its shape that it is a secret, wherever the text stands.
func (s *Set) scrub(text string) string {
	if !strings.ContainsAny(text, "@= ") && !strings.Contains(text, `":`) {
		return text
	}
	always := func(string, string) risk { return certain }
	byName := func(name, _ string) risk {
		if credentialName.MatchString(name) {
			return certain
		}
		return harmless
	}
	text = s.cut(s.scrubLogins(text), bareLogin, always)
	text = s.cut(text, queryValue, func(name, value string) risk { return max(riskOf(name, value), possible) })
	return s.cut(s.cut(s.cut(text, bearer, always), assignment, byName), option, byName)
}

// cut hides the last group of each match, unless judge, which is given the first group too, finds it harmless.
func (s *Set) cut(text string, shape *regexp.Regexp, judge func(name, value string) risk) string {
	var out strings.Builder
	end := 0
	for _, match := range shape.FindAllStringSubmatchIndex(text, -1) {
		from, to := match[len(match)-2], match[len(match)-1]
		value := strings.Trim(text[from:to], `\"'`)
		r := judge(text[match[2]:match[3]], value)
		if r == harmless || value == "" || strings.HasPrefix(value, Hidden) {
			continue
		}
		s.add(value, r)
		from += strings.Index(text[from:to], value)
		out.WriteString(text[end:from] + Hidden)
		end = from + len(value)
	}
	return out.String() + text[end:]
}
