// Reads judge input as people save it: any white space between numbers, an optional UTF-8
// byte-order mark, leading zeros, and no need for the closing zeros.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>

#include "verifier/contest/format/format.hpp"

namespace cairn {

inline constexpr std::size_t most_input_bytes = std::size_t{128} << 20;

struct JudgeCase {
  std::size_t line = 0;  // where it starts
  // The digits of each size, of any length, without leading zeros. Empty piles are left out.
  std::span<const std::string_view> sizes;
  std::span<const std::int64_t> constants;  // those of the layout
};

// Throws BadInput, naming the line and the cause, at the first thing that is not a case.
void for_each_case(std::string_view text, const JudgeFormat& format,
                   const std::function<void(const JudgeCase&)>& visit);

// Nothing if it is past 64 bits.
std::optional<std::int64_t> number_in(std::string_view digits);

}  // namespace cairn
