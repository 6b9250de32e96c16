#include "verifier/contest/format/input.hpp"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <vector>

#include "solver/budget/errors.hpp"
#include "solver/game/count.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_digit(char c) { return c >= '0' && c <= '9'; }

[[noreturn]] void fail_at(std::size_t line, const std::string& cause) {
  throw BadInput(fmt::format("input, line {}: {}", line, cause));
}

class Numbers {
 public:
  explicit Numbers(std::string_view text) : at_(text.begin()), end_(text.end()) {}

  std::size_t line() const { return line_; }

  // Skips white space. A line ends with LF, CRLF or CR.
  bool has_more() {
    for (; at_ != end_ && is_space(*at_); ++at_) {
      if (*at_ == '\n' || (*at_ == '\r' && (at_ + 1 == end_ || at_[1] != '\n'))) ++line_;
    }
    return at_ != end_;
  }

  // The digits of the next number without its leading zeros, so 0 has none.
  std::string_view take(const char* what) {
    const char* const start = at_;
    while (at_ != end_ && *at_ == '0') ++at_;
    const char* const digits = at_;
    while (at_ != end_ && is_digit(*at_)) ++at_;
    if (at_ == end_ || is_space(*at_)) return {digits, at_};

    const std::string_view word(start, std::find_if(start, end_, is_space));
    const bool is_negative = word.size() > 1 && word[0] == '-' && is_digit(word[1]);
    fail_at(line_, fmt::format("the {} {} is {}; expected a whole number, 0 or more", what,
                               excerpt(word), is_negative ? "negative" : "not a number"));
  }

 private:
  const char* at_;
  const char* end_;
  std::size_t line_ = 1;
};

std::size_t take_pile_count(Numbers& numbers) {
  const std::string_view digits = numbers.take("pile count");
  std::size_t count = 0;
  if (std::from_chars(digits.begin(), digits.end(), count).ec == std::errc::result_out_of_range ||
      count > most_case_piles) {
    fail_at(numbers.line(), fmt::format("a case announces {} piles, but at most {} are allowed",
                                        excerpt(digits), with_commas(most_case_piles)));
  }
  return count;
}

}  // namespace

void for_each_case(std::string_view text, Format format,
                   const std::function<void(const JudgeCase&)>& visit) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
      text.substr(0, 2).find('\0') != std::string_view::npos) {
    fail_at(1, "this is UTF-16 or binary data; save it as UTF-8 or plain ASCII");
  }
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  Numbers numbers(text);
  std::vector<std::string_view> sizes;
  while (numbers.has_more()) {
    const std::size_t line = numbers.line();
    const std::size_t count = take_pile_count(numbers);
    if (count == 0 && format == Format::spoj) {
      fail_at(line, "a case of 0 piles; only --format poj ends its input with 0");
    }
    if (count == 0) {
      if (!numbers.has_more()) return;
      fail_at(numbers.line(), fmt::format("more input after the final 0 on line {}", line));
    }
    sizes.clear();
    for (std::size_t pile = 0; pile < count; ++pile) {
      if (!numbers.has_more()) {
        fail_at(line, fmt::format("the case is cut short: it announces {} and has {}",
                                  counted(count, "pile"), with_commas(pile)));
      }
      if (const std::string_view size = numbers.take("size"); !size.empty()) sizes.push_back(size);
    }
    visit({line, sizes});
  }
}

}  // namespace cairn
