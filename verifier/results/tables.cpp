#include "verifier/results/tables.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "verifier/files/text.hpp"
#include "verifier/results/result.hpp"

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

std::string table(std::span<const Json> results, std::initializer_list<Columns> groups) {
  std::vector<std::string> cells;
  std::vector<Json::json_pointer> pointers;
  for (const Columns& group : groups) {
    for (const Column& column : group) {
      cells.emplace_back(column.name);
      pointers.emplace_back(column.pointer);
    }
  }
  std::string text = fmt::format("{}\n", fmt::join(cells, ","));
  for (const Json& result : results) {
    std::ranges::transform(pointers, cells.begin(),
                           [&](const auto& pointer) { return cell_text(result.at(pointer)); });
    text += fmt::format("{}\n", fmt::join(cells, ","));
  }
  return text;
}

std::string spaced(const std::vector<int>& piles) {
  return piles.empty() ? "empty" : fmt::format("{}", fmt::join(piles, " "));
}

}  // namespace

std::string results_csv(std::span<const Json> results) {
  return table(results, {bounds_columns, answer_columns, timing_columns});
}

std::string timing_csv(std::span<const Json> results) {
  return table(results, {bounds_columns, timing_columns});
}

std::string counterexamples_csv(std::span<const Json> results) {
  std::string text = "piles,outcome,move_result,replay,max_piles,max_size,max_total\n";
  for (const Json& result : results) {
    const Question question = question_of(result);
    for (const Json& counterexample : result["counterexamples"]) {
      const auto piles = counterexample["piles"].get<std::vector<int>>();
      text += fmt::format(
          "{},{},{},{},{},{},{}\n", spaced(piles), cell_text(counterexample["outcome"]),
          counterexample.contains("move") ? spaced(counterexample["move"].at("result")) : "",
          csv_field(replay_command(question.rules, Position(piles))), question.bounds.piles,
          question.bounds.max_size, question.bounds.max_total);
    }
  }
  return text;
}

}  // namespace cairn
