// A result is written straight to its sink. A tree of JSON would be ten times the size of a million
// counterexamples, and would take most of the time of a large sweep.

#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

#include "verifier/stored/result.hpp"

namespace cairn {
namespace {

// Version 1 has only a domain here.
std::string solved_text(const Result& result) {
  const std::optional<Bounds>& solved = result.found.solved;
  if (result.version > 1 || !solved) return bounds_text(solved);
  return fmt::format(R"({{"piles":{},"max_total":{}}})", solved->piles, solved->max_total);
}

std::string count_text(const Verification::Counts& counts, std::string_view name) {
  if (name == "positions") return counts.positions.str();
  if (name == "losing") return counts.losing.str();
  if (name == "solved_positions") return counts.solved_positions.str();
  if (name == "solved_losing") return counts.solved.losses.str();
  return name == "digest" ? to_string(counts.solved.digest) : counts.counterexamples.str();
}

}  // namespace

std::string bounds_text(const std::optional<Bounds>& bounds) {
  if (!bounds) return "null";
  return fmt::format(R"({{"piles":{},"max_size":{},"max_total":{}}})", bounds->piles,
                     bounds->max_size, bounds->max_total);
}

std::string to_string(Digest digest) { return fmt::format("{:016x}", digest.value()); }

std::string seconds_text(double seconds) {
  return seconds == 0 ? "0.0" : json_text(std::round(seconds * 1e6) / 1e6);
}

Json to_json(const Question& question) {
  Json json = versioned_json();
  json.update({{"rules", to_json(question.rules)},
               {"claim", question.claim.text},
               {"where", question.where ? Json(question.where->text) : Json()},
               {"value", measure_names[std::to_underlying(question.measure)]},
               {"engine", to_string(question.engine)},
               {"counterexample_limit", question.counterexamples}});
  return json;
}

std::string difference(const Question& earlier, const Question& now) {
  const Json before = to_json(earlier);
  const Json after = to_json(now);
  for (const auto& [name, value] : before.items()) {
    const bool is_open = name == "engine" &&
                         (earlier.engine == Engine::automatic || now.engine == Engine::automatic);
    if (is_open || value == after[name]) continue;
    return fmt::format("{} {}, not {}", name, json_text(value), json_text(after[name]));
  }
  return "";
}

Json to_json(const Counterexample& counterexample, Measure measure) {
  Json json = Json::object();
  json["piles"] = to_json(counterexample.position.sizes());
  json["outcome"] = to_string(counterexample.outcome);
  if (counterexample.move) json["move"] = to_json(*counterexample.move);
  if (measure != Measure::outcome) {
    json["value"] = counterexample.value;
    json["claimed"] = counterexample.claimed;
  }
  return json;
}

ResultWriter::ResultWriter(const Question& question)
    : measure_(question.measure),
      counterexample_limit_(question.counterexamples),
      rules_(json_text(to_json(question.rules))),
      claim_(json_text(question.claim.text)),
      where_(question.where ? json_text(question.where->text) : "null") {}

void ResultWriter::write_field(const Verification& found, std::string_view name,
                               const Sink& sink) const {
  if (name == "counterexamples") {
    sink("[");
    for (const Counterexample& counterexample : found.counterexamples) {
      if (&counterexample != found.counterexamples.data()) sink(",");
      sink(json_text(to_json(counterexample, measure_)));
    }
    sink("]");
  } else if (name == "verdict") {
    sink(fmt::format("\"{}\"", to_string(found.verdict)));
  } else {
    sink(found.counts ? fmt::format("\"{}\"", count_text(*found.counts, name)) : "null");
  }
}

void ResultWriter::write(const Result& result, const Sink& sink) const {
  const Verification& found = result.found;
  std::string text = fmt::format(R"({{"format_version":{})", result.version);
  const Sink add = [&](std::string_view more) {
    text += more;
    if (text.size() > 1 << 16) sink(std::exchange(text, {}));
  };
  const auto field = [&](std::string_view name, std::string_view value) {
    text.append(",\"").append(name).append("\":").append(value);
  };
  field("program_version", json_text(result.program));
  field("rules", rules_);
  field("bounds", bounds_text(result.bounds));
  field("claim", claim_);
  if (result.version > 1) {
    field("where", where_);
    field("value", fmt::format("\"{}\"", measure_names[std::to_underlying(measure_)]));
  }
  field("engine", fmt::format("\"{}\"", to_string(found.engine)));
  field("counterexample_limit", std::to_string(counterexample_limit_));
  field("threads", std::to_string(found.threads));
  for (const std::string_view name : answer_fields) {
    field(name, "");
    write_field(found, name, add);
  }
  if (!found.reason.empty() || !found.counts) field("reason", json_text(found.reason));
  if (found.counts) {
    field("backwards", is_backwards(found) ? "true" : "false");
    if (result.version > 1) field("solved", solved_text(result));
  } else {
    field("solved", solved_text(result));
    field("checked", bounds_text(found.checked));
  }
  field("seconds",
        fmt::format(R"({{"solve":{},"check":{},"total":{}}})", seconds_text(found.solve_seconds),
                    seconds_text(found.check_seconds), seconds_text(result.total_seconds)));
  field("peak_memory_bytes", std::to_string(found.peak_memory_bytes));
  if (result.shared_solve) field("shared_solve", *result.shared_solve ? "true" : "false");
  sink(text += '}');
}

}  // namespace cairn
