package httpload

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"
	"time"

	vegeta "github.com/tsenart/vegeta/v12/lib"

	"github.com/raysim/raysim/internal/random"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/traffic"
	"github.com/raysim/raysim/internal/view"
)

// mostInFlight bounds memory. Past it requests leave late, which breaks the trial.
const mostInFlight = 100_000

// errOver is the end of a load that was stopped, or has had its last reply.
var errOver = errors.New("the load is over")

// generator sends one load.
type generator struct {
	load   *spec.Load
	limits Limits
	pacer  *pacer
	wire   *transport
	// streams is nil for a load without tokens.
	streams *streams
	end     context.CancelCauseFunc
	// stopSending lets the requests that are out run to their end.
	stopSending context.CancelFunc
	// done is closed once nothing is in flight and the last figures are out.
	done chan struct{}
	wake func()

	// These belong to the goroutine that takes the replies. Replies and late count those of the current second.
	recorder      *traffic.Recorder
	figures       view.Load
	seconds       int
	replies, late int

	mu sync.Mutex
	// news is nil once it has been collected.
	news *view.Load
	err  error
}

func (s *Set) generate(load *spec.Load, address *url.URL, route Route, stream random.Stream) (*generator, error) {
	target, err := request(load, address, route)
	if err != nil {
		return nil, err
	}
	life, end := context.WithCancelCause(context.Background())
	sending, stopSending := context.WithCancel(life)
	g := &generator{
		load: load, limits: s.Limits, end: end, stopSending: stopSending, done: make(chan struct{}), wake: s.Wake,
		recorder: traffic.NewRecorder(load.Window),
		pacer:    &pacer{life: sending, began: time.Now(), due: make(chan send), most: uint64(load.MostRequests())},
		wire:     newTransport(life, end, load, address.Hostname()),
	}
	if route.Dial != nil {
		g.wire.DialContext = route.Dial
	}
	client := &http.Client{Transport: g.wire, CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}
	if load.HasTokens() {
		bodies := newCompletion(load, cmp.Or(load.Model, route.Model), target.URL)
		g.streams = newStreams(g.wire, load, bodies, stream.For("tokens"), s.Notice)
		client.Transport = g.streams
	}
	attacker := vegeta.NewAttacker(vegeta.Client(client), vegeta.MaxBody(0), vegeta.MaxWorkers(mostInFlight))
	results := attacker.Attack(vegeta.NewStaticTargeter(target), g.pacer, 0, "")
	go g.pacer.drive(load, stream, s.ceiling)
	go g.run(life, results)
	return g, nil
}

func (g *generator) run(life context.Context, results <-chan *vegeta.Result) {
	defer close(g.done)
	length := cmp.Or(g.load.Duration, g.limits.Duration)
	clock := time.NewTimer(0)
	defer clock.Stop()
	for life.Err() == nil {
		select {
		case result, more := <-results:
			if !more {
				g.end(errOver)
				continue
			}
			g.take(life, result, length)
		case <-clock.C:
			g.keepTime(length)
			if g.pacer.life.Err() == nil {
				clock.Reset(min(g.nextTick(), length) - time.Since(g.pacer.began))
			}
		case <-life.Done():
		}
	}
	elapsed := min(time.Since(g.pacer.began), length)
	g.tickUpTo(elapsed)
	// What a stop leaves out is cancelled, and not counted.
	for range results {
	}
	g.wire.CloseIdleConnections()
	g.recorder.Finish(&g.figures, elapsed)
	g.publish(cmp.Or(unlessOver(context.Cause(life)), g.lag()))
}

func unlessOver(err error) error {
	if errors.Is(err, errOver) {
		return nil
	}
	return err
}

func (g *generator) nextTick() time.Duration { return time.Duration(g.seconds+1) * time.Second }

func (g *generator) keepTime(length time.Duration) {
	elapsed := time.Since(g.pacer.began)
	if overdue := elapsed - min(g.nextTick(), length); overdue > max(time.Second, g.limits.Lag) {
		g.end(fmt.Errorf("the load generator lagged: it stood still for %v\n%s", overdue.Round(time.Millisecond), lagMend))
	}
	g.tickUpTo(min(elapsed, length))
	switch {
	case elapsed < length:
	case g.load.Duration > 0:
		g.timeUp()
	default:
		g.end(fmt.Errorf("it reached the limit of %v for real load; stop it sooner, or raise --max-load-duration", length))
	}
}

// timeUp waits for the last replies, since a service that hangs near the end would otherwise look well.
func (g *generator) timeUp() {
	if g.pacer.life.Err() == nil {
		g.stopSending()
		g.recorder.StopSending()
	}
}

func (g *generator) take(life context.Context, result *vegeta.Result, length time.Duration) {
	if life.Err() != nil {
		return
	}
	due, ended := g.pacer.answer(result.Seq), result.End()
	at := ended.Sub(g.pacer.began)
	// A reply belongs to the second in which it came, however late the clock's own tick is.
	g.tickUpTo(min(at, length))
	if at > length && g.load.Duration > 0 {
		g.timeUp()
	}
	g.replies++
	if result.Timestamp.Sub(due) > g.limits.Lag {
		g.late++
	}
	var reply streamed
	if g.streams != nil {
		reply = g.streams.take(result.Seq)
	}
	status := cmp.Or(reply.failure, view.ReplyStatus(result.Code))
	switch {
	case result.Latency >= g.load.Timeout:
		status = view.TimedOut
	case result.Code == 0:
		status = view.NoConnection
	}
	g.recorder.Record(status, due.Sub(g.pacer.began), at)
	if status.Succeeded() && reply.tokens > 0 {
		g.recorder.RecordTokens(due.Sub(g.pacer.began), reply.first.Sub(g.pacer.began), at, reply.tokens)
	}
}

func (g *generator) tickUpTo(elapsed time.Duration) {
	for g.nextTick() <= elapsed {
		if due, out := g.pacer.oldest(); out && due < g.nextTick() {
			g.recorder.Waiting(due, g.nextTick())
		}
		g.seconds++
		g.recorder.Tick(&g.figures)
		err := g.lag()
		if err != nil {
			g.end(err)
		}
		g.replies, g.late = 0, 0
		g.publish(err)
	}
}

const lagMend = "give raysim more CPU, lower the load, or raise --max-load-lag"

// lag forgives the odd late request, which any machine has.
func (g *generator) lag() error {
	if g.late < 2 || g.late*10 <= g.replies {
		return nil
	}
	return fmt.Errorf("the load generator lagged: %d of a second's %d requests left over %v late\n%s",
		g.late, g.replies, g.limits.Lag, lagMend)
}

func (g *generator) publish(err error) {
	news := g.figures
	news.Failures = slices.Clone(news.Failures)
	if refusal := g.wire.refusal.Load(); refusal != nil {
		news.Refusal = *refusal
	}
	g.mu.Lock()
	g.news, g.err = &news, cmp.Or(g.err, err)
	g.mu.Unlock()
	g.wake()
}

// collect returns figures that are new since the last call, or nil, and whatever breaks the trial.
func (g *generator) collect() (*view.Load, error) {
	g.mu.Lock()
	defer g.mu.Unlock()
	news := g.news
	g.news = nil
	return news, g.err
}

func (g *generator) stop() {
	g.end(errOver)
	<-g.done
}
