package input

import (
	"regexp"
	"strconv"
	"strings"
)

var (
	yamlSyntax = regexp.MustCompile(`yaml: line (\d+): (.*)`)
	// The parser's other messages quote a part of the text.
	yamlCauses = [][2]string{
		{"unknown anchor", "a value begins with *, and no anchor has its name"},
		{"map key", "a key is a mapping, a list or empty"},
		{"cannot unmarshal", "it is no mapping"},
	}
)

// YAMLFault says where and why Kubernetes' parser refuses a text that is embedded in a manifest, without a word of that text.
func YAMLFault(err error) (line int, cause string) {
	if parts := yamlSyntax.FindStringSubmatch(err.Error()); parts != nil {
		line, _ = strconv.Atoi(parts[1])
		return line, parts[2]
	}
	for _, known := range yamlCauses {
		if strings.Contains(err.Error(), known[0]) {
			return 1, known[1]
		}
	}
	return 1, "it cannot be read"
}
