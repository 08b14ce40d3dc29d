# Builds into build/csharp, at the top of the repository. README.md says what each target does.

# Relative, since make cannot name a file with a space in its path.
ROOT := ../..
OUT := $(ROOT)/build/csharp
PYTHON ?= /usr/bin/python3
MCS = mcs -nologo -unsafe -optimize -warn:4 -warnaserror -out:$@ \
	$(if $(filter %.dll,$@),-target:library) $(addprefix -r:,$(filter %.dll,$^)) $(filter %.cs,$^)
sources = $(shell find $(1) -name '*.cs')

.NOTPARALLEL:
.PHONY: all tools plug-in managed generate test bench unity

all: plug-in managed

tools:
	@$(ROOT)/scripts/install-packages.sh csharp
	@mkdir -p $(OUT)

plug-in:
	@$(ROOT)/scripts/install-packages.sh build
	@test -f $(ROOT)/build/build.ninja || (cd $(ROOT) && cmake --preset default)
	cmake --build $(ROOT)/build --target cantrip-csharp-twin cantrip-csharp-hash

managed: $(OUT)/Cast.exe $(OUT)/Bench.exe $(OUT)/Cantrip.Unity.Editor.dll $(OUT)/Cantrip.Tests.dll

generate: tools
	$(PYTHON) tools/generate.py

test: all
	$(PYTHON) tools/generate.py --check
	$(PYTHON) tools/check_shader.py
	cmake --build $(ROOT)/build --target cantrip-cli
	nunit-console -nologo -noresult -noshadow -domain=None $(if $(ONLY),-run=Cantrip.Tests.$(ONLY)) \
		$(OUT)/Cantrip.Tests.dll

bench: plug-in $(OUT)/Bench.exe
	mono $(OUT)/Bench.exe $(ROOT)/assets > $(ROOT)/build/csharp.json

unity: plug-in
	@$(ROOT)/scripts/install-packages.sh packages
	$(ROOT)/scripts/windows-build.sh cantrip-csharp
	$(PYTHON) tools/unity_package.py

$(OUT)/Cantrip.dll: $(call sources,Cantrip) | tools
	@$(MCS) -doc:$(OUT)/Cantrip.xml -nowarn:1591
$(OUT)/Cast.exe: example/Cast.cs $(OUT)/Cantrip.dll
	@$(MCS)
$(OUT)/Bench.exe: $(call sources,twin) $(OUT)/Cantrip.dll
	@$(MCS)
$(OUT)/UnityStandIn.dll: $(call sources,unity-stand-in) | tools
	@$(MCS)
$(OUT)/Cantrip.Unity.dll: $(call sources,unity/Runtime) $(OUT)/Cantrip.dll $(OUT)/UnityStandIn.dll
	@$(MCS)
UNITY := $(OUT)/Cantrip.dll $(OUT)/UnityStandIn.dll $(OUT)/Cantrip.Unity.dll
$(OUT)/Cantrip.Unity.Editor.dll: $(call sources,unity/Editor) $(UNITY)
	@$(MCS)
$(OUT)/Cantrip.Tests.dll: $(call sources,tests unity/Samples~) $(wildcard twin/*Skirmish.cs) $(UNITY)
	@cp /usr/lib/cli/nunit.framework-*/nunit.framework.dll $(OUT)
	@$(MCS) -r:$(OUT)/nunit.framework.dll
