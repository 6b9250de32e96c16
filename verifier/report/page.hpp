// Turns a folder of results into a Markdown page with plots.
#pragma once

#include <filesystem>

#include "solver/budget/budget.hpp"

namespace cairn {

// Writes README.md and its SVG files into `folder`. Throws BadInput if the folder has no results,
// or has a file of one of those names that is not from an earlier report.
void write_report(const std::filesystem::path& folder, const Budget& budget);

}  // namespace cairn
