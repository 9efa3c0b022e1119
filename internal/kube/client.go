package kube

import (
	"time"

	"github.com/raysim/raysim/internal/random"
)

// Client paces one controller's writes, as client-go's token bucket does.
type Client struct {
	api             *API
	stream          random.Stream
	interval, burst time.Duration
	// emptyAt is when the bucket was, or will be, last empty.
	emptyAt time.Duration
}

// NewClient returns a client with a full bucket.
func NewClient(api *API, name string, qps, burst int) *Client {
	interval := time.Second / time.Duration(qps)
	c := &Client{api: api, stream: api.Stream("client", name), interval: interval, burst: interval * time.Duration(burst)}
	c.emptyAt = -c.burst
	return c
}

// Call takes a token, and returns how long from now the call takes effect.
func (c *Client) Call() time.Duration {
	return c.Token(c.api.Now()) + c.api.Timing.APICall.Draw(&c.stream)
}

// Token takes one for a call that is made at a time, and returns how long that waits for it.
func (c *Client) Token(at time.Duration) time.Duration {
	c.emptyAt = max(c.emptyAt, at-c.burst) + c.interval
	return max(0, c.emptyAt-at)
}

// Each makes n calls one after another within a pass, and ends the pass with done. The first error stops it.
func (c *Client) Each(n int, call func(i int) error, done func(error) Result) Result {
	if n <= 0 {
		return done(nil)
	}
	i := 0
	var next func() Result
	next = func() Result {
		err := call(i)
		i++
		if err != nil || i == n {
			return done(err)
		}
		return Result{After: c.Call(), Then: next}
	}
	return Result{After: c.Call(), Then: next}
}
