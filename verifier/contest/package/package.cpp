#include "verifier/contest/package/package.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

#include "verifier/contest/cases/judge_data.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/system/json.hpp"

namespace cairn {
namespace {

constexpr std::size_t most_source_bytes = 1 << 20;

std::string tex_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (std::string_view("\\{}$&#^_%~<>|\"`").find(c) != std::string_view::npos) {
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

std::string statement_of(const Problem& problem, const std::string& title, std::size_t most_cases) {
  const JudgeFormat& format = problem.format;
  const bool is_numbered = (format.win + format.loss).find(case_number_mark) != std::string::npos;
  return fmt::format(R"(\problemname{{{}}}

Two players take turns to move in a game with piles of stones. A player who cannot move {}.
The game is {}.

\section*{{Input}}

{}{}
\section*{{Output}}

For each case print one line: {} if the first player wins with best play, and otherwise {}.
{})",
                     tex_text(title), problem.rules.misere ? "wins" : "loses",
                     tex_code(describe(problem.rules)), statement_of_framing(problem, most_cases),
                     statement_of_a_case(problem), tex_code(format.win), tex_code(format.loss),
                     is_numbered ? "Here " + tex_code(case_number_mark) +
                                       " stands for the number of the case, counted from 1.\n"
                                 : "");
}

const char* submission_folder(std::optional<FailureKind> failure) {
  if (!failure) return "accepted";
  if (failure == FailureKind::timeout) return "time_limit_exceeded";
  const bool crashed = failure == FailureKind::crash || failure == FailureKind::nonzero_exit;
  return crashed ? "run_time_error" : "wrong_answer";
}

}  // namespace

std::vector<PackageFile> starting_files(const Problem& problem, const std::string& title,
                                        std::size_t most_cases) {
  // A JSON string is a YAML string too.
  return {{"problem.yaml", fmt::format("name: {}license: unknown\nvalidation: default\n"
                                       "validator_flags: case_sensitive\n",
                                       json_line(title))},
          {"problem_statement/problem.en.tex", statement_of(problem, title, most_cases)}};
}

std::optional<PackageFile> submission_of(const Program& program,
                                         std::optional<FailureKind> failure) {
  constexpr std::array extensions = {".py", ".java", ".js", ".rb", ".php", ".go", ".hs"};
  for (const std::filesystem::path word : program.command) {
    std::error_code unusable;
    if (std::ranges::count(extensions, word.extension()) == 0 || !is_regular_file(word, unusable))
      continue;
    // The format allows few characters in a name.
    std::string name = word.filename();
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '-'; }, '_');
    if (std::isalnum(static_cast<unsigned char>(name[0])) == 0) name.insert(0, "s");
    return PackageFile{fmt::format("submissions/{}/{}", submission_folder(failure), name),
                       read_file(word, most_source_bytes)};
  }
  return std::nullopt;
}

}  // namespace cairn
