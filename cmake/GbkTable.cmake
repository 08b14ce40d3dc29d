# Writes the tables of src/formats/gbk.c to OUT by passing every pair of bytes through ICONV.
# It is a CMake script so that a cross build needs no compiler for the build machine.

cmake_minimum_required(VERSION 3.21)

# One line for each pair. The space takes the blow if iconv skips a byte too many.
file(WRITE ${OUT}.gbk "")
foreach(lead RANGE 129 254)
  set(codes "")
  foreach(trail RANGE 64 254)
    list(APPEND codes ${lead} ${trail} 32 10)
  endforeach()
  string(ASCII ${codes} row)
  file(APPEND ${OUT}.gbk "${row}")
endforeach()
execute_process(COMMAND ${ICONV} -c -f GBK -t UTF-16BE
  INPUT_FILE ${OUT}.gbk OUTPUT_FILE ${OUT}.utf16 ERROR_VARIABLE complaint)
file(READ ${OUT}.utf16 hex HEX)
file(REMOVE ${OUT}.gbk ${OUT}.utf16)

string(REGEX REPLACE "(....)" "\\1," hex "${hex}")
string(REGEX REPLACE "(0020,)?000a," ";" lines "${hex}")
list(POP_BACK lines)
list(LENGTH lines count)
if(NOT count EQUAL 24066)
  message(FATAL_ERROR "${ICONV} cannot convert from GBK: ${complaint}")
endif()

# What is left of a pair that is no character is nothing, its ASCII half or a euro sign (0x80).
list(TRANSFORM lines PREPEND "0x")
list(TRANSFORM lines REPLACE "^0x(00[0-7].,|20ac,)?$" "0x0,")
list(JOIN lines "\n" forward)

set(backward "")
foreach(lead RANGE 129 254)
  math(EXPR first "(${lead} - 129) * 191")
  math(EXPR pair "${lead} * 256 + 64" OUTPUT_FORMAT HEXADECIMAL)
  list(SUBLIST lines ${first} 191 row)
  set(entries "")
  foreach(character IN LISTS row)
    if(NOT character STREQUAL "0x0,")
      string(REPLACE "," "u << 16 | ${pair}," entry ${character})
      list(APPEND entries ${entry})
    endif()
    math(EXPR pair "${pair} + 1" OUTPUT_FORMAT HEXADECIMAL)
  endforeach()
  list(APPEND backward ${entries})
endforeach()
list(SORT backward)
list(JOIN backward "\n" backward)

file(WRITE ${OUT} "static const uint16_t UNICODE_OF_PAIR[] = {\n${forward}\n};\n"
  "static const uint32_t PAIRS_BY_UNICODE[] = {\n${backward}\n};\n")
