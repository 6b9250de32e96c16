#include "verifier/stored/result.hpp"

#include <algorithm>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"

namespace cairn {
namespace {

void require(bool holds, const std::string& field) {
  if (!holds) throw BadInput(fmt::format("\"{}\" is missing or has an impossible value", field));
}

const Json& field_of(const Json& object, const std::string& name) {
  require(object.contains(name), name);
  return object[name];
}

int checked_integer(const Json& value, int most, const std::string& name) {
  require(value.is_number_integer() && value >= 0 && value <= most, name);
  return value;
}

int integer_field(const Json& object, const std::string& name, int most) {
  return checked_integer(field_of(object, name), most, name);
}

template <class Choice>
Choice choice_field(const Json& object, const std::string& name,
                    std::span<const std::string_view> names) {
  const Json& value = field_of(object, name);
  require(value.is_string(), name);
  const auto found = std::ranges::find(names, value.get<std::string>());
  require(found != names.end(), name);
  return static_cast<Choice>(found - names.begin());
}

Position position_of(const Json& piles, const std::string& name) {
  require(piles.is_array() && piles.size() <= most_piles, name);
  std::vector<int> sizes;
  int left = most_stones;
  for (const Json& size : piles) left -= sizes.emplace_back(checked_integer(size, left, name));
  return Position(sizes);
}

Rules rules_of(const Json& json) {
  require(field_of(json, "misere").is_boolean(), "misere");
  require(field_of(json, "lost_at").is_array(), "lost_at");
  Rules rules{choice_field<Transfer>(json, "transfer", transfer_names), json["misere"]};
  for (const Json& piles : json["lost_at"]) rules.lost_at.insert(position_of(piles, "lost_at"));
  return rules;
}

void validate_answer(const Json& result) {
  const bool is_finished = verdict_of(result) != Verdict::inconclusive;
  for (const std::string& name : answer_fields) {
    const Json& value = field_of(result, name);
    if (name == "counterexamples") {
      require(value.is_array(), name);
    } else if (is_finished) {
      const std::string text = value.is_string() ? value : "";
      const bool is_count = name != "verdict" && name != "digest";
      const bool is_digits = text.find_first_not_of("0123456789") == std::string::npos;
      require(!text.empty() && (is_digits || !is_count), name);
    }
  }
  for (const Json& counterexample : result["counterexamples"]) {
    position_of(field_of(counterexample, "piles"), "piles");
    require(field_of(counterexample, "outcome").is_string(), "outcome");
    if (counterexample.contains("move")) {
      position_of(field_of(counterexample["move"], "result"), "move");
    }
  }
  for (const std::string name : {"solve", "check", "total"}) {
    require(field_of(field_of(result, "seconds"), name).is_number(), name);
  }
  for (const std::string name : {"threads", "peak_memory_bytes"}) {
    require(field_of(result, name).is_number(), name);
  }
}

Json entry_for(const Counterexample& counterexample) {
  Json json = {{"piles", to_json(counterexample.position.sizes())},
               {"outcome", to_string(counterexample.outcome)}};
  if (counterexample.move) json["move"] = to_json(*counterexample.move);
  return json;
}

}  // namespace

Json to_json(const Question& question) {
  return {{"format_version", format_version},
          {"program_version", program_version()},
          {"rules", to_json(question.rules)},
          {"bounds", to_json(question.bounds)},
          {"claim", question.claim.text},
          {"engine", to_string(able_engines(Game(question.rules), {question.engine}).front())},
          {"counterexample_limit", question.counterexamples}};
}

Json to_json(const Question& question, const Verification& verification) {
  Json json = to_json(question);
  json["threads"] = verification.threads;
  for (const std::string& name : answer_fields) json[name] = nullptr;
  json["verdict"] = to_string(verification.verdict);
  json["counterexamples"] = Json::array();
  for (const Counterexample& counterexample : verification.counterexamples) {
    json["counterexamples"].push_back(entry_for(counterexample));
  }
  if (const auto& counts = verification.counts) {
    json["positions"] = counts->positions.str();
    json["losing"] = counts->losing.str();
    json["solved_positions"] = counts->solved_positions.str();
    json["solved_losing"] = counts->solved.losses.str();
    json["counterexample_count"] = counts->counterexamples.str();
    json["digest"] = fmt::format("{:016x}", counts->solved.digest.value());
    json["backwards"] = counts->counterexamples == counts->positions;
  } else {
    const auto& solved = verification.solved;
    json["reason"] = verification.reason;
    json["solved"] =
        solved ? Json{{"piles", solved->piles}, {"max_total", solved->max_total}} : Json();
    json["checked"] = verification.checked ? to_json(*verification.checked) : Json();
  }
  const auto rounded = [](double seconds) { return std::round(seconds * 1e6) / 1e6; };
  json["seconds"] = {{"solve", rounded(verification.solve_seconds)},
                     {"check", rounded(verification.check_seconds)},
                     {"total", rounded(verification.solve_seconds + verification.check_seconds)}};
  json["peak_memory_bytes"] = verification.peak_memory_bytes;
  return json;
}

Verdict verdict_of(const Json& result) {
  return choice_field<Verdict>(result, "verdict", verdict_names);
}

Bounds bounds_of(const Json& bounds) {
  return {integer_field(bounds, "piles", most_piles),
          integer_field(bounds, "max_size", most_stones),
          integer_field(bounds, "max_total", most_stones)};
}

Question question_of(const Json& result) {
  const int version = integer_field(result, "format_version", 1'000'000);
  require(version >= 1, "format_version");
  if (version > format_version) {
    throw BadInput(fmt::format("it has format version {}, and this Cairn reads up to {}", version,
                               format_version));
  }
  require(field_of(result, "claim").is_string(), "claim");
  Question question{rules_of(field_of(result, "rules")), bounds_of(field_of(result, "bounds")),
                    parse_claim(result["claim"].get<std::string>()),
                    choice_field<Engine>(result, "engine", engine_names),
                    integer_field(result, "counterexample_limit", most_counterexamples)};
  question.engine = able_engines(Game(question.rules), {question.engine}).front();
  return question;
}

std::vector<Json> parse_results(std::string_view lines, const std::string& file_name) {
  std::vector<Json> results;
  for (int number = 1; !lines.empty(); ++number) {
    const std::string_view line = lines.substr(0, lines.find('\n'));
    lines.remove_prefix(std::min(line.size() + 1, lines.size()));
    if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
    try {
      results.push_back(parse_json(line));
      question_of(results.back());
      validate_answer(results.back());
    } catch (const BadInput& problem) {
      throw BadInput(
          fmt::format("{}, line {}, is not a result: {}", file_name, number, problem.what()));
    }
  }
  return results;
}

}  // namespace cairn
