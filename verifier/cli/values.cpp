#include "verifier/cli/values.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>
#include <optional>
#include <set>
#include <sstream>

#include <boost/algorithm/string.hpp>

#include "solver/budget/errors.hpp"
#include "solver/expression/evaluate.hpp"
#include "solver/game/count.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

constexpr std::size_t most_range_values = 100'000;

[[noreturn]] void refuse(std::string_view option, std::string_view text, std::string_view wanted) {
  throw BadInput(fmt::format("{}: read {}, but expected {}", option, excerpt(text), wanted));
}

// Reads a number off the front of `text`.
template <class Number>
bool take_number(std::string_view& text, Number& number) {
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  text.remove_prefix(end - text.data());
  return error == std::errc();
}

// Cairn prints one thousand as 1,000, so people type it. A comma before three digits is taken for
// that where a list would be odd: they start with 0, or other items are set apart by spaces.
void refuse_grouped_digits(std::string_view option, std::string_view text) {
  const auto is_digit = [&](std::size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
  };
  const bool has_spaces = text.find_first_of(" \t") != std::string_view::npos;
  for (std::size_t at = 1; at < text.size(); ++at) {
    const bool could_group = text[at] == ',' && is_digit(at - 1) && is_digit(at + 1) &&
                             is_digit(at + 2) && is_digit(at + 3) && !is_digit(at + 4);
    if (!could_group || (text[at + 1] != '0' && !has_spaces)) continue;
    throw BadInput(fmt::format(
        "{}: read {}, where a comma may group digits or part two numbers; write 1000 for one "
        "number, or put a space after each comma",
        option, excerpt(text)));
  }
}

std::vector<std::string> split_at_commas(std::string_view option, std::string_view text) {
  refuse_grouped_digits(option, boost::trim_copy(std::string(text)));
  std::vector<std::string> parts;
  boost::split(parts, text, [](char c) { return c == ','; });
  return parts;
}

// A number as statements give it: "2e5", "2*10^5", "10^18" or "2^31-1".
std::optional<std::int64_t> number_in_powers(std::string text) {
  boost::ireplace_first(text, "e", "*10^");
  std::erase(text, ' ');
  std::int64_t factor = 1;
  std::int64_t base = 0;
  std::int64_t exponent = 0;
  std::int64_t offset = 0;
  std::istringstream parts(text);
  const auto skips = [&](char mark) { return parts.peek() == mark && parts.ignore(); };
  if (text.contains('*') && !(parts >> factor && skips('*'))) return std::nullopt;
  // As in mathematics, -10^2 is -100.
  const int sign = skips('-') ? -1 : 1;
  if (!(parts >> base && base >= 0 && skips('^') && parts >> exponent)) return std::nullopt;
  if (!parts.eof() && !(parts >> offset && parts.eof())) return std::nullopt;
  const Value power = arithmetic(Operation::power, base, exponent);
  const Value number = exactly(__int128_t{factor} * sign * power.number + offset);
  if (power.fault != Fault::none || number.fault != Fault::none) return std::nullopt;
  return number.number;
}

}  // namespace

std::int64_t parse_integer(std::string_view option, std::string_view text, std::int64_t least,
                           std::int64_t most) {
  const std::string trimmed = boost::trim_copy(std::string(text));
  std::string_view rest = trimmed;
  std::int64_t plain = 0;
  const std::optional<std::int64_t> number =
      take_number(rest, plain) && rest.empty() ? plain : number_in_powers(trimmed);
  if (!number || *number < least || *number > most) {
    refuse(option, text,
           fmt::format("a whole number from {} to {}{}", with_commas(least), with_commas(most),
                       rest.starts_with(',') ? ", written without commas" : ""));
  }
  return *number;
}

double parse_seconds(std::string_view option, std::string_view text) {
  std::string_view rest = text;
  double seconds = 0;
  if (take_number(rest, seconds) && (rest.empty() || rest == "s") && seconds > 0 &&
      seconds <= 1e9) {
    return seconds;
  }
  refuse(option, text, "a number of seconds above 0, such as 60 or 0.5");
}

std::uint64_t parse_bytes(std::string_view option, std::string_view text) {
  std::string_view rest = text;
  double bytes = 0;
  if (take_number(rest, bytes)) {
    const std::string unit = boost::to_upper_copy(boost::trim_copy(std::string(rest)));
    for (const std::string prefix : {"", "K", "M", "G", "T"}) {
      const bool matches = unit == prefix || unit == prefix + "B" || unit == prefix + "IB";
      if (matches && bytes >= 0x1p20 && bytes <= 0x1p60) return static_cast<std::uint64_t>(bytes);
      bytes *= 1024;
    }
  }
  refuse(option, text, "a size of at least 1M, such as 512M or 4G");
}

int parse_choice(std::string_view option, std::string_view text,
                 std::span<const std::string_view> names) {
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) refuse(option, text, fmt::format("one of {}", fmt::join(names, ", ")));
  return static_cast<int>(found - names.begin());
}

std::vector<std::int64_t> parse_sizes(std::string_view option, std::string_view text,
                                      std::int64_t most) {
  std::string list = boost::trim_copy(std::string(text));
  for (const std::string_view brackets : {"()", "[]", "{}"}) {
    if (list.starts_with(brackets[0]) && list.ends_with(brackets[1])) {
      list = boost::trim_copy(list.substr(1, list.size() - 2));
      if (list.empty()) return {};
    }
  }
  std::vector<std::int64_t> piles;
  for (const std::string& part : split_at_commas(option, list)) {
    std::istringstream words(part);
    const std::size_t before = piles.size();
    for (std::string word; words >> word;) piles.push_back(parse_integer(option, word, 0, most));
    if (piles.size() == before) refuse(option, text, "pile sizes, such as 3,1,4,2");
  }
  return piles;
}

std::vector<int> parse_piles(std::string_view option, std::string_view text) {
  const std::vector<std::int64_t> piles = parse_sizes(option, text, most_stones);
  if (std::ssize(piles) - std::ranges::count(piles, 0) > most_piles ||
      std::reduce(piles.begin(), piles.end()) > most_stones) {
    refuse(option, text, describe(Domain{most_piles, most_stones}));
  }
  return {piles.begin(), piles.end()};
}

std::vector<int> parse_ranges(std::string_view option, std::string_view text, int most) {
  std::set<int> values;
  for (const std::string& part : split_at_commas(option, text)) {
    const std::size_t dots = part.find("..");
    const std::size_t colon = part.find(':', dots);
    const auto first = parse_integer(option, part.substr(0, dots), 0, most);
    const auto last = dots == std::string::npos
                          ? first
                          : parse_integer(option, part.substr(dots + 2, colon - dots - 2), 0, most);
    const auto step =
        colon == std::string::npos ? 1 : parse_integer(option, part.substr(colon + 1), 1, most);
    if (last < first) refuse(option, part, "a rising range, such as 1..10 or 50..100:25");
    for (auto value = first; value <= last; value += step) {
      values.insert(static_cast<int>(value));
      if (values.size() > most_range_values) {
        refuse(option, text, "at most " + counted(most_range_values, "value"));
      }
    }
  }
  return {values.begin(), values.end()};
}

}  // namespace cairn
