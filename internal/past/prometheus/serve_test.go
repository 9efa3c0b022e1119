package prometheus

import (
	"fmt"
	"math"
	"slices"
	"testing"
	"time"

	"github.com/raysim/raysim/internal/past"
)

const (
	shop     = " SessionName=s application=shop "
	requests = "ray_serve_num_http_requests_total route=/shop" + shop
	healthy  = "ray_serve_deployment_replica_healthy deployment=Model" + shop
)

func loadsOf(record *past.Record) (lines []string) {
	for _, load := range record.Loads {
		line := fmt.Sprint(load.Application, ": ", load.Sent, " sent, ", load.Failed, " failed;")
		for _, level := range load.Levels {
			line += fmt.Sprintf(" %.4g from %s,", level.Value, level.At)
		}
		lines = append(lines, line+" until "+load.Duration.String())
	}
	return lines
}

func TestLoads(t *testing.T) {
	const ok = requests + "status_code=200 "
	for _, test := range []struct {
		name, want, missed string
		write              func(*store)
	}{{
		name: "two proxies, and failures that one scrape saw",
		write: func(s *store) {
			s.count(ok+"WorkerId=a", hour, 3*hour, 10)
			s.count(ok+"WorkerId=b", 2*hour, 3*hour, 5)
			s.set(requests+"status_code=503 WorkerId=c", 3*hour, 3*hour+interval, 60)
			s.count("ray_serve_num_http_requests_total SessionName=s route=/-/healthz status_code=200", hour, 3*hour, 1)
		},
		want: "shop: 90060 sent, 60 failed; 10 from 0s, 15 from 1h0m0s, 1 from 2h0m0s, until 2h1m0s",
	}, {
		name: "a reset",
		write: func(s *store) {
			s.count(ok, hour, 2*hour, 10)
			s.count(ok, 2*hour, 3*hour, 10)
		},
		want: "shop: 72000 sent, 0 failed; 10 from 0s, until 2h0m0s",
	}, {
		name: "a gap across two pages",
		write: func(s *store) {
			s.down = func(at time.Duration) bool { return at > 23*hour && at < 25*hour }
			s.count(ok, 22*hour, 26*hour, 10)
		},
		want:   "shop: 144000 sent, 0 failed; 10 from 0s, until 4h0m0s",
		missed: "gaps of 2h in all",
	}, {
		name: "a pair of Prometheuses, of which one takes over",
		write: func(s *store) {
			s.count(ok+"prometheus_replica=0", hour, 2*hour+20*second, 10)
			s.down = func(at time.Duration) bool { return at < 90*minute }
			s.count(ok+"prometheus_replica=1 job=again", hour, 3*hour, 10)
		},
		want: "shop: 72000 sent, 0 failed; 10 from 0s, until 2h0m0s",
	}, {
		name: "a cluster that had served for long when it was first scraped",
		write: func(s *store) {
			s.down = func(at time.Duration) bool { return at < hour }
			s.count(ok+"SessionName=older", 0, 2*hour, 10)
		},
		want: "shop: 35400 sent, 0 failed; 10 from 0s, until 59m0s",
	}, {
		name: "two applications keep their times",
		write: func(s *store) {
			s.count(ok, hour, 2*hour, 1)
			s.count(ok+"application=bar route=/bar", 3*hour, 4*hour, 2)
		},
		want: `bar: 7200 sent, 0 failed; 0 from 0s, 2 from 2h0m0s, until 3h0m0s
			shop: 3600 sent, 0 failed; 1 from 0s, 0 from 1h0m0s, until 3h0m0s`,
	}, {
		name: "one name in two namespaces",
		write: func(s *store) {
			s.count(ok+"namespace=a", hour, 2*hour, 1)
			s.count(ok+"namespace=b", hour, 2*hour, 1)
		},
		want:   "shop: 7200 sent, 0 failed; 2 from 0s, until 1h0m0s",
		missed: "in the namespaces a, b are taken as one",
	}} {
		t.Run(test.name, func(t *testing.T) {
			t.Parallel()
			for _, limit := range []int{50e6, 100} {
				s := newStore()
				s.mostSamples = limit
				s.set(healthy, 0, 26*hour, 1)
				test.write(s)
				record := s.read(t, "")
				same(t, loadsOf(record), test.want)
				mentions(t, record.Missed, test.missed)
			}
		})
	}
}

