package trial

import (
	"slices"
	"time"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
)

// stream is arrivals or faults under way. The player drives them, so that both targets get the same.
type stream struct {
	name string
	step int
	// count and end are 0 and view.Never where they set no bound.
	count int
	end   time.Duration
	sent  int
	over  bool
	// awaited are the copies that will end by themselves, less those at the front that were seen to.
	awaited  []copyOf
	arrivals *spec.Arrivals
	ended    int
	// oldest is the first of them, as it was last found.
	oldest view.Object
	// kinds are those of the copies. Faults have none.
	kinds []view.Kind
}

// copyOf is one object of a stream's, by the number of its arrival and its place in that.
type copyOf struct{ arrival, manifest int32 }

func refOf(arrival spec.Arrival, m *spec.Manifest) spec.Ref {
	return spec.Ref{Kind: m.Object.Kind(), Namespace: m.Key.Namespace, Name: arrival.NameOf(m)}
}

func (s *stream) endless() bool { return s.count == 0 && s.end == view.Never }

func (p *player) newStream(name string, count int, lasting time.Duration) *stream {
	s := &stream{name: name, step: p.step, count: count, end: view.Never}
	if lasting > 0 {
		s.end = p.now() + lasting
	}
	p.streams = append(p.streams, s)
	return s
}

func (p *player) streamNamed(name string) *stream {
	for _, s := range p.streams {
		if s.name == name {
			return s
		}
	}
	return nil
}

// repeat calls send at each of the times that next gives, until the stream is over.
func (p *player) repeat(s *stream, next func() time.Duration, send func() error) {
	if s.count > 0 && s.sent == s.count {
		s.over = true
		return
	}
	at := next()
	p.remind(min(at, s.end), func() error {
		s.over = s.over || at > s.end
		if s.over {
			return nil
		}
		if s.sent == spec.MaxArrivals {
			return p.Steps[s.step].Errorf("the stream is past the limit of %d arrivals or faults", spec.MaxArrivals).WithMend("give it a count, or a longer time between them")
		}
		err := send()
		s.sent++
		p.repeat(s, next, send)
		return err
	})
}

// drawnTimes adds up drawn gaps, so that a real cluster's slowness does not stretch the stream.
func (p *player) drawnTimes(every random.Delay) func() time.Duration {
	at, gaps := p.now(), p.stream().For("every")
	return func() time.Duration {
		at += every.Draw(&gaps)
		return at
	}
}

func (p *player) beginArrivals(a *spec.Arrivals) error {
	s, runtimes := p.newStream(a.Name, a.Count, a.Duration), p.stream().For("runtime")
	s.arrivals = a
	for _, m := range a.Copy(0).Manifests {
		s.kinds = append(s.kinds, view.Kind(m.GVK.Kind))
	}
	next := p.drawnTimes(a.Every)
	if began := p.now(); a.Rows != nil {
		next = func() time.Duration { return began + a.Rows[s.sent].At }
		if s.count == 0 || s.count > len(a.Rows) {
			s.count = len(a.Rows)
		}
	}
	p.repeat(s, next, func() error {
		arrival := a.Copy(s.sent)
		if drawn := a.Runtime.Draw(&runtimes); arrival.Runtime == 0 && !a.Runtime.IsZero() {
			arrival.Runtime = max(drawn, 1)
		}
		return p.arrive(s, arrival, a.ContinueOnError)
	})
	return nil
}

func (p *player) arrive(s *stream, arrival spec.Arrival, tolerant bool) error {
	for i, m := range arrival.Manifests {
		name := arrival.NameOf(m)
		mayRetire := p.mayRetire(view.Key{Namespace: m.Key.Namespace, Name: name})
		err := p.start(s.step, &spec.ApplyObject{Manifest: m, Name: name, Runtime: arrival.Runtime, MayRetire: mayRetire}, tolerant)
		if err != nil {
			return err
		}
		if m.Object == nil {
			continue
		}
		runtime := view.RuntimeOf(m.Object)
		if runtime == nil && arrival.Runtime > 0 {
			ref := refOf(arrival, m)
			p.remind(p.now()+arrival.Runtime, func() error { return p.deleteIfThere(s.step, &spec.Delete{Ref: ref}) })
		}
		if arrival.Runtime > 0 || runtime != nil && *runtime != view.Never {
			s.awaited = append(s.awaited, copyOf{int32(s.sent), int32(i)})
		}
	}
	return nil
}

// firstUnended returns the oldest of a stream's copies that has yet to end, or nil.
func (p *player) firstUnended(s *stream) view.Object {
	state := p.world.View()
	// An await asks after every change, and mostly the answer stands.
	if s.oldest != nil && !s.oldest.Metadata().Gone && !view.Finished(s.oldest) {
		return s.oldest
	}
	for ; len(s.awaited) > 0; s.awaited, s.ended = s.awaited[1:], s.ended+1 {
		arrival := s.arrivals.Named(int(s.awaited[0].arrival))
		ref := refOf(arrival, arrival.Manifests[s.awaited[0].manifest])
		if _, retired := state.Retired(view.Key{Namespace: ref.Namespace, Name: ref.Name}); retired && slices.Contains(view.BatchKinds, ref.Kind) {
			continue
		}
		s.oldest = ref.Find(state)
		if s.oldest != nil && !view.Finished(s.oldest) {
			return s.oldest
		}
	}
	s.oldest = nil
	return nil
}
