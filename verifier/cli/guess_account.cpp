#include "verifier/cli/guess_account.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

#include "solver/budget/machine.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

using guessing::Checked;
using guessing::Field;

constexpr std::size_t pile_values_in_a_row = 20;
constexpr std::size_t pile_values_shown = 100;
constexpr std::size_t pile_values_in_json = 1000;

std::string scope_of(const Checked& box, const std::optional<Claim>& where) {
  return fmt::format("{} of {}{}", counted(box.positions, "position"), describe(box.bounds),
                     where ? " where " + where->text : "");
}

std::string field_arguments(const Field& field) {
  return game_arguments(field.game.rules(), field.method.measure, field.where);
}

std::string command_to_verify(const Field& field, const Claim& claim,
                              const std::optional<Claim>& where, const Bounds& bounds) {
  return "cairn verify " + arguments_of({.rules = field.game.rules(),
                                         .bounds = bounds,
                                         .claim = claim,
                                         .where = where,
                                         .measure = field.method.measure});
}

std::string command_to_prove(const Field& field, const Conjecture& conjecture) {
  return fmt::format("cairn prove --piles {}{} --claim {}",
                     conjecture.piles == all_piles ? "all" : std::to_string(conjecture.piles),
                     field_arguments(field), shell_word(conjecture.claim.text));
}

std::string command_to_plot(const Field& field) {
  return (field.piles == 1 ? "cairn plot --piles 1" : "cairn plot") + field_arguments(field);
}

// Rows under one label.
std::string guess_rows(std::string_view label, const std::vector<std::string>& lines) {
  std::string text;
  for (const std::string& line : lines) text += labelled_row(text.empty() ? label : "", line);
  return text;
}

std::span<const int> first_values(const PileValues& piles, std::size_t most) {
  return std::span(piles.values).first(std::min(piles.values.size(), most));
}

std::string pile_rows(const PileValues& piles, bool has_claim) {
  if (piles.values.empty()) return "";
  const auto values = first_values(piles, has_claim ? pile_values_in_a_row : pile_values_shown);
  std::vector<std::string> lines = {"the Grundy values of single piles, from size 0:"};
  const auto width = has_claim ? 1 : std::to_string(std::ranges::max(values)).size();
  for (std::size_t at = 0; at < values.size(); at += pile_values_in_a_row) {
    std::string& line = lines.emplace_back();
    for (const int value : values.subspan(at, std::min(pile_values_in_a_row, values.size() - at))) {
      line += fmt::format("{:>{}} ", value, width);
    }
    line.pop_back();
  }
  lines.back() += " ...";
  const std::string largest = with_commas(piles.values.size() - 1);
  const auto& repetition = piles.repetition;
  if (!repetition)
    return guess_rows("values", lines) + labelled_row("period", "none up to size " + largest);
  const auto [preperiod, period, rise] = *repetition;
  return guess_rows("values", lines) +
         labelled_row(
             "period",
             fmt::format("{} from size {}{}, seen up to size {}", with_commas(period),
                         with_commas(preperiod),
                         rise == 0 ? "" : fmt::format(", rising by {} each time", rise), largest));
}

// Why the claim may be, or is, wrong past the bounds.
std::vector<std::string> cautions_of(const Field& field, const Guess& found) {
  std::vector<std::string> cautions;
  std::vector<Bounds> boxes(found.verified.size());
  std::ranges::transform(found.verified, boxes.begin(), &Checked::bounds);
  if (std::string caution = caution_of_numbers(field.game, boxes); !caution.empty()) {
    cautions.push_back(std::move(caution));
  }
  if (found.fails_beyond)
    cautions.push_back("past the sizes given, it fails at " + to_string(*found.fails_beyond));
  return cautions;
}

std::string rule_rows(const Guess& found) {
  std::vector<std::string> boxes;
  boxes.reserve(found.verified.size());
  for (const Checked& box : found.verified) boxes.push_back(describe(box.bounds));
  std::string text =
      guess_rows("verified", boxes) +
      labelled_row("fitted", "on " + counted(found.fitted_positions, "small position"));
  std::vector<std::string> variants;
  for (const Constants& constants : found.variants) {
    std::vector<std::string> settings;
    for (const auto& [name, value] : constants)
      settings.push_back(fmt::format("{}={}", name, value));
    variants.push_back(fmt::format("{}", fmt::join(settings, " ")));
  }
  if (variants.empty()) return text;
  return text + labelled_row("also", fmt::format("right on small positions with {}",
                                                 fmt::join(variants, "; ")));
}

