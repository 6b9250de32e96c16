// libFuzzer target: any text is refused as bad input, or is a rule whose moves bear out its facts
// and are the same without pruning.
#include <cstdlib>

#include "solver/budget/errors.hpp"
#include "solver/game/facts.hpp"
#include "solver/game/rule_moves.hpp"

namespace cairn {
namespace {

// Nothing, if the rule has no value there or grows past the limits.
std::optional<std::vector<Move>> fuzzed_moves(const Rule& rule, const Position& from,
                                              Pruning pruning, const Budget& budget) {
  std::vector<Move> moves;
  try {
    RuleMoves(rule, budget, pruning).any_move(from.sizes(), Twins::once, [&](const Move& move) {
      moves.push_back(move);
      return moves.size() == 200;
    });
  } catch (const BadInput&) {
    return std::nullopt;
  }
  return moves;
}

void play_fuzzed_rule(const Rule& rule, const Budget& budget) {
  const Facts facts = derive_facts({&rule, 1});
  for (const Position& from : {Position{1}, Position{6}, Position{2, 3, 3}}) {
    const auto moves = fuzzed_moves(rule, from, Pruning::on, budget);
    if (moves != fuzzed_moves(rule, from, Pruning::off, budget)) std::abort();
    for (const Move& move : moves.value_or(std::vector<Move>())) {
      const Position to(move.result);
      if ((facts.total_falls && move.discarded < 1) ||
          (facts.total_never_rises && move.discarded < 0) ||
          (facts.no_pile_grows && to.largest_pile() > from.largest_pile()) ||
          (facts.no_pile_added && to.pile_count() > from.pile_count())) {
        std::abort();
      }
    }
  }
}

}  // namespace
}  // namespace cairn

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace cairn;
  static const Budget budget({.threads = 1});
  Rule rule;
  try {
    rule = parse_rule({data, size}, {{"K", 2}});
  } catch (const BadInput&) {
    return 0;
  }
  why_stopped([&] { play_fuzzed_rule(rule, budget.portion(0.02)); });
  return 0;
}
