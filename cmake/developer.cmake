# The tests, the benchmarks and the fuzz targets.
enable_testing()
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)

foreach(library solver verifier)
  add_executable(${library}_tests)
  cairn_add_sources(${library}_tests ${library} TESTS)
  target_link_libraries(${library}_tests PRIVATE ${library} GTest::gmock_main rapidcheck)
  # Tests spend their time in the libraries, so their own code is compiled for a quick build.
  target_compile_options(${library}_tests PRIVATE -O0)
  target_compile_definitions(${library}_tests PRIVATE
    CAIRN_SANITIZED=$<BOOL:${CAIRN_SANITIZE}>
    CAIRN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CAIRN_BINARY_DIR="${PROJECT_BINARY_DIR}")
  gtest_discover_tests(${library}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endforeach()

add_executable(contestant verifier/contest/fixtures/contestant.cpp)
add_dependencies(verifier_tests cairn contestant)
add_custom_target(tests DEPENDS solver_tests verifier_tests)

add_executable(benchmarks)
cairn_add_sources(benchmarks bench)
target_link_libraries(benchmarks PRIVATE verifier benchmark::benchmark)
target_compile_definitions(benchmarks PRIVATE CAIRN_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(benchmarks cairn contestant)

set(fuzz_sources verifier/claim/claim_fuzz.cpp verifier/judge/input_fuzz.cpp)
if(CAIRN_FUZZ)
  add_custom_target(fuzzers)
  foreach(source IN LISTS fuzz_sources)
    cmake_path(GET source STEM fuzzer)
    add_executable(${fuzzer} ${source})
    target_link_libraries(${fuzzer} PRIVATE verifier -fsanitize=fuzzer)
    add_dependencies(fuzzers ${fuzzer})
  endforeach()
else()
  # These are never run from this build. Compiling them brings them under the linters.
  add_library(linted OBJECT ${fuzz_sources} docs/example/nim.cpp)
  target_link_libraries(linted PRIVATE verifier)
  target_compile_options(linted PRIVATE -O0)
endif()
