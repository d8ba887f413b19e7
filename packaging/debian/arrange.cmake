# CPack runs this on the installed tree, to make it what Debian's policy asks for.
set(share ${CPACK_TEMPORARY_DIRECTORY}${CPACK_PACKAGING_INSTALL_PREFIX}/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
file(RENAME ${share}/doc/narasim/CHANGELOG.md ${share}/doc/narasim/changelog)
execute_process(COMMAND gzip -9n ${share}/man/man1/narasim.1 ${share}/doc/narasim/changelog
                COMMAND_ERROR_IS_FATAL ANY)
