// The options that several commands share, each declared once.
#pragma once

#include <fmt/ranges.h>
#include <map>
#include <optional>

#include <CLI/CLI.hpp>

#include "solver/expression/intervals.hpp"
#include "solver/solve.hpp"
#include "verifier/cli/values.hpp"
#include "verifier/reach.hpp"
#include "verifier/verify.hpp"

namespace cairn {

// Declares an option whose text is handed to `read`.
CLI::Option* add_value(CLI::App& parser, const std::string& name, const std::string& placeholder,
                       const std::string& help,
                       const std::function<void(const std::string&)>& read);

// The same for an option that may be given many times.
CLI::Option* add_repeatable(CLI::App& parser, const std::string& name,
                            const std::string& placeholder, const std::string& help,
                            const std::function<void(const std::string&)>& read);

// For an enumeration whose values have these names, in order.
template <class Choice>
CLI::Option* add_choice(CLI::App& parser, const std::string& name, Choice& target,
                        std::span<const std::string_view> names, const std::string& help) {
  return add_value(parser, name, fmt::format("{}", fmt::join(names, "|")), help,
                   [=, &target](const std::string& text) {
                     target = static_cast<Choice>(parse_choice(name, text, names));
                   });
}

template <class Target>
CLI::Option* add_integer(CLI::App& parser, const std::string& name, Target& target,
                         std::int64_t least, std::int64_t most, const std::string& help) {
  return add_value(parser, name, "N", help, [=, &target](const std::string& text) {
    target = parse_integer(name, text, least, most);
  });
}

void add_json_flag(CLI::App& parser, bool& json);

// Throws BadInput. Only cases for a judge can vary a constant.
[[noreturn]] void refuse_range_of_constant(const std::string& name, std::int64_t least);

// --threads, --memory-limit, --time-limit
class LimitOptions {
 public:
  void declare(CLI::App& parser);
  // Starts the clock, and shows progress on a terminal.
  Budget budget() const;

 private:
  Limits limits_;
};

// --game, --move, --let, --transfer, --misere, --lost-at, --engine
struct GameOptions {
  // With `may_draw`, --let also takes a range, which goes into `drawn` and not into the rules.
  void declare(CLI::App& parser, bool may_draw = false);

  Rules rules;
  std::map<std::string, Interval> drawn;
  Engine engine = Engine::automatic;
};

// --piles, --max-size, --max-total
struct BoundOptions {
  void declare(CLI::App& parser);

  // With the defaults filled in. Throws BadInput if they are past the limits.
  Bounds bounds() const;

  // The same, but where no size was given and the default is out of reach, bounds that take about
  // a second. It then says so.
  Bounds suited(const GameOptions& game, const CostOfBounds& cost, const Budget& budget,
                Measure measure = Measure::outcome) const;

  std::optional<int> piles;
  std::optional<int> max_size;
  std::optional<int> max_total;
};

// --claim, --where and --value. A command declares those that it takes.
struct ClaimOptions {
  void declare_claim(CLI::App& parser, const std::string& help);
  void declare_where(CLI::App& parser);
  void declare_value(CLI::App& parser);

  // These throw BadInput if the text is malformed.
  std::optional<Claim> claim(const Constants& constants) const;
  std::optional<Claim> where(const Constants& constants) const;

  std::optional<std::string> claim_text;
  std::optional<std::string> where_text;
  Measure measure = Measure::outcome;
};

// All of the game's and the claim's options, and --counterexamples
struct QuestionOptions {
  void declare(CLI::App& parser);
  // Throws BadInput if the engine cannot solve the rules.
  Question question(const Bounds& bounds) const;

  GameOptions game;
  ClaimOptions claim;
  int counterexamples = Question().counterexamples;
};

}  // namespace cairn
