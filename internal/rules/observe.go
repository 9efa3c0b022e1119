package rules

import (
	"regexp"
	"strings"
)

var (
	refusalText    = regexp.MustCompile(`(?s)is (?:forbidden|invalid): (.*)`)
	missingClass   = regexp.MustCompile(`PriorityClass with name (\S+)|RuntimeClass "([^"]+)" not found`)
	quotaText      = regexp.MustCompile(`(?s)^exceeded quota: ([^,]+), (.*)|^failed quota: ([^:]+): must specify (.*)`)
	limitRangeText = regexp.MustCompile(` per (Container|Pod) is `)
)

// ObserveRefusal reads a refusal back from the API server's words, as a real cluster or a dump gives them.
func ObserveRefusal(text string) *PodRefusal {
	refusal := &PodRefusal{By: ByValidation, Message: text}
	if parts := refusalText.FindStringSubmatch(text); parts != nil {
		refusal.Message = parts[1]
	}
	class, quota := missingClass.FindStringSubmatch(refusal.Message), quotaText.FindStringSubmatch(refusal.Message)
	switch {
	case class != nil && class[1] != "":
		refusal.By, refusal.Name = ByPriorityClass, class[1]
	case class != nil:
		refusal.By, refusal.Name = ByRuntimeClass, class[2]
	case quota != nil:
		refusal.By, refusal.Name, refusal.Exceeded, refusal.Unspecified = ByResourceQuota, quota[1]+quota[3], quota[2], quota[4]
	case strings.HasPrefix(refusal.Message, violatesPodSecurity):
		refusal.By = ByPodSecurity
	case limitRangeText.MatchString(refusal.Message):
		refusal.By = ByLimitRange
	}
	return refusal
}
