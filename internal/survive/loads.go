package survive

import (
	"fmt"
	"strconv"
	"time"

	"github.com/raysim/raysim/internal/diagnose"
	"github.com/raysim/raysim/internal/model"
	"github.com/raysim/raysim/internal/spec"
	"github.com/raysim/raysim/internal/view"
	"github.com/raysim/raysim/metrics"
)

// lightLoad is one on an application, that shows when it stops answering.
type lightLoad struct {
	name string
	// fields are those of its step, but for the name.
	fields string
	// cold means that some deployment has no replica until it is asked.
	cold bool
}

const (
	// warmUp lets the first requests through before a fault, and coldStart brings up a deployment that is at zero.
	warmUp, coldStart = 5 * time.Second, 5 * time.Minute
)

func (s *Search) addLoads(service *view.RayService) {
	const mostApplications = 4
	called, rate, cold := model.Called(service), lightRate(&s.plan.Environment.Serve), false
	for _, app := range service.Current().Serve {
		for _, d := range app.Deployments {
			cold = cold || d.Running == 0
		}
	}
	added := 0
	for _, app := range service.Spec.Serve.Applications {
		if app.RoutePrefix == "" || added == mostApplications {
			s.omit("Requests to application %s of %s.", app.Name, called)
			continue
		}
		added++
		fields := fmt.Sprintf("service: %s, path: %s, rate: %.2g, client: {newConnections: true}",
			view.WrittenName(service), strconv.Quote(app.RoutePrefix), rate)
		// Where an application has several models, each request has to name one.
		if models := app.Models(); len(models) > 1 {
			for _, d := range models {
				s.addLoad(called, "model "+d.LLM.Model, lightLoad{cold: cold, fields: fields + ", model: " + strconv.Quote(d.LLM.Model)})
			}
		} else {
			s.addLoad(called, "application "+app.Name, lightLoad{cold: cold, fields: fields})
		}
		s.assume(metrics.Assumption{
			Name: "load", Value: fmt.Sprintf("%.2g/s", rate),
			Message: "each application gets a light load, with a new connection for each request as behind an ingress",
		})
	}
}

func (s *Search) addLoad(service, what string, load lightLoad) {
	load.name = fmt.Sprint("light-", len(s.loads)+1)
	s.loads = append(s.loads, load)
	s.conditions = append(s.conditions, &condition{
		workload: service, name: what + " of " + service + " keeps answering", sort: shortOutage,
		that: fmt.Sprintf("loads['%s'].total.outage <= duration('%s')", load.name, s.MaxOutage),
	})
}

// lightRate leaves one replica of any deployment mostly idle.
func lightRate(serve *spec.Serve) float64 {
	const usual, busyShare = 2, 0.2
	var slowest time.Duration
	for _, handler := range serve.Handlers {
		slowest = max(slowest, handler.CPU.Quantile(0.9)+handler.Wait.Quantile(0.9))
	}
	return min(usual, busyShare/slowest.Seconds())
}

// loadSteps begin the loads.
func loadSteps(loads []lightLoad) (steps []string) {
	for _, load := range loads {
		if load.cold {
			steps = append(steps, model.Field("load", "name: "+load.name+"-first", load.fields, "duration: "+diagnose.Duration(coldStart)))
		}
		steps = append(steps, model.Field("load", "name: "+load.name, load.fields, "background: true"))
	}
	if len(loads) > 0 {
		steps = append(steps, waiting(warmUp))
	}
	return steps
}
