package httpload

import (
	"net/http"
	"net/url"
	"strings"

	vegeta "github.com/tsenart/vegeta/v12/lib"

	"github.com/raysim/raysim/internal/spec"
)

// request is what a load sends to an address. The step's path goes after the address's own.
func request(load *spec.Load, base *url.URL, route Route) (vegeta.Target, error) {
	address, method, below, header := *base, load.Method, load.Path, http.Header{"User-Agent": {"raysim"}}
	if load.HasTokens() {
		header.Set("Content-Type", "application/json")
		// The simulator needs no more of a path than its route.
		if below == "" || strings.TrimSuffix(below, "/") == route.Prefix {
			below = route.Prefix + completionsPath(base.Path+route.Prefix)
		}
		// GET is only the default, and no completion is asked for so.
		if method == http.MethodGet {
			method = http.MethodPost
		}
	}
	if below != "" {
		path, err := url.ParseRequestURI(below)
		if err != nil {
			return vegeta.Target{}, err
		}
		address.Path = strings.TrimSuffix(base.Path, "/") + path.Path
		address.RawPath = strings.TrimSuffix(base.EscapedPath(), "/") + path.EscapedPath()
		address.RawQuery = strings.Trim(base.RawQuery+"&"+path.RawQuery, "&")
	}
	for name, value := range load.Headers {
		header.Set(name, value)
	}
	return vegeta.Target{Method: method, URL: address.String(), Header: header, Body: []byte(load.Body)}, nil
}
