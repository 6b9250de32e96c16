#include "verifier/contest/format/format.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <sstream>
#include <utility>

#include <boost/algorithm/string.hpp>

#include "solver/budget/errors.hpp"

namespace cairn {
namespace {

constexpr std::array<std::string_view, 3> field_names = {"n", "sizes", "size"};
constexpr std::size_t most_fields = 100;
constexpr std::size_t longest_answer = 200;

[[noreturn]] void refuse_layout(std::string_view text, const std::string& problem) {
  throw BadInput(fmt::format("the layout {} {}", excerpt(text), problem));
}

void require_piles_once(const Layout& layout, std::string_view text) {
  std::string kinds;
  for (const Field& field : layout.fields) {
    if (field.kind != Field::Kind::constant) kinds += "nS1"[static_cast<int>(field.kind)];
  }
  if (kinds == "nS" || (!kinds.empty() && kinds.find_first_not_of('1') == std::string::npos))
    return;
  refuse_layout(text,
                "must give the piles either as n and then sizes, such as 'n / sizes', or as size "
                "once for each pile, such as 'size size'");
}

}  // namespace

std::optional<std::size_t> Layout::fixed_piles() const {
  const std::size_t count = std::ranges::count(fields, Field::Kind::size, &Field::kind);
  return count > 0 ? std::optional(count) : std::nullopt;
}

Layout parse_layout(std::string_view text, const std::vector<std::string>& constants) {
  Layout layout;
  std::istringstream words(boost::replace_all_copy(std::string(text), "/", " / "));
  for (std::string word; words >> word;) {
    if (layout.fields.size() == most_fields) refuse_layout(text, "has more than 100 parts");
    if (word == "/") {
      if (layout.fields.empty() || std::exchange(layout.fields.back().ends_line, true)) {
        refuse_layout(text, "has an empty line");
      }
    } else if (const auto* name = std::ranges::find(field_names, word); name != field_names.end()) {
      layout.fields.push_back({static_cast<Field::Kind>(name - field_names.begin())});
    } else if (!std::ranges::contains(constants, word)) {
      refuse_layout(text, fmt::format("names {}, which is not n, sizes, size, / or a constant that "
                                      "has been given a value",
                                      excerpt(word)));
    } else if (std::ranges::contains(layout.constants, word)) {
      refuse_layout(text, fmt::format("names {} twice", word));
    } else {
      layout.fields.push_back({Field::Kind::constant, layout.constants.size()});
      layout.constants.push_back(word);
    }
  }
  require_piles_once(layout, text);
  layout.fields.back().ends_line = true;
  return layout;
}

std::string to_string(const Layout& layout) {
  std::string text;
  for (const Field& field : layout.fields) {
    text += field.kind == Field::Kind::constant ? layout.constants[field.constant]
                                                : field_names[std::to_underlying(field.kind)];
    if (&field != &layout.fields.back()) text += field.ends_line ? " / " : " ";
  }
  return text;
}

JudgeFormat format_of(Judge judge) {
  if (judge == Judge::poj) return {};
  return {Framing::eof, parse_layout("n sizes"), "first player", "second player"};
}

std::optional<Judge> judge_of(const JudgeFormat& format) {
  for (const Judge judge : {Judge::poj, Judge::spoj}) {
    if (format == format_of(judge)) return judge;
  }
  return std::nullopt;
}

void require_valid(const JudgeFormat& format) {
  for (const std::string& answer : {format.win, format.loss}) {
    if (answer.empty() || answer.size() > longest_answer || answer != boost::trim_copy(answer) ||
        std::ranges::any_of(answer, [](unsigned char c) { return c < ' '; })) {
      throw BadInput(fmt::format(
          "the answer {} must be one line of 1 to {} bytes, with no space at either end",
          excerpt(answer), longest_answer));
    }
  }
  if (format.win == format.loss) {
    throw BadInput(fmt::format("a win and a loss are both answered {}", excerpt(format.win)));
  }
}

std::string answer_text(const JudgeFormat& format, Outcome outcome, std::size_t case_number) {
  const std::string& text = outcome == Outcome::win ? format.win : format.loss;
  if (text.size() < case_number_mark.size()) return text;
  return boost::replace_all_copy(text, case_number_mark, std::to_string(case_number));
}

std::string closing_zeros(const Layout& layout) {
  std::string text;
  for (const Field& field : layout.fields) {
    if (field.kind != Field::Kind::sizes) text += "0 ";
    if (field.ends_line && !text.empty()) text.back() = '\n';
  }
  return text;
}

}  // namespace cairn
