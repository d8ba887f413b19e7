add_library(nara INTERFACE)
target_include_directories(nara INTERFACE include)
