cmake_minimum_required(VERSION 3.22)
project(mipwalk VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "See what a GPU really does with your textures")

option(MIPWALK_WERROR "Treat compiler warnings as errors" OFF)
option(MIPWALK_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
set(MIPWALK_TEST_IMAGES "" CACHE PATH "Folder of public test images with expected pixels")
set(MIPWALK_TEST_MODELS "" CACHE PATH "Folder of public test models with expected pictures")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(WIN32)
  enable_language(RC)
  add_compile_definitions(_USE_MATH_DEFINES)
  # GCC cannot align Windows' stack for AVX (its bug 54412). The stack is as large as Linux's.
  add_compile_options($<$<COMPILE_LANGUAGE:C,CXX>:-Wa,-muse-unaligned-vector-move>)
  add_link_options(LINKER:--stack,8388608)
else()
  add_compile_definitions(_GNU_SOURCE)
endif()
# Nothing reads errno or floating-point exceptions, and keeping them right keeps loops out of SIMD.
# `omp simd` only marks such loops; it needs no OpenMP library.
add_compile_options(-fno-math-errno -fno-trapping-math -fopenmp-simd)

if(MIPWALK_SANITIZE)
  add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

add_library(warnings INTERFACE)
target_compile_options(warnings INTERFACE
  -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
  -Wformat=2 -Wvla -Wundef $<$<BOOL:${MIPWALK_WERROR}>:-Werror>)
if(WIN32)
  # MinGW's isnan and its kin set this one off for every double.
  target_compile_options(warnings INTERFACE -Wno-float-conversion)
endif()

include(GNUInstallDirs)
include(CTest)
add_subdirectory(third_party)
add_subdirectory(src)
include(cmake/Assets.cmake)
include(cmake/Install${CMAKE_SYSTEM_NAME}.cmake)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
