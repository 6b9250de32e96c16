# The program, the two libraries with their headers, the manual, and a Debian package of them all.
include(CMakePackageConfigHelpers)

# The library's whole interface: the three entry points, and what they include.
set(public_headers
    solver/solve.hpp verifier/verify.hpp verifier/proof/prove.hpp
    solver/budget/budget.hpp solver/budget/errors.hpp
    solver/expression/evaluate.hpp solver/expression/expression.hpp
    solver/game/bounds.hpp solver/game/count.hpp solver/game/facts.hpp solver/game/game.hpp
    solver/game/moves.hpp solver/game/position.hpp solver/game/rule.hpp solver/game/rules.hpp
    solver/solution/digest.hpp solver/solution/job.hpp solver/solution/solution.hpp
    verifier/check/findings.hpp verifier/claim/claim.hpp verifier/verdict.hpp)

set(header_folder "${CMAKE_INSTALL_INCLUDEDIR}/cairn")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/cairn")

# The program needs its compiler's C++ library. If that is not the system's, it takes a copy along.
execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libstdc++.so.6
                OUTPUT_VARIABLE runtime OUTPUT_STRIP_TRAILING_WHITESPACE)
file(REAL_PATH "${runtime}" runtime)
if(EXISTS "${runtime}" AND NOT runtime MATCHES "^(/usr)?/lib")
  install(FILES "${runtime}" DESTINATION lib/cairn RENAME libstdc++.so.6)
  cmake_path(GET runtime PARENT_PATH runtime_folder)
  set_target_properties(cairn PROPERTIES BUILD_RPATH "${runtime_folder}"
                                         INSTALL_RPATH "$ORIGIN/../lib/cairn")
endif()

install(TARGETS cairn)
install(TARGETS solver verifier EXPORT cairn INCLUDES DESTINATION "${header_folder}")
foreach(header IN LISTS public_headers)
  cmake_path(GET header PARENT_PATH folder)
  install(FILES "${header}" DESTINATION "${header_folder}/${folder}")
endforeach()
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs results TYPE DOC)

install(EXPORT cairn NAMESPACE cairn:: FILE cairn-targets.cmake DESTINATION "${package_folder}")
write_basic_package_version_file(cairn-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/cairn-config.cmake "${PROJECT_BINARY_DIR}/cairn-config-version.cmake"
        DESTINATION "${package_folder}")

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The Cairn project")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "z3, mona, gnuplot-nox | gnuplot")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS cvc5)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "coq, libtbb-dev, libboost-dev, libfmt-dev, nlohmann-json3-dev")
include(CPack)
