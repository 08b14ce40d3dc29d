# Writes the functions that HEADERS mark with CT_API to OUT: a module definition for the DLL named
# FILE if OUT ends in .def, and otherwise a version script whose symbols have the version NODE.

cmake_minimum_required(VERSION 3.21)

set(names "")
foreach(header IN LISTS HEADERS)
  file(READ ${header} text)
  string(REGEX MATCHALL "\nCT_API [^(;]+" declarations "${text}")
  list(TRANSFORM declarations REPLACE ".*[ *\n]" "")
  list(APPEND names ${declarations})
endforeach()
list(SORT names)

if(OUT MATCHES "\\.def$")
  list(JOIN names "\n  " names)
  file(WRITE ${OUT} "LIBRARY ${FILE}\nEXPORTS\n  ${names}\n")
else()
  list(JOIN names ";\n  " names)
  file(WRITE ${OUT} "${NODE} {\nglobal:\n  ${names};\nlocal:\n  *;\n};\n")
endif()
