// Package httpload sends a scenario's loads as real HTTP requests, with the simulator's shapes and figures.
//
// Requests go to the one address that a step names: no redirect is followed and no proxy is asked. When the
// generator itself cannot keep up, the trial is broken, since its figures would blame the target.
package httpload

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/raysim/raysim/internal/input"
	"github.com/raysim/raysim/internal/spec"
)

// Limits bound what real load may do.
type Limits struct {
	// AllowHosts are the hosts beyond loopback that a url may name.
	AllowHosts []string
	// Rate is in requests a second, over all loads at a time.
	Rate     float64
	Duration time.Duration
	// Lag is how long after its time a request may leave.
	Lag time.Duration
}

// DefaultLimits are those that hold unless a flag raises them.
func DefaultLimits() Limits {
	return Limits{Rate: 10_000, Duration: time.Hour, Lag: 100 * time.Millisecond}
}

// Check refuses a scenario with a load that is past the limits, before anything is created or sent.
func (l Limits) Check(scenario *spec.Scenario) error {
	for _, step := range scenario.Steps {
		if load, ok := step.Action.(*spec.Load); ok {
			if err := l.check(load, 0); err != nil {
				err.Position = step.Position
				return err
			}
		}
	}
	return nil
}

// check takes the rate that other loads may be sending meanwhile.
func (l Limits) check(load *spec.Load, others float64) *input.Error {
	if rate := others + peakRate(load); rate > l.Rate {
		return input.Errorf("%.0f requests a second are past the limit of %.0f for real load", rate, l.Rate).
			WithMend("lower the rate, or raise --max-load-rate")
	}
	if length := knownLength(load); length > l.Duration {
		return input.Errorf("%v is past the limit of %v for real load", length, l.Duration).
			WithMend("shorten it, or raise --max-load-duration")
	}
	if load.URL == "" {
		return nil
	}
	address, err := url.Parse(load.URL)
	if err != nil {
		return input.Errorf("url is no HTTP address") // The parser's message would quote a password.
	}
	if host := address.Hostname(); !isLoopback(host) && !l.allows(address) {
		return input.Errorf("the load goes to %s, which is beyond loopback", host).WithMend("if it is yours to load, pass --allow-host %s", host)
	}
	return nil
}

// knownLength is how long a load sends, or 0 where only its replies or a stop will tell.
func knownLength(load *spec.Load) time.Duration {
	var last time.Duration
	switch {
	case load.Duration > 0:
		return load.Duration
	case load.Background:
	case load.Requests != nil:
		last = load.ShapeLength()
	case load.Rate != nil:
		last, _ = load.Rate.Due(float64(load.Count - 1))
	}
	return last
}

// peakRate of a log is the most requests that it has within any one second.
func peakRate(load *spec.Load) float64 {
	if load.Rate != nil {
		return load.Rate.Peak()
	}
	if load.Requests == nil {
		return 0
	}
	rows, first, most := load.Requests.Rows[:load.MostRequests()], 0, 0
	for i, row := range rows {
		for row.At-rows[first].At >= time.Second {
			first++
		}
		most = max(most, i-first+1)
	}
	return float64(most)
}

func (l Limits) allows(address *url.URL) bool {
	return slices.ContainsFunc(l.AllowHosts, func(host string) bool {
		return strings.EqualFold(host, address.Hostname()) || strings.EqualFold(host, address.Host)
	})
}

func isLoopback(host string) bool {
	ip, err := netip.ParseAddr(host)
	return err == nil && ip.IsLoopback() || strings.EqualFold(host, "localhost")
}

// checkDialed keeps a name that passed for loopback, but resolves elsewhere, from being reached.
func checkDialed(host, resolved string) error {
	if address, err := netip.ParseAddrPort(resolved); isLoopback(host) && (err != nil || !address.Addr().IsLoopback()) {
		return fmt.Errorf("%s resolves to %s, which is beyond loopback", host, resolved)
	}
	return nil
}
