package reports

import (
	"slices"
	"testing"
)

func TestShortNamesStayApart(t *testing.T) {
	quota := func(queue, flavor string) string {
		return "ClusterQueue." + queue + ".spec.resourceGroups.1.flavors." + flavor + `.resources["nvidia.com/gpu"].nominalQuota`
	}
	for _, test := range []struct{ varied, want []string }{
		{[]string{quota("a", "spot"), "gpu.replicas"}, []string{"nominalQuota", "gpu.replicas"}},
		{
			[]string{quota("a", "spot"), quota("b", "spot"), quota("b", "own")},
			[]string{"a…nominalQuota", "b…spot…nominalQuota", "b…own…nominalQuota"},
		},
		{[]string{quota("a", "b"), quota("b", "a")}, []string{quota("a", "b"), quota("b", "a")}},
	} {
		if got := shortNames(test.varied); !slices.Equal(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}
