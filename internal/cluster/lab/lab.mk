.PHONY: lab lab-ray test-lab e2e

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
