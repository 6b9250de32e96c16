// The options that several commands share, each declared once.
#pragma once

#include <optional>

#include <CLI/CLI.hpp>

#include "solver/solve.hpp"
#include "verifier/cli/values.hpp"
#include "verifier/files/files.hpp"
#include "verifier/judge/format.hpp"
#include "verifier/verify.hpp"

namespace cairn {

// Declares an option whose text is handed to `read`.
CLI::Option* add_value(CLI::App& parser, const std::string& name, const std::string& placeholder,
                       const std::string& help,
                       const std::function<void(const std::string&)>& read);

template <class Target>
CLI::Option* add_integer(CLI::App& parser, const std::string& name, Target& target,
                         std::int64_t least, std::int64_t most, const std::string& help) {
  return add_value(parser, name, "N", help, [=, &target](const std::string& text) {
    target = parse_integer(name, text, least, most);
  });
}

void add_json_flag(CLI::App& parser, bool& json);
void add_format_option(CLI::App& parser, Format& format);

// --out
class OutOption {
 public:
  CLI::Option* declare(CLI::App& parser, const std::string& help);
  // Opens the folder, if one was given. Call it before the run.
  std::optional<OutputFolder> open() const;

 private:
  std::string path_;
};

// --threads, --memory-limit, --time-limit
class LimitOptions {
 public:
  void declare(CLI::App& parser);
  // Starts the clock, and shows progress on a terminal.
  Budget budget() const;

 private:
  Limits limits_;
};

// --transfer, --misere, --lost-at, --engine
struct GameOptions {
  void declare(CLI::App& parser);

  Rules rules;
  Engine engine = Engine::automatic;
};

// --piles, --max-size, --max-total
struct BoundOptions {
  void declare(CLI::App& parser);
  // With the defaults filled in. Throws BadInput if they are past the limits.
  Bounds bounds() const;

  int piles = 10;
  std::optional<int> max_size;
  std::optional<int> max_total;
};

// The game's options, --claim and --counterexamples
class QuestionOptions {
 public:
  void declare(CLI::App& parser);
  // Throws BadInput if the engine cannot solve the rules.
  Question question(const Bounds& bounds) const;

 private:
  GameOptions game_;
  Question question_;
};

}  // namespace cairn
