#include "verifier/stored/provenance.hpp"

#include <fmt/format.h>
#include <fstream>
#include <sys/utsname.h>

#include "solver/budget/machine.hpp"
#include "solver/game/count.hpp"

namespace cairn {

// Defined by the build, from cmake/build_facts.cpp.in.
extern const char* const compiler_name;
extern const char* const source_commit;

namespace {

std::string processor_name() {
  std::ifstream processors("/proc/cpuinfo");
  for (std::string line; std::getline(processors, line);) {
    if (line.starts_with("model name")) return line.substr(line.find(':') + 2);
  }
  return "unnamed processor";
}

}  // namespace

Json provenance(const std::string& command) {
  utsname system{};
  uname(&system);
  return {{"machine",
           fmt::format("{}, {}, {}, {} {}", processor_name(), counted(usable_cores(), "core"),
                       describe_bytes(static_cast<double>(usable_memory_bytes())), system.sysname,
                       system.machine)},
          {"compiler", compiler_name},
          {"commit", source_commit},
          {"command", command}};
}

RunFacts run_facts_of(const Json& json) {
  RunFacts facts;
  for (const char* name : {"machine", "compiler", "commit", "command"}) {
    if (json.contains(name) && json[name].is_string()) facts[name] = json[name];
  }
  return facts;
}

}  // namespace cairn
