# scripts/windows-libraries puts a copy of this beside the compiler and the libraries.
set(CMAKE_SYSTEM_NAME Windows)
set(CMAKE_SYSTEM_PROCESSOR AMD64)
set(tool ${CMAKE_CURRENT_LIST_DIR}/compiler/bin/x86_64-w64-mingw32)
set(CMAKE_C_COMPILER ${tool}-gcc)
set(CMAKE_CXX_COMPILER ${tool}-g++)
set(CMAKE_RC_COMPILER ${tool}-windres)

set(WINDOWS_PREFIX ${CMAKE_CURRENT_LIST_DIR}/prefix)
set(CMAKE_FIND_ROOT_PATH ${WINDOWS_PREFIX})
set(CMAKE_PREFIX_PATH ${WINDOWS_PREFIX})
set(CMAKE_C_STANDARD_INCLUDE_DIRECTORIES ${WINDOWS_PREFIX}/include)
set(CMAKE_CXX_STANDARD_INCLUDE_DIRECTORIES ${WINDOWS_PREFIX}/include)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
foreach(kind LIBRARY INCLUDE PACKAGE)
  set(CMAKE_FIND_ROOT_PATH_MODE_${kind} ONLY)
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} ${WINDOWS_PREFIX}/lib/pkgconfig)
set(PKG_CONFIG_ARGN --static)

# No program or DLL then needs the compiler's own DLLs.
foreach(kind EXE SHARED MODULE)
  set(CMAKE_${kind}_LINKER_FLAGS_INIT "-static -L${WINDOWS_PREFIX}/lib")
endforeach()
