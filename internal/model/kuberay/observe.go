package kuberay

import (
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/raysim/raysim/internal/input"
)

// verdict is what can be read from a message of the operator's own validation, which gives nothing but text.
type verdict struct {
	// group is the worker group that it names, and path the field, if any.
	group, path, mend string
	// gated means that a feature gate would allow it.
	gated bool
}

// verdictFields are where to mend what the operator's messages speak of, and how.
var verdictFields = []struct{ fragment, path, mend string }{
	{"name should be", "metadata.name", "choose a shorter name of lower-case letters, digits and -, that begins with a letter"},
	{"TTLSecondsAfterFinished", "spec.ttlSecondsAfterFinished", "set shutdownAfterJobFinishes: true, or remove ttlSecondsAfterFinished"},
	{"not allowed to be suspended", "spec.suspend", "set shutdownAfterJobFinishes: true"},
	{"eletion", "spec.deletionStrategy", ""},
	{"ClusterSelector", "spec.clusterSelector", ""},
	{"ackoffLimit", "spec.backoffLimit", ""},
	{"activeDeadlineSeconds", "spec.activeDeadlineSeconds", ""},
	{"RuntimeEnvYAML", "spec.runtimeEnvYAML", "make it valid YAML"},
	{"SidecarMode", "spec.submissionMode", ""},
	{"Ray Autoscaler is required", "spec.upgradeStrategy", "set enableInTreeAutoscaling: true"},
	{"Percent", "spec.upgradeStrategy", ""},
	{"intervalSeconds", "spec.upgradeStrategy", ""},
}

var groupInVerdict = regexp.MustCompile(`worker group ([\w.-]+)|for ([\w.-]+) group`)

// withoutRuntimeEnv shortens the one verdict that quotes a field whole, with the values of its variables.
func withoutRuntimeEnv(verdict error) error {
	const start = "failed to unmarshal RuntimeEnvYAML"
	if verdict == nil || !strings.HasPrefix(verdict.Error(), start) {
		return verdict
	}
	line, cause := input.YAMLFault(errors.Unwrap(verdict))
	return fmt.Errorf("%s: line %d: %s", start, line, cause)
}

func observeVerdict(err error) verdict {
	text := err.Error()
	read := verdict{gated: strings.Contains(text, "feature gate")}
	if named := groupInVerdict.FindStringSubmatch(text); named != nil {
		read.group = named[1] + named[2]
	}
	for _, field := range verdictFields {
		if strings.Contains(text, field.fragment) {
			read.path, read.mend = field.path, field.mend
			break
		}
	}
	return read
}

var exitCodeInMessage = regexp.MustCompile(`entrypoint command failed with exit code (-?\d+)`)

// observeFailure reads the message that Ray's job manager left.
func observeFailure(message string) programFailure {
	failure := programFailure{supervisorDied: strings.HasPrefix(message, "Job supervisor actor died"),
		setupFailed: strings.HasPrefix(message, "runtime_env setup failed")}
	if code := exitCodeInMessage.FindStringSubmatch(message); code != nil {
		failure.exitCode = code[1]
	}
	return failure
}
