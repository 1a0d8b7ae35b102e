PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test docs

demo:
	@PYTHON=$(PYTHON) sh .ci/setup demo
	$(BIN)/quizsmith build quiz

test:
	@PYTHON=$(PYTHON) sh .ci/setup test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	.venv/node/node_modules/.bin/tsc -p templates/web
	$(BIN)/lint-imports --no-logo
	$(BIN)/pytest -q -n auto

docs:
	@PYTHON=$(PYTHON) sh .ci/setup demo
	{ sed '/^| Id /,$$d' docs/bank.md; $(BIN)/quizsmith list --markdown; } > docs/bank.new
	mv docs/bank.new docs/bank.md
