// A judge's format: how cases are framed in a file, how one is laid out, and the two answers.
//
// This one description writes input (cases/case.hpp), reads it (input.hpp), and makes a package's
// validator. POJ 1740 is {Framing::zero, "n / sizes", "1", "0"}.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/game/position.hpp"

namespace cairn {

inline constexpr std::size_t most_case_piles = 1'000'000;

enum class Framing {
  count,   // the number of cases comes first
  zero,    // a case of zeros ends them
  eof,     // the end of the file does
  single,  // there is one case
};
inline constexpr std::array<std::string_view, 4> framing_names = {"count", "zero", "eof", "single"};

struct Field {
  enum class Kind { pile_count, sizes, size, constant };

  Kind kind = Kind::size;
  std::size_t constant = 0;  // its place in Layout::constants
  bool ends_line = false;

  bool operator==(const Field&) const = default;
};

// Either `n` and later `sizes`, or `size` once for each pile; and any constants.
struct Layout {
  std::vector<Field> fields;
  std::vector<std::string> constants = {};  // in the order of their fields

  bool operator==(const Layout&) const = default;

  // How many piles each case has, unless the case says.
  std::optional<std::size_t> fixed_piles() const;
};

// Reads "n K / sizes". Throws BadInput unless every other name is among `constants`.
Layout parse_layout(std::string_view text, const std::vector<std::string>& constants = {});
std::string to_string(const Layout& layout);

struct JudgeFormat {
  Framing framing = Framing::zero;
  Layout layout = parse_layout("n / sizes");
  // For the first player. "{case}" stands for the case's number.
  std::string win = "1";
  std::string loss = "0";

  bool operator==(const JudgeFormat&) const = default;
};

inline constexpr std::string_view case_number_mark = "{case}";

enum class Judge { poj, spoj };
inline constexpr std::array<std::string_view, 2> judge_names = {"poj", "spoj"};
JudgeFormat format_of(Judge judge);

// The judge whose format this is, if any.
std::optional<Judge> judge_of(const JudgeFormat& format);

// Throws BadInput unless the answers are two different lines.
void require_valid(const JudgeFormat& format);

// Cases count from 1.
std::string answer_text(const JudgeFormat& format, Outcome outcome, std::size_t case_number);

// The case of zeros that ends input under Framing::zero: "0 0\n" for "n K / sizes".
std::string closing_zeros(const Layout& layout);

}  // namespace cairn
