# The program looks for its data in share/mipwalk, beside itself or one folder up.
file(GLOB_RECURSE asset_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/assets
     ${PROJECT_SOURCE_DIR}/assets/*)
foreach(asset IN LISTS asset_files)
  configure_file(assets/${asset} share/mipwalk/${asset} COPYONLY)
endforeach()

install(DIRECTORY assets/ DESTINATION share/mipwalk)
