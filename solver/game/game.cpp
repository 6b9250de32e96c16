#include "solver/game/game.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <set>

#include "solver/budget/errors.hpp"
#include "solver/expression/parser.hpp"
#include "solver/game/count.hpp"
#include "solver/game/rule_moves.hpp"

namespace cairn {
namespace {

// Up to here, Nim as a transfer reports the same positions as the other transfers do. Past it,
// counting those would cost far more than solving the bounds.
constexpr double most_reported_for_nim = 2e9;

std::span<const Rule> rules_of(Transfer transfer) {
  static const std::array<std::vector<Rule>, 4> all = [] {
    const Rule discard = parse_rule("x -> x - d for d in 1..x");
    return std::array<std::vector<Rule>, 4>{{
        {parse_rule("x -> x - d - sum(g), rest(r + g) for d in 1..x, each g in 0..x - d")},
        {discard, parse_rule("x, y -> x - d - g, y + g for d in 1..x, g in 1..x - d")},
        {discard, parse_rule("x, y -> y + g for g in 1..x - 1")},
        {discard},
    }};
  }();
  return all[static_cast<int>(transfer)];
}

void require_valid_rules(const Rules& rules) {
  if (static_cast<std::size_t>(rules.transfer) >= transfer_names.size()) {
    throw BadInput("the rules name no known transfer");
  }
  if (!rules.moves.empty() && rules.transfer != Transfer::any) {
    throw BadInput("written rules replace the transfer, so a game cannot have both");
  }
  if (rules.moves.size() > most_rules) {
    throw BadInput(fmt::format("a game may have at most {}", counted(most_rules, "rule")));
  }
  for (const Position& planted : rules.lost_at) require_valid(planted.sizes());
  require_valid(rules.constants);
}

}  // namespace

Game::Game(Rules rules) : rules_(std::move(rules)) {
  require_valid_rules(rules_);
  if (rules_.moves.empty()) {
    // As derive_facts() finds them, which a test checks. This spares every run that work.
    facts_.no_pile_grows = facts_.piles_shrink = facts_.is_sum = rules_.transfer == Transfer::none;
    facts_.distinct_rises = false;
    return;
  }
  auto written = std::make_shared<std::vector<Rule>>();
  for (const std::string& text : rules_.moves)
    written->push_back(parse_rule(text, rules_.constants));
  facts_ = derive_facts(*written);
  written_ = std::move(written);
}

std::optional<Transfer> Game::transfer() const {
  return written_ ? std::nullopt : std::optional(rules_.transfer);
}

std::span<const Rule> Game::written() const {
  return written_ ? *written_ : rules_of(rules_.transfer);
}

std::vector<std::int64_t> Game::numbers() const {
  std::set<std::int64_t> found;
  for (const auto& constant : rules_.constants) found.insert(constant.second);
  for (const Rule& rule : written_ ? *written_ : std::span<const Rule>()) {
    for (const Term& term : rule.expression.terms) {
      if (term.operation == Operation::number) found.insert(term.value);
    }
  }
  return {found.upper_bound(1), found.end()};
}

std::optional<Bounds> Game::closure(const Bounds& bounds) const {
  Bounds closed = bounds.tightened();
  if (!facts_.total_never_rises) {
    if (!facts_.no_pile_grows || !facts_.no_pile_added ||
        std::int64_t{closed.piles} * closed.max_size > most_stones) {
      return std::nullopt;
    }
    return Bounds::box(closed.piles, closed.max_size);
  }
  if (!facts_.no_pile_grows) closed.max_size = closed.max_total;
  closed.piles = std::clamp(facts_.most_piles_added_to, closed.piles, closed.max_total);
  return closed.piles <= most_piles ? std::optional(closed) : std::nullopt;
}

Bounds Game::reported(const Bounds& bounds) const {
  const Bounds tight = bounds.tightened();
  const Bounds uncapped = Bounds::of(tight.domain());
  if (written_ || (facts_.no_pile_grows && roughly_count(uncapped) > most_reported_for_nim)) {
    return tight;
  }
  return uncapped;
}

Game::Moves Game::moves(const Budget& budget) const {
  if (!written_) {
    return [transfer = rules_.transfer, pulse = Pulse(budget)](Piles piles, Twins twins,
                                                               const AcceptMove& accept) mutable {
      const auto step = [&](const Move& move) {
        pulse.step();
        return accept(move);
      };
      return any_move(piles, transfer, step, twins);
    };
  }
  std::vector<RuleMoves> rules;
  rules.reserve(written_->size());
  for (const Rule& rule : *written_) rules.emplace_back(rule, budget);
  return [rules = std::move(rules)](Piles piles, Twins twins, const AcceptMove& accept) mutable {
    return std::ranges::any_of(
        rules, [&](RuleMoves& rule) { return rule.any_move(piles, twins, accept); });
  };
}

bool Game::is_legal(Piles piles, const Move& move, const Budget& budget) const {
  if (!written_) return cairn::is_legal(piles, rules_.transfer, move);
  return moves(budget)(piles, Twins::all, [&](const Move& legal) { return legal == move; });
}

std::optional<Move> Game::move_to(Piles piles, const Position& target,
                                  const Moves& candidates) const {
  if (!written_) return cairn::move_to(piles, rules_.transfer, target);
  std::optional<Move> found;
  candidates(piles, Twins::once, [&](const Move& move) {
    if (Position(move.result) == target) found = move;
    return found.has_value();
  });
  return found;
}

std::string Game::describe_move(Piles piles, const Move& move) const {
  if (!written_) return cairn::describe_move(piles, move);
  std::string words;
  for (std::size_t pile = 0; pile < move.result.size(); ++pile) {
    const int after = move.result[pile];
    if (pile >= piles.size()) {
      words += fmt::format("add a pile of {}, ", after);
    } else if (after != piles[pile]) {
      words += after == 0
                   ? fmt::format("take pile {} (size {}), ", pile + 1, piles[pile])
                   : fmt::format("change pile {} from {} to {}, ", pile + 1, piles[pile], after);
    }
  }
  return fmt::format("{}leaving {}", words, to_string(move.result));
}

std::string Game::explain(Piles piles, const std::optional<Move>& winning_move,
                          const Budget& budget) const {
  if (winning_move) return describe_move(piles, *winning_move);
  if (is_planted(Position(piles))) return "the game ends here, at a planted loss";
  if (moves(budget)(piles, Twins::once, [](const Move& /*move*/) { return true; })) {
    return "every move hands the opponent a win";
  }
  return rules_.misere ? "there is no move, which wins in misere play" : "there is no move";
}

}  // namespace cairn
