# Copy this folder, rename the addon in addon.json, and run: make
cmake_minimum_required(VERSION 3.21)
project(my_addon C CXX)

find_package(cantrip REQUIRED)
cantrip_add_addon(my_addon my_addon.c) # C or C++ sources
