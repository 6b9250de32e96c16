// What a sweep was asked to do: its sweep.json.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "verifier/stored/provenance.hpp"
#include "verifier/stored/result.hpp"

namespace cairn {

struct SweepPlan {
  Question question;  // its bounds are unused
  std::vector<Bounds> cells;
  bool isolated = false;
  RunFacts run = {};                         // of the command that began the sweep
  std::vector<std::string> widened_by = {};  // the later commands that added cells
};

void write_plan(const SweepPlan& plan, const Sink& sink);

// Throws BadInput if the file is missing or damaged.
SweepPlan read_plan(const std::filesystem::path& file, const Budget& budget);

}  // namespace cairn
