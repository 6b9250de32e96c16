// Where and how a run was made, so that its timings can be judged.
#pragma once

#include <string>

#include "verifier/system/json.hpp"

namespace cairn {

// {"machine": ..., "compiler": ..., "commit": ..., "command": ...}, all strings.
Json provenance(const std::string& command);

}  // namespace cairn
