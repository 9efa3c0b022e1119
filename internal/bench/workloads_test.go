package main

import "testing"

// A workload that no longer holds would be found only by the next `make bench`.
func TestEveryAxisDoesItsWork(t *testing.T) {
	all, err := axes()
	if err != nil || len(all) == 0 {
		t.Fatalf("%d axes, %v", len(all), err)
	}
	for _, a := range all {
		t.Run(a.name, func(t *testing.T) {
			t.Parallel()
			_, err := job{Scenario: a.name, Size: a.size}.run(t.Context(), profiles{})
			if err != nil {
				t.Error(err)
			}
		})
	}
}
