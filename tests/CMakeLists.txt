find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
# The distribution's Python is the one that sees its Pillow and NumPy packages.
find_program(MIPWALK_PYTHON python3 HINTS /usr/bin REQUIRED)

# Unit tests: one cmocka program per file, with no GL context.
file(GLOB unit_tests CONFIGURE_DEPENDS unit/test_*.c)
foreach(source IN LISTS unit_tests)
  get_filename_component(program ${source} NAME_WE)
  add_executable(${program} ${source})
  target_link_libraries(${program} PRIVATE viewer PkgConfig::cmocka)
  target_include_directories(${program} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
  target_compile_options(${program} PRIVATE -Wall -Wextra)
  string(REPLACE "test_" "unit." name ${program})
  add_test(NAME ${name} COMMAND ${program})
  list(APPEND all_tests ${name})
endforeach()

# Libraries that a test puts before the C library's, to make a system call fail.
file(GLOB preloads CONFIGURE_DEPENDS support/preload_*.c)
foreach(source IN LISTS preloads)
  get_filename_component(library ${source} NAME_WE)
  add_library(${library} MODULE ${source})
  target_link_libraries(${library} PRIVATE ${CMAKE_DL_LIBS})
endforeach()
add_library(count_allocations MODULE support/count_allocations.c)
add_library(fake_driver MODULE support/fake_driver.c)
target_include_directories(fake_driver SYSTEM PRIVATE $<TARGET_PROPERTY:glad,INTERFACE_INCLUDE_DIRECTORIES>)
add_dependencies(fake_driver glad)

# The others run the real program and read what it wrote, or read its source.
foreach(kind render cli window source)
  file(GLOB scripts CONFIGURE_DEPENDS ${kind}/test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(module ${script} NAME_WE)
    string(REGEX REPLACE "^test_" "${kind}." name ${module})
    add_test(NAME ${name} COMMAND ${MIPWALK_PYTHON} -B -m unittest ${kind}.${module}
             WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
    list(APPEND all_tests ${name})
    # Again on Zink, which mipwalk treats as a GPU. Its Vulkan driver leaks, so not under sanitizers.
    if(kind STREQUAL "render" AND NOT MIPWALK_SANITIZE)
      string(REPLACE "render." "zink." name ${name})
      add_test(NAME ${name} COMMAND ${MIPWALK_PYTHON} -B -m unittest ${kind}.${module}
               WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
      set_property(TEST ${name} PROPERTY ENVIRONMENT_MODIFICATION MIPWALK_TEST_ZINK=set:1)
      list(APPEND all_tests ${name})
    endif()
  endforeach()
endforeach()

set_property(TEST ${all_tests} PROPERTY TIMEOUT 1200)
set_property(TEST ${all_tests} PROPERTY ENVIRONMENT
  MIPWALK=$<TARGET_FILE:mipwalk>
  MIPWALK_COUNT_ALLOCATIONS=$<TARGET_FILE:count_allocations>
  MIPWALK_TEST_IMAGES=${MIPWALK_TEST_IMAGES}
  MIPWALK_SANITIZE=$<BOOL:${MIPWALK_SANITIZE}>)

add_subdirectory(bench)
add_subdirectory(fuzz)
