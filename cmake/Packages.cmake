# CPack: a .deb and a tarball, or on Windows a zip, in <build>/packages.

# The notices of others' code that is linked statically, and so is part of what is shipped.
set(notices "")
if(WIN32)
  set(sources ${PROJECT_SOURCE_DIR}/build-windows/sources)
  set(notices
    json-c=${sources}/json-c/COPYING
    zydis=${sources}/zydis/LICENSE
    zycore=/usr/share/doc/libzycore-dev/copyright
    zlib=/usr/share/doc/libz-mingw-w64-dev/copyright
    stb=/usr/share/doc/libstb-dev/copyright
    mingw-w64=/usr/share/doc/mingw-w64-common/copyright
    gcc-runtime=/usr/share/doc/gcc-mingw-w64-base/copyright)
  if(TARGET cantrip-openal)
    find_file(OPENAL_DLL OpenAL32.dll PATH_SUFFIXES bin PATHS / REQUIRED)
    find_file(SNDFILE_DLL libsndfile.dll PATH_SUFFIXES bin PATHS / REQUIRED)
    install(FILES ${OPENAL_DLL} ${SNDFILE_DLL} TYPE BIN)
    foreach(name openal-soft libsndfile libogg libvorbis opus flac lame mpg123 libsdl2 imgui)
      list(APPEND notices ${name}=${sources}/${name}/debian/copyright)
    endforeach()
    list(APPEND notices lgpl-2.0=${sources}/openal-soft/COPYING lgpl-2.1=${sources}/libsndfile/COPYING)
  endif()
elseif(TARGET cantrip-gl)
  set(notices stb=/usr/share/doc/libstb-dev/copyright)
  if(CANTRIP_VIEWER AND VIEWER_FOUND)
    list(APPEND notices dear-imgui=/usr/share/doc/libimgui-dev/copyright)
  endif()
endif()
if(CANTRIP_HAS_CGLTF)
  list(APPEND notices cgltf=${PROJECT_BINARY_DIR}/generated/cgltf/licence.txt)
endif()
set(CPACK_CANTRIP_NOTICES "${notices}")
set(CPACK_CANTRIP_DOCDIR ${CMAKE_INSTALL_DOCDIR})
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/PackageTree.cmake)

set(CPACK_PACKAGE_VENDOR "The Cantrip authors")
# Debian's tools want an address, so the default is one that is reserved to lead nowhere.
set(CPACK_PACKAGE_CONTACT "The Cantrip authors <nobody@cantrip.invalid>" CACHE STRING
  "The .deb's maintainer: Name <address>")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "skill effects for any game engine")
set(CPACK_PACKAGE_DESCRIPTION "\
Cantrip is a C library that launches projectiles between animated characters
and plays their particles, trails, lightning and sound. This package holds the
libraries, their headers, the cantrip command and a starter library of skills.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
string(TOLOWER ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR} CPACK_SYSTEM_NAME)
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_SOURCE_GENERATOR "")
if(WIN32)
  set(CPACK_GENERATOR ZIP)
else()
  set(CPACK_GENERATOR DEB TGZ)
endif()

set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What is loaded or started at run time, and what linking the static libraries takes.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libgl1-mesa-dri, ffmpeg, fonts-wqy-microhei")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "pkg-config, libjson-c-dev, zlib1g-dev, libassimp-dev, \
libzydis-dev, libzycore-dev, libstb-dev, libgles-dev, libegl-dev, libopenal-dev, libsndfile1-dev")

set(shlibs "")
if(CANTRIP_SHARED)
  foreach(library IN LISTS CANTRIP_LIBRARIES)
    string(APPEND shlibs "lib${library} ${CANTRIP_SOVERSION} cantrip (>= ${PROJECT_VERSION})\n")
  endforeach()
  file(WRITE ${PROJECT_BINARY_DIR}/debian/shlibs ${shlibs})
  set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA ${PROJECT_BINARY_DIR}/debian/shlibs)
  set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
endif()

include(CPack)
