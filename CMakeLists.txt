# For FetchContent and add_subdirectory: has Cargo build the C library, and gives the targets of the installed package.
cmake_minimum_required(VERSION 3.16)
project(gambol LANGUAGES NONE)

find_program(GAMBOL_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin")
if(NOT GAMBOL_CARGO)
  message(FATAL_ERROR "Gambol is built by cargo, which is not on the PATH. It comes with Rust.")
endif()
set(GAMBOL_PROFILE release CACHE STRING "Cargo's profile. A debug build of your program still wants a fast Gambol.")
set(GAMBOL_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where Cargo builds")

set(built "${GAMBOL_TARGET_DIR}/${GAMBOL_PROFILE}")
if(GAMBOL_PROFILE STREQUAL "dev")
  set(built "${GAMBOL_TARGET_DIR}/debug")
endif()
if(WIN32)
  set(libraries "${built}/gambol_c.lib" "${built}/gambol_c.dll" "${built}/gambol_c.dll.lib")
elseif(APPLE)
  set(libraries "${built}/libgambol_c.a" "${built}/libgambol_c.dylib")
else()
  set(libraries "${built}/libgambol_c.a" "${built}/libgambol_c.so")
endif()

# It runs at every build, since Cargo knows best what is out of date.
add_custom_target(gambol_cargo ALL
  COMMAND "${GAMBOL_CARGO}" build --locked --package gambol-capi
          --profile "${GAMBOL_PROFILE}" --target-dir "${GAMBOL_TARGET_DIR}"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  BYPRODUCTS ${libraries}
  USES_TERMINAL VERBATIM)

include(crates/capi/package/gambol-targets.cmake)
gambol_add_targets("${PROJECT_SOURCE_DIR}/crates/capi/include" ${libraries})
set_target_properties(gambol::shared PROPERTIES IMPORTED_NO_SONAME TRUE)
add_dependencies(gambol::static gambol_cargo)
add_dependencies(gambol::shared gambol_cargo)