std::string lead_text(const Field& field, const Lead& lead) {
  const Checked& box = lead.trial.checked.front();
  const std::string command = command_to_verify(field, lead.claim, lead.where, box.bounds);
  if (lead.kind != Lead::Kind::nearest) {
    const char* heading = "On other bounds";
    if (lead.kind == Lead::Kind::partial) heading = "A part of a rule";
    if (lead.kind == Lead::Kind::unconvincing)
      heading = "Perhaps a rule, perhaps only special cases";
    return fmt::format("\n{}: {} holds for all {}.\n  {}\n", heading, lead.claim.text,
                       scope_of(box, lead.where), command);
  }
  const auto& smallest =
      std::ranges::min(lead.trial.counterexamples, {}, &guessing::Example::position);
  return fmt::format("\nThe nearest claim: {} fails at {} of the {}, first at {}.\n  {}\n",
                     lead.claim.text, with_commas(box.counterexamples), scope_of(box, lead.where),
                     to_string(smallest.position), command);
}

Json box_json(const Checked& box) {
  return {{"bounds", to_json(box.bounds)}, {"positions", box.positions.str()}};
}

}  // namespace

std::string guess_text(const GuessAccount& account) {
  const auto& [field, found, conjecture, seconds] = account;
  const std::string piles = found.piles ? pile_rows(*found.piles, found.claim.has_value()) : "";
  const std::string game = labelled_row("game", describe(field.game.rules()));
  const std::string time = labelled_row("time", describe_seconds(seconds));
  if (!found.claim) {
    std::string text = fmt::format("inconclusive: {}.\n", found.reason);
    for (const Lead& lead : found.leads) text += lead_text(field, lead);
    return fmt::format("{}\n{}{}{}{}", text, game, piles,
                       labelled_row("look", command_to_plot(field)), time);
  }
  const Checked& box = found.verified.front();
  constexpr std::array<std::string_view, 3> subjects = {
      "A position loses exactly when", "The Grundy value is", "The number of moves left is"};
  return fmt::format(
      "verified: a rule holds for all {}.\n\n{}\n  {}\n\n{}{}{}{}{}{}{}",
      scope_of(box, field.where), subjects[std::to_underlying(field.method.measure)],
      found.claim->text, guess_rows("beware", cautions_of(field, found)), game, piles,
      rule_rows(found),
      labelled_row("verify", command_to_verify(field, *found.claim, field.where, box.bounds)),
      conjecture ? labelled_row("prove", command_to_prove(field, *conjecture)) : "", time);
}

Json guess_json(const GuessAccount& account) {
  const auto& [field, found, conjecture, seconds] = account;
  Json json = versioned_json();
  json["verdict"] = to_string(found.claim ? Verdict::verified : Verdict::inconclusive);
  json["claim"] = found.claim ? Json(found.claim->text) : Json();
  json["bounds"] = found.claim ? to_json(found.verified.front().bounds) : Json();
  json["rules"] = to_json(field.game.rules());
  json["where"] = field.where ? Json(field.where->text) : Json();
  json["value"] = measure_names[std::to_underlying(field.method.measure)];
  if (found.claim) {
    json["positions"] = found.verified.front().positions.str();
    for (const Checked& box : found.verified) json["verified"].push_back(box_json(box));
    json["verify"] =
        command_to_verify(field, *found.claim, field.where, found.verified.front().bounds);
    json["beware"] = cautions_of(field, found);
    json["prove"] = conjecture ? Json(command_to_prove(field, *conjecture)) : Json();
  } else {
    json["reason"] = found.reason;
    json["leads"] = Json::array();
  }
  for (const Lead& lead : found.leads) {
    const Checked& box = lead.trial.checked.front();
    Json& entry = json["leads"].emplace_back(
        Json{{"claim", lead.claim.text}, {"where", lead.where ? Json(lead.where->text) : Json()}});
    entry.update(box_json(box));
    entry["counterexample_count"] = box.counterexamples.str();
  }
  json["fitted"] = Json::array();
  for (const Bounds& bounds : found.fitted) json["fitted"].push_back(to_json(bounds));
  if (const auto& piles = found.piles) {
    if (const auto& repetition = piles->repetition) {
      // "period" promises that the values themselves repeat.
      Json& home = repetition->rise == 0 ? json : json["rising"];
      home["preperiod"] = repetition->preperiod;
      home["period"] = repetition->period;
      if (repetition->rise != 0) home["rise"] = repetition->rise;
    }
    json["pile_values"] = first_values(*piles, pile_values_in_json);
  }
  json["seconds"] = seconds;
  return json;
}

}  // namespace cairn
