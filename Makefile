GOLANGCI_LINT_VERSION := v2.15.0
GOLANGCI_LINT := $(shell go env GOPATH)/bin/golangci-lint-$(GOLANGCI_LINT_VERSION)

.PHONY: build test test-browser lint bench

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

lint: $(GOLANGCI_LINT)
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "gofmt would change: $$unformatted"; exit 1; }
	$(GOLANGCI_LINT) run --allow-parallel-runners $(or $(PACKAGES),./...)
	@# Its types would take another Kubernetes to be compiled. `make differential` builds it.
	cd internal/cluster/lab/tools/scaleup && $(GOLANGCI_LINT) run --allow-parallel-runners --fast-only

$(GOLANGCI_LINT):
	bin=$$(mktemp -d) && GOBIN=$$bin go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION) \
		&& mkdir -p $(@D) && mv $$bin/golangci-lint $@ && rmdir $$bin

-include internal/cluster/lab/lab.mk
