# Builds and runs tests against a staged install of one configuration.

OPT = O0
LINK = shared
$(call one_of,LINK,shared static)
T = $(filter-out c_tests/stress/%,$(wildcard $(addprefix c_tests/*/*.,c cpp m mm sh)))

STAGED := $(STAGE)/lib/libobjrt.$(if $(filter static,$(LINK)),a,so)
TESTS := $(OUT)/$(OPT)-$(LINK)
export PKG_CONFIG_PATH := $(STAGE)/lib/pkgconfig

.PHONY: check stage run-tests
check: $(SHARED) $(if $(filter static,$(LINK))$(filter %.sh,$(T)),$(STATIC))
	@$(call refresh_headers,$(OUT))
	@packaging/install.sh stage $(OUT) $(STAGE) $(STAGE)/lib
	@$(MAKE) --keep-going run-tests PROFILE=$(PROFILE)

run-tests: $(T:c_tests/%=$(TESTS)/%.run)

compiler.c = $(CC) -std=gnu11 -D_GNU_SOURCE=
compiler.cpp = $(CXX) -std=gnu++17
compiler.m = $(OBJC) -D_GNU_SOURCE= $(arc)
compiler.mm = $(OBJCXX) -std=gnu++17 $(arc)
arc = $(if $(filter %_mrc,$(basename $*)),,-fobjc-arc)
compiler = $(compiler$(suffix $*))
package = $(if $(filter %.m %.mm,$*),objrt-objc,objrt)
own_flags = $(shell sed -n 's|^// $1: ||p' c_tests/$*)

TEST_CFLAGS := -$(OPT) -g1 -Wall -Wextra -Werror -pthread -Ic_tests $(if $(RUN),-DCHECK_EMULATED) \
	$(if $(filter static,$(LINK)),-DCHECK_STATIC)
static = $(if $(filter static,$(LINK)),$1)

$(TESTS)/%.o: c_tests/% $(STAGE)/lib/pkgconfig/objrt-objc.pc
	@mkdir -p $(@D)
	@$(compiler) $(TEST_CFLAGS) $$(pkg-config --cflags $(package)) $(call own_flags,cflags) -MMD -MP -c $< -o $@

$(TESTS)/%.exe: $(TESTS)/%.o $(STAGED)
	@$(compiler) $(call static,-static) -pthread $< $$(pkg-config --libs $(call static,--static) $(package)) \
		$(call own_flags,ldflags) -lm -o $@

$(TESTS)/%.sh.run: c_tests/%.sh
	@rm -rf $(@:.run=.dir) && mkdir -p $(@:.run=.dir)
	@cd $(@:.run=.dir) && SCENARIO=$(CURDIR)/c_tests/scenario.sh ROOT=$(CURDIR) \
		$(foreach name,STAGE ARCH LAYOUT PROFILE CC CXX OBJC OBJCXX CROSS RUN,$(name)='$($(name))') $(CURDIR)/$<

$(TESTS)/%.run: $(TESTS)/%.exe
	@echo "$<"
	@timeout 120 $(RUN) $<

-include $(wildcard $(TESTS)/*/*.d)
