package kubelet

import (
	"fmt"

	"github.com/raysim/raysim/internal/model"
)

var parts = []model.Part{{Add: addContainerFaults}}

func addContainerFaults(d *model.Draft) {
	d.Marks = append(d.Marks, func(w *model.Workload) {
		d.MoveFor(w, 1, func() string {
			fault := fmt.Sprintf("fail: {selector: %s=%s, count: 1, %s}", model.WorkloadLabel, w.Name, d.OneOf("reason: OOMKilled", "exitCode: 0", "exitCode: 1"))
			if d.Settles {
				return fault
			}
			return fmt.Sprintf("faults: {every: {exponential: 30s}, count: %d, %s}", d.Between(1, 6), fault)
		})
	})
}
