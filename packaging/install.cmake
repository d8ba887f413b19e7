# What `cmake --install` lays out. Nothing that is installed holds the prefix, so the tree can move.
include(GNUInstallDirs)
set(data_dir ${CMAKE_INSTALL_DATADIR}/narasim)
set(core_dir lib/narasim/cores) # Any higher, and CPack would have the package call ldconfig.

# Sets `variable` to the way from one installed folder to another.
function(installed_path variable from to)
  get_filename_component(from ${from} ABSOLUTE BASE_DIR ${CMAKE_INSTALL_PREFIX})
  get_filename_component(to ${to} ABSOLUTE BASE_DIR ${CMAKE_INSTALL_PREFIX})
  file(RELATIVE_PATH path ${from} ${to})
  set(${variable} ${path} PARENT_SCOPE)
endfunction()

installed_path(bin_to_data ${CMAKE_INSTALL_BINDIR} ${data_dir})
installed_path(bin_to_doc ${CMAKE_INSTALL_BINDIR} ${CMAKE_INSTALL_DOCDIR})
set_source_files_properties(cli/common/installation.c PROPERTIES COMPILE_DEFINITIONS
                            "NARASIM_DATA_DIR=\"${bin_to_data}\";NARASIM_DOC_DIR=\"${bin_to_doc}\"")

# The program in the build folder finds its files here, if the file system has links.
set(share ${PROJECT_BINARY_DIR}/share)
file(MAKE_DIRECTORY ${share})
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/scenarios ${share}/scenarios SYMBOLIC RESULT ignored)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/docs ${share}/docs SYMBOLIC RESULT ignored)

file(GLOB generator_sources CONFIGURE_DEPENDS packaging/generate/*.c)
add_executable(narasim-generate ${generator_sources})
target_link_libraries(narasim-generate PRIVATE narasim-cli)
set(man_template ${CMAKE_CURRENT_LIST_DIR}/narasim.1.in)
add_custom_command(OUTPUT ${share}/narasim.1 ${share}/scenario.schema.json
                   COMMAND narasim-generate ${man_template} ${share}
                   DEPENDS narasim-generate ${man_template} VERBATIM)
add_custom_target(generated DEPENDS ${share}/narasim.1 ${share}/scenario.schema.json)
add_dependencies(narasim generated nara-shared)

set(pkgconfig_dir ${CMAKE_INSTALL_DATADIR}/pkgconfig)
installed_path(pkgconfig_to_include ${pkgconfig_dir} ${CMAKE_INSTALL_INCLUDEDIR})
installed_path(pkgconfig_to_core ${pkgconfig_dir} ${core_dir})
configure_file(packaging/nara.pc.in ${share}/nara.pc @ONLY)

file(READ ${NARASIM_chart_txt} chart_notice)
file(READ ${NARASIM_leaflet_txt} leaflet_notice)
find_file(NARASIM_nanopb_txt doc/libnanopb-dev/copyright PATHS /usr/share /usr/local/share REQUIRED)
file(READ ${NARASIM_nanopb_txt} nanopb_notice)
configure_file(packaging/copyright.in ${share}/copyright @ONLY)

install(TARGETS narasim)
install(TARGETS nara-shared DESTINATION ${core_dir})
install(DIRECTORY firmware-core/include/nara TYPE INCLUDE)
install(FILES ${share}/nara.pc DESTINATION ${pkgconfig_dir})
install(DIRECTORY scenarios DESTINATION ${data_dir} PATTERN runs EXCLUDE PATTERN conformance EXCLUDE)
install(FILES ${share}/scenario.schema.json DESTINATION ${data_dir})
install(FILES ${share}/narasim.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)

# The manual has the same neighbours as in the checkout, so that its links and paths hold.
installed_path(doc_to_data ${CMAKE_INSTALL_DOCDIR} ${data_dir})
file(CREATE_LINK ${doc_to_data}/scenarios ${share}/scenarios-from-manual SYMBOLIC RESULT ignored)
install(FILES ${share}/scenarios-from-manual TYPE DOC RENAME scenarios OPTIONAL)
install(DIRECTORY docs firmware-core TYPE DOC PATTERN build EXCLUDE)
install(FILES README.md CHANGELOG.md ${share}/copyright TYPE DOC)

install(FILES packaging/completions/narasim.bash RENAME narasim
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES packaging/completions/_narasim DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/site-functions)
install(FILES packaging/completions/narasim.fish
        DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

include(packaging/debian/package.cmake)
