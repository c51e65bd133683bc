GOLANGCI_LINT_VERSION := v2.12.2
GOLANGCI_LINT := bin/golangci-lint-$(GOLANGCI_LINT_VERSION)/golangci-lint
APIDIFF_VERSION := v0.0.0-20261211212107-2c960c75c82f
APIDIFF := bin/apidiff-$(APIDIFF_VERSION)/apidiff
# The commits whose exported Go names must keep working.
RELEASES := 79fe670 5cb9126
FUZZTIME ?= 10s
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo devel)
PLATFORMS := linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
PYTHON_SOURCES := internal/run/lang/assets/forkserver.py internal/run/lang/assets/bundle.py testdata/baseline/workload.py

# Property tests are seeded, so that a run repeats. RAPID_SEED=0 draws a new seed.
export RAPID_SEED ?= 1
# The linter's cache holds absolute paths, so a cache that two checkouts share gives one the findings of the other.
export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/golangci-lint-cache

.PHONY: build test test-full race lint compat fuzz mutants exhaustive bench suites dist

build:
	go build -o bin/ ./cmd/refute

# Tests whose compiler is missing are skipped; the first line says which those are.
test:
	@for tool in gcc g++ python3 node; do command -v $$tool >/dev/null || echo "SKIPPING the tests that need $$tool: it is not installed"; done
	go test ./...
	go test -tags purego ./optimized

# Adds the slow tests: every language, the browser and all planted programs. A missing tool is a failure.
test-full:
	REFUTE_TEST_FULL=1 go test -timeout 40m -p 1 ./fuzz ./internal/... ./cmd/...
	go test -tags purego ./fuzz -run 'Every|Tiles|Engines/12|Fuzz12'

race:
	go test -race -timeout 30m ./internal/engine ./internal/custom ./internal/submission -skip 'Planted|Habits'
	go test -race -timeout 30m ./oracle ./internal/games ./optimized -run 'TestStore$$|Missed|GeneratingDepends|SeenTable'

$(GOLANGCI_LINT):
	GOBIN="$(CURDIR)/$(dir $@)" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(GOLANGCI_LINT_VERSION)

lint: $(GOLANGCI_LINT)
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "not gofmt-ed: $$unformatted"; exit 1; }
	go mod tidy -diff
	go vet -tags purego ./optimized
	for os in linux darwin windows; do GOOS=$$os go vet ./... && GOOS=$$os $(GOLANGCI_LINT) run || exit; done
	mypy --strict --cache-dir bin/mypy $(PYTHON_SOURCES)

$(APIDIFF):
	GOBIN="$(CURDIR)/$(dir $@)" go install golang.org/x/exp/cmd/apidiff@$(APIDIFF_VERSION)

compat: $(APIDIFF)
	.ci/compat $(APIDIFF) $(RELEASES)

fuzz:
	for target in Fuzz12100 Fuzz12094 Fuzz17780 Fuzz17837 FuzzParse; do go test ./fuzz -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) || exit; done
	for target in Fuzz12100 Fuzz12094; do go test -tags purego ./fuzz -run '^$$' -fuzz "^$$target$$" -fuzztime $(FUZZTIME) || exit; done
	go test ./optimized -run '^$$' -fuzz FuzzKernels -fuzztime $(FUZZTIME)
	go test ./internal/describe -run '^$$' -fuzz FuzzDescription -fuzztime $(FUZZTIME) -fuzzminimizetime 1x
	go test ./internal/describe/infer -run '^$$' -fuzz FuzzDescribe -fuzztime $(FUZZTIME) -fuzzminimizetime 1x

# Plants each mutant of testdata/mutants.txt in a copy of the tree, and fuzzes it for FUZZTIME.
# MUTANTS picks some by a regexp on their names: make mutants MUTANTS='^avx2/'
mutants:
	go run ./internal/tools/mutants -fuzztime $(FUZZTIME) -run '$(value MUTANTS)'

exhaustive:
	go test ./fuzz -run TestEvery -exhaustive -timeout 2h

# Needs g++, javac and python3.
bench:
	go test ./internal/bench -bench . -benchtime 1x -timeout 1h

suites:
	go run ./internal/tools/suites testdata

dist:
	rm -rf dist
	for platform in $(PLATFORMS); do \
		os=$${platform%/*} arch=$${platform#*/}; name=refute-$(VERSION)-$$os-$$arch; \
		mkdir -p dist/$$name && cp -R LICENSE README.md README.ko.md docs dist/$$name/ && \
		CGO_ENABLED=0 GOOS=$$os GOARCH=$$arch go build -trimpath -ldflags "-s -X main.version=$(VERSION)" -o dist/$$name/ ./cmd/refute && \
		if [ $$os = windows ]; then (cd dist && zip -qr $$name.zip $$name); else tar -C dist -czf dist/$$name.tar.gz $$name; fi && \
		rm -r dist/$$name || exit; \
	done
