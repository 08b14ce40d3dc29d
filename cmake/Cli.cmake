# The cantrip command. It holds the benchmarks, which may use the private headers in src/.

if(NOT TARGET cantrip-assets)
  message(FATAL_ERROR "The command needs CANTRIP_ASSETS; switch that on, or CANTRIP_CLI off")
endif()

cantrip_sources(sources cli bench)
add_executable(cantrip-cli ${sources})
cantrip_configure(cantrip-cli)
set_target_properties(cantrip-cli PROPERTIES
  OUTPUT_NAME cantrip RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(cantrip-cli PRIVATE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(cantrip-cli PRIVATE cantrip-assets cantrip-threads PkgConfig::JSON_C)

# Each optional library that is built defines its name, such as CANTRIP_HAS_GL.
foreach(part image gl openal hooks)
  if(TARGET cantrip-${part})
    string(TOUPPER ${part} name)
    target_link_libraries(cantrip-cli PRIVATE cantrip-${part})
    target_compile_definitions(cantrip-cli PRIVATE CANTRIP_HAS_${name})
  endif()
endforeach()
if(TARGET cantrip-image)
  target_link_libraries(cantrip-cli PRIVATE PkgConfig::STB)
endif()

# The command finds the starter library beside itself, wherever the build folder is.
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/assets ${PROJECT_BINARY_DIR}/assets COPY_ON_ERROR SYMBOLIC)

include(cmake/HooksCli.cmake)
include(cmake/Play.cmake)
include(cmake/Viewer.cmake)

if(WIN32)
  enable_language(RC)
  target_sources(cantrip-cli PRIVATE cli/utf8.rc)
endif()
