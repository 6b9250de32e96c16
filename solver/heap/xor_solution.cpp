#include "solver/heap/xor_solution.hpp"

#include <algorithm>
#include <map>
#include <numeric>

namespace cairn::heap {
namespace {

// Lists a layer's losses. It remembers where it found none, so a search cannot run long in vain.
class LayerLister {
 public:
  LayerLister(const PileValues& values, int piles, int max_size, const PositionVisitor& visit)
      : values_(values), max_size_(max_size), visit_(visit), sizes_(piles) {}

  // Lays the last `left` piles, two or more, from `least` up. False if the visitor stopped it.
  bool list(int left, int least, int stones, int sum) {
    least = static_cast<int>(
        std::max<std::int64_t>(least, stones - std::int64_t{left - 1} * max_size_));
    int& size = *(sizes_.end() - left);
    if (left == 2) {
      for (int low = least; low <= stones / 2; ++low) {
        if ((values_[low] ^ values_[stones - low]) != sum) continue;
        size = low;
        sizes_.back() = stones - low;
        ++found_;
        if (!visit_(sizes_)) return false;
      }
      return true;
    }
    int unused = INT32_MAX;
    int& barren_from = left > 3 && barren_.size() < most_remembered
                           ? barren_.try_emplace({left, stones, sum}, INT32_MAX).first->second
                           : unused;
    int after_last_find = least;
    for (size = least; size <= stones / left && size < barren_from; ++size) {
      const std::uint64_t before = found_;
      if (!list(left - 1, size, stones - size, sum ^ values_[size])) return false;
      if (found_ != before) after_last_find = size + 1;
    }
    barren_from = std::min(barren_from, after_last_find);
    return true;
  }

 private:
  static constexpr std::size_t most_remembered = 1 << 19;

  const PileValues& values_;
  int max_size_;
  const PositionVisitor& visit_;
  std::vector<int> sizes_;
  std::uint64_t found_ = 0;
  std::map<std::array<int, 3>, int> barren_;  // the least size from which no loss follows
};

// Writes a bit for each way to lay `left` piles from `least` to `most`, and returns the next place.
std::size_t write_losses(const PileValues& values, int sum, int left, int least, int most,
                         std::span<std::uint64_t> bits, std::size_t at) {
  for (int size = least; size <= most && left > 1; ++size) {
    at = write_losses(values, sum ^ values[size], left - 1, size, most, bits, at);
  }
  for (int size = least; size <= most && left == 1;) {
    const int count = std::min(most + 1 - size, static_cast<int>(64 - at % 64));
    const std::span<const int> row(&values[size], count);
    // Where the xors are wide, nearly all words are empty, and this loop is vectorized.
    int matches = 0;
    for (const int value : row) matches += value == sum ? 1 : 0;
    for (int bit = 0; matches > 0 && bit < count; ++bit) {
      bits[at / 64] |= std::uint64_t{row[bit] == sum} << (at % 64 + bit);
    }
    size += count;
    at += count;
  }
  return at;
}

// A pile's move, as a move of the whole position.
Move among(Piles piles, int pile, const Move& alone) {
  Move move{pile, alone.discarded, {piles.begin(), piles.end()}};
  move.result[pile] = alone.result[0];
  move.result.insert(move.result.end(), alone.result.begin() + 1, alone.result.end());
  return move;
}

}  // namespace

SizesByValue::SizesByValue(const PileValues& values, int max_size, const Budget& budget) {
  const int width = width_of(values, max_size);
  budget.reserve(4.0 * (max_size + width));
  sizes.resize(max_size);
  starts.resize(width + 1);
  for (int size = 1; size <= max_size; ++size) ++starts[values[size]];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (int size = max_size; size >= 1; --size) sizes[--starts[values[size]]] = size;
}

bool XorSolution::is_decided(const Position& position) const {
  return std::ranges::all_of(position.sizes(), [&](int size) { return is_solved(values_, size); });
}

bool XorSolution::is_loss(const Position& position) const {
  return xor_of(values_, position.sizes()) == 0;
}

int XorSolution::value_of(const Position& position) const {
  return measure() == Measure::grundy ? xor_of(values_, position.sizes())
                                      : Solution::value_of(position);
}

bool XorSolution::visit_losses(Layer layer, int max_size, const PositionVisitor& visit) const {
  if (layer.piles == 0) return layer.total != 0 || visit({});
  if (layer.piles > 1) {
    return LayerLister(values_, layer.piles, max_size, visit).list(layer.piles, 1, layer.total, 0);
  }
  return layer.total < 1 || layer.total > max_size || values_[layer.total] != 0 ||
         visit({&layer.total, 1});
}

bool XorSolution::read_losses(Piles prefix, int piles, int least, int most,
                              std::span<std::uint64_t> bits) const {
  write_losses(values_, xor_of(values_, prefix), piles, least, most, bits, 0);
  return true;
}

// Each pile's moves are tried on that pile alone, and only the winning ones are written out.
Game::Moves XorSolution::promising_moves(const Budget& budget) const {
  return [this, rules = lone_moves(game(), budget)](Piles piles, Twins twins,
                                                    const AcceptMove& accept) mutable {
    const int sum = xor_of(values_, piles);
    for (RuleMoves& rule : rules) {
      for (int pile = static_cast<int>(piles.size()) - 1, last_size = 0; pile >= 0; --pile) {
        if (piles[pile] == 0 || (twins == Twins::once && piles[pile] == last_size)) continue;
        last_size = piles[pile];
        const auto accept_if_winning = [&](const Move& move) {
          return (sum ^ values_[last_size]) == xor_of(values_, move.result) &&
                 accept(among(piles, pile, move));
        };
        if (rule.any_move(piles.subspan(pile, 1), twins, accept_if_winning)) return true;
      }
    }
    return false;
  };
}

}  // namespace cairn::heap
