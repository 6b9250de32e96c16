# Read by find_package(cairn). Defines cairn::solver and cairn::verifier.
include(CMakeFindDependencyMacro)
find_dependency(TBB)
find_dependency(Boost CONFIG)
find_dependency(fmt)
find_dependency(nlohmann_json)
include("${CMAKE_CURRENT_LIST_DIR}/cairn-targets.cmake")
