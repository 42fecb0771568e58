# For OpenBench, which runs `make EXE=path`. `make pgo` builds with a profile of the bench as well.
EXE ?= gambol
# `make EVALFILE=path` builds that network in.
override EVALFILE := $(abspath $(EVALFILE))
export EVALFILE
# OpenBench passes no features, and its SPSA needs the search's parameters as options. `make FEATURES=` leaves them out.
FEATURES ?= tuning
FLAGS := -C target-cpu=native
PROFILE := $(CURDIR)/target/profile
HOST = $(shell rustc --print host-tuple)
# It comes with `rustup component add llvm-tools`.
PROFDATA ?= $(shell rustc --print sysroot)/lib/rustlib/$(HOST)/bin/llvm-profdata
SUFFIX := $(if $(filter Windows_NT,$(OS)),.exe)
BUILT := target/native/release/gambol$(SUFFIX)
BUILD := cargo build --release --package gambol-cli --target-dir target/native $(if $(FEATURES),--features $(FEATURES))

.PHONY: native pgo

native:
	RUSTFLAGS="$(FLAGS)" $(BUILD)
	cp $(BUILT) "$(EXE)$(SUFFIX)"

pgo:
	rm -rf "$(PROFILE)"
	RUSTFLAGS="$(FLAGS) -C profile-generate=$(PROFILE)" $(BUILD)
	$(BUILT) bench
	$(PROFDATA) merge --output "$(PROFILE)/merged" "$(PROFILE)"/*.profraw
	RUSTFLAGS="$(FLAGS) -C profile-use=$(PROFILE)/merged" $(BUILD)
	cp $(BUILT) "$(EXE)$(SUFFIX)"
