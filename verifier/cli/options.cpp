#include "verifier/cli/options.hpp"

#include <csignal>
#include <fmt/format.h>
#include <sys/time.h>

#include "solver/run/errors.hpp"
#include "verifier/cli/console.hpp"

namespace cairn {
namespace {

constexpr int most_threads = 256;

template <class Choice>
void add_choice(CLI::App& parser, const std::string& name, Choice& target,
                std::span<const std::string_view> names, const std::string& help) {
  add_value(parser, name, fmt::format("{}", fmt::join(names, "|")), help,
            [=, &target](const std::string& text) {
              target = static_cast<Choice>(parse_choice(name, text, names));
            });
}

// A read or write that blocks never checks the budget. From shortly after the time limit, a
// repeating signal makes such a call fail.
void wake_blocked_calls_after(double seconds) {
  struct sigaction action {};
  action.sa_handler = [](int /*signal*/) {};
  sigaction(SIGALRM, &action, nullptr);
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

void add_json_flag(CLI::App& parser, bool& json) {
  parser.add_flag("--json", json, "Print JSON instead of text");
}

void add_format_option(CLI::App& parser, Format& format) {
  add_choice(parser, "--format", format, format_names, "The judge's format (default poj)");
}

CLI::Option* OutOption::declare(CLI::App& parser, const std::string& help) {
  return add_value(parser, "--out", "DIR", help, [this](const std::string& text) {
    if (text.empty()) throw BadInput("--out: read nothing, but expected a folder");
    path_ = text;
  });
}

std::optional<OutputFolder> OutOption::open() const {
  if (path_.empty()) return std::nullopt;
  return OutputFolder(path_);
}

void LimitOptions::declare(CLI::App& parser) {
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
}

Budget LimitOptions::budget() const {
  if (std::isfinite(limits_.seconds)) wake_blocked_calls_after(limits_.seconds);
  return Budget(limits_, progress_line());
}

void GameOptions::declare(CLI::App& parser) {
  add_choice(parser, "--transfer", rules.transfer, transfer_names,
             "Where the played pile's other stones may go (default any)");
  parser.add_flag("--misere", rules.misere, "A player who cannot move wins");
  parser.add_option("--lost-at", "The game ends here, lost for the player to move; repeatable")
      ->type_name("1,2,4")
      ->expected(1)
      ->take_all()
      ->each([this](const std::string& text) {
        rules.lost_at.emplace(parse_piles("--lost-at", text));
      });
  add_choice(parser, "--engine", engine, engine_names,
             "How to solve (default auto: the fastest for the rules)");
}

void BoundOptions::declare(CLI::App& parser) {
  add_integer(parser, "--piles", piles, 0, most_piles, "Most piles (default 10)");
  add_integer(parser, "--max-size", max_size, 0, most_stones,
              "Most stones in a pile (default 100; no cap with --max-total)");
  add_integer(parser, "--max-total", max_total, 0, most_stones,
              "Most stones in all (default: piles times size)");
}

Bounds BoundOptions::bounds() const {
  if (max_total) return {piles, max_size.value_or(*max_total), *max_total};
  const int size = max_size.value_or(100);
  if (const std::int64_t total = std::int64_t{piles} * size; total > most_stones) {
    throw BadInput(fmt::format(
        "--piles {} and --max-size {} make {} stones, but at most {} are allowed; lower one, or "
        "add --max-total",
        piles, size, with_commas(total), with_commas(most_stones)));
  }
  return Bounds::box(piles, size);
}

void QuestionOptions::declare(CLI::App& parser) {
  add_value(
      parser, "--claim", "EXPR",
      "True exactly at the losses (default: paired). It may use n, total, min, max, distinct, "
      "paired, and sum, xor, count, all or any of x, m, i and n",
      [this](const std::string& text) { question_.claim = parse_claim(text); });
  add_integer(parser, "--counterexamples", question_.counterexamples, 0, most_counterexamples,
              "How many of the smallest to list (default 10)");
  game_.declare(parser);
}

Question QuestionOptions::question(const Bounds& bounds) const {
  return {game_.rules, bounds, question_.claim, choose_engine(game_.engine, game_.rules),
          question_.counterexamples};
}

}  // namespace cairn
