// Where and how a run was made, so that its timings can be judged.
#pragma once

#include <map>
#include <string>

#include "verifier/system/json.hpp"

namespace cairn {

// {"machine": ..., "compiler": ..., "commit": ..., "command": ...}, all strings.
Json provenance(const std::string& command);

// The same four, by name. One that was not recorded is left out.
using RunFacts = std::map<std::string, std::string>;
RunFacts run_facts_of(const Json& json);

}  // namespace cairn
