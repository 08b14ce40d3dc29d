include(${CMAKE_CURRENT_LIST_DIR}/Image.cmake)
