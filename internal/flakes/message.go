package flakes

import (
	"regexp"
	"strings"
)

const longestMessage = 300

// shorten makes a message one line of bounded length.
func shorten(message string) string {
	message = strings.Join(strings.Fields(message[:min(len(message), 16*longestMessage)]), " ")
	if len(message) > longestMessage {
		return strings.ToValidUTF8(message[:longestMessage], "") + "…"
	}
	return message
}

// longestKey is short of longestMessage, so that where a message was cut does not set it apart.
const longestKey = 160

var (
	// varying matches what differs between two runs that fail alike. Its group is the exception: a code is kept.
	varying = regexp.MustCompile(strings.Join([]string{
		`((?i:code|status|signal|HTTP)[ :=]+\d{1,3}\b)`,
		timestamp,
		`\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b`,
		`\b0x[0-9a-fA-F]+\b`,
		`\b[0-9a-f]{7,}\b`,
		`/tmp/[^\s/:'"]+`,
		`\b(?:[\d.]+(?:ns|µs|us|ms|s|m|h))+\b`,
		`\d+(?:[.:]\d+)*`,
	}, "|"))
	suffix = regexp.MustCompile(`-[a-z0-9]{5,10}\b`)
)

// mask is equal for messages that differ only in times, addresses, amounts, line numbers and random name suffixes.
func mask(message string) string {
	message = suffix.ReplaceAllStringFunc(message, func(s string) string {
		// Kubernetes draws suffixes without vowels, so that they never spell a word.
		if strings.ContainsAny(s, "0123456789") || !strings.ContainsAny(s, "aeiouy") {
			return "-*"
		}
		return s
	})
	message = varying.ReplaceAllString(message, "$1*")
	return message[:min(len(message), longestKey)]
}
