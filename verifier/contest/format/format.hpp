// The two judges' formats. A case is a pile count followed by that many sizes.
#pragma once

#include <array>
#include <string_view>

#include "solver/game/position.hpp"

namespace cairn {

enum class Format {
  poj,   // POJ 1740: a count of 0 ends the input
  spoj,  // SPOJ PEBBMOV: no terminator
};
inline constexpr std::array<std::string_view, 2> format_names = {"poj", "spoj"};

inline std::string_view answer_text(Format format, Outcome outcome) {
  if (format == Format::poj) return outcome == Outcome::win ? "1" : "0";
  return outcome == Outcome::win ? "first player" : "second player";
}

}  // namespace cairn
