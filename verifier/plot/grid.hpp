// A chart as text. Colour adds nothing that the characters do not say.
#pragma once

#include <string>

#include "verifier/plot/chart.hpp"

namespace cairn {

std::string chart_as_grid(const Chart& chart, bool has_colour);

}  // namespace cairn
