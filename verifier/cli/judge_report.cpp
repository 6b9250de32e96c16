#include "verifier/cli/judge_report.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

#include <boost/algorithm/string.hpp>

#include "solver/budget/machine.hpp"
#include "verifier/cli/judge_options.hpp"
#include "verifier/stored/result.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

constexpr std::size_t most_shown_cases = 5;
constexpr std::size_t most_shown_piles = 24;
constexpr std::size_t most_shown_error_lines = 5;
constexpr std::size_t most_shown_report_lines = 10;
constexpr std::size_t most_shown_error_columns = 200;

std::vector<std::string> trimmed_lines(std::string_view text) {
  std::vector<std::string> lines;
  if (const std::string trimmed = boost::trim_copy(std::string(text)); !trimmed.empty()) {
    boost::split(lines, trimmed, [](char c) { return c == '\n'; });
  }
  return lines;
}

// A line of a program's own, cut short and without the bytes that could steer a terminal.
std::string harmless_line(const std::string& line) {
  std::string shown = boost::trim_right_copy(line.substr(0, most_shown_error_columns));
  std::ranges::replace(shown, '\t', ' ');
  std::ranges::replace_if(shown, [](char c) { return c < ' ' || c > '~'; }, '?');
  return shown;
}

std::vector<const Referee*> checked_referees(const AnswerKey& key) {
  std::vector<const Referee*> checked;
  for (const Referee& referee : key.referees()) {
    if (!referee.checked().empty()) checked.push_back(&referee);
  }
  return checked;
}

std::string claim_row(const AnswerKey& key) {
  const std::vector<const Referee*> checked = checked_referees(key);
  std::vector<std::string> boxes;
  for (const Bounds& box : checked.at(0)->checked()) {
    boxes.push_back(
        box == Bounds::box(box.piles, box.max_size)
            ? fmt::format("{} of {}", counted(box.piles, "pile"), with_commas(box.max_size))
            : describe(box).substr(std::string_view("up to ").size()));
  }
  std::string text =
      fmt::format("{}: verified by search up to {}", *key.problem().claim, fmt::join(boxes, ", "));
  if (key.referees().size() > 1)
    text += " with " + describe(checked[0]->setting(), key.format().layout);
  if (checked.size() > 1) {
    text += fmt::format(", and likewise with {} of the other settings", checked.size() - 1);
  }
  const std::string caution = caution_of_numbers(checked[0]->game(), checked[0]->checked());
  const bool matters =
      !caution.empty() && checked[0]->game().numbers().back() <= key.bounds().max_size;
  return labelled_row("claim", text) + (matters ? labelled_row("beware", caution) : "");
}

std::string failing_input(const Failure& failure, const JudgeFormat& format) {
  const Cases input = failure.input;
  if (input.size() > most_shown_cases) {
    return fmt::format(", on an input of {}.\n", counted(input.size(), "case"));
  }
  const bool is_short = std::cmp_less_equal(count_cases(input).most_piles, most_shown_piles);
  std::string text = is_short ? ", on this input:\n" : ", on an input with these piles:\n";
  if (is_short) {
    for (const std::string& line : trimmed_lines(input_text(input, format)))
      text += "  " + line + "\n";
  }
  for (const Case& one : is_short ? Cases() : input)
    text += "  " + describe(one, format.layout) + "\n";
  return text;
}

}  // namespace

Json bounds_json(const CaseBounds& bounds) {
  const Value product = exactly(__int128_t{bounds.piles} * bounds.max_size);
  Json json = {{"piles", bounds.piles}, {"max_size", bounds.max_size}, {"max_total", nullptr}};
  if (bounds.max_total || product.fault == Fault::none) {
    json["max_total"] = bounds.max_total.value_or(product.number);
  }
  return json;
}

Json problem_json(const AnswerKey& key, std::uint64_t seed) {
  const Problem& problem = key.problem();
  const JudgeFormat& format = problem.format;
  const std::optional<Judge> judge = judge_of(format);
  Json json = versioned_json();
  json.update({{"rules", to_json(problem.rules)},
               {"bounds", bounds_json(problem.bounds)},
               {"format", judge ? Json(judge_names[std::to_underlying(*judge)]) : Json()},
               {"framing", framing_names[std::to_underlying(format.framing)]},
               {"layout", to_string(format.layout)},
               {"win", format.win},
               {"loss", format.loss},
               {"seed", std::to_string(seed)}});
  for (const auto& [name, range] : problem.drawn) json["drawn"][name] = {range.least, range.most};
  if (problem.where) json["where"] = *problem.where;
  if (problem.claim) json["claim"] = *problem.claim;
  for (const Referee* referee : checked_referees(key)) {
    Json entry = {{"constants", referee->game().rules().constants}};
    for (const Bounds& box : referee->checked()) entry["bounds"].push_back(to_json(box));
    json["claim_verified"].push_back(entry);
  }
  return json;
}

std::optional<Problem> recorded_problem(const std::filesystem::path& file, const Budget& budget) {
  Problem problem;
  const auto read = [&](const Json& json) {
    problem.rules = rules_of(json.at("rules"));
    std::vector<std::string> names;
    for (const auto& constant : problem.rules.constants) names.push_back(constant.first);
    const Json drawn = json.value("drawn", Json::object());
    for (const auto& [name, range] : drawn.items()) {
      problem.drawn[names.emplace_back(name)] = {range.at(0), range.at(1)};
    }
    const auto choice = [&](const char* key, std::span<const std::string_view> choices) {
      return parse_choice(key, json.at(key).get<std::string>(), choices);
    };
    problem.format = json.at("format").is_null()
                         ? JudgeFormat{static_cast<Framing>(choice("framing", framing_names)),
                                       parse_layout(json.at("layout").get<std::string>(), names)}
                         : format_of(static_cast<Judge>(choice("format", judge_names)));
  };
  try {
    read_json_file(file, read, budget);
  } catch (const BadInput&) {
    return std::nullopt;
  }
  return problem;
}

