# The manual's project on an installed Cantrip, for scripts/checks/packages.sh.
cmake_minimum_required(VERSION 3.21)
project(game C)

find_package(cantrip 0.1 REQUIRED COMPONENTS assets)
add_executable(game game.c)
target_link_libraries(game PRIVATE cantrip::assets)