var bounds = []float64{0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, math.Inf(1)}

// observe adds a histogram that gets each of some values once in a second.
func (s *store) observe(name, labels string, from, to time.Duration, values ...float64) {
	sum := 0.0
	for _, value := range values {
		if i, _ := slices.BinarySearch(bounds, value); s.midpoints {
			value = (bounds[i-1] + bounds[i]) / 2
		}
		sum += value
	}
	s.count(name+"_sum "+labels, from, to, sum)
	s.count(name+"_count "+labels, from, to, float64(len(values)))
	for _, bound := range bounds {
		below := 0.0
		for _, value := range values {
			if value <= bound {
				below++
			}
		}
		s.count(fmt.Sprint(name, "_bucket ", labels, " le=", bound), from, to, below)
	}
}

func spreadOf(s past.Spread) string { return fmt.Sprintf("%.4g %.3g", s.Mean, s.Quantiles) }

func TestTimesComeFromSumsAndNotFromBuckets(t *testing.T) {
	s := newStore()
	s.set(healthy+"replica=a", 0, 4*hour, 1)
	s.set(healthy+"replica=b", hour, 2*hour, 1)
	s.set(healthy+"replica=b", 2*hour, 4*hour, 0)
	s.set(healthy+"replica=c", 3*hour, 4*hour, 1)
	s.set(healthy+"replica=d deployment=Idle", 0, hour, 1)
	s.count(requests+"status_code=200", hour, 4*hour, 1)
	s.observe("ray_serve_http_request_latency_ms", shop+"status_code=200", hour, 4*hour, 110)
	s.observe("ray_serve_http_request_latency_ms", shop+"status_code=503", hour, 4*hour, 1)
	s.count(requests+"status_code=200 application=wide", hour, 4*hour, 4)
	s.observe("ray_serve_http_request_latency_ms", shop+"status_code=200 application=wide", hour, 4*hour, 15, 70, 150, 765)
	s.observe("ray_serve_deployment_processing_latency_ms", shop+"deployment=Model WorkerId=a", hour, 4*hour, 101.001)
	s.observe("ray_serve_deployment_processing_latency_ms", shop+"deployment=Model WorkerId=b", hour, 2*hour, 109.001)
	record := s.read(t, "")
	lines := jobsOf(record)
	for _, load := range record.Loads {
		lines = append(lines, load.Application+" "+spreadOf(load.Latency))
	}
	for _, h := range record.Handlers {
		lines = append(lines, fmt.Sprint(h.Replicas, " of ", h.Application, "/", h.Deployment, " ", spreadOf(h.Time)))
	}
	same(t, lines, `1 deployments were not seen to handle a request: shop/Idle
		shop 0.11 []
		wide 0.25 [{0.1 0.0132} {0.5 0.1} {0.9 0.758} {0.95 0.871} {0.99 0.973}]
		2 of shop/Model 0.103 []`)
}

