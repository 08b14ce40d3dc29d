# Mixins, the part of libcantrip-hooks that patches native functions. Where it cannot, the same
# calls are built and answer "unsupported".

option(CANTRIP_MIXINS "Patch native functions, on x86-64 Linux and Windows with Zydis" ON)

set(CANTRIP_CAN_PATCH OFF)
if(CANTRIP_MIXINS AND CMAKE_SYSTEM_NAME MATCHES "Linux|Windows" AND CMAKE_SIZEOF_VOID_P EQUAL 8
    AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64" AND CMAKE_C_COMPILER_ID MATCHES "GNU|Clang")
  find_package(zydis CONFIG QUIET)
  if(zydis_FOUND AND NOT zydis_VERSION MATCHES "^[0-3]\\.")
    set(CANTRIP_CAN_PATCH ON)
  elseif(CANTRIP_TESTS)
    # Tests that passed by leaving the patching out would mislead.
    message(FATAL_ERROR "Zydis 4 was not found; install it, or set CANTRIP_MIXINS=OFF")
  else()
    message(STATUS "Zydis 4 was not found, so mixins will answer \"unsupported\"")
  endif()
endif()

get_target_property(sources cantrip-hooks SOURCES)
if(CANTRIP_CAN_PATCH)
  list(FILTER sources EXCLUDE REGEX "src/mixin/unsupported\\.c$")
  target_link_libraries(cantrip-hooks PRIVATE Zydis::Zydis)
else()
  list(FILTER sources EXCLUDE REGEX "src/mixin/x86_64/")
endif()
set_target_properties(cantrip-hooks PROPERTIES SOURCES "${sources}")

if(CANTRIP_TESTS)
  include(cmake/MixinTests.cmake)
endif()
