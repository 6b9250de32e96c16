// A chart as a picture. It brings its own background, so it reads on light and dark pages alike.
#pragma once

#include <span>
#include <string>

#include "verifier/plot/chart.hpp"

namespace cairn {

// The notes go under the title. They may be any text.
std::string chart_as_svg(const Chart& chart, std::span<const std::string> notes,
                         const Budget& budget);

}  // namespace cairn
