#include "verifier/contest/format/input.hpp"

#include <algorithm>
#include <charconv>
#include <fmt/format.h>
#include <vector>

#include "solver/budget/errors.hpp"
#include "solver/game/count.hpp"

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

  // The next word, which stays to be taken. Throws BadInput if a person could not see all of it.
  std::string_view peek() const {
    const std::string_view word(at_, std::find_if(at_, end_, is_space));
    for (const auto& [bytes, name] : {std::pair{"\x1a", "Ctrl-Z, an old end-of-file mark"},
                                      {"\xc2\xa0", "a no-break space"},
                                      {"\xe2\x80\x8b", "a zero-width space"},
                                      {"\xef\xbb\xbf", "a byte-order mark"}}) {
      if (!word.contains(bytes)) continue;
      fail_at(line_,
              fmt::format("it holds the invisible {} ({}); remove it", excerpt(bytes), name));
    }
    return word;
  }

  // The digits of the next number without its leading zeros, so 0 has none.
  std::string_view take(const char* what) {
    const char* const start = at_;
    while (at_ != end_ && *at_ == '0') ++at_;
    const char* const digits = at_;
    while (at_ != end_ && is_digit(*at_)) ++at_;
    if (at_ == end_ || is_space(*at_)) return {digits, at_};

    at_ = start;
    const std::string_view word = peek();
    const bool is_negative = word.size() > 1 && word[0] == '-' && is_digit(word[1]);
    fail_at(line_, fmt::format("the {} {} is {}; expected a whole number, 0 or more", what,
                               excerpt(word), is_negative ? "negative" : "not a number"));
  }

  std::size_t take_count(const char* what, std::size_t most) {
    const std::string_view digits = take(what);
    const std::optional<std::int64_t> count = number_in(digits);
    if (count && static_cast<std::size_t>(*count) <= most) return *count;
    fail_at(line_, fmt::format("the {} is {}, but at most {} is allowed", what, excerpt(digits),
                               with_commas(most)));
  }

  std::int64_t take_constant(const std::string& name) {
    const std::string_view word = peek();
    const std::optional<std::int64_t> number = number_in(word);
    if (!number) {
      fail_at(line_, fmt::format("{} is {}; expected a whole number that fits in 64 bits", name,
                                 excerpt(word)));
    }
    at_ = word.end();
    return *number;
  }

 private:
  const char* at_;
  const char* end_;
  std::size_t line_ = 1;
};

class CaseReader {
 public:
  CaseReader(std::string_view text, const JudgeFormat& format)
      : numbers_(text), format_(format), constants_(format.layout.constants.size()) {}

  void read(const std::function<void(const JudgeCase&)>& visit) {
    const Framing framing = format_.framing;
    const bool is_counted = framing == Framing::count || framing == Framing::single;
    if (is_counted && !numbers_.has_more()) fail_at(1, "it is empty");
    std::size_t expected = framing == Framing::single ? 1 : SIZE_MAX;
    if (framing == Framing::count) {
      expected = numbers_.take_count("number of cases", most_input_bytes);
    }
    std::size_t cases = 0;
    for (; cases < expected && numbers_.has_more(); ++cases) {
      line_ = numbers_.line();
      if (!read_case()) return require_end(fmt::format("the final 0 on line {}", line_));
      visit({line_, sizes_, constants_});
    }
    if (is_counted && cases < expected) {
      fail_at(1, fmt::format("it announces {} and has {}", counted(expected, "case"),
                             with_commas(cases)));
    }
    require_end(framing == Framing::single ? "the only case"
                                           : "the " + counted(cases, "case") + " announced");
  }

 private:
  void require_end(const std::string& after) {
    if (!numbers_.has_more()) return;
    fail_at(numbers_.line(),
            fmt::format("more input after {}: {}", after, excerpt(numbers_.peek())));
  }

  void read_size() {
    if (const std::string_view size = numbers_.take("size"); !size.empty()) sizes_.push_back(size);
  }

  void read_sizes(std::size_t count) {
    for (std::size_t pile = 0; pile < count; ++pile) {
      if (!numbers_.has_more()) {
        fail_at(line_, fmt::format("the case is cut short: it announces {} and has {}",
                                   counted(count, "pile"), with_commas(pile)));
      }
      read_size();
    }
  }

  // False at the closing zeros.
  bool read_case() {
    sizes_.clear();
    std::size_t count = 0;
    bool may_close = format_.framing == Framing::zero;
    for (const Field& field : format_.layout.fields) {
      if (field.kind == Field::Kind::sizes) {
        read_sizes(count);
      } else if (!numbers_.has_more()) {
        if (may_close) return false;
        fail_at(line_, "the case is cut short: its layout is " + to_string(format_.layout));
      } else if (field.kind == Field::Kind::size) {
        read_size();
      } else if (field.kind == Field::Kind::constant) {
        std::int64_t& constant = constants_[field.constant];
        constant = numbers_.take_constant(format_.layout.constants[field.constant]);
        may_close = may_close && constant == 0;
      } else if (count = numbers_.take_count("pile count", most_case_piles);
                 count == 0 && format_.framing == Framing::eof) {
        fail_at(line_, "a case of 0 piles; in this format the end of the file ends the input");
      }
      may_close = may_close && count == 0 && sizes_.empty();
    }
    return !may_close;
  }

  Numbers numbers_;
  const JudgeFormat& format_;
  std::size_t line_ = 1;
  std::vector<std::string_view> sizes_;
  std::vector<std::int64_t> constants_;
};

}  // namespace

std::optional<std::int64_t> number_in(std::string_view digits) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(digits.begin(), digits.end(), number);
  if (digits.empty() || (error == std::errc() && end == digits.end())) return number;
  return std::nullopt;
}

void for_each_case(std::string_view text, const JudgeFormat& format,
                   const std::function<void(const JudgeCase&)>& visit) {
  if (text.starts_with("\xff\xfe") || text.starts_with("\xfe\xff") ||
      text.substr(0, 2).contains('\0')) {
    fail_at(1, "this is UTF-16 or binary data; save it as UTF-8 or plain ASCII");
  }
  if (text.starts_with("\xef\xbb\xbf")) text.remove_prefix(3);
  CaseReader(text, format).read(visit);
}

}  // namespace cairn
