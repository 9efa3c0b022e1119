package karpenter

import (
	"slices"

	"github.com/raysim/raysim/internal/model/cloud"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// account has one NodePool's figures.
type account struct {
	pool        string
	hours, cost view.Meter
	nodes, peak int
	// evictions counts the running pods that Karpenter has taken off its nodes.
	evictions int
}

func (c *Controller) accountOf(pool string) *account {
	i := slices.IndexFunc(c.accounts, func(a *account) bool { return a.pool == pool })
	if i < 0 {
		i, c.accounts = len(c.accounts), append(c.accounts, &account{pool: pool})
	}
	return c.accounts[i]
}

// bill runs from a machine's launch to its end.
func (c *Controller) bill(m *machine, sign float64) {
	a, now, price := m.account, c.api.Now(), m.node.Status.PricePerHour
	a.hours.AddRate(now, sign)
	a.cost.AddRate(now, sign*price)
	c.api.State.Cost.AddRate(now, sign*price)
}

func (a *account) countNodes(sign int) {
	a.nodes += sign
	a.peak = max(a.peak, a.nodes)
}

// Measure returns the figures of each NodePool.
func (c *Controller) Measure() (figures []metrics.Measurement) {
	if c.catalog == nil {
		return nil
	}
	for pool := range view.All[*NodePool](&c.api.State) {
		c.accountOf(pool.Name)
	}
	for _, a := range c.accounts {
		figures = append(figures,
			cloud.Figure(a.pool, "nodeHours", metrics.Hours, a.hours.At(c.api.Now())),
			cloud.Figure(a.pool, "peakNodes", "", float64(a.peak)),
			cloud.Figure(a.pool, metrics.Cost, metrics.Money, a.cost.At(c.api.Now())),
			cloud.Figure(a.pool, "evictions", "", float64(a.evictions)))
	}
	return figures
}
