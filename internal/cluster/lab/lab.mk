.PHONY: lab lab-ray test-lab e2e differential dumps measure drift backtest

lab: ## Install the programs of --target lab, unless they are there
	sh internal/cluster/lab/tools/install.sh
	$(if $(WITH),sh internal/cluster/lab/tools/install.sh $(WITH))

lab-ray: lab ## Install Ray too, for --lab-ray
	sh internal/cluster/lab/tools/install.sh ray

e2e: lab-ray ## Run scenarios on real Ray behind the lab
	go test -tags e2e -count=1 -timeout 60m -v ./e2e/

# One package at a time, since each starts control planes of its own.
test-lab: lab ## Test real-cluster mode against the lab
	go test -tags lab -count=1 -p 1 -timeout 45m -run '^TestLab' ./internal/cluster/...

SEEDS ?= 1-100
LABS ?= 4

differential: ## Play the scenarios of SEEDS on LABS labs and on the simulator; LEAD names a part that each has; KEEP=1 updates the recordings
	for program in volcano scale-up karpenter kai kubernetes; do $(MAKE) lab WITH=$$program || exit; done
	go run ./internal/differential -seeds $(SEEDS) -labs $(LABS) $(if $(LEAD),-lead "$(LEAD)") $(if $(KEEP),-keep internal/differential/testdata)

dumps: ## Take the dumps of real programs that explain is tested on
	for program in karpenter kai kubernetes; do $(MAKE) lab WITH=$$program || exit; done
	for scenario in cmd/raysim/testdata/real/*.yaml; do go run ./cmd/raysim run $$scenario --target lab --state $${scenario%.yaml}.json || exit; done

measure: lab-ray ## Record the settings of real Ray that have no runs, fit to some, and give the error on the others
	go run ./internal/measure record
	go run ./internal/measure fit
	go run ./internal/measure errors

drift: ## Record anew what Argo CD and Flux do about changes to their objects
	for program in argo-cd flux 'kuberay 1.7.0'; do $(MAKE) lab WITH="$$program" || exit; done
	go run -exec 'unshare --map-root-user --net' ./internal/drift

SEED ?= 17
DATA ?= $(or $(TMPDIR),/tmp)/raysim-backtest-$(SEED)$(GATE)
RECORDINGS = $(abspath $(if $(KEEP),internal/backtest/testdata,$(DATA)))

# A run that is in DATA is not played again.
backtest: lab-ray ## Play 200 jobs of SEED, and Serve, under a real Prometheus, and replay them; KEEP=1 updates the recordings
	$(MAKE) lab WITH=kube-state-metrics
	go test -count=1 ./internal/past/prometheus -real
	mkdir -p $(DATA)
	go run ./internal/backtest queue $(DATA)/queue $(RECORDINGS)/queue.json.gz $(SEED) $(GATE)
	go run ./internal/backtest serve $(DATA)/serve $(RECORDINGS)/serve.json.gz
	go test -count=1 -v -run Backtest ./cmd/raysim ./internal/backtest -recordings $(RECORDINGS)
