// How a check of a claim, a proof or a program came out.
#pragma once

#include <array>
#include <string_view>
#include <utility>

namespace cairn {

enum class Verdict { verified, refuted, inconclusive };
inline constexpr std::array<std::string_view, 3> verdict_names = {"verified", "refuted",
                                                                  "inconclusive"};

inline std::string_view to_string(Verdict verdict) {
  return verdict_names[std::to_underlying(verdict)];
}

}  // namespace cairn
