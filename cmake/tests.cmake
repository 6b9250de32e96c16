enable_testing()
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

foreach(library solver verifier)
  add_executable(${library}_tests)
  cairn_add_sources(${library}_tests ${library} TESTS)
  target_link_libraries(${library}_tests PRIVATE ${library} GTest::gmock_main rapidcheck)
  # Tests spend their time in the libraries, so their own code is compiled for a quick build.
  target_compile_options(${library}_tests PRIVATE -O0)
  target_compile_definitions(${library}_tests PRIVATE
    CAIRN_SOURCE_DIR="${PROJECT_SOURCE_DIR}" CAIRN_BINARY_DIR="${PROJECT_BINARY_DIR}")
  gtest_discover_tests(${library}_tests DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 300)
endforeach()
add_dependencies(verifier_tests cairn)

add_subdirectory(verifier/contest/fixtures)
add_dependencies(verifier_tests contestant)
