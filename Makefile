PYTHON ?= python3
RUNS ?= 3
BIN := .venv/bin
DEMO := output/marking-demo
QUICK := -n auto tests/working tests/tables tests/figures tests/output/text tests/marking/test_judge.py

.PHONY: app demo demo-marking quick test docs bench

# `make app FOLDER=~/my-course` works in a folder of your own.
app:
	@PYTHON=$(PYTHON) sh .ci/setup demo
	mkdir -p $(or $(FOLDER),output/course)
	$(BIN)/quizsmith serve $(or $(FOLDER),output/course) $(SERVE)

demo:
	@PYTHON=$(PYTHON) sh .ci/setup demo
	$(BIN)/quizsmith build quiz

# A second run goes on from where the marking was left. Delete the folder to start again.
demo-marking:
	@PYTHON=$(PYTHON) sh .ci/setup demo
	test -f $(DEMO)/scans/truth.csv || $(BIN)/quizsmith build examples/marking-demo.toml \
		--roster examples/marking-demo.csv --out $(DEMO)/quiz --force
	test -f $(DEMO)/scans/truth.csv || \
		$(BIN)/python -m quizsmith.app.grading.practice_class $(DEMO)/quiz $(DEMO)/scans
	$(BIN)/quizsmith scan $(DEMO)/quiz $(DEMO)/scans/*.pdf $(if $(MODEL),--model "$(MODEL)")
	$(BIN)/quizsmith serve $(DEMO)/quiz $(SERVE)

# For the inner loop: `make quick T=tests/marking`. Without T, the core, with no PDF or browser.
quick:
	@PYTHON=$(PYTHON) sh .ci/setup test
	$(BIN)/ruff check -q .
	$(BIN)/pytest -q -x $(or $(T),$(QUICK))

test:
	@PYTHON=$(PYTHON) sh .ci/setup test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	.venv/node/node_modules/.bin/tsc -p templates/web
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest -q -n auto
	.ci/wheel

# A plain install, since an editable one slows the `python -c pass` that start-up is set against.
bench:
	@PYTHON=$(PYTHON) sh .ci/setup demo
	$(BIN)/python -m venv .venv/bench
	rm -rf build
	.venv/bench/bin/pip install -q --disable-pip-version-check . "psutil>=6,<8"
	.venv/bench/bin/python benchmarks/run.py --peer "$(PEER)" --runs $(RUNS)

docs:
	@PYTHON=$(PYTHON) sh .ci/setup demo
	{ sed '/^| Id /,$$d' docs/bank.md; $(BIN)/quizsmith list --markdown; } > docs/bank.new
	mv docs/bank.new docs/bank.md
