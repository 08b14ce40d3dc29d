# A thin front for CMake. Every target first installs the Debian packages that it lacks.
#   make test ONLY=skill    runs just the tests whose names match

JOBS ?= $(shell nproc)
ONLY ?= .
FUZZ_SECONDS ?= 600
PYTHON ?= /usr/bin/python3
INSTALL = scripts/install-packages.sh

.PHONY: build demo test test-all coverage format lint gallery bench bench-peers performance clean
.PHONY: fuzz packages abi
.PHONY: web playground bench-web
.NOTPARALLEL:

build:
	@$(INSTALL) build
	@test -f build/build.ninja || cmake --preset default
	@ln -sf build/compile_commands.json .
	cmake --build build

demo: build
	@scripts/demo.sh

test: build
	@$(INSTALL) test
	ctest --test-dir build --output-on-failure --no-tests=error -j $(JOBS) -R '$(ONLY)'

test-all: test
	@$(INSTALL) lint
	scripts/lint.sh
	@$(INSTALL) test-all
	@$(INSTALL) packages
	@$(INSTALL) abi
	scripts/run-checks.sh

coverage:
	@$(INSTALL) build
	@$(INSTALL) test
	@$(INSTALL) coverage
	$(PYTHON) scripts/branch_coverage.py $(if $(MISSED),--missed $(MISSED))

fuzz:
	@$(INSTALL) build
	@$(INSTALL) test
	@$(INSTALL) fuzz
	fuzz/run.sh $(FUZZ_SECONDS) '$(ONLY)'

packages:
	@$(INSTALL) build
	@$(INSTALL) packages
	@scripts/build-packages.sh

abi: build
	@$(INSTALL) abi
	scripts/describe-abi.sh abi

format:
	@$(INSTALL) lint
	git ls-files -z -co --exclude-standard '*.c' '*.h' '*.cpp' '*.hpp' '*.cs' ':!*.g.cs' | \
		xargs -0 clang-format -i

lint: build
	@$(INSTALL) test
	@$(INSTALL) lint
	scripts/lint.sh
	scripts/tidy.sh

gallery: build
	scripts/gallery.sh

web: build
	scripts/web.sh
	npm pack --silent --pack-destination build-web ./bindings/web

playground: build
	scripts/web.sh
	npm --prefix bindings/web run -s playground

bench: build
	build/cantrip bench

bench-peers: build
	@$(INSTALL) bench-peers
	$(PYTHON) scripts/bench_peers.py > build/peers.json
	build/bench-bullet > build/bullet.json

bench-web: build
	scripts/web.sh
	npm --prefix bindings/web run -s bench

performance: bench-peers bench-web
	build/cantrip bench --json $$(build/cantrip bench --list | cut -d: -f1) > build/bench.json
	$(MAKE) -C bindings/csharp bench
	$(PYTHON) scripts/performance_page.py build/bench.json build/peers.json build/csharp.json \
		build/web.json build/bullet.json

clean:
	rm -rf build build-* compile_commands.json bindings/web/dist bindings/web/out