func TestWhereRaySumsUpTheMiddlesOfBuckets(t *testing.T) {
	s := newStore()
	s.midpoints = true
	s.set(healthy, 0, 4*hour, 1)
	s.count(requests+"status_code=200", hour, 4*hour, 1)
	s.observe("ray_serve_http_request_latency_ms", shop+"status_code=200", hour, 4*hour, 510)
	for name, test := range map[string]struct {
		until          time.Duration
		takes, ongoing float64
	}{"Model": {4 * hour, 510, 0.51}, "Quick": {4 * hour, 11, 0.011}, "Seldom": {90 * minute, 510, 0.6}, "Stuck": {4 * hour, 510, 9}} {
		labels := shop + "deployment=" + name + " WorkerId=" + name
		s.observe("ray_serve_deployment_processing_latency_ms", labels, hour, test.until, test.takes)
		s.set("ray_serve_replica_processing_queries"+labels, hour, test.until, test.ongoing)
	}
	record := s.read(t, "")
	lines := []string{"latency " + spreadOf(record.Loads[0].Latency)}
	for _, h := range record.Handlers {
		lines = append(lines, h.Deployment+" "+spreadOf(h.Time))
	}
	same(t, lines, `latency 0 []
		Model 0.51 []
		Quick 0.015 []
		Seldom 0.6 []
		Stuck 1 []`)
	mentions(t, record.Missed, "the latency of shop is left out, as its mean is known only to be between 500ms and 1s")
	mentions(t, record.Missed, "shop/Quick takes between 10ms and 20ms")
	mentions(t, record.Missed, "shop/Seldom was seen at work so seldom that its mean time may be off by 17%")
}

func TestEngines(t *testing.T) {
	for _, test := range []struct {
		prefix, want string
		midpoints    bool
	}{
		{"ray_vllm:", "350 [] 101 [] 0.7 [{0.1 0.287} {0.5 0.5} {0.9 0.871} {0.95 0.933} {0.99 0.986}] 0.035 [] " +
			"[{2.00 300 101 400ms 16ms} {6.40 400 101 1s 54ms}]", false},
		{"ray_vllm_", "350 [] 101 [] 0.5625 [{0.1 0.287} {0.5 0.5} {0.9 0.871} {0.95 0.933} {0.99 0.986}] 0.03637 [] " +
			"[{2.00 300 101 375ms 16.25ms} {6.40 400 101 750ms 56.5ms}]", true},
	} {
		s := newStore()
		s.midpoints = test.midpoints
		s.set(healthy, 0, 3*hour, 1)
		s.count(requests+"status_code=200", hour, 3*hour, 1)
		// Each engine ends a request in every second, so it has as many at once as one takes seconds.
		engine := func(worker string, from time.Duration, prompt, first, later float64) {
			labels, to, whole := " SessionName=s model_name=qwen WorkerId="+worker, from+hour, first+100*later
			s.observe("ray_serve_deployment_processing_latency_ms", shop+"deployment=Model WorkerId="+worker, from, to, 100.001)
			for name, value := range map[string]float64{
				"request_prompt_tokens": prompt, "request_generation_tokens": 101, "time_to_first_token_seconds": first,
				"request_time_per_output_token_seconds": later, "e2e_request_latency_seconds": whole,
			} {
				s.observe(test.prefix+name, labels, from, to, value)
			}
			s.count(test.prefix+"prompt_tokens_total"+labels, from, to, prompt)
			s.count(test.prefix+"generation_tokens_total"+labels, from, to, 101)
			s.set(test.prefix+"num_requests_running"+labels, from, to, whole-first/2)
			s.set(test.prefix+"num_requests_waiting"+labels, from, to, first/2)
		}
		engine("a", hour, 300, 0.4, 0.016)
		engine("b", 2*hour, 400, 1, 0.054)
		record := s.read(t, "")
		load, handler := record.Loads[0], record.Handlers[0]
		if len(record.Handlers) != 1 || handler.Deployment != "Model" || handler.Time.Mean != 0 {
			t.Errorf("the handlers are %v", record.Handlers)
		}
		var benchmarks []string
		for _, b := range handler.Benchmarks {
			benchmarks = append(benchmarks, fmt.Sprintf("{%.2f %g %g %s %s}", b.Concurrency, b.InputTokens, b.OutputTokens, b.TTFT, b.TPOT))
		}
		load.TPOT.Quantiles = nil
		got := fmt.Sprintf("%s %s %s %s %s",
			spreadOf(load.InputTokens), spreadOf(load.OutputTokens), spreadOf(load.TTFT), spreadOf(load.TPOT), benchmarks)
		same(t, []string{got}, test.want)
	}
}
