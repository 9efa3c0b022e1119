package prometheus

import "time"

// sighting is the first and the last scrape that showed a series.
type sighting struct{ first, last time.Time }

// spacing is the mean time from one scrape to the next, gaps aside.
type spacing struct {
	sum   time.Duration
	count int
}

// longestInterval is the longest scrape interval that Prometheus's lookback allows for.
const longestInterval = 2 * time.Minute

func (s spacing) mean() time.Duration { return s.sum / time.Duration(max(s.count, 1)) }

// see adds a series' scrapes to a sighting.
func (r *reader) see(seen *sighting, s series) {
	for i, sample := range s.samples {
		at := sample.Timestamp.Time().UTC()
		seen.first, seen.last = earliest(seen.first, at), latest(seen.last, at)
		if gap := sample.Timestamp.Sub(s.samples[max(i-1, 0)].Timestamp); i > 0 && gap <= longestInterval {
			r.spacing.sum += gap
			r.spacing.count++
		}
	}
}

// appeared is halfway between the first scrape and the one before.
func (r *reader) appeared(seen sighting) time.Time {
	return seen.first.Add(-r.spacing.mean() / 2).Truncate(time.Second)
}

// vanished is halfway between the last scrape and the next. It is zero for what may still be there.
func (r *reader) vanished(seen sighting) time.Time {
	if seen.last.IsZero() || r.scrapedUntil.Sub(seen.last) < longestInterval {
		return time.Time{}
	}
	return seen.last.Add(r.spacing.mean() / 2).Truncate(time.Second)
}
