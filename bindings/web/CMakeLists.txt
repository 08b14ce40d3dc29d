# The WebAssembly module. scripts/web.sh configures this with Emscripten, after fetching json-c and
# zlib into the build folder's sources/.
cmake_minimum_required(VERSION 3.21)
project(cantrip-web LANGUAGES C)

get_filename_component(root ${PROJECT_SOURCE_DIR}/../.. ABSOLUTE)
set(fetched ${PROJECT_BINARY_DIR}/sources)
set(generated ${PROJECT_BINARY_DIR}/generated)
set(CMAKE_C_STANDARD 11)

# emcc takes longer to start than most files take to compile, so its Clang is called directly.
execute_process(COMMAND ${CMAKE_C_COMPILER} --cflags OUTPUT_VARIABLE flags
  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_C_COMPILER} -v -E ${root}/src/base/version.c -I${root}/include
  OUTPUT_QUIET ERROR_VARIABLE said)
if(said MATCHES "\"([^\"]*clang[^\"]*)\" ")
  string(REPLACE "<CMAKE_C_COMPILER>" "${CMAKE_MATCH_1} ${flags}" CMAKE_C_COMPILE_OBJECT
    "${CMAKE_C_COMPILE_OBJECT}")
endif()
add_compile_options(-mnontrapping-fptoint -msign-ext -ffp-contract=off -fno-math-errno -DNDEBUG)
# Clang 14 can move a load that feeds a splat past a later store to the same place. So only the
# kernels get SIMD, and no vectoriser: they splat only numbers that they do not overwrite.
set_source_files_properties(${root}/src/effect/kernels/wasm.c PROPERTIES
  COMPILE_OPTIONS "-O2;-msimd128;-fno-vectorize;-fno-slp-vectorize")
# The module cannot run without SIMD, so the scalar kernels would only add to its size.
set_source_files_properties(${root}/src/effect/kernels/choice.c PROPERTIES
  COMPILE_DEFINITIONS ct_kernels_scalar=ct_kernels_wasm)

# Only this header of the build machine is wanted, and not its C library's.
find_file(stb NAMES stb/stb_image.h PATHS /usr/include /usr/local/include
  NO_CMAKE_FIND_ROOT_PATH NO_CACHE REQUIRED)
file(COPY ${stb} DESTINATION ${generated})
configure_file(${fetched}/json-c/json.h.cmakein ${generated}/json.h)
include_directories(SYSTEM ${generated} native/json-c ${fetched}/json-c ${fetched}/zlib)

set(json arraylist debug json_object json_object_iterator json_tokener json_util linkhash printbuf
  random_seed strerror_override)
set(zlib adler32 inffast inflate inftrees zutil)
list(TRANSFORM json REPLACE "(.+)" "${fetched}/json-c/\\1.c")
list(TRANSFORM zlib REPLACE "(.+)" "${fetched}/zlib/\\1.c")
add_library(libraries STATIC ${json} ${zlib} native/stb_image.c)
target_compile_options(libraries PRIVATE -Oz -w -D_GNU_SOURCE -DNO_GZIP)

set_source_files_properties(native/stb_image.c ${zlib} PROPERTIES COMPILE_OPTIONS -Os)

function(add_layers target optimisation)
  list(TRANSFORM ARGN REPLACE "(.+)" "${root}/\\1/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  list(FILTER sources EXCLUDE REGEX "(_windows|disk_posix|gltf/absent|assimp/.*|pck/writer)\\.c$")
  add_library(${target} STATIC ${sources})
  target_include_directories(${target} PUBLIC ${root}/include ${root}/src ${root}/backends)
  target_compile_definitions(${target} PRIVATE CT_NO_FIELD_DOCS CT_NO_ADDONS)
  target_compile_options(${target} PRIVATE ${optimisation} -Wall -Wextra -Werror)
endfunction()

# What runs for every particle and joint keeps its speed, and the rest is as small as can be.
add_layers(core -Os src/base src/rig src/render src/effect)
add_layers(rest -Oz src/hooks src/fields src/actor src/sound src/skill src/model src/world
  src/formats src/import src/assets backends/image)
include(${root}/cmake/Cgltf.cmake)
cantrip_use_cgltf(rest)
target_include_directories(rest PRIVATE native)
target_sources(rest PRIVATE native/decals.c native/disk_web.c ${root}/src/import/assimp/absent.c
  ${root}/backends/gl/projection.c ${root}/backends/gl/stand_in.c)

# scripts/declarations.py lists the functions that the TypeScript calls; the rest are left out.
add_executable(cantrip native/host.c)
target_compile_options(cantrip PRIVATE -Oz -Wall -Wextra -Werror)
target_link_libraries(cantrip PRIVATE rest core libraries)
set_target_properties(cantrip PROPERTIES SUFFIX .wasm LINK_DEPENDS ${generated}/exports.json)
target_link_options(cantrip PRIVATE -Os -msimd128 --no-entry -sSTANDALONE_WASM -sWASM_BIGINT
  -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2047MB -sINITIAL_MEMORY=8MB -sTOTAL_STACK=2MB
  -sGLOBAL_BASE=1024 -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
  -sEXPORTED_FUNCTIONS=@${generated}/exports.json)
