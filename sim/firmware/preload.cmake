# Builds the library that is preloaded into a firmware, and builds it into the program. It runs in
# another program's process, so it gets no sanitizer and no library but the C library.
file(GLOB preload_sources CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/preload/*.c)
add_library(narasim-preload MODULE ${preload_sources})
target_include_directories(narasim-preload PRIVATE ${PROJECT_SOURCE_DIR}
                           ${PROJECT_SOURCE_DIR}/firmware-core/include)
target_compile_definitions(narasim-preload PRIVATE _GNU_SOURCE _FILE_OFFSET_BITS=64 _TIME_BITS=64)
target_compile_options(narasim-preload PRIVATE -fvisibility=hidden -fno-sanitize=all
                       -fno-builtin -U_FORTIFY_SOURCE)
target_link_options(narasim-preload PRIVATE -fno-sanitize=all)
set_target_properties(narasim-preload PROPERTIES PREFIX "")

set(preload ${PROJECT_BINARY_DIR}/narasim-preload${CMAKE_SHARED_MODULE_SUFFIX})
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/sandbox.c PROPERTIES OBJECT_DEPENDS ${preload}
                            COMPILE_DEFINITIONS PRELOAD_PATH="${preload}")
add_dependencies(narasim-sim narasim-preload)
