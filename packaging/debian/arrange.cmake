# CPack runs this on the installed tree, to make it what Debian's policy asks for.
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
string(TIMESTAMP date "%a, %d %b %Y %H:%M:%S +0000" UTC)
configure_file(${CMAKE_CURRENT_LIST_DIR}/changelog.in ${share}/doc/narasim/changelog @ONLY
               NO_SOURCE_PERMISSIONS)
execute_process(COMMAND gzip -9n ${share}/man/man1/narasim.1 ${share}/doc/narasim/changelog
                COMMAND_ERROR_IS_FATAL ANY)
