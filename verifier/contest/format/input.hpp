// Reads judge input as people save it: any white space between numbers, an optional UTF-8
// byte-order mark, leading zeros, and no need for the final 0.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "verifier/contest/format/format.hpp"

namespace cairn {

inline constexpr std::size_t most_input_bytes = std::size_t{128} << 20;
inline constexpr std::size_t most_case_piles = 1'000'000;

struct JudgeCase {
  std::size_t line = 0;  // of its pile count
  // The digits of each size, of any length, without leading zeros. Empty piles are left out.
  std::span<const std::string_view> sizes;
};

// Throws BadInput, naming the line and the cause, at the first thing that is not a case.
void for_each_case(std::string_view text, Format format,
                   const std::function<void(const JudgeCase&)>& visit);

}  // namespace cairn
