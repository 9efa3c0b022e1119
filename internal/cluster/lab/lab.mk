.PHONY: lab test-lab

lab: ## Install the programs of --target lab, unless they are there
	sh internal/cluster/lab/tools/install.sh
	$(if $(WITH),sh internal/cluster/lab/tools/install.sh $(WITH))

# One package at a time, since each starts control planes of its own.
test-lab: lab ## Test real-cluster mode against the lab
	go test -tags lab -count=1 -p 1 -timeout 45m -run '^TestLab' ./internal/cluster/...
