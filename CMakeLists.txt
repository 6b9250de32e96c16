cmake_minimum_required(VERSION 3.25)
project(cairn VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Exhaustive solver and claim checker for the stone game of POJ 1740")

option(CAIRN_DEVELOPER "Build the tests and benchmarks" OFF)
option(CAIRN_UNITY "Compile each folder as one file" ON)
option(CAIRN_SANITIZE "Build with AddressSanitizer and UBSan" OFF)
option(CAIRN_FUZZ "Build the libFuzzer targets; needs Clang and CAIRN_DEVELOPER" OFF)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")

find_package(TBB REQUIRED)
find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(tomlplusplus REQUIRED)

# g++ 12 raises -Wrestrict falsely inside std::string.
add_compile_options(-Wall -Wextra -Wshadow $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
if(CAIRN_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()
if(CAIRN_SANITIZE)
  set(CMAKE_CXX_FLAGS_RELEASE "-O1 -gline-tables-only")
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all)
  add_link_options(-fsanitize=address,undefined)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
endif()

include(GNUInstallDirs)
include(cmake/sources.cmake)
include(cmake/build_facts.cmake)

add_library(solver STATIC)
cairn_add_sources(solver solver)
target_compile_features(solver PUBLIC cxx_std_20)
target_include_directories(solver PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_link_libraries(solver PUBLIC Boost::headers fmt::fmt PRIVATE TBB::tbb)

add_library(verifier STATIC "${PROJECT_BINARY_DIR}/build_facts.cpp")
cairn_add_sources(verifier verifier EXCEPT "/cli/")
target_compile_definitions(verifier PRIVATE CAIRN_VERSION="${PROJECT_VERSION}")
target_link_libraries(verifier PUBLIC solver nlohmann_json::nlohmann_json)

set_target_properties(solver PROPERTIES OUTPUT_NAME cairn-solver)
set_target_properties(verifier PROPERTIES OUTPUT_NAME cairn-verifier)

add_executable(cairn)
cairn_add_sources(cairn verifier/cli)
target_link_libraries(cairn PRIVATE verifier CLI11::CLI11 tomlplusplus::tomlplusplus)

include(cmake/proof.cmake OPTIONAL)
include(cmake/install.cmake)
if(CAIRN_DEVELOPER)
  include(cmake/developer.cmake)
endif()
