# libcantrip-threads: a thread pool for programs without a job system.

find_package(Threads REQUIRED)
cantrip_library(cantrip-threads STATIC backends/threads)
add_library(cantrip::threads ALIAS cantrip-threads)
target_link_libraries(cantrip-threads PUBLIC cantrip PRIVATE Threads::Threads)
