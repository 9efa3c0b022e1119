package serve

import (
	"cmp"
	"math"
	"time"

	"github.com/raysim/raysim/internal/serveconfig"
)

// scaler remembers since when the policy has wanted more replicas than the target, or fewer.
type scaler struct {
	side  int
	since time.Duration
}

// bounded keeps a number of replicas within the autoscaling bounds, at the present capacity.
func (d *deployment) bounded(replicas int) int {
	scaling := d.config.Autoscaling
	least := scaling.Min
	if d.rising && scaling.Initial >= 0 {
		least = scaling.Initial
	}
	return max(serveconfig.Scaled(least, d.capacity), min(replicas, serveconfig.Scaled(scaling.Max, d.capacity)))
}

func (d *deployment) autoscale() {
	scaling, ongoing, now := d.config.Autoscaling, d.flow.Reported(), d.api.Now()
	if d.counts[running] == 0 {
		if ongoing > 0 {
			d.rescale(d.bounded(max(d.target, int(min(math.Ceil(scaling.UpFactor), math.MaxInt32)))), ongoing, false)
		}
		return
	}
	// The shares are fractions, whose sum may miss a whole number by a hair.
	ongoing = math.Round(ongoing*1e9) / 1e9
	desired, forced := scaling.Desired(ongoing, d.counts[running])
	desired = d.bounded(desired)
	side := cmp.Compare(desired, d.target)
	if side != d.scaler.side {
		d.scaler = scaler{side, now}
	}
	delay := scaling.UpDelay
	switch {
	case side == 0:
		return
	case side < 0 && d.target == 1:
		delay = scaling.ToZeroDelay
	case side < 0:
		delay, desired = scaling.DownDelay, max(1, desired)
	}
	if due := d.scaler.since + delay/loopSleep*loopPeriod; now < due {
		d.wakeAt(due - 1)
		return
	}
	d.rescale(desired, ongoing, forced)
}

func (d *deployment) rescale(target int, ongoing float64, forced bool) {
	if target == d.target {
		return
	}
	reason := "Upscaling"
	if target < d.target {
		reason = "Downscaling"
	}
	d.api.Event(d.cluster, reason, "deployment %s from %d to %d replicas, with %.2f ongoing requests on %d running", d.name, d.target, target,
		ongoing, d.counts[running])
	// Once the autoscaler has taken over, the application counts as running, even if the new replicas are never placed.
	if d.counts[running] == d.bounded(d.counts[running]) {
		d.deploying = false
	}
	d.scaled = d.api.Decide(rescaled{
		at: d.api.Now(), from: d.target, to: target, ongoing: ongoing, forced: forced, factor: d.config.Autoscaling.DownFactor,
	})
	d.target, d.scaler = target, scaler{}
	d.wake()
}
