find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET cmocka)
# The distribution's Python is the one that sees its Pillow and NumPy packages.
find_program(MIPWALK_PYTHON python3 HINTS /usr/bin REQUIRED)

if(WIN32)
  # The tests run on Linux, inside scripts/under-wine.
  set(runner wine)
  set(program_for_tests ${CMAKE_CURRENT_SOURCE_DIR}/support/wine/mipwalk)
  set(system_environment MIPWALK_EXE=$<TARGET_FILE:mipwalk>)
  set(python_kinds render cli window wine)
else()
  set(program_for_tests $<TARGET_FILE:mipwalk>)
  set(system_environment MIPWALK_COUNT_ALLOCATIONS=$<TARGET_FILE:count_allocations>)
  set(python_kinds render cli window source)
endif()

# add_suite(KIND NAME COMMAND...) registers KIND.NAME, which CTest shows as skipped if any of its
# cases skips and none fails. The patterns are the last words of unittest and of cmocka.
function(add_suite kind name)
  add_test(NAME ${kind}.${name} COMMAND ${ARGN} WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR})
  set_property(TEST ${kind}.${name} PROPERTY TIMEOUT 1200)
  set_property(TEST ${kind}.${name} PROPERTY SKIP_REGULAR_EXPRESSION
    "\nOK \\(skipped=" "SKIPPED TEST\\(S\\)\r?\n$")
  set_property(TEST ${kind}.${name} PROPERTY ENVIRONMENT
    MIPWALK=${program_for_tests}
    ${system_environment}
    MIPWALK_TEST_IMAGES=${MIPWALK_TEST_IMAGES}
    MIPWALK_TEST_MODELS=${MIPWALK_TEST_MODELS}
    MIPWALK_SANITIZE=$<BOOL:${MIPWALK_SANITIZE}>)
  # Again on Zink, which mipwalk treats as a GPU. Its Vulkan driver leaks, so not under sanitizers.
  if(kind STREQUAL "render" AND NOT MIPWALK_SANITIZE AND NOT WIN32)
    add_suite(zink ${name} ${ARGN})
    set_property(TEST zink.${name} APPEND PROPERTY ENVIRONMENT MIPWALK_TEST_ZINK=1
      LIBGL_ALWAYS_SOFTWARE=1 GALLIUM_DRIVER=zink XDG_RUNTIME_DIR=${CMAKE_CURRENT_BINARY_DIR})
  endif()
endfunction()

# One cmocka program for each C file.
foreach(kind unit render)
  file(GLOB sources CONFIGURE_DEPENDS ${kind}/test_*.c)
  foreach(source IN LISTS sources)
    get_filename_component(program ${source} NAME_WE)
    add_executable(${program} ${source} $<$<BOOL:${MIPWALK_SANITIZE}>:support/keep_modules.c>)
    target_link_libraries(${program} PRIVATE viewer PkgConfig::cmocka)
    target_include_directories(${program} PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_options(${program} PRIVATE -Wall -Wextra)
    string(REGEX REPLACE "^test_" "" name ${program})
    add_suite(${kind} ${name} ${runner} $<TARGET_FILE:${program}>)
  endforeach()
endforeach()

# The others run the real program and read what it wrote, or read its source.
foreach(kind IN LISTS python_kinds)
  file(GLOB scripts CONFIGURE_DEPENDS ${kind}/test_*.py)
  foreach(script IN LISTS scripts)
    get_filename_component(module ${script} NAME_WE)
    string(REGEX REPLACE "^test_" "" name ${module})
    add_suite(${kind} ${name} ${MIPWALK_PYTHON} -B -m unittest --verbose ${kind}.${module})
  endforeach()
endforeach()

if(WIN32)
  return()
endif()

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

add_subdirectory(bench)
add_subdirectory(fuzz)
