package main

import "testing"

// A workload that no longer holds would be found only by the next `make bench`.
func TestEveryAxisDoesItsWork(t *testing.T) {
	all, err := axes()
	if err != nil || len(all) == 0 {
		t.Fatalf("%d axes, %v", len(all), err)
	}
	all = append(all, axis{name: "idle", size: 60}, axis{name: "race", size: 800}, axis{name: "year", size: 200})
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
