// A cursor in the text of a claim or a rule. Its errors point at the column.
#pragma once

#include <string>
#include <string_view>

namespace cairn {

inline constexpr std::size_t longest_expression = 10'000;  // characters

class Reader {
 public:
  // `what` names the text in messages: "claim". Throws BadInput if the text is too long.
  Reader(std::string_view text, std::string_view what);

  // Where the next word or symbol starts.
  std::size_t place();
  void go_to(std::size_t place) { at_ = place; }

  // These skip white space first.
  std::string_view rest() { return text_.substr(place()); }
  std::string_view next_word();
  bool take(std::string_view symbol);
  bool take_word(std::string_view word);
  void expect(std::string_view symbol);

  [[noreturn]] void fail_expecting(std::string_view wanted);
  [[noreturn]] void fail(std::size_t place, std::string_view problem) const;

  const std::string& what() const { return what_; }

 private:
  std::string_view text_;
  std::string what_;
  std::size_t at_ = 0;
};

// Letters, digits and underscores, not starting with a digit.
bool is_name(std::string_view word);

}  // namespace cairn
