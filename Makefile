# `make install` is at the end.

# For OpenBench, which runs `make EXE=path`. `make pgo` builds with a profile of the bench as well.
EXE ?= gambol
# `make EVALFILE=path` builds that network in.
ifdef EVALFILE
override EVALFILE := $(abspath $(EVALFILE))
export EVALFILE
endif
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

.PHONY: native pgo release release-library install install-library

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

# `make install` installs the program and the C library, for any processor of this kind. `make install-library` leaves
# the program out. LIBDIR lies within PREFIX, and DESTDIR comes before both.
PREFIX ?= /usr/local
LIBDIR ?= lib
export PREFIX LIBDIR DESTDIR CC LDFLAGS
# Under sudo there is often no cargo. Then what `make release` has built is installed.
CARGO ?= $(shell command -v cargo)
RELEASE ?= $(or $(CARGO_TARGET_DIR),target)/release

release: release-library
	$(or $(CARGO),cargo) build --release --locked --bin gambol

release-library:
	$(or $(CARGO),cargo) build --release --locked --package gambol-capi

install: $(if $(CARGO),release)
	crates/capi/package/install "$(RELEASE)" program

install-library: $(if $(CARGO),release-library)
	crates/capi/package/install "$(RELEASE)"
