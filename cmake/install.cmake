# The program, the two libraries with their headers, the manual, and a Debian package of them all.
include(CMakePackageConfigHelpers)

set(header_folder "${CMAKE_INSTALL_INCLUDEDIR}/cairn")
set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/cairn")

install(TARGETS cairn)
install(TARGETS solver verifier EXPORT cairn INCLUDES DESTINATION "${header_folder}")
install(DIRECTORY solver verifier DESTINATION "${header_folder}" FILES_MATCHING PATTERN "*.hpp"
        PATTERN "*testing.hpp" EXCLUDE PATTERN cli EXCLUDE PATTERN fixtures EXCLUDE)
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
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "coq, cvc5, libtbb-dev, libboost-dev, libfmt-dev, nlohmann-json3-dev")
include(CPack)
