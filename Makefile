# make              the libraries and the command
# make demo         build and run the examples
# make install      [PREFIX=/usr/local] [LIBDIR=PREFIX/lib] [DESTDIR=]; also uninstall
# make test         every test, in every configuration
# make check        [T=c_tests/area/name.c ...] [LINK=static] [OPT=O2]: one dev build, some tests
# make headers      refresh the generated files in include/
#
# Build settings: LAYOUT=lsb|msb|split, ARCH=x86_64|aarch64, STRIPES=64, PROFILE=release|dev, and
# TINY=1, which shrinks every capacity so that tests reach the rare paths.

PREFIX ?= /usr/local
LIBDIR ?= $(PREFIX)/lib

include packaging/settings.mk

.PHONY: all install uninstall headers clean
all: $(SHARED) $(STATIC)

install: all
	@packaging/install.sh install $(OUT) '$(PREFIX)' '$(LIBDIR)' '$(DESTDIR)'

uninstall:
	@packaging/install.sh uninstall $(OUT) '$(PREFIX)' '$(LIBDIR)' '$(DESTDIR)'

headers:
	@packaging/cargo.sh build/headers rustc --profile check -- -Awarnings
	@$(call refresh_headers,build/headers)

clean:
	rm -rf build target

include packaging/library.mk
include c_tests/suite.mk
