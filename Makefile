# make run [PAPERS=path] [PORT=8000] [VENUE=name] [YEAR=2031]   import and serve
# make quick                                                    the tests that need no engine
# make test [PYTEST_ARGS="tests/search -x"]                     all tests but the long ones
# make test-elasticsearch [PYTEST_ARGS=...]                     the same on Elasticsearch itself
# make faults                                                   the long tests: kills, and a cluster
# make lint                                                     ruff and mypy
# make constraints                                              pin what .venv holds
#
# Each sets up .venv when needed. PYTHON=path chooses the interpreter.

BIN := .venv/bin
PIP := $(BIN)/python -m pip --disable-pip-version-check
NEW_ENOUGH := import sys; sys.exit(sys.version_info < (3, 11))
COMMA := ,

# $(call announce,TEXT) prints the text now, and every three seconds until the recipe's line ends.
announce = echo "$(1) ..." >&2; \
	(seconds=0; while sleep 3 >/dev/null 2>&1 && kill -0 $$$$ 2>/dev/null; do \
		seconds=$$((seconds + 3)); echo "$(1): $$seconds s" >&2; done) & \
	trap "kill $$!" EXIT

# $(call install,TEXT,EXTRAS) adds the extra `semantic` if this system has wheels for it.
PIP_INSTALL := $(PIP) install --quiet --no-compile --prefer-binary --constraint constraints.txt
install = $(call announce,$(1)); \
	$(PIP_INSTALL) --only-binary hf-xet,onnxruntime,tokenizers \
		--editable '.[semantic$(if $(2),$(COMMA)$(2))]' 2>.venv/semantic.log || { \
	$(PIP_INSTALL) --editable '.$(if $(2),[$(2)])' && \
	echo "Papers will be ranked by words alone: the packages for vectors cannot be installed" \
		"here (see .venv/semantic.log)." >&2; }

# The recipes read these from the environment, so that spaces and quotes survive.
export PAPERS PORT VENUE YEAR PYTHON
# Packages are installed uncompiled, so each command would compile them anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run quick test test-elasticsearch faults lint constraints

run: .venv/run.stamp
	@case "$$PAPERS" in "~/"*) PAPERS="$$HOME/$${PAPERS#??}";; esac; \
	exec $(BIN)/paperfacet up $${PORT:+--port "$$PORT"} $${VENUE:+--venue "$$VENUE"} \
		$${YEAR:+--year "$$YEAR"} $${PAPERS:+-- "$$PAPERS"}

quick: .venv/dev.stamp
	$(BIN)/python -m pytest --numprocesses 2 -m 'not engine and not model and not long' $(PYTEST_ARGS)

PYTEST := $(BIN)/python -m pytest --numprocesses 2 --dist loadgroup --no-loadscope-reorder

test: .venv/dev.stamp
	$(PYTEST) $(PYTEST_ARGS)

test-elasticsearch: .venv/dev.stamp
	$(BIN)/python -m tests.elasticsearch $(PYTEST) $(PYTEST_ARGS)

faults: .venv/dev.stamp
	$(BIN)/python -m pytest -m long --numprocesses 2 --dist loadgroup $(PYTEST_ARGS)

lint: .venv/dev.stamp
	$(BIN)/ruff check . .ci
	$(BIN)/ruff format --check . .ci
	$(BIN)/mypy

# Installs without the old pins, so that a new dependency may move them. Three pins have no wheel
# for some systems, which therefore get the newest version that has one.
constraints: | $(BIN)/pip
	$(PIP) install --quiet --editable '.[semantic,mcp,benchmarks,dev]'
	echo '# The tested versions. Written by `make constraints`.' > .venv/constraints.new
	$(PIP) freeze --exclude-editable | sed -E \
		-e '/^(numpy|scipy|onnxruntime)==/ s/$$/; python_version < "3.15"/' \
		-e '/^onnxruntime==/ s/$$/ and sys_platform != "darwin"/' >> .venv/constraints.new
	mv .venv/constraints.new constraints.txt

.venv/run.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	@$(call install,Installing Paperfacet into .venv,)
	@touch $@

.venv/dev.stamp: pyproject.toml constraints.txt | $(BIN)/pip
	@$(call install,Installing Paperfacet and its development tools into .venv,mcp$(COMMA)benchmarks$(COMMA)dev)
	@touch $@ .venv/run.stamp

# pip is the last thing that venv writes, so an interrupted attempt is made again.
$(BIN)/pip:
	@$(call announce,Creating .venv); \
	if [ -n "$$PYTHON" ]; then set -- "$$PYTHON"; \
	else set -- python3 python3.13 python3.12 python3.11 python3.14 python3.15 python; fi; \
	for python in "$$@"; do \
		"$$python" -c '$(NEW_ENOUGH)' 2>/dev/null || continue; \
		"$$python" -m venv --clear .venv && exit 0; \
		echo "$$python cannot create .venv. On Debian and Ubuntu, install python3-venv." >&2; \
		exit 1; \
	done; \
	echo "Paperfacet needs Python 3.11 or newer, but $$1 is:" \
		"$$("$$1" --version 2>&1 || true)" >&2; \
	echo "Install a newer Python, or name one: make run PYTHON=/path/to/python3" >&2; \
	exit 1
