# Builds play.cpp against an installed Gambol or, with -DGAMBOL_SOURCE=FOLDER, against a checkout.
cmake_minimum_required(VERSION 3.16)
project(play CXX)

if(GAMBOL_SOURCE)
  include(FetchContent)
  FetchContent_Declare(gambol SOURCE_DIR "${GAMBOL_SOURCE}")
  FetchContent_MakeAvailable(gambol)
else()
  find_package(gambol 0.1 REQUIRED)
endif()

add_executable(play play.cpp)
target_compile_features(play PRIVATE cxx_std_17)
target_link_libraries(play PRIVATE gambol::gambol)
