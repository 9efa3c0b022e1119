GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := $(shell go env GOPATH)/bin/golangci-lint-$(GOLANGCI_LINT_VERSION)

.PHONY: build test test-browser lint bench soak fuzz

build:
	go build -o raysim ./cmd/raysim

test:
	go test ./...

# Needs Chromium on PATH.
test-browser:
	go test -tags browser -run InABrowser ./reports

# ONLY=PATTERN picks rows. Those beside the lab need `make lab-ray`, and the one beside Armada `make lab WITH=armada`.
bench:
	go run ./internal/bench -only '$(ONLY)'

# Plays generated scenarios for FOR, from the seed FROM on, and keeps those that break the simulator in soak-failures/.
soak:
	go run ./internal/soak -for $(or $(FOR),1m) -seed $(or $(FROM),1)

# Runs each fuzz target for FOR, or only those that match ONLY. What one finds is kept in its package's testdata/fuzz/.
# By default, most of the time would go into minimizing inputs that are only new.
fuzz:
	@failed=; for found in $$(grep -rE --include='*_test.go' -o '^func Fuzz[A-Za-z0-9_]+' . | tr -d ' ' | sort | grep -E '$(ONLY)'); do \
		package=$$(dirname $${found%%:*}) target=$${found##*:func}; echo "== $$package $$target"; \
		go test $$package -run '^$$' -fuzz "^$$target\$$" -fuzztime $(or $(FOR),1m) -fuzzminimizetime 30x || failed="$$failed $$package:$$target"; \
	done; test -z "$$failed" || { echo "failed:$$failed"; exit 1; }

lint: $(GOLANGCI_LINT)
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	$(GOLANGCI_LINT) run --allow-parallel-runners $(or $(PACKAGES),./...)
	@# Its types would take another Kubernetes to be compiled. `make differential` builds it.
	cd internal/cluster/lab/tools/scaleup && $(GOLANGCI_LINT) run --allow-parallel-runners --fast-only

$(GOLANGCI_LINT):
	bin=$$(mktemp -d) && GOBIN=$$bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION) \
		&& mkdir -p $(@D) && mv $$bin/golangci-lint $@ && rmdir $$bin

-include internal/cluster/lab/lab.mk
