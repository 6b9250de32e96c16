// Reads the values of options. Numbers are always decimal. Each failure throws BadInput, naming
// `option`, what was read and what is allowed.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace cairn {

std::int64_t parse_integer(std::string_view option, std::string_view text, std::int64_t least,
                           std::int64_t most);

// A positive number of seconds, such as "0.5".
double parse_seconds(std::string_view option, std::string_view text);

// "512M", "1.5G", "30000K", "2GiB", or plain bytes.
std::uint64_t parse_bytes(std::string_view option, std::string_view text);

// The index of `text` among `names`.
int parse_choice(std::string_view option, std::string_view text,
                 std::span<const std::string_view> names);

// "3 1 4 2", "3,1,4,2", "(3, 1, 4, 2)" or "[3,1,4,2]". "()" has no piles.
std::vector<std::int64_t> parse_sizes(std::string_view option, std::string_view text,
                                      std::int64_t most);

// The same, for a position that an engine could solve.
std::vector<int> parse_piles(std::string_view option, std::string_view text);

// "10,20,50..100:25" is 10, 20, 50, 75, 100. Sorted, without repeats.
std::vector<int> parse_ranges(std::string_view option, std::string_view text, int most);

}  // namespace cairn
