package httpload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"net/url"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// Options are what a trial's loads need from their world.
type Options struct {
	Limits Limits
	Seed   uint64
	// Wake is called, from any goroutine, when there is something to collect.
	Wake func()
	// Notice takes a warning, from any goroutine.
	Notice func(format string, args ...any)
}

// Set is the loads of one trial. Its methods are for one goroutine.
type Set struct {
	Options
	ceiling *ceiling
	loads   []*running
}

type running struct {
	*generator
	service view.Key
	shown   view.Load
}

// Route is the way to a RayService.
type Route struct {
	Service view.Key
	// URL has no path. Limits do not apply to its host, which raysim itself found.
	URL string
	// Model and Prefix are for a load with tokens: the model that the manifest has for it, and that model's route without a last slash.
	Model, Prefix string
	// Dial, if set, makes the connections. Its errors, and theirs, wrap ErrRoute where the way itself broke.
	Dial func(ctx context.Context, network, address string) (net.Conn, error)
	// Lost gets an error if the way no longer leads to the service. It may be nil.
	Lost <-chan error
	// Close, if set, is called when the load has ended.
	Close func()
}

// ErrRoute breaks the trial, since what became of a request that met it is unknown.
var ErrRoute = errors.New("the port-forward broke")

// NewSet returns a set without loads.
func NewSet(options Options) *Set {
	return &Set{Options: options, ceiling: newCeiling(options.Limits.Rate, func() {
		options.Notice("warning: users are held to the limit of %.0f requests a second; --max-load-rate raises it", options.Limits.Rate)
	})}
}

// Start begins a load, in place of any of its name. It goes to its url or, if it has none, by the route.
func (s *Set) Start(load *spec.Load, route Route) error {
	if route.Close == nil {
		route.Close = func() {}
	}
	s.Stop(load.Name)
	g, err := s.start(load, route)
	if err != nil {
		route.Close()
		return err
	}
	go func() {
		defer route.Close()
		select {
		case err := <-route.Lost:
			g.end(err)
		case <-g.done:
		}
	}()
	s.loads = append(s.loads, &running{generator: g, service: route.Service})
	return nil
}

func (s *Set) start(load *spec.Load, route Route) (*generator, error) {
	others := 0.0
	for _, l := range s.loads {
		if l.pacer.life.Err() == nil {
			others += peakRate(l.load)
		}
	}
	// Again, since a variable may have changed the step.
	if err := s.Limits.check(load, others); err != nil {
		return nil, err
	}
	address, err := url.Parse(cmp.Or(load.URL, route.URL))
	if err != nil {
		return nil, err
	}
	return s.generate(load, address, route, random.New(s.Seed, "load", load.Name).Nth(len(s.loads)))
}

// Stop ends the loads of a name, and returns once their last figures can be collected.
func (s *Set) Stop(name string) {
	for _, l := range s.loads {
		if l.load.Name == name {
			l.stop()
		}
	}
}

// Close ends every load.
func (s *Set) Close() {
	for _, l := range s.loads {
		l.stop()
	}
}

// Collect writes the latest figures to the state. An error breaks the trial.
func (s *Set) Collect(state *view.State) (changed bool, err error) {
	for _, l := range s.loads {
		news, fault := l.collect()
		if news != nil {
			l.shown, changed = *news, true
		}
		if fault != nil && err == nil {
			err = fmt.Errorf("load %s: %w", l.load.Name, fault)
		}
		if state.Loads == nil {
			state.Loads = map[string]*view.Load{}
		}
		l.shown.Service = view.Get[*view.RayService](state, l.service)
		state.Loads[l.load.Name] = &l.shown
	}
	return changed, err
}
