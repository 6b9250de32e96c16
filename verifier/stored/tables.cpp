#include "verifier/stored/tables.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "verifier/stored/result.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

struct Column {
  std::string_view name;
  const char* pointer;
};
using Columns = std::vector<Column>;

const Columns bounds_columns = {{"piles", "/bounds/piles"},
                                {"max_size", "/bounds/max_size"},
                                {"max_total", "/bounds/max_total"}};
const Columns answer_columns = {{"transfer", "/rules/transfer"},
                                {"misere", "/rules/misere"},
                                {"lost_at", "/rules/lost_at"},
                                {"claim", "/claim"},
                                {"verdict", "/verdict"},
                                {"positions", "/positions"},
                                {"losing", "/losing"},
                                {"solved_positions", "/solved_positions"},
                                {"solved_losing", "/solved_losing"},
                                {"counterexample_count", "/counterexample_count"},
                                {"digest", "/digest"}};
const Columns timing_columns = {{"engine", "/engine"},
                                {"threads", "/threads"},
                                {"solve_seconds", "/seconds/solve"},
                                {"check_seconds", "/seconds/check"},
                                {"total_seconds", "/seconds/total"},
                                {"peak_memory_bytes", "/peak_memory_bytes"}};

std::string cell_text(const Json& value) {
  if (value.empty()) return "";
  return csv_field(value.is_string() ? value.get<std::string>() : value.dump());
}

template <class Cell>
std::string line_of(const std::vector<Columns>& groups, Cell cell) {
  std::vector<std::string> cells;
  for (const Columns& group : groups) {
    std::ranges::transform(group, std::back_inserter(cells), cell);
  }
  return fmt::format("{}\n", fmt::join(cells, ","));
}

std::string header_of(const std::vector<Columns>& groups) {
  return line_of(groups, [](const Column& column) { return std::string(column.name); });
}

std::string row_of(const std::vector<Columns>& groups, const Json& result) {
  return line_of(groups, [&](const Column& column) {
    return cell_text(result.at(Json::json_pointer(column.pointer)));
  });
}

std::string spaced(const std::vector<int>& piles) {
  return piles.empty() ? "empty" : fmt::format("{}", fmt::join(piles, " "));
}

}  // namespace

std::string results_csv_header() {
  return header_of({bounds_columns, answer_columns, timing_columns});
}

std::string results_csv_row(const Json& result) {
  return row_of({bounds_columns, answer_columns, timing_columns}, result);
}

std::string timing_csv(const Json& result) {
  return header_of({bounds_columns, timing_columns}) +
         row_of({bounds_columns, timing_columns}, result);
}

std::string counterexamples_csv_header() {
  return "piles,outcome,move_result,replay,max_piles,max_size,max_total\n";
}

std::string counterexamples_csv_rows(const Json& result) {
  std::string text;
  const Question question = question_of(result);
  for (const Json& counterexample : result["counterexamples"]) {
    const auto piles = counterexample["piles"].get<std::vector<int>>();
    text +=
        fmt::format("{},{},{},{},{},{},{}\n", spaced(piles), cell_text(counterexample["outcome"]),
                    counterexample.contains("move") ? spaced(counterexample["move"]["result"]) : "",
                    csv_field(replay_command(question.rules, Position(piles))),
                    question.bounds.piles, question.bounds.max_size, question.bounds.max_total);
  }
  return text;
}

}  // namespace cairn
