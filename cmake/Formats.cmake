# What src/formats needs: json-c, and a GBK table made by the build machine's iconv program.

find_package(PkgConfig REQUIRED)
pkg_check_modules(JSON_C REQUIRED IMPORTED_TARGET json-c)
find_program(CANTRIP_ICONV iconv REQUIRED NO_CMAKE_FIND_ROOT_PATH)

# Call it on the library that compiles src/formats.
function(cantrip_use_formats target)
  set(folder ${PROJECT_BINARY_DIR}/generated)
  set(script ${PROJECT_SOURCE_DIR}/cmake/GbkTable.cmake)
  add_custom_command(OUTPUT ${folder}/gbk_table.inc DEPENDS ${script}
    COMMAND ${CMAKE_COMMAND} -DICONV=${CANTRIP_ICONV} -DOUT=${folder}/gbk_table.inc -P ${script}
    COMMENT "Generating the GBK table" VERBATIM)
  target_sources(${target} PRIVATE ${folder}/gbk_table.inc)
  target_include_directories(${target} PRIVATE ${folder})
  target_link_libraries(${target} PRIVATE PkgConfig::JSON_C)
endfunction()

# A locale with a decimal comma, for the test that numbers ignore it. Without one, that test skips.
if(CANTRIP_TESTS AND NOT EXISTS ${PROJECT_BINARY_DIR}/locales/comma)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/locales)
  execute_process(COMMAND localedef -i de_DE -f ISO-8859-1 ${PROJECT_BINARY_DIR}/locales/comma
    OUTPUT_QUIET ERROR_QUIET)
endif()
