#include "solver/table/values_reach.hpp"

#include <bit>

#include "solver/game/count.hpp"
#include "solver/solution/vectorized.hpp"

namespace cairn {
namespace {

constexpr int no_place = -1;
constexpr int height_words = 16;                        // for the 64 codes of a word
constexpr std::uint64_t quarters = 0x0001000100010001;  // the lowest bit of each height
constexpr std::uint64_t quarter_tops = quarters << 15;

std::size_t rank_without(const FaceRanks& ranks, Piles sizes, int one, int other) {
  FaceRanks::Prefix prefix = ranks.root();
  for (int at = 0, left = ranks.width(); left > 0; ++at) {
    if (at != one && at != other) prefix = ranks.extend(prefix, left--, sizes[at]);
  }
  return prefix.last;
}

// Calls visit(place) for the first pile of each size, from `first` on.
template <class Visit>
void for_each_size(Piles sizes, int first, Visit visit) {
  for (int at = first; at < std::ssize(sizes); ++at) {
    if (at == first || sizes[at] != sizes[at - 1]) visit(at);
  }
}

// False if it was that high already.
bool raise_height(std::uint64_t* heights, int code, int height) {
  const int shift = code % 4 * 16;
  const auto old = static_cast<int>(heights[code / 4] >> shift & 0xffff);
  if (old < height) heights[code / 4] += static_cast<std::uint64_t>(height - old) << shift;
  return old < height;
}

struct ReachRows {
  const std::uint64_t* const* faces;
  std::size_t face_count;
  const ValuesInReach::Gift* gifts;
  std::size_t gift_count;
};

struct CodeWord {
  int index;
  std::uint64_t bits;
};

// The first of `count` words, going by `step`, whose codes in reach differ from `usual`, which is
// none or all. Its bits are those that differ, and are 0 if there is no such word.
CAIRN_VECTORIZED CodeWord find_unusual_word(const ReachRows& rows, int index, int count, int step,
                                            std::uint64_t usual) {
  for (; count > 0; --count, index += step) {
    std::uint64_t bits = 0;
    for (std::size_t face = 0; face < rows.face_count; ++face) bits |= rows.faces[face][index];
    // The top bit of a quarter survives the subtraction if the height is enough.
    Lanes tops[4] = {};
    for (std::size_t gift = 0; gift < rows.gift_count; ++gift) {
      const auto [heights, receiver] = rows.gifts[gift];
      const auto* lanes = reinterpret_cast<const StoredLanes*>(heights + height_words * index);
      for (int at = 0; at < 4; ++at) tops[at] |= lanes[at].lanes + (quarter_tops - receiver);
    }
    const Lanes odd = (tops[0] ^ usual) | (tops[1] ^ usual) | (tops[2] ^ usual) | (tops[3] ^ usual);
    if (((odd[0] | odd[1] | odd[2] | odd[3]) & quarter_tops) == 0) {
      bits |= usual;
    } else if (rows.gift_count > 0) {
      for (int at = 0; at < height_words; ++at) {
        bits |= (tops[at / 4][at % 4] >> 15 & quarters) * 0x1000200040008000 >> 60 << 4 * at;
      }
    }
    if (bits != usual) return {index, bits ^ usual};
  }
  return {0, 0};
}

}  // namespace

bool ValuesInReach::has_faces(Transfer transfer, int piles) {
  return piles == 1 || transfer == Transfer::merge || transfer == Transfer::none;
}

bool ValuesInReach::has_edges(Transfer transfer, int piles) {
  return piles > 1 && transfer != Transfer::none;
}

double ValuesInReach::bytes(Transfer transfer, Domain domain, int words) {
  const auto rows = [&](int fewer) {
    return roughly_count(Bounds::of({domain.piles - fewer, domain.max_total}).tightened());
  };
  return 8.0 * words *
         ((has_faces(transfer, domain.piles) ? rows(1) : 0) +
          (has_edges(transfer, domain.piles) ? height_words * rows(2) : 0));
}

ValuesInReach::ValuesInReach(Transfer transfer, Domain domain, int words, const Budget& budget)
    : transfer_(transfer), piles_(domain.piles), words_(words), pulse_(budget) {
  const auto lay_out = [&](auto& ranks, std::vector<std::uint64_t>& table, int width, int row) {
    ranks.emplace(FaceRanks::Order::by_sizes, width, domain.max_total);
    budget.reserve(8.0 * row * static_cast<double>(ranks->count()));
    table.resize(ranks->count() * row);
  };
  if (has_faces(transfer, piles_)) lay_out(face_ranks_, faces_, piles_ - 1, words);
  if (has_edges(transfer, piles_)) lay_out(edge_ranks_, edges_, piles_ - 2, height_words * words);
}

std::uint64_t* ValuesInReach::face(Piles sizes, int played) {
  return &faces_[rank_without(*face_ranks_, sizes, played, no_place) * words_];
}

std::uint64_t* ValuesInReach::edge(Piles sizes, int one, int other) {
  return &edges_[rank_without(*edge_ranks_, sizes, one, other) * height_words * words_];
}

void ValuesInReach::add(Piles sizes, int code) {
  // What is left of the played pile is one of the piles, unless it is gone.
  const auto with_played = [&](int played) {
    if (face_ranks_) face(sizes, played)[code / 64] |= std::uint64_t{1} << code % 64;
    if (!edge_ranks_ || (transfer_ == Transfer::merge && played != no_place)) return;
    // Of two piles, the larger makes the better height.
    for_each_size(sizes, played + 1, [&](int receiver) {
      raise_height(edge(sizes, played, receiver), code, sizes[receiver]);
    });
  };
  if (transfer_ == Transfer::any && edge_ranks_) {
    lowered_.assign(sizes.end() - (piles_ - 1), sizes.end() - 1);
    hand_down(code, sizes.back());
  } else if (std::ssize(sizes) < piles_) {
    with_played(no_place);
  } else {
    for_each_size(sizes, 0, with_played);
  }
}

// An edge is never lower than one above it, so this can stop where nothing changes.
void ValuesInReach::hand_down(int code, int height) {
  if (!raise_height(edge(lowered_, no_place, no_place), code, height)) return;
  pulse_.step();
  for (std::size_t at = 0; at < lowered_.size(); ++at) {
    if (lowered_[at] == (at == 0 ? 1 : lowered_[at - 1])) continue;
    --lowered_[at];
    hand_down(code, height);
    ++lowered_[at];
  }
}

void ValuesInReach::look_from(Piles sizes) {
  kept_.clear();
  gifts_.clear();
  if (face_ranks_)
    for_each_size(sizes, 0, [&](int played) { kept_.push_back(face(sizes, played)); });
  const auto add_gift = [&](int receiver, int played) {
    gifts_.push_back({edge(sizes, receiver, played), quarters * sizes[receiver]});
  };
  if (!edge_ranks_) return;
  if (transfer_ == Transfer::any) return add_gift(piles_ - 2, piles_ - 1);
  // Of two piles, the smaller is the easier to raise to a height.
  for_each_size(sizes, 0, [&](int receiver) {
    for_each_size(sizes, receiver + 1, [&](int played) { add_gift(receiver, played); });
  });
}

int ValuesInReach::find(int from, int to, int step, bool is_reached) const {
  const auto [index, bits] =
      find_unusual_word({kept_.data(), kept_.size(), gifts_.data(), gifts_.size()}, from,
                        (to - from) * step + 1, step, is_reached ? 0 : ~std::uint64_t{0});
  if (bits == 0) return -1;
  return 64 * index + (step > 0 ? std::countr_zero(bits) : 63 - std::countl_zero(bits));
}

}  // namespace cairn
