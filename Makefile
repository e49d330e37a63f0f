# "make help" lists the targets. Only Go and make are needed, and gcc for "make baseline".

GO        ?= go
GOOS      ?= $(shell $(GO) env GOOS)
GOARCH    ?= $(shell $(GO) env GOARCH)
BENCHTIME ?= 200ms
FUZZTIME  ?= 30s
RUFF      ?= ruff
MYPY      ?= mypy

# Only the command line sets these, as in "make NAME=big". In the environment such common
# names mean something else: WSL exports NAME, for one.
NAME  = $(NOW)
RUN   = $(NEWEST)
ARGS  =
BASE  = HEAD
FROM  = HEAD~50
COUNT = 6

# Nothing here needs cgo or a debugger's tables, and a first build is a third quicker without them.
export CGO_ENABLED ?= 0
export GOFLAGS     := -gcflags=all=-dwarf=false $(shell $(GO) env GOFLAGS)

NOW      := $(shell date +%Y-%m-%d-%H%M%S)
COMMIT   := $(shell git describe --always --dirty --abbrev=12 --exclude '*' 2>/dev/null)
EXE      := $(shell GOOS=$(GOOS) $(GO) env GOEXE)
PLYBENCH := bin/plybench$(EXE)
BUILD    := $(GO) build -ldflags '-w -X github.com/plybench/plybench/scripts/internal/sys/machine.commit=$(COMMIT)'
LINT     := $(GO) run github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
NEWEST    = $(firstword $(filter-out reference,$(patsubst results/%/bench.txt,%,$(shell ls -t results/*/bench.txt 2>/dev/null))))

# This leaves the tables in the shell's $tables, and says where it saved them.
# $(call unless,--flag,VALUE) gives a flag its usual value, unless ARGS has another.
unless = $(if $(filter $(1) $(1)=%,$(ARGS)),,$(1) $(2))

benchstat = tables=$$($(GO) tool benchstat "results/$(1)/bench.txt") && \
	saved=$$(printf '%s\n' "$$tables" | $(PLYBENCH) save "results/$(1)/benchstat.txt") && echo "benchstat's tables: $$saved"

.PHONY: study build full bench plots profile strength test race lint lint-python fuzz signature goldens regress history baseline backtest tune dist clean help
.NOTPARALLEL:

study: build ## the whole study, in about five minutes (the default); NAME= and ARGS= are optional
	@$(GO) tool -n benchstat > /dev/null
	$(PLYBENCH) study --name "$(NAME)" $(ARGS)
	@$(call benchstat,$(NAME))

# Without -trimpath, so that the tests and benchstat reuse what this compiles.
build: ## build bin/plybench, or bin/plybench.exe on Windows
	$(BUILD) -o $(PLYBENCH) ./scripts/plybench

full: build ## the study with a one-hour limit and half the memory; takes days, and resumes
	$(PLYBENCH) study --name full $(call unless,--limit,1h) $(call unless,--memory,50%) $(ARGS)
	@$(call benchstat,full)

bench: build ## go test -bench over a fixed grid, then benchstat; ARGS='-size 10 -depth 4,6' chooses another
	@test ! -e "results/$(NAME)/bench.txt" || { echo "results/$(NAME)/bench.txt exists; choose another NAME" >&2; exit 2; }
	@mkdir -p "results/$(NAME)"
	$(GO) test ./bench -run '^$$' -bench . -count $(COUNT) -benchtime $(BENCHTIME) -timeout 0 $(ARGS) | tee "results/$(NAME)/bench.txt"
	@grep -q '^ok' "results/$(NAME)/bench.txt"
	@$(call benchstat,$(NAME)) && printf '%s\n' "$$tables"

plots: build ## plot RUN=name, by default the newest run
	@if [ -z "$(RUN)" ]; then $(MAKE) bench NAME=$(NOW); fi
	$(PLYBENCH) plot "results/$(or $(RUN),$(NOW))/bench.txt" --out "plots/$(or $(RUN),$(NOW))"

profile: build ## profile one search; ARGS='--game fanorona --algo pvs --depth 10' chooses it
	$(PLYBENCH) profile $(call unless,--depth,12) $(call unless,--out,"profiles/$(NAME)") $(ARGS)

strength: build ## each evaluation's cost, depth and Elo, with plots and a report; about 15 minutes
	$(PLYBENCH) strength --out "results/$(NAME)/bench.txt" $(ARGS)
	$(PLYBENCH) plot "results/$(NAME)/bench.txt" --out "plots/$(NAME)"
	$(PLYBENCH) report "results/$(NAME)/bench.txt" --out "results/$(NAME)"

# Debian puts Stockfish in /usr/games. Vetting is left to "make lint".
test: export PATH := $(PATH):/usr/games
test: ## all the tests, and the rules again without assembly
	@command -v stockfish > /dev/null || echo "stockfish is not installed, so the test of --engine with it is skipped"
	@command -v chromium > /dev/null || echo "chromium is not installed, so the pages are not tested in a browser"
	$(GO) test -vet=off ./...
	$(GO) -C scripts/browser test -vet=off -count 1 ./...
	$(GO) test -vet=off -tags purego ./core/konane ./core/fanorona
	$(GO) -C examples/othello test -vet=off ./...

race: ## the tests of threads, under the race detector
	CGO_ENABLED=1 $(GO) test -race -run 'Threads|Cores' ./core/search ./scripts/internal/arena/...

lint: ## go vet for each platform, and golangci-lint
	$(GO) build ./...
	$(GO) vet ./...
	GOOS=darwin GOARCH=arm64 $(GO) vet ./...
	GOOS=windows GOARCH=amd64 $(GO) vet ./...
	$(LINT) run ./... ./scripts/cli/testdata/extended
	cd examples/othello && $(GO) vet ./... && $(LINT) run ./...
	cd scripts/browser && $(GO) vet ./... && $(LINT) run ./...

lint-python: ## ruff and mypy, on the Python bridge and the examples
	$(RUFF) check --no-cache .
	$(MYPY) --strict --cache-dir /dev/null scripts/internal/programs/python/bridge
	$(MYPY) --strict --cache-dir /dev/null examples/*.py examples/course/*.py scripts/backtest/players.py

fuzz: ## fuzz each reader for FUZZTIME
	$(GO) test ./scripts/internal/results/resultfile -run '^$$' -fuzz FuzzRead -fuzztime $(FUZZTIME)
	$(GO) test ./bench/internal/diagram -run '^$$' -fuzz FuzzRead -fuzztime $(FUZZTIME)
	$(GO) test ./bench/catalog -run '^$$' -fuzz FuzzPosition -fuzztime $(FUZZTIME)
	$(GO) test ./bench/catalog -run '^$$' -fuzz FuzzMoves -fuzztime $(FUZZTIME)

signature: ## rewrite the node-count signature, after a change that is meant to alter it
	$(GO) test ./bench -run TestSignature -count 1 -update

goldens: ## rewrite the tests' golden files, after a change that is meant to alter an output
	$(GO) test $$($(GO) list -f '{{.ImportPath}} {{.TestImports}} {{.XTestImports}}' ./... | awk '/v3\/golden/ { print $$1 }') -skip TestSignature -update

regress: build ## time BASE=ref and the working tree in turns, and fail on a regression; ARGS='--time 25s' is optional
	$(PLYBENCH) regress --base "$(BASE)" $(call unless,--bench,'^BenchmarkSearch$$') $(call unless,--out,results/regress/$(NOW)) $(ARGS) ./bench -- -grid=gate

history: build ## find the commits since FROM=ref that changed the searches' nodes or times; it resumes
	$(PLYBENCH) history --from "$(FROM)" $(call unless,--bench,'^BenchmarkSearch$$') $(call unless,--out,results/history) $(ARGS) ./bench -- -grid=gate

baseline: build ## speed ratios against the C baseline; needs gcc
	gcc -O3 -march=native scripts/baseline/c/baseline.c -o bin/baseline
	$(GO) run ./scripts/baseline $(ARGS) $(PLYBENCH) bin/baseline

backtest: ## test the forecasts against real runs; some hours the first time, and it resumes
	$(GO) run -tags othello -overlay scripts/backtest/othello.json ./scripts/backtest $(ARGS)

tune: ## fit the weights of the tuned evaluations on self-play
	$(GO) run ./scripts/tune $(ARGS)

dist: PACKAGE = plybench-$(GOOS)-$(GOARCH)
dist: ## pack the binary into dist/, for this platform or for GOOS= and GOARCH=
	@mkdir -p dist/$(PACKAGE)
	CGO_ENABLED=0 GOOS=$(GOOS) GOARCH=$(GOARCH) $(BUILD) -trimpath -o dist/$(PACKAGE)/ ./scripts/plybench
	cp -R LICENSE README.md docs examples dist/$(PACKAGE)/
	tar -C dist -czf dist/$(PACKAGE).tar.gz $(PACKAGE)
	@rm -r dist/$(PACKAGE)

clean: ## remove bin/ and dist/; results are never removed
	rm -rf bin dist

help: ## list these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-12s %s\n", $$1, $$2 }' Makefile
