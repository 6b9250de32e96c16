# Builds the Coq proof into the library, so that an installed program needs no file beside it.
set(coq_file "${PROJECT_SOURCE_DIR}/verifier/proof/published/poj1740.v")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${coq_file}")
file(READ "${coq_file}" coq_text)
file(CONFIGURE OUTPUT coq_text.cpp @ONLY CONTENT [[
#include <string_view>

namespace cairn::proof {
std::string_view coq_text() { return R"coq(@coq_text@)coq"; }
}
]])
target_sources(verifier PRIVATE "${PROJECT_BINARY_DIR}/coq_text.cpp")
