# `cmake --install`, and the .deb.
install(TARGETS mipwalk)
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(FILES packaging/mipwalk.desktop DESTINATION share/applications)
install(FILES packaging/mipwalk.svg DESTINATION share/icons/hicolor/scalable/apps)

# The man page and the completion come from the program's own --help, so they cannot drift.
find_program(MIPWALK_PYTHON python3 HINTS /usr/bin REQUIRED)
set(from_help ${PROJECT_BINARY_DIR}/from_help)
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND [[${MIPWALK_PYTHON}]] -B
              [[${PROJECT_SOURCE_DIR}/packaging/from_help.py]] [[$<TARGET_FILE:mipwalk>]] [[${from_help}]])")
install(FILES ${from_help}/mipwalk.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${from_help}/mipwalk.bash DESTINATION share/bash-completion/completions RENAME mipwalk)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The mipwalk maintainers")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Shows images on moving 3D objects with OpenGL 4.5, builds mip chains, writes\nDDS and KTX 2, finds faults in textures, and paints and bakes terrain.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What no linker sees: libGL, libheif and assimp are opened as it runs, and the overlay reads the font.
set(CPACK_DEBIAN_PACKAGE_DEPENDS
    "libgl1, libheif1 (>= 1.13), libassimp${ASSIMP_MAJOR}, fonts-dejavu-core")
include(CPack)
