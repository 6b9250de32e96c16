// The colours of values: from deep blue through green to yellow, ever lighter, so that their order
// survives colour blindness and grey print.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>

namespace cairn {

struct Shade {
  std::array<int, 3> rgb;

  bool is_light() const { return 3 * rgb[0] + 6 * rgb[1] + rgb[2] > 1300; }
};

// Of a fraction from 0 to 1.
inline Shade shade_at(double fraction) {
  constexpr std::array<std::array<double, 3>, 5> stops = {
      {{30, 20, 80}, {45, 90, 160}, {30, 155, 150}, {125, 205, 100}, {250, 235, 110}}};
  const double place = std::clamp(fraction, 0.0, 1.0) * (stops.size() - 1);
  const int stop = std::min(static_cast<int>(place), static_cast<int>(stops.size()) - 2);
  Shade shade{};
  for (int part = 0; part < 3; ++part) {
    shade.rgb[part] = static_cast<int>(
        std::lround(std::lerp(stops[stop][part], stops[stop + 1][part], place - stop)));
  }
  return shade;
}

}  // namespace cairn
