# The Debian package, which `./dev package` has CPack build.
set(CPACK_GENERATOR DEB)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/arrange.cmake)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR})
set(CPACK_PACKAGE_CONTACT "The narasim project" CACHE STRING
    "The package's Maintainer field; give NAME <ADDRESS> for one that you publish")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "simulator of the game Nara on a Meshtastic mesh")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "narasim runs the unmodified firmware core of Nara, a virtual-pet game for
Meshtastic LoRa radios, on every node of a simulated mesh. It measures what
the game costs in airtime, delivery and battery life.

The package has the program, example scenarios, the manual, a JSON Schema
for scenarios, and the headers to build another core against.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS slurm-client)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ
    GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
include(CPack)
