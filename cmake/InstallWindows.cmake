# The program's resources, the files beside it, and the target `packages`: the zip and the installer.
set(packaging ${PROJECT_SOURCE_DIR}/packaging/windows)

find_program(RSVG_CONVERT rsvg-convert REQUIRED)
find_program(ICOTOOL icotool REQUIRED)
foreach(size 16 24 32 48 64 256)
  list(APPEND icon_commands
       COMMAND ${RSVG_CONVERT} -w ${size} -o icon${size}.png ${PROJECT_SOURCE_DIR}/packaging/mipwalk.svg)
  list(APPEND icon_images --raw=icon${size}.png)
endforeach()
add_custom_command(OUTPUT mipwalk.ico DEPENDS packaging/mipwalk.svg
                   ${icon_commands} COMMAND ${ICOTOOL} --create -o mipwalk.ico ${icon_images})
configure_file(${packaging}/mipwalk.rc mipwalk.rc @ONLY)
set_property(SOURCE ${PROJECT_BINARY_DIR}/mipwalk.rc PROPERTY OBJECT_DEPENDS
             ${PROJECT_BINARY_DIR}/mipwalk.ico ${packaging}/mipwalk.manifest)
add_library(resources OBJECT ${PROJECT_BINARY_DIR}/mipwalk.rc)
set_property(TARGET resources PROPERTY COMPILE_OPTIONS "")
target_link_libraries(mipwalk PRIVATE resources)

# Copied into the build folder too, so that the program runs there.
configure_file(${MIPWALK_FONT} share/mipwalk/DejaVuSans.ttf COPYONLY)
install(FILES ${MIPWALK_FONT} DESTINATION share/mipwalk)
foreach(library heif assimp)
  file(GLOB built ${WINDOWS_PREFIX}/bin/lib${library}*.dll)
  configure_file(${built} lib${library}.dll COPYONLY)
  install(PROGRAMS ${PROJECT_BINARY_DIR}/lib${library}.dll DESTINATION .)
endforeach()

install(TARGETS mipwalk RUNTIME DESTINATION .)
install(FILES README.md CHANGELOG.md LICENSE DESTINATION .)
install(DIRECTORY docs DESTINATION .)
install(DIRECTORY ${WINDOWS_PREFIX}/licences DESTINATION . PATTERN cmocka.txt EXCLUDE)
install(DIRECTORY /usr/share/common-licenses/ DESTINATION licences/common FILES_MATCHING
        REGEX "/(Apache-2.0|CC0-1.0|L?GPL-[0-9.]+|MPL-.*)$")
foreach(package fonts-dejavu-core python3-glad mingw-w64-tools)
  install(FILES /usr/share/doc/${package}/copyright DESTINATION licences RENAME ${package}.txt)
endforeach()
install(FILES ${packaging}/licences.txt DESTINATION licences RENAME README.txt)

find_program(MAKENSIS makensis REQUIRED)
set(name mipwalk-${PROJECT_VERSION}-windows)
add_custom_target(packages VERBATIM DEPENDS mipwalk
  COMMAND ${CMAKE_COMMAND} -E rm -rf ${name}
  COMMAND ${CMAKE_COMMAND} --install . --strip --prefix ${PROJECT_BINARY_DIR}/${name}
  COMMAND ${CMAKE_STRIP} ${name}/libheif.dll ${name}/libassimp.dll
  COMMAND find ${name} -depth -mindepth 1 -type d -fprintf uninstall.nsh [[RMDir "$INSTDIR/%P"\n]]
          -o -fprintf uninstall.nsh [[Delete "$INSTDIR/%P"\n]]
  COMMAND sed -i [[s|/|\\|g]] uninstall.nsh
  COMMAND ${CMAKE_COMMAND} -E tar cf ${name}.zip --format=zip ${name}
  COMMAND ${MAKENSIS} -V2 -WX -DVERSION=${PROJECT_VERSION} -DBUILD=${PROJECT_BINARY_DIR} -DNAME=${name}
          ${packaging}/installer.nsi)
