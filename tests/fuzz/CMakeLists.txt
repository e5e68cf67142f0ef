# scripts/fuzz builds these targets with libFuzzer. Otherwise mutate.c drives them, as quick tests.
option(MIPWALK_FUZZ "Link the fuzz targets with libFuzzer" OFF)

add_test(NAME fuzz.seeds COMMAND ${MIPWALK_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/seeds.py seeds)
set_property(TEST fuzz.seeds PROPERTY FIXTURES_SETUP seeds)
add_custom_target(fuzzers)

function(add_fuzz_target name source layer)
  add_executable(fuzz_${name} ${source} $<$<NOT:$<BOOL:${MIPWALK_FUZZ}>>:mutate.c>)
  target_link_libraries(fuzz_${name} PRIVATE ${layer})
  target_link_options(fuzz_${name} PRIVATE $<$<BOOL:${MIPWALK_FUZZ}>:-fsanitize=fuzzer>)
  target_compile_options(fuzz_${name} PRIVATE -Wall -Wextra)
  add_dependencies(fuzzers fuzz_${name})
  add_test(NAME fuzz.${name} COMMAND fuzz_${name} seeds/${name})
  set_property(TEST fuzz.${name} PROPERTY FIXTURES_REQUIRED seeds)
endfunction()

function(add_image_target name first_bytes)
  add_fuzz_target(${name} image.c codec)
  target_compile_definitions(fuzz_${name} PRIVATE FIRST_BYTES="${first_bytes}")
endfunction()

add_image_target(dds "D")
add_image_target(ktx "\\253")
add_image_target(bmp_tga "B")
add_image_target(psd_hdr_pnm "8\\043P")
add_fuzz_target(scene scene.c scene)
target_link_options(fuzz_scene PRIVATE -Wl,--wrap=scene_add_model,--wrap=path_resolve)
