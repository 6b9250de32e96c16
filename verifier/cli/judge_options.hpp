// The options that describe a contest problem, shared by solve, test and gen.
#pragma once

#include <optional>
#include <string>

#include "verifier/cli/options.hpp"
#include "verifier/contest/key/problem.hpp"
#include "verifier/contest/trial/contestant.hpp"

namespace cairn {

// The game's options, and --format, --framing, --layout, --win, --loss, --by-rule, --claim, --where
class ProblemOptions {
 public:
  void declare(CLI::App& parser);

  // With the default bounds. Throws BadInput if the options are malformed.
  Problem problem() const;

  bool has_game_file() const { return game_file_->count() > 0; }
  bool is_spoj() const { return judge_ == Judge::spoj; }

  GameOptions game;

 private:
  bool by_rule_ = false;
  Judge judge_ = Judge::poj;
  std::optional<Framing> framing_;
  std::optional<std::string> layout_;
  std::optional<std::string> win_;
  std::optional<std::string> loss_;
  ClaimOptions claim_;
  const CLI::Option* game_file_ = nullptr;
};

// All of those, and --piles, --max-size, --max-total and --empty-piles
class CaseOptions {
 public:
  void declare(CLI::App& parser, const std::string& empty_piles_help);

  // Where the default bounds are out of reach it takes smaller ones, and says so.
  Problem problem(const Budget& budget) const;

 private:
  CaseBounds suited_bounds(Problem problem, const Budget& budget) const;

  ProblemOptions problem_;
  std::optional<std::int64_t> piles_;
  std::optional<std::int64_t> max_size_;
  std::optional<std::int64_t> max_total_;
  bool empty_piles_ = false;
};

// --input-file, --output-file and --timeout
void add_program_options(CLI::App& parser, Program& program);

// Runs `work`. If search cannot do it, the message gains the advice to try --by-rule.
void advising_by_rule(const Problem& problem, const std::function<void()>& work);

// Those that turn the format `from` into `to`: "--framing count --win Alice --loss Bob".
std::string format_arguments(const JudgeFormat& to, const JudgeFormat& from);

}  // namespace cairn
