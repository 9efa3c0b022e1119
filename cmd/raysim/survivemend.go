package main

import (
	"github.com/spf13/cobra"

	"github.com/raysim/raysim/internal/survive"
	"github.com/raysim/raysim/metrics"
)

func mendFaults(cmd *cobra.Command, search *survive.Search, given *setup, params map[string]string) (metrics.Mends, error) {
	return metrics.Mends{}, nil
}
