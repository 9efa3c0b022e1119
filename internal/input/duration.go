package input

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"
)

var inDays = regexp.MustCompile(`^(\d{1,4}(?:\.\d+)?)d(.*)$`)

// ParseDuration reads a Go duration that may begin with days, such as "90s" or "2d12h".
func ParseDuration(text string) (time.Duration, error) {
	rest, days := strings.ToLower(strings.ReplaceAll(text, " ", "")), 0.0
	if parts := inDays.FindStringSubmatch(rest); parts != nil {
		days, _ = strconv.ParseFloat(parts[1], 64)
		rest = "0s" + parts[2]
	}
	d, err := time.ParseDuration(rest)
	if _, notNumber := strconv.ParseFloat(rest, 64); err != nil && notNumber == nil && strings.ContainsAny(rest, "0123456789") {
		return 0, fmt.Errorf("%s has no unit; write %ss, or use ms, m, h or d", text, text)
	}
	const decade = 10 * 365 * 24 * time.Hour
	switch {
	case err != nil:
		return 0, fmt.Errorf("%q is not a duration; write it like 500ms, 90s, 2h30m or 7d", text)
	case d < 0:
		return 0, fmt.Errorf("%s is negative; write a duration of 0s or more", text)
	case d > decade:
		return 0, errors.New(text + " is over ten years; a trial is limited to 365 days")
	}
	return d + time.Duration(days*24*float64(time.Hour)), nil
}
