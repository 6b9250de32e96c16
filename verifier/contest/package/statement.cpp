#include "verifier/contest/package/statement.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

#include "verifier/contest/cases/judge_data.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/system/ownership.hpp"

namespace cairn {
namespace {

constexpr std::string_view opening_mark =
    "% Cairn keeps what follows in step with the data, until you edit it. CRC-32 ";
constexpr std::string_view closing_mark = "% End of what Cairn keeps.";

std::string marked(const std::string& text) {
  return fmt::format("{}{}\n{}{}", opening_mark, checksum_of(text), text, closing_mark);
}

std::string tex_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\{}$&#^_%~<>|\"`").contains(c)) {
      escaped += fmt::format("\\symbol{{{}}}", static_cast<int>(c));
    } else {
      // Two hyphens would become a dash.
      escaped += c == '-' ? "-{}" : std::string(1, c);
    }
  }
  return escaped;
}

std::string tex_code(std::string_view text) { return "\\texttt{" + tex_text(text) + "}"; }

std::string statement_of_a_case(const Problem& problem) {
  const Layout& layout = problem.format.layout;
  const std::vector<Interval> ranges = problem.constant_ranges();
  const std::string size_range = fmt::format("from {} to {}", problem.empty_piles ? 0 : 1,
                                             with_commas(problem.bounds.max_size));
  std::string text = "A case consists of these lines:\n\\begin{itemize}\n";
  std::vector<std::string> parts;
  for (const Field& field : layout.fields) {
    if (field.kind == Field::Kind::pile_count) {
      parts.push_back("the number of piles $n$, from 1 to " + with_commas(problem.bounds.piles));
    } else if (field.kind == Field::Kind::constant) {
      parts.push_back(fmt::format("{}, from {} to {}", tex_code(layout.constants[field.constant]),
                                  with_commas(ranges[field.constant].least),
                                  with_commas(ranges[field.constant].most)));
    } else {
      parts.push_back((field.kind == Field::Kind::sizes ? "the sizes of the $n$ piles, each "
                                                        : "the size of a pile, ") +
                      size_range);
    }
    if (field.ends_line)
      text += fmt::format("  \\item {}.\n", fmt::join(std::exchange(parts, {}), "; then "));
  }
  text += "\\end{itemize}\n";
  if (const auto total = problem.bounds.max_total) {
    text += fmt::format("A case has at most {} in all.\n", counted(*total, "stone"));
  }
  if (problem.where)
    text += fmt::format("Every case meets the condition {}.\n", tex_code(*problem.where));
  return text;
}

std::string statement_of_framing(const Problem& problem, std::size_t most_cases) {
  const Framing framing = problem.format.framing;
  if (framing == Framing::single) return "The input is one case.\n";
  const std::string cases = with_commas(most_cases);
  std::string text =
      framing == Framing::count
          ? fmt::format(
                "The first line holds the number of cases, from 1 to {}. The cases follow.\n",
                cases)
          : fmt::format("The input holds from 1 to {} cases, and ends with {}.\n", cases,
                        framing == Framing::eof ? "the end of the file"
                                                : "a case of zeros, which is not answered");
  if (const std::int64_t most = most_piles_per_input(problem.bounds); most < INT64_MAX) {
    text += fmt::format("The cases have at most {} in all.\n", counted(most, "pile"));
  }
  return text;
}

}  // namespace

std::string statement_sections(const Problem& problem, std::size_t most_cases) {
  const JudgeFormat& format = problem.format;
  const bool is_numbered = (format.win + format.loss).contains(case_number_mark);
  return marked(fmt::format(R"(\section*{{Input}}

{}{}
\section*{{Output}}

For each case print one line: {} if the first player wins with best play, and otherwise {}.
{})",
                            statement_of_framing(problem, most_cases), statement_of_a_case(problem),
                            tex_code(format.win), tex_code(format.loss),
                            is_numbered
                                ? "Here " + tex_code(case_number_mark) +
                                      " stands for the number of the case, counted from 1.\n"
                                : ""));
}

std::string new_statement(const Problem& problem, const std::string& title,
                          const std::string& sections) {
  return fmt::format(R"(\problemname{{{}}}

Two players take turns to move in a game with piles of stones. A player who cannot move {}.
The game is {}.

{}
)",
                     tex_text(title), problem.rules.misere ? "wins" : "loses",
                     tex_code(describe(problem.rules)), sections);
}

std::optional<std::string> with_sections(std::string statement, const std::string& sections) {
  const std::size_t start = statement.find(opening_mark);
  const std::size_t end = statement.find(closing_mark, start);
  if (end == std::string::npos) return std::nullopt;
  const std::size_t length = end + closing_mark.size() - start;
  std::string own = statement.substr(start, length);
  std::erase(own, '\r');
  const std::size_t text = own.find('\n') + 1;
  if (text == 0) return std::nullopt;
  // Edits to sections that would have stayed as they were need no second look.
  if (sections.starts_with(own.substr(0, text))) return statement;
  if (own != marked(own.substr(text, own.size() - closing_mark.size() - text))) return std::nullopt;
  return statement.replace(start, length, sections);
}

}  // namespace cairn
