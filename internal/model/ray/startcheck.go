package ray

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/google/shlex"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/view"
)

// StartError is a rayStartParams value that makes `ray start` exit. Nothing checks these before the container runs.
type StartError struct{ Param, Value, Problem, Mend string }

func (e *StartError) Error() string {
	return fmt.Sprintf("rayStartParams.%s %s", e.Param, e.Problem)
}

// The options of `ray start` that have a type, and the smallest object store that it accepts.
var (
	wholeNumberOptions = []string{
		"dashboard-agent-grpc-port", "dashboard-agent-listen-port", "dashboard-port", "max-worker-port", "memory", "metrics-export-port",
		"min-worker-port", "node-manager-port", "num-cpus", "num-gpus", "object-manager-port", "object-store-memory", "port",
		"ray-client-server-port", "runtime-env-agent-port", "system-reserved-memory",
	}
	switchOptions = []string{
		"block", "disable-usage-stats", "enable-object-reconstruction", "enable-resource-isolation", "head", "no-monitor",
		"no-redirect-output", "ray-debugger-external",
	}
	// valuedSwitches are those that the operator passes as --name=true.
	valuedSwitches = []string{"include-dashboard", "include-log-monitor", "log-color"}
	// allOptions has those of older releases too. A newer one may add some, so only a near miss is sure to be wrong.
	allOptions = slices.Concat(wholeNumberOptions, switchOptions, valuedSwitches, strings.Fields("address autoscaling-config cgroup-path "+
		"dashboard-grpc-port dashboard-host gcs-server-port labels labels-file log-style node-ip-address node-name object-spilling-directory "+
		"plasma-directory plasma-store-socket-name raylet-socket-name redis-max-memory redis-password redis-shard-ports redis-username "+
		"resources storage system-config system-reserved-cpu temp-dir tracing-startup-hook verbose worker-port-list"))
)

const smallestObjectStore = 75 << 20

// StartErrors lists the parameters that keep Ray from starting in a group's pods, by name.
// A value with a shell expansion is given the benefit of the doubt.
func StartErrors(group *view.RayGroup) []*StartError {
	if _, own := OwnStartCommand(group); own || len(group.StartParams) == 0 {
		return nil
	}
	var errs []*StartError
	params := rayStartParams(group)
	for _, name := range slices.Sorted(maps.Keys(params)) {
		value := params[name]
		if problem, mend := checkStartParam(name, value); problem != "" && !strings.ContainsAny(value, "$`") {
			errs = append(errs, &StartError{Param: name, Value: value, Problem: problem, Mend: mend})
		}
	}
	// Ray skips this check for a store that is given a folder.
	const store = "object-store-memory"
	size, _ := strconv.ParseInt(shellWord(params[store]), 10, 64)
	if limit := group.RayContainer().Resources.Limits.Memory(); !limit.IsZero() && size > limit.Value() && params["plasma-directory"] == "" {
		errs = append(errs, &StartError{
			Param: store, Value: params[store], Mend: "make it smaller, or raise the limit",
			Problem: fmt.Sprintf("is %d bytes, above the container's memory limit of %s", size, limit),
		})
	}
	return errs
}

func checkStartParam(name, value string) (problem, mend string) {
	const quoteJSON = `quote it for the shell too, as in '"{\"name\": 1}"', or use the group's own field resources`
	isTrue, isFalse := strings.EqualFold(value, "true"), strings.EqualFold(value, "false")
	words, err := shlex.Split("=" + value)
	switch {
	case isFalse, isTrue && slices.Contains(valuedSwitches, name):
		return "", ""
	case strings.Contains(name, "_"):
		return "is not an option of ray start", "write " + strings.ReplaceAll(name, "_", "-")
	case !slices.Contains(allOptions, name) && input.Nearest(name, allOptions) != "":
		return "is not an option of ray start", "write " + input.Nearest(name, allOptions)
	case name == resourcesParam:
		if _, err := startedResources(value); err != nil {
			return err.Error(), quoteJSON
		}
	case slices.Contains(switchOptions, name) && !isTrue:
		return fmt.Sprintf("is a switch, and takes no value such as %q", value), `write "true" or "false"`
	case slices.Contains(wholeNumberOptions, name):
		return checkWholeNumber(name, shellWord(value))
	case err != nil || len(words) > 1 && !strings.HasPrefix(words[1], "-"):
		return "is split by the shell that runs ray start", "put another layer of quotes around the value"
	case name == "system-config" && !json.Valid([]byte(shellWord(value))):
		return "is not JSON once the shell has removed its quotes", "put another layer of quotes around the value"
	}
	return "", ""
}

func checkWholeNumber(name, value string) (problem, mend string) {
	n, err := strconv.ParseInt(strings.ReplaceAll(value, "_", ""), 10, 64)
	switch {
	case (err != nil || n < 0) && strings.HasSuffix(name, "memory"):
		return fmt.Sprintf("is %q, and ray start takes only a whole number of bytes", value), "write the bytes out, without a unit"
	case err != nil || n < 0:
		return fmt.Sprintf("is %q, and ray start takes only a whole number", value), "write a whole number"
	case name == "object-store-memory" && n < smallestObjectStore:
		return fmt.Sprintf("is %d bytes, below Ray's minimum of %d", n, smallestObjectStore), "give the size in bytes"
	}
	return "", ""
}

// startedResources reads the parameter `resources` as `ray start` gets it from the shell.
func startedResources(value string) (view.RayResources, error) {
	if value == "" {
		return nil, nil
	}
	var resources view.RayResources
	if words, _ := shlex.Split(value); len(words) != 1 || json.Unmarshal([]byte(words[0]), &resources) != nil {
		return nil, errors.New("is not a JSON object of numbers once the shell has removed its quotes")
	}
	for _, name := range resources.Names() {
		if param, builtIn := rayParams[name]; builtIn {
			return nil, fmt.Errorf("names %s, which ray start takes only as %s", name, param)
		}
		if amount := resources[name]; amount < 0 || amount != float64(int64(amount)) {
			return nil, fmt.Errorf("gives %s as %v, and a node's resources must be whole numbers", name, amount)
		}
	}
	return resources, nil
}

// OwnStartCommand returns the options of a `ray start` in the container's own command, which the operator then leaves alone.
func OwnStartCommand(group *view.RayGroup) (map[string]string, bool) {
	container := group.RayContainer()
	_, line, found := strings.Cut(strings.Join(slices.Concat(container.Command, container.Args), " "), "ray start")
	if !found {
		return nil, false
	}
	options := map[string]string{}
	words, _ := shlex.Split(line)
	for i, word := range words {
		if option, ok := strings.CutPrefix(word, "--"); ok {
			name, value, joined := strings.Cut(option, "=")
			if !joined && i+1 < len(words) {
				value = words[i+1]
			}
			options[name] = "'" + value + "'"
		}
	}
	return options, true
}
