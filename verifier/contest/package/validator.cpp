#include "verifier/contest/package/validator.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "verifier/contest/cases/judge_data.hpp"
#include "verifier/contest/package/filter_source.hpp"

namespace cairn {
namespace {

constexpr std::string_view validator_opening =
    R"(// Checks the input on stdin. Exits with 42 if it is valid, and otherwise says why and exits with 43.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <string>
#include <vector>

using Number = __int128;

std::string text;
std::size_t at = 0;
std::vector<long long> piles;  // the non-empty ones of the case being read

void require(bool holds, const std::string& problem) {
  if (holds) return;
  const long line = 1 + std::count(text.begin(), text.begin() + (at > 0 ? at - 1 : 0), '\n');
  std::fprintf(stderr, "line %ld: %s\n", line, problem.c_str());
  std::exit(43);
}

// Reads a number in its shortest form, and the one character that must follow it.
long long read_number(const char* name, long long least, long long most, char after) {
  const bool is_negative = text[at] == '-';
  at += is_negative;
  const std::size_t start = at;
  Number value = 0;
  while (text[at] >= '0' && text[at] <= '9' && at - start < 20) value = 10 * value + (text[at++] - '0');
  const bool is_plain = at > start && (text[start] != '0' || (at == start + 1 && !is_negative));
  if (is_negative) value = -value;
  const char next = text[at++];
  if (!is_plain || value < least || value > most) {
    require(false, std::string(name) + " must be a plain number from " + std::to_string(least) +
                       " to " + std::to_string(most));
  }
  if (next != after) {
    require(false, std::string(after == ' ' ? "one space" : "a line feed") + " must follow " + name);
  }
  return static_cast<long long>(value);
}
)";

std::string validator_case_reader(const Problem& problem) {
  const CaseBounds& bounds = problem.bounds;
  const Layout& layout = problem.format.layout;
  const std::vector<Interval> ranges = problem.constant_ranges();
  const auto read = [](std::string_view name, Interval range, std::string_view after) {
    return fmt::format(R"(read_number("{}", {}, {}, {}))", name, range.least, range.most, after);
  };
  const Interval sizes{problem.empty_piles ? 0 : 1, bounds.max_size};
  std::string text =
      "\n// Returns how many piles it has.\nlong long read_case() {\n  piles.clear();\n";
  for (const Field& field : layout.fields) {
    const std::string after = field.ends_line ? R"('\n')" : "' '";
    if (field.kind == Field::Kind::pile_count) {
      text += fmt::format("  const long long n = {};\n",
                          read("n", {bounds.least_piles, bounds.piles}, after));
    } else if (field.kind == Field::Kind::sizes) {
      text +=
          fmt::format("  for (long long i = 1; i <= n; ++i) {{\n    piles.push_back({});\n  }}\n",
                      read("a size", sizes, "i < n ? ' ' : " + after));
    } else if (field.kind == Field::Kind::size) {
      text += fmt::format("  piles.push_back({});\n", read("a size", sizes, after));
    } else {
      text += fmt::format("  {}{};\n",
                          problem.where ? fmt::format("constants[{}] = ", field.constant) : "",
                          read(layout.constants[field.constant], ranges[field.constant], after));
    }
  }
  text +=
      "  const long long count = piles.size();\n"
      "  piles.erase(std::remove(piles.begin(), piles.end(), 0), piles.end());\n";
  if (layout.fixed_piles() && problem.empty_piles && problem.format.framing == Framing::zero) {
    text += "  require(!piles.empty(), \"only the closing zeros may have no stones\");\n";
  }
  if (bounds.max_total) {
    text += fmt::format(
        "  Number total = 0;\n  for (const long long size : piles) total += size;\n"
        "  require(total <= {0}, \"a case may have at most {0} stones\");\n",
        *bounds.max_total);
  }
  if (problem.where)
    text += "  require(meets_condition(), \"the case breaks the problem's condition\");\n";
  return text + "  return count;\n}\n";
}

std::string validator_main(const Problem& problem, std::size_t most_cases) {
  std::string text = R"(
int main() {
  for (int next; (next = std::getchar()) != EOF;) text.push_back(static_cast<char>(next));
  long long all_piles = 0;
)";
  const Framing framing = problem.format.framing;
  if (framing == Framing::single) {
    text += "  all_piles += read_case();\n";
  } else if (framing == Framing::count) {
    text +=
        fmt::format(R"(  const long long cases = read_number("the number of cases", 1, {}, '\n');
  for (long long done = 0; done < cases; ++done) all_piles += read_case();
)",
                    most_cases);
  } else {
    const std::string ending = framing == Framing::zero ? closing_zeros(problem.format.layout) : "";
    text += fmt::format(R"(  const std::string ending = "{1}";
  long long cases = 0;
  do {{
    require(++cases <= {0}, "there may be at most {0} cases");
    all_piles += read_case();
  }} while (text.compare(at, std::string::npos, ending) != 0);
  at += ending.size();
)",
                        most_cases, boost::replace_all_copy(ending, "\n", "\\n"));
  }
  if (const std::int64_t most = most_piles_per_input(problem.bounds); most < INT64_MAX) {
    text += fmt::format(
        "  require(all_piles <= {0}, \"the cases may have at most {0} piles in all\");\n", most);
  }
  return text + "  require(at == text.size(), \"the input must end here\");\n  return 42;\n}\n";
}

}  // namespace

std::string validator_source(const Problem& problem, std::size_t most_cases) {
  return std::string(validator_opening) + (problem.where ? filter_source(problem) : "") +
         validator_case_reader(problem) + validator_main(problem, most_cases);
}

}  // namespace cairn
