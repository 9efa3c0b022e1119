package serveconfig

import "strings"

// Covers reports whether a route prefix takes a path. It goes by whole segments, and a query does not count.
func Covers(prefix, path string) bool {
	rest, under := strings.CutPrefix(path, prefix)
	return prefix != "" && under && (rest == "" || rest[0] == '/' || rest[0] == '?' || prefix == "/")
}

// Route returns the application with the longest prefix that covers a path, or nil. Without a path, it is the first that has a route.
func Route(applications []Application, path string) (best *Application) {
	for i, app := range applications {
		switch {
		case path == "" && app.RoutePrefix != "":
			return &applications[i]
		case Covers(app.RoutePrefix, path) && (best == nil || len(app.RoutePrefix) > len(best.RoutePrefix)):
			best = &applications[i]
		}
	}
	return best
}
