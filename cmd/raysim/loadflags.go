package main

import (
	"github.com/spf13/pflag"

	"github.com/raysim/raysim/internal/httpload"
	"github.com/raysim/raysim/internal/input"
)

func addLoadFlags(flags *pflag.FlagSet, limits *httpload.Limits) {
	usual := httpload.DefaultLimits()
	flags.StringSliceVar(&limits.AllowHosts, "allow-host", nil, "let a load's url name this `HOST` beyond loopback; can be repeated")
	flags.Float64Var(&limits.Rate, "max-load-rate", usual.Rate, "the most real `REQUESTS` a second")
	flags.DurationVar(&limits.Duration, "max-load-duration", usual.Duration, "the longest real load")
	flags.DurationVar(&limits.Lag, "max-load-lag", usual.Lag, "how late real requests may leave before the trial counts as broken")
}

func checkLoadFlags(limits httpload.Limits) error {
	const mostRate = 1e9
	if limits.Rate > 0 && limits.Rate <= mostRate && limits.Duration > 0 && limits.Lag > 0 {
		return nil
	}
	return input.Errorf("--max-load-rate, --max-load-duration and --max-load-lag must be finite and above 0")
}
