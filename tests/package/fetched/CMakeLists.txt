# A stranger's project that fetches Cantrip from URL, for scripts/checks/git_url.sh.
cmake_minimum_required(VERSION 3.21)
project(game C)

include(FetchContent)
FetchContent_Declare(cantrip GIT_REPOSITORY ${URL} GIT_TAG main)
FetchContent_MakeAvailable(cantrip)

add_executable(game game.c)
target_link_libraries(game PRIVATE cantrip::cantrip)
