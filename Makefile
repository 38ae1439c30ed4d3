# OpenBench builds an engine with `make EXE=name`, and adds `EVALFILE=path` to embed another network.
EXE ?= tabiya
CARGO ?= cargo
export TABIYA_EVALFILE := $(EVALFILE)

ifeq ($(OS),Windows_NT)
SUFFIX := .exe
endif

.PHONY: engine
engine:
	$(CARGO) rustc --release --locked --bin tabiya -- --emit "link=$(EXE)$(SUFFIX)"
