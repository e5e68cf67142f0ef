if(WIN32)
  set(other_system linux)
else()
  set(other_system windows)
  find_package(Threads REQUIRED)
  set(system_libraries PkgConfig::fontconfig Threads::Threads ${CMAKE_DL_LIBS})
  set(context_libraries PkgConfig::egl)
endif()

# One library per folder. A folder may use only those declared before it.
function(add_layer name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${name}/*.c)
  list(FILTER sources EXCLUDE REGEX "/${name}/${other_system}/[^/]*$")
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR} ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${ARGN} PRIVATE warnings)
endfunction()

add_layer(base PkgConfig::glib-2.0 m)
add_layer(os base ${system_libraries})
add_layer(json os PkgConfig::libcjson)
add_layer(image os PkgConfig::lcms2)
add_layer(codec image stb PkgConfig::libjpeg PkgConfig::libexif PkgConfig::libwebp
          PkgConfig::libwebpdemux PkgConfig::libtiff-4 PkgConfig::libzstd PkgConfig::zlib
          PkgConfig::libdeflate GIF::GIF exr_shim astc_shim)
target_include_directories(codec SYSTEM PRIVATE ${HEIF_INCLUDE_DIR})
add_layer(mip image)
add_layer(difference mip)
add_layer(material mip PkgConfig::cglm)
add_layer(model material json codec draco_shim meshoptimizer::meshoptimizer)
target_include_directories(model SYSTEM PRIVATE ${assimp_INCLUDE_DIRS})
target_compile_definitions(model PRIVATE MIPWALK_ASSIMP_MAJOR=${ASSIMP_MAJOR})
add_layer(scene model)
add_layer(prepare material codec difference)
add_layer(check prepare scene)
add_layer(terrain prepare scene)
add_layer(gpu material glad shaders)
add_layer(render gpu scene)
add_layer(platform gpu PkgConfig::glfw3 ${context_libraries})
add_layer(stage render terrain)
add_layer(ui stage platform imgui_shim stb)
add_layer(jobs ui check)
add_layer(viewer jobs)

file(GLOB shader_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/*)
add_custom_command(
  OUTPUT embedded_shaders.c
  COMMAND ${CMAKE_COMMAND} -DSHADER_DIR=${PROJECT_SOURCE_DIR}/shaders -DOUTPUT=embedded_shaders.c
          -P ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake
  DEPENDS ${shader_files} ${PROJECT_SOURCE_DIR}/cmake/EmbedShaders.cmake)
add_library(shaders STATIC embedded_shaders.c)
target_link_libraries(shaders PRIVATE base)

file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(mipwalk ${cli_sources})
target_link_libraries(mipwalk PRIVATE viewer warnings)
target_compile_definitions(mipwalk PRIVATE MIPWALK_VERSION="${PROJECT_VERSION}")
set_target_properties(mipwalk PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_property(SOURCE os/data_dir.c PROPERTY COMPILE_DEFINITIONS
             MIPWALK_FONT="$<IF:$<BOOL:${WIN32}>,DejaVuSans.ttf,${MIPWALK_FONT}>")
if(MIPWALK_SANITIZE)
  target_sources(mipwalk PRIVATE ${PROJECT_SOURCE_DIR}/tests/support/keep_modules.c)
endif()
