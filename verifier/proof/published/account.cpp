#include "verifier/proof/published/account.hpp"

#include <array>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "solver/game/count.hpp"
#include "verifier/stored/words.hpp"

namespace cairn::proof {
namespace {

std::string_view name_of(Status status) {
  constexpr std::array<std::string_view, 3> names = {"proved", "refuted", "undecided"};
  return names.at(static_cast<std::size_t>(status));
}

std::string up_to(int piles) { return "up to " + counted(piles, "pile"); }

std::string describe_step(const StepResult& result) {
  const auto note = [](const std::string& words) { return fmt::format("{:11}{}\n", "", words); };
  std::string text =
      fmt::format("{:11}{}: {}\n", name_of(result.status), result.step.name, result.step.statement);
  if (result.counterexample) {
    text += note(fmt::format("{} counterexample, confirmed in the literal game: {}",
                             result.is_smallest ? "Smallest" : "A",
                             to_string(result.counterexample->position)));
    for (const std::string& line : result.counterexample->fault.lines) text += note("  " + line);
  } else if (result.status == Status::undecided && result.proved_piles > 1) {
    text += note(fmt::format("It is proved for {}.", up_to(result.proved_piles)));
  }
  return text;
}

std::string describe_theorem(const ProofResult& result) {
  return fmt::format("with {} of any size, {}.\n", up_to(result.proved_piles), result.theorem);
}

std::string describe_conclusion(const ProofResult& result) {
  std::string text;
  if (result.verdict == Verdict::verified) {
    text = "proved: " + describe_theorem(result);
  } else {
    if (result.verdict == Verdict::refuted)
      text = "refuted: a step that the proof needs is false.\n";
    if (!result.stopped.empty()) {
      text +=
          fmt::format("{}: {}.\n", text.empty() ? "inconclusive" : "Stopped early", result.stopped);
    }
    text += result.proved_piles > 0 ? "Proved so far: " + describe_theorem(result)
                                    : "The theorem is not established.\n";
  }
  for (const StepResult& step : result.steps) {
    if (!step.is_gap()) continue;
    text += fmt::format("The published proof has a gap in {}; {} stands in for it.\n",
                        step.step.name, step.step.stand_in);
  }
  return text;
}

Json counterexample_json(const StepResult& result) {
  Json moves = Json::array();
  for (const Move& move : result.counterexample->fault.moves) moves.push_back(cairn::to_json(move));
  return {{"step", result.step.name},
          {"piles", cairn::to_json(result.counterexample->position.sizes())},
          {"smallest", result.is_smallest},
          {"moves", moves},
          {"explanation", fmt::format("{}", fmt::join(result.counterexample->fault.lines, "; "))}};
}

Json count_or_null(int piles) { return piles < 0 ? Json() : Json(piles); }

}  // namespace

std::string describe(const ProofResult& result, const ProofSettings& settings) {
  std::string text =
      fmt::format("{}\nThe published proof, for {} of any size, checked with {}:\n\n",
                  describe_conclusion(result), up_to(settings.piles), settings.solver);
  for (const StepResult& step : result.steps) text += describe_step(step);
  text += "\n" + labelled_row("game", cairn::describe(Rules()));
  if (result.small_games) {
    text +=
        labelled_row("played", fmt::format("all {} positions of {}, against the reference engine",
                                           result.small_games->positions,
                                           cairn::describe(result.small_games->domain)));
  }
  return text;
}

Json to_json(const ProofResult& result, const ProofSettings& settings) {
  Json steps = Json::array();
  Json gaps = Json::array();
  for (const StepResult& step : result.steps) {
    Json entry = {{"name", step.step.name},
                  {"statement", step.step.statement},
                  {"status", name_of(step.status)},
                  {"proved_piles", count_or_null(step.proved_piles)},
                  {"obligations", std::to_string(step.obligations)}};
    if (step.counterexample) entry["counterexample"] = counterexample_json(step);
    if (step.is_gap()) gaps.push_back(counterexample_json(step));
    steps.push_back(entry);
  }
  Json json = {{"format_version", format_version},
               {"program_version", program_version()},
               {"verdict", to_string(result.verdict)},
               {"piles", settings.piles},
               {"proved_piles", count_or_null(result.proved_piles)},
               {"solver", settings.solver},
               {"steps", steps},
               {"gaps", gaps}};
  if (result.small_games) {
    json["played"] = {{"piles", result.small_games->domain.piles},
                      {"max_total", result.small_games->domain.max_total},
                      {"positions", std::to_string(result.small_games->positions)}};
  }
  if (!result.stopped.empty()) json["reason"] = result.stopped;
  json["seconds"] = {{"total", result.seconds}};
  return json;
}

}  // namespace cairn::proof
