# Builds the addon into build/addons/. Try it with: cantrip play fireball --addons build/addons
#   make PREFIX=/opt/cantrip    if Cantrip is installed somewhere that CMake does not look

.PHONY: addon
addon:
	cmake -S . -B build -DCMAKE_BUILD_TYPE=RelWithDebInfo $(if $(PREFIX),"-DCMAKE_PREFIX_PATH=$(PREFIX)")
	cmake --build build
