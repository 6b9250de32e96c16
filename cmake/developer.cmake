# The tests, the benchmarks and the fuzz targets.
enable_testing()
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(benchmark REQUIRED)
include(GoogleTest)

configure_file(cmake/test_folders.cpp.in test_folders.cpp @ONLY)
foreach(library solver verifier)
  add_executable(${library}_tests "${PROJECT_BINARY_DIR}/test_folders.cpp")
  target_link_libraries(${library}_tests PRIVATE ${library} GTest::gmock_main rapidcheck)
  # Tests spend their time in the libraries, so their own code is compiled for a quick build.
  target_compile_options(${library}_tests PRIVATE -O0)
  target_compile_definitions(${library}_tests PRIVATE CAIRN_SANITIZED=$<BOOL:${CAIRN_SANITIZE}>)
  # The tests over whole lists include the longest, so they start first and leave no core idle.
  gtest_discover_tests(${library}_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "*/*"
                       PROPERTIES TIMEOUT 300 COST 1)
  gtest_discover_tests(${library}_tests DISCOVERY_MODE PRE_TEST TEST_FILTER "-*/*"
                       PROPERTIES TIMEOUT 300)
endforeach()
cairn_add_unit(solver_tests solver_tests TESTS solver)
cairn_add_unit(verifier_tests cli_tests TESTS verifier/cli)
cairn_add_unit(verifier_tests verifier_tests TESTS verifier)

add_executable(contestant verifier/contest/fixtures/contestant.cpp)
# It holds none of Cairn's code, and tests start it thousands of times.
target_compile_options(contestant PRIVATE -fno-sanitize=all)
target_link_options(contestant PRIVATE -fno-sanitize=all)
add_dependencies(verifier_tests cairn contestant)
add_custom_target(tests DEPENDS solver_tests verifier_tests)

add_executable(benchmarks)
cairn_add_unit(benchmarks bench PLAIN bench)
target_link_libraries(benchmarks PRIVATE verifier benchmark::benchmark)
target_compile_definitions(benchmarks PRIVATE
  CAIRN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CAIRN_BINARY_DIR="${PROJECT_BINARY_DIR}")
add_dependencies(benchmarks cairn contestant)

file(GLOB_RECURSE fuzz_sources CONFIGURE_DEPENDS solver/*_fuzz.cpp verifier/*_fuzz.cpp)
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
