#include "verifier/cli/judge_options.hpp"

#include <fmt/format.h>
#include <sstream>
#include <utility>

#include <boost/algorithm/string/replace.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "verifier/contest/key/answer_key.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

// SPOJ PEBBMOV
constexpr std::int64_t spoj_piles = 100'000;
constexpr std::int64_t spoj_max_size = 1'000'000'000;

constexpr const char* format_group = "Judge's format";
constexpr const char* answers_group = "Answers";

CLI::Option* add_file_name(CLI::App& parser, const std::string& name, std::string& target,
                           const std::string& help) {
  return add_value(parser, name, "NAME", help, [name, &target](const std::string& text) {
    if (text.empty() || text == "." || text == ".." || text.contains('/')) {
      throw BadInput(fmt::format("{}: read {}, but expected a file's name without a folder", name,
                                 excerpt(text)));
    }
    target = text;
  });
}

}  // namespace

void ProblemOptions::declare(CLI::App& parser) {
  add_choice(parser, "--format", judge_, judge_names, "A shorthand for the next four (default poj)")
      ->group(format_group);
  add_value(parser, "--framing", "count|zero|eof|single",
            "The number of cases comes first; zeros end them; the file does; one case a run",
            [this](const std::string& text) {
              framing_ = static_cast<Framing>(parse_choice("--framing", text, framing_names));
            })
      ->group(format_group);
  const auto add_text = [&](const char* name, std::optional<std::string>& target,
                            const char* help) {
    add_value(parser, name, "TEXT", help, [&target](const std::string& text) {
      target = boost::trim_copy(text);
    })->group(format_group);
  };
  add_text("--layout", layout_, "One case, such as 'n K / sizes' or 'size size'; / starts a line");
  add_text("--win", win_, "The answer if the first player wins; {case} is the case's number");
  add_text("--loss", loss_, "The answer if the first player loses");

  game.declare(parser, /*may_draw=*/true);
  game_file_ = parser.get_option("--game");
  parser
      .add_flag("--by-rule", by_rule_,
                "Beyond search, answer by the claim, once it is verified on small bounds")
      ->group(answers_group);
  claim_.declare_claim(parser, "For --by-rule: true exactly at the losses (default: paired)");
  claim_.declare_where(parser);
  parser.get_option("--claim")->group(answers_group);
  parser.get_option("--where")
      ->description("Only the cases where this holds")
      ->group(answers_group);
}

Problem ProblemOptions::problem() const {
  // A game file's claim is there for other commands too.
  if (claim_.claim_text && !by_rule_ && !has_game_file()) {
    throw BadInput("--claim gives answers only with --by-rule; add that, or leave the claim out");
  }
  Problem problem{.rules = game.rules,
                  .drawn = game.drawn,
                  .format = format_of(judge_),
                  .where = claim_.where_text,
                  .engine = game.engine};
  if (by_rule_) problem.claim = claim_.claim_text.value_or("paired");
  Constants constants = game.rules.constants;
  for (const auto& [name, range] : game.drawn) constants[name] = range.least;
  claim_.where(constants);
  if (by_rule_) claim_.claim(constants);

  std::vector<std::string> names;
  for (const auto& [name, value] : constants) names.push_back(name);
  JudgeFormat& format = problem.format;
  if (layout_) format.layout = parse_layout(*layout_, names);
  format.framing = framing_.value_or(format.framing);
  format.win = win_.value_or(format.win);
  format.loss = loss_.value_or(format.loss);
  require_readable(problem);
  return problem;
}

void CaseOptions::declare(CLI::App& parser, const std::string& empty_piles_help) {
  problem_.declare(parser);
  for (CLI::Option* option :
       {add_integer(parser, "--piles", piles_, 0, most_case_piles,
                    "Most piles, up to 10^6 (default 10)"),
        add_integer(parser, "--max-size", max_size_, 0, largest_case_size,
                    "Most stones in a pile, up to 10^18 (default 100; no cap with --max-total)"),
        add_integer(parser, "--max-total", max_total_, 0, largest_case_size,
                    "Most stones in a case (default: no limit)"),
        parser.add_flag("--empty-piles", empty_piles_, empty_piles_help)}) {
    option->group("Bounds");
  }
}

