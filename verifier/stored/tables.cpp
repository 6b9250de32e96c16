#include "verifier/stored/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

#include "verifier/stored/words.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

constexpr std::string_view bounds_header = "piles,max_size,max_total";
constexpr std::string_view timing_header =
    "engine,threads,solve_seconds,check_seconds,total_seconds,peak_memory_bytes";

std::string bounds_columns(const Bounds& bounds) {
  return fmt::format("{},{},{}", bounds.piles, bounds.max_size, bounds.max_total);
}

std::string timing_columns(const Result& result) {
  const Verification& found = result.found;
  return fmt::format("{},{},{},{},{},{}", to_string(found.engine), found.threads,
                     seconds_text(found.solve_seconds), seconds_text(found.check_seconds),
                     seconds_text(result.total_seconds), found.peak_memory_bytes);
}

std::string count_columns(const std::optional<Verification::Counts>& counts) {
  if (!counts) return ",,,,,";
  return fmt::format("{},{},{},{},{},{}", counts->positions.str(), counts->losing.str(),
                     counts->solved_positions.str(), counts->solved.losses.str(),
                     counts->counterexamples.str(), to_string(counts->solved.digest));
}

std::string spaced(Piles piles) {
  return piles.empty() ? "empty" : fmt::format("{}", fmt::join(piles, " "));
}

}  // namespace

ResultTables::ResultTables(const Question& question) : question_(question) {
  const Json rules = to_json(question.rules);
  const auto column = [&](const char* name) {
    const Json value = rules.value(name, Json());
    if (value.empty()) return std::string();
    return csv_field(value.is_string() ? value.get<std::string>() : json_text(value));
  };
  first_columns_ = fmt::format("{},{},{},{}", column("transfer"), column("misere"),
                               column("lost_at"), csv_field(question.claim.text));
  last_columns_ = fmt::format(",{},{},{},{}", column("moves"), column("constants"),
                              question.where ? csv_field(question.where->text) : "",
                              measure_names[std::to_underlying(question.measure)]);
  if (last_columns_ == ",,,,outcome") last_columns_.clear();
}

std::string ResultTables::results_header() const {
  return fmt::format(
      "{},transfer,misere,lost_at,claim,verdict,positions,losing,solved_positions,solved_losing,"
      "counterexample_count,digest,{}{}\n",
      bounds_header, timing_header, last_columns_.empty() ? "" : ",moves,constants,where,value");
}

std::string ResultTables::results_row(const Result& result) const {
  return fmt::format("{},{},{},{},{}{}\n", bounds_columns(result.bounds), first_columns_,
                     to_string(result.found.verdict), count_columns(result.found.counts),
                     timing_columns(result), last_columns_);
}

std::string ResultTables::counterexamples_header() const {
  return fmt::format("piles,outcome,move_result,replay,max_piles,max_size,max_total{}\n",
                     question_.measure == Measure::outcome ? "" : ",value,claimed");
}

void ResultTables::write_counterexamples(const Result& result, const Sink& sink) const {
  for (const auto& [position, outcome, move, value, claimed] : result.found.counterexamples) {
    sink(fmt::format(
        "{},{},{},{},{}{}\n", spaced(position.sizes()), to_string(outcome),
        move ? spaced(move->result) : "",
        csv_field(replay_command(question_.rules, position, question_.measure)),
        bounds_columns(result.bounds),
        question_.measure == Measure::outcome ? "" : fmt::format(",{},{}", value, claimed)));
  }
}

std::string timing_csv(const Result& result) {
  return fmt::format("{},{}\n{},{}\n", bounds_header, timing_header, bounds_columns(result.bounds),
                     timing_columns(result));
}

}  // namespace cairn