std::string describe_game(const Problem& problem) {
  std::string game = describe(problem.rules);
  for (const auto& [name, range] : problem.drawn) {
    game += fmt::format(" --let {}={}..{}", name, range.least, range.most);
  }
  return game;
}

std::string problem_rows(const AnswerKey& key, const CaseCounts& counts, Fault fault) {
  const Problem& problem = key.problem();
  std::string game = describe_game(problem);
  if (!problem.drawn.empty())
    game += fmt::format(" ({})", counted(key.referees().size(), "setting"));
  std::string text = labelled_row("game", game);
  if (problem.where) text += labelled_row("where", *problem.where);
  text += labelled_row("format", format_arguments(problem.format, JudgeFormat()));
  text += labelled_row("answers", counts.by_claim == 0
                                      ? "all from search"
                                      : fmt::format("{} from search, {} from the claim alone",
                                                    with_commas(counts.cases - counts.by_claim),
                                                    with_commas(counts.by_claim)));
  if (problem.claim) text += claim_row(key);
  if (fault != Fault::none) {
    text += labelled_row("left out", fmt::format("cases where the {} has no value: {}",
                                                 !problem.where   ? "claim"
                                                 : !problem.claim ? "filter"
                                                                  : "claim or the filter",
                                                 describe(fault)));
  }
  return text;
}

std::string describe(const SlowestRun& run) {
  return fmt::format("{}, on {}", describe_seconds(run.seconds), run.input);
}

std::string describe(const Case& one, const Layout& layout) {
  const Sizes& piles = one.piles;
  const bool is_long = piles.size() > most_shown_piles;
  std::vector<std::string> parts;
  for (auto pile = piles.begin(); pile != piles.end();) {
    if (parts.size() == most_shown_piles) {
      parts.push_back(fmt::format("and {} more", with_commas(piles.end() - pile)));
      break;
    }
    const auto end = std::find_if(pile, piles.end(), [&](auto size) { return size != *pile; });
    const bool is_run = is_long && end - pile > 2;
    parts.push_back(is_run ? fmt::format("{} of {}", counted(end - pile, "pile"), *pile)
                           : std::to_string(*pile));
    pile = is_run ? end : pile + 1;
  }
  const Setting& setting = one.referee->setting();
  return fmt::format("({}){}{}", fmt::join(parts, ", "), setting.empty() ? "" : " with ",
                     describe(setting, layout));
}

std::string describe_errors(const std::string& errors) {
  const std::optional<std::size_t> report = start_of_report(errors);
  const std::vector<std::string> lines =
      trimmed_lines(std::string_view(errors).substr(report.value_or(0)));
  if (lines.empty()) return "";
  std::string text = report ? "Its standard error reported:\n" : "Its standard error ended with:\n";
  for (std::size_t at = 0; at < lines.size(); ++at) {
    if (report ? at < most_shown_report_lines || lines[at].starts_with("SUMMARY: ")
               : at + most_shown_error_lines >= lines.size()) {
      text += fmt::format("  {}\n", harmless_line(lines[at]));
    }
  }
  return text;
}

std::string describe_failure(const Failure& failure, const JudgeFormat& format,
                             const std::string& explanation) {
  std::string text = "The program " + failure.detail;
  if (failure.input.size() > 1 && failure.blamed) {
    text += fmt::format(" for case {}", with_commas(*failure.blamed + 1));
  }
  text += failing_input(failure, format);
  if (const Case* culprit = failure.culprit()) {
    text += fmt::format("The answer to {} is '{}', by {}: the first player {}{}{}.\n",
                        describe(*culprit, format.layout),
                        answer_text(format, culprit->outcome, failure.blamed.value_or(0) + 1),
                        culprit->by_claim ? "the claim" : "search",
                        culprit->outcome == Outcome::win ? "wins" : "loses",
                        explanation.empty() || culprit->piles.size() > most_shown_piles ? "" : ": ",
                        culprit->piles.size() > most_shown_piles ? "" : explanation);
  }
  return text + describe_errors(failure.errors);
}

std::string describe(const Diagnosis& diagnosis, const JudgeFormat& format) {
  std::string text;
  if (diagnosis.format) {
    text += fmt::format(
        "It answers a few small cases rightly in another format. If that is its own, add {}\n",
        format_arguments(*diagnosis.format, format));
  }
  if (!diagnosis.input_file.empty() || !diagnosis.output_file.empty()) {
    text += "It seems to open files by name. If so, add";
    if (!diagnosis.input_file.empty()) text += " --input-file " + shell_word(diagnosis.input_file);
    if (!diagnosis.output_file.empty())
      text += " --output-file " + shell_word(diagnosis.output_file);
    text += "\n";
  }
  if (!diagnosis.crlf_script.empty()) {
    text += shell_word(diagnosis.crlf_script) +
            " has Windows line endings (CRLF), which a shell misreads. Save it with LF.\n";
  }
  return text;
}

}  // namespace cairn
