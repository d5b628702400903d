export CGO_ENABLED = 0

VERSION ?= $(shell git describe --tags --always 2>/dev/null || echo devel)
FUZZTIME ?= 5m
SPARK_ENV ?= $(CURDIR)/.cache/spark
PLATFORMS = linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64

.PHONY: build test test-race test-arm64 test-windows test-spark lint generate psl fuzz bench bench-go dist

build:
	go build -o domscan ./cmd/domscan

test:
	go test ./...

# The race detector needs a C compiler.
test-race:
	CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 go test -race -short -skip 'WasPlanted' ./...

# The NEON kernels, on any machine that has qemu-user-static.
test-arm64:
	GOARCH=arm64 go test -exec qemu-aarch64-static ./internal/simd ./internal/lex ./internal/gate
	GOARCH=arm64 go test -exec qemu-aarch64-static -short ./scan -run 'EqualsReference|JustWhatWasPlanted'

# The Windows build, under Wine. .ci/wine names what it needs.
test-windows:
	.ci/wine
	GOOS=windows GOARCH=amd64 go vet ./...
	GOOS=windows GOARCH=amd64 go test -exec "$(CURDIR)/.ci/wine" -short ./cmd/domscan ./internal/input/...

# The Spark job, on a cluster of two executors on this machine. Without micromamba,
# it takes Python, Java and the packages below from the PATH. SPARK_TESTS may choose some tests.
test-spark: export PATH := $(SPARK_ENV)/bin:$(PATH)
test-spark: build
	[ -d "$(SPARK_ENV)" ] || ! command -v micromamba || \
		micromamba create -y -q -p "$(SPARK_ENV)" -c conda-forge python=3.12 openjdk=17 pyspark=4.1 pyarrow rclone ruff mypy
	cd cmd/domscan-spark && ruff check --no-cache && ruff format --no-cache --check && mypy --cache-dir=/dev/null .
	cd cmd/domscan-spark && DOMSCAN=../../domscan python3 -m unittest -v $(SPARK_TESTS)

lint:
	go vet ./...
	golangci-lint run
	cd bench/compare && go vet ./... && golangci-lint run

generate:
	go generate ./...

psl:
	go get github.com/weppos/publicsuffix-go@latest
	go mod tidy
	go generate ./trie
	go test ./trie
	go run ./cmd/domscan --version

fuzz:
	for package in ./fuzz ./internal/decode ./internal/gate ./internal/inflate ./internal/fields ./internal/list ./internal/input/embedded ./internal/input/office; do \
		for target in $$(go test $$package -list '^Fuzz' | grep '^Fuzz'); do \
			go test $$package -run '^$$' -fuzz "^$$target\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 20x || exit 1; \
		done; \
	done

# Times domscan beside other tools, on corpora of its own or on FILES.
bench: build
	cd bench/compare && go build -o ../../.cache/compare .
	.cache/compare -domscan ./domscan -dir .cache/corpora $(BENCHFLAGS) $(FILES)

bench-go:
	go test ./... -run '^$$' -bench . $(BENCHFLAGS)

dist:
	go run ./internal/dist -version $(VERSION) -out dist $(PLATFORMS)
