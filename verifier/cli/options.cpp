#include "verifier/cli/options.hpp"

#include <csignal>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <sys/time.h>

#include <boost/algorithm/string/trim.hpp>

#include "solver/budget/errors.hpp"
#include "solver/expression/parser.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/game_file.hpp"

namespace cairn {
namespace {

constexpr int most_threads = 256;

// Puts the options from the `first` on under one heading of the help.
void group_from(CLI::App& parser, std::size_t first, const std::string& heading) {
  const std::vector<CLI::Option*> options = parser.get_options();
  for (CLI::Option* option : std::span(options).subspan(first)) option->group(heading);
}

// "K=3", or "K=1..10"
std::pair<std::string, Interval> parse_constant(const std::string& text, bool may_draw) {
  const std::size_t equals = text.find('=');
  const std::size_t dots = text.find("..");
  if (equals == std::string::npos || dots < equals) {
    throw BadInput("--let: read " + excerpt(text) +
                   ", but expected a name and a number, such as K=3");
  }
  const std::string name = boost::trim_copy(text.substr(0, equals));
  require_valid(Constants{{name, 0}});
  const std::int64_t least =
      parse_integer("--let", text.substr(equals + 1, dots - equals - 1), -INT64_MAX, INT64_MAX);
  if (dots == std::string::npos) return {name, {least, least}};
  if (!may_draw) refuse_range_of_constant(name, least);
  return {name, {least, parse_integer("--let", text.substr(dots + 2), least, INT64_MAX)}};
}

// A read or write that blocks never checks the budget. From shortly after the time limit, a
// repeating signal makes such a call fail.
void wake_blocked_calls_after(double seconds) {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) {};
  sigaction(SIGALRM, &action, nullptr);
  // Whoever started us may have blocked it.
  sigset_t alarm;
  sigemptyset(&alarm);
  sigaddset(&alarm, SIGALRM);
  pthread_sigmask(SIG_UNBLOCK, &alarm, nullptr);
  const auto microseconds = static_cast<std::int64_t>((seconds + 0.6) * 1e6);
  const itimerval timer{{0, 100'000}, {microseconds / 1'000'000, microseconds % 1'000'000}};
  setitimer(ITIMER_REAL, &timer, nullptr);
}

}  // namespace

CLI::Option* add_value(CLI::App& parser, const std::string& name, const std::string& placeholder,
                       const std::string& help,
                       const std::function<void(const std::string&)>& read) {
  return parser.add_option_function<std::string>(name, read, help)->type_name(placeholder);
}

CLI::Option* add_repeatable(CLI::App& parser, const std::string& name,
                            const std::string& placeholder, const std::string& help,
                            const std::function<void(const std::string&)>& read) {
  const auto read_all = [read](const CLI::results_t& texts) {
    std::ranges::for_each(texts, read);
    return true;
  };
  return parser.add_option(name, read_all, help + "; repeatable")
      ->type_name(placeholder)
      ->expected(1)
      ->take_all();
}

void refuse_range_of_constant(const std::string& name, std::int64_t least) {
  throw BadInput(
      fmt::format("{0} has a range, but this takes one game; choose a value, as in --let {0}={1}",
                  name, least));
}

void add_json_flag(CLI::App& parser, bool& json) {
  parser.add_flag("--json", json, "Print JSON instead of text");
}

void LimitOptions::declare(CLI::App& parser) {
  const auto first = parser.get_options().size();
  add_integer(parser, "--threads", limits_.threads, 1, most_threads,
              "Threads to use (default: the usable cores)");
  add_value(parser, "--memory-limit", "SIZE",
            "Such as 512M or 4G (default: 80% of the usable memory)",
            [this](const std::string& text) {
              limits_.memory_bytes = parse_bytes("--memory-limit", text);
            });
  add_value(
      parser, "--time-limit", "SECONDS", "For the whole command (default: none)",
      [this](const std::string& text) { limits_.seconds = parse_seconds("--time-limit", text); });
  group_from(parser, first, "Resources");
}

Budget LimitOptions::budget() const {
  if (std::isfinite(limits_.seconds)) wake_blocked_calls_after(limits_.seconds);
  return Budget(limits_, progress_line());
}

void GameOptions::declare(CLI::App& parser, bool may_draw) {
  const auto first = parser.get_options().size();
  add_game_file_option(parser);
  CLI::Option* move =
      add_repeatable(parser, "--move", "RULE", "A move of your own: 'x -> x - d for d in 1..3'",
                     [this](const std::string& text) { rules.moves.push_back(text); });
  add_repeatable(parser, "--let", "K=3",
                 may_draw ? "A constant, or K=1..10 to draw it for each case"
                          : "A constant for rules and claims",
                 [this, may_draw](const std::string& text) {
                   const auto [name, values] = parse_constant(text, may_draw);
                   if (rules.constants.contains(name) || drawn.contains(name)) {
                     throw BadInput("--let: " + excerpt(name) + " is given twice");
                   }
                   if (!text.contains("..")) {
                     rules.constants[name] = values.least;
                   } else {
                     drawn[name] = values;
                   }
                 });
  add_choice(parser, "--transfer", rules.transfer, transfer_names,
             "In the judge's game: where stones may go (default any)")
      ->excludes(move);
  parser.add_flag("--misere", rules.misere, "A player who cannot move wins");
  add_repeatable(
      parser, "--lost-at", "1,2,4", "The game ends here, lost for the player to move",
      [this](const std::string& text) { rules.lost_at.emplace(parse_piles("--lost-at", text)); });
  group_from(parser, first, "Game");
  add_choice(parser, "--engine", engine, engine_names, "How to solve (default auto: the fastest)")
      ->group("Resources");
}

void BoundOptions::declare(CLI::App& parser) {
  const auto first = parser.get_options().size();
  add_integer(parser, "--piles", piles, 0, most_piles, "Most piles (default 10)");
  add_integer(parser, "--max-size", max_size, 0, most_stones,
              "Most stones in a pile (default 100; no cap with --max-total)");
  add_integer(parser, "--max-total", max_total, 0, most_stones,
              "Most stones in all (default: piles times size)");
  group_from(parser, first, "Bounds");
}

Bounds BoundOptions::bounds() const {
  const int count = piles.value_or(10);
  if (max_total) return {count, max_size.value_or(*max_total), *max_total};
  const int size = max_size.value_or(100);
  if (const std::int64_t total = std::int64_t{count} * size; total > most_stones) {
    throw BadInput(fmt::format(
        "--piles {} and --max-size {} make {} stones, but at most {} are allowed; lower one, or "
        "add --max-total",
        count, size, with_commas(total), with_commas(most_stones)));
  }
  return Bounds::box(count, size);
}

Bounds BoundOptions::suited(const GameOptions& game, const CostOfBounds& cost, const Budget& budget,
                            Measure measure) const {
  // The judge's own question is always about the judge's bounds, and so are its variants once
  // --piles or --engine is given.
  const std::optional<Transfer> transfer = Game(game.rules).transfer();
  const bool means_the_default =
      transfer && measure == Measure::outcome &&
      (transfer == Transfer::any || piles || game.engine != Engine::automatic);
  if (max_size || max_total || means_the_default) return bounds();
  const Bounds chosen = suited_bounds(bounds(), cost, budget, piles.has_value());
  if (chosen != bounds()) {
    warn(fmt::format("{} is out of easy reach for this game, so using --piles {} --max-size {}",
                     describe(bounds()), chosen.piles, chosen.max_size));
  }
  return chosen;
}

void ClaimOptions::declare_claim(CLI::App& parser, const std::string& help) {
  add_value(parser, "--claim", "EXPR", help,
            [this](const std::string& text) { claim_text = text; });
}

void ClaimOptions::declare_where(CLI::App& parser) {
  add_value(parser, "--where", "EXPR", "Look only at the positions where this holds",
            [this](const std::string& text) { where_text = text; });
}

void ClaimOptions::declare_value(CLI::App& parser) {
  add_choice(parser, "--value", measure, measure_names, "What to work out (default outcome)");
}

std::optional<Claim> ClaimOptions::claim(const Constants& constants) const {
  return claim_text ? std::optional(parse_claim(*claim_text, constants, "--claim")) : std::nullopt;
}

std::optional<Claim> ClaimOptions::where(const Constants& constants) const {
  return where_text ? std::optional(parse_claim(*where_text, constants, "--where")) : std::nullopt;
}

void QuestionOptions::declare(CLI::App& parser) {
  claim.declare_claim(parser,
                      "True exactly at the losses, or with --value the value (default: paired)");
  claim.declare_where(parser);
  claim.declare_value(parser);
  add_integer(parser, "--counterexamples", counterexamples, 0, most_counterexamples,
              "How many of the smallest to list (default 10)");
  game.declare(parser);
}

Question QuestionOptions::question(const Bounds& bounds) const {
  able_engines(Game(game.rules), {game.engine, claim.measure});
  if (claim.measure != Measure::outcome && !claim.claim_text) {
    throw BadInput(
        "with --value, give a --claim that states the value; `cairn guess` looks for one");
  }
  const Constants& constants = game.rules.constants;
  return {game.rules,   bounds,          claim.claim(constants).value_or(Question().claim),
          game.engine,  counterexamples, claim.where(constants),
          claim.measure};
}

}  // namespace cairn