CaseBounds CaseOptions::suited_bounds(Problem problem, const Budget& budget) const {
  const CaseBounds asked = problem.bounds;
  const CostOfBounds cost = [&](const Bounds& bounds) {
    problem.bounds = CaseBounds::of(bounds, asked.least_piles);
    return cost_of_answer_key(problem, budget);
  };
  BoundOptions given;
  if (piles_ || asked.least_piles == asked.piles) given.piles = static_cast<int>(asked.piles);
  const Bounds suited = given.suited(problem_.game, cost, budget);
  return {suited.piles, suited.max_size, {}, asked.least_piles};
}

Problem CaseOptions::problem(const Budget& budget) const {
  Problem problem = problem_.problem();
  problem.empty_piles = empty_piles_;
  // That judge's own problem has a proved rule, and so can have its own bounds.
  if (problem_.is_spoj() && !problem.claim && problem.rules == Rules{} && !problem.where &&
      problem.engine == Engine::automatic && !piles_ && !max_size_ && !max_total_) {
    problem.claim = "paired";
  }
  CaseBounds& bounds = problem.bounds;
  if (problem_.is_spoj() && problem.claim) bounds = {spoj_piles, spoj_max_size};
  bounds = {piles_.value_or(bounds.piles), max_size_.value_or(max_total_.value_or(bounds.max_size)),
            max_total_};
  if (const auto fixed = problem.format.layout.fixed_piles()) {
    bounds.least_piles = static_cast<std::int64_t>(*fixed);
    bounds.piles = std::min(piles_.value_or(bounds.least_piles), bounds.least_piles);
  }
  require_valid(problem);
  if (!problem.claim && !max_size_ && !max_total_ && bounds.piles <= most_piles) {
    bounds = suited_bounds(problem, budget);
  }
  return problem;
}

void add_program_options(CLI::App& parser, Program& program) {
  for (CLI::Option* option :
       {add_file_name(parser, "--input-file", program.input_file,
                      "The file that a program reads instead of stdin"),
        add_file_name(parser, "--output-file", program.output_file,
                      "The file that a program writes instead of stdout"),
        add_value(parser, "--timeout", "SECONDS", "For one run of a program (default 5)",
                  [&program](const std::string& text) {
                    program.timeout_seconds = parse_seconds("--timeout", text);
                  })}) {
    option->group("Running programs");
  }
}

void advising_by_rule(const Problem& problem, const std::function<void()>& work) {
  const std::string advice =
      problem.rules == Rules{}
          ? "--by-rule answers this game at any size, by the paired rule"
          : "--by-rule --claim EXPR answers by a rule, which `cairn guess` may find";
  try {
    work();
  } catch (const BeyondSearch& error) {
    throw BadInput(fmt::format("{}. {}", error.what(), advice));
  } catch (const Inconclusive& error) {
    if (problem.claim || Budget::interrupted()) throw;
    throw Inconclusive(fmt::format("{}. {}", error.what(), advice));
  }
}

std::string format_arguments(const JudgeFormat& to, const JudgeFormat& from) {
  if (const auto judge = judge_of(to); judge && judge_of(from)) {
    return fmt::format("--format {}", judge_names[std::to_underlying(*judge)]);
  }
  std::vector<std::string> words;
  if (to.framing != from.framing) {
    words.push_back(fmt::format("--framing {}", framing_names[std::to_underlying(to.framing)]));
  }
  if (to.layout != from.layout) words.push_back("--layout " + shell_word(to_string(to.layout)));
  if (to.win != from.win || to.loss != from.loss) {
    words.push_back(fmt::format("--win {} --loss {}", shell_word(to.win), shell_word(to.loss)));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace cairn
