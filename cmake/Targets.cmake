# Settings that every target of the project shares.

function(cantrip_configure target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
  # clang-cl too, to which the flags below mean something else.
  if(MSVC)
    target_compile_options(${target} PRIVATE /utf-8 /volatile:ms /fp:precise)
    target_compile_definitions(${target} PRIVATE _CRT_SECURE_NO_WARNINGS)
  endif()
  if(MSVC OR NOT CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
    return()
  endif()
  # A fused multiply-add rounds differently, which would make hashes depend on the processor.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno
    -Wall -Wextra -Wpedantic -Wshadow -Wvla -Wformat=2 -Wundef
    $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes -Wmissing-prototypes>
    $<$<BOOL:${CANTRIP_WERROR}>:-Werror>)
  # GCC 12's vectoriser fuses all the same, where a caller's flags give it the instruction.
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64"
      AND (NOT PROJECT_IS_TOP_LEVEL OR CMAKE_C_FLAGS MATCHES "-m"))
    target_compile_options(${target} PRIVATE -mno-fma -mno-fma4 -mno-avx512f)
  endif()
  if(CANTRIP_SANITIZE)
    target_compile_options(${target} PRIVATE
      -fsanitize=${CANTRIP_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
    target_link_options(${target} PUBLIC -fsanitize=${CANTRIP_SANITIZE})
  endif()
endfunction()

# Sets `variable` to the C sources under the given folders. A file whose name ends in _posix or
# _windows is built for that platform alone.
function(cantrip_sources variable)
  list(TRANSFORM ARGN REPLACE "(.+)" "${PROJECT_SOURCE_DIR}/\\1/*.c")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${ARGN})
  if(WIN32)
    list(FILTER sources EXCLUDE REGEX "_posix(_test)?\\.c$")
  else()
    list(FILTER sources EXCLUDE REGEX "_windows(_test)?\\.c$")
  endif()
  set(${variable} ${sources} PARENT_SCOPE)
endfunction()

# A library of the sources under the given folders, which may use the private headers in src/.
function(cantrip_library target type)
  cantrip_sources(sources ${ARGN})
  add_library(${target} ${type} ${sources})
  cantrip_configure(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
endfunction()
