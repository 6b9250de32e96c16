// Reruns the cells of an earlier sweep and says what moved.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "verifier/sweep/cells.hpp"
#include "verifier/verdict.hpp"

namespace cairn {

struct Change {
  std::string cell;  // as options of `verify`
  std::string field;
  std::string before;  // as JSON text
  std::string after;
};

struct Rerun {
  std::size_t cells = 0;
  std::vector<Change> changes;
  std::vector<std::string> unfinished;  // cells that hit a limit this time, each with the reason
  std::size_t newly_decided = 0;        // cells that were inconclusive, and so pinned no verdict

  Verdict verdict() const {
    if (!changes.empty()) return Verdict::refuted;
    return unfinished.empty() ? Verdict::verified : Verdict::inconclusive;
  }
};

// Throws BadInput if the baseline is missing, empty or damaged.
Rerun rerun_baseline(const std::filesystem::path& file, CellOptions options, const Budget& budget);

}  // namespace cairn
