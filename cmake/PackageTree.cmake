# CPack runs this on the installed tree before packing it. It adds the notices of others' code, and
# gives a .deb the forms that Debian asks for.

cmake_minimum_required(VERSION 3.21)

set(prefix ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX})
set(doc ${prefix}/${CPACK_CANTRIP_DOCDIR})

foreach(notice IN LISTS CPACK_CANTRIP_NOTICES)
  string(REGEX MATCH "^([^=]+)=(.+)" _ ${notice})
  if(NOT EXISTS ${CMAKE_MATCH_2})
    message(FATAL_ERROR "The package needs the licence of ${CMAKE_MATCH_1}, from ${CMAKE_MATCH_2}")
  endif()
  file(READ ${CMAKE_MATCH_2} text)
  file(WRITE ${doc}/third-party/${CMAKE_MATCH_1}.txt "${text}")
endforeach()

if(CPACK_GENERATOR STREQUAL "DEB")
  file(COPY_FILE ${doc}/LICENSE ${doc}/copyright)
  string(TIMESTAMP now "%a, %d %b %Y %H:%M:%S +0000" UTC)
  file(WRITE ${doc}/changelog "cantrip (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium\n\n"
    "  * Release ${CPACK_PACKAGE_VERSION}.\n\n -- ${CPACK_PACKAGE_CONTACT}  ${now}\n")
  execute_process(COMMAND gzip -9n ${doc}/changelog COMMAND_ERROR_IS_FATAL ANY)
  if(EXISTS ${prefix}/share/man)
    execute_process(COMMAND gzip -9n ${prefix}/share/man/man1/cantrip.1 COMMAND_ERROR_IS_FATAL ANY)
    file(RENAME ${prefix}/share/zsh/site-functions ${prefix}/share/zsh/vendor-completions)
  endif()
endif()
