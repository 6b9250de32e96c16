#include "solver/table/rows/guard_masks.hpp"

#include <algorithm>

#include <boost/container/small_vector.hpp>

namespace cairn {

GuardKeys::GuardKeys(const SlidingRule& rule, int free_pick, const Bounds& bounds) {
  for (int slot = Rule::first_picked + rule.rule->picked - 1; slot >= 0; --slot) {
    const auto reads_it = [&](int at) { return rule.rule->expression.reads_variable(at, slot); };
    const bool is_free = free_pick >= 0 && slot == Rule::first_picked + free_pick;
    spans[slot] = 1;
    if (is_free || std::ranges::none_of(rule.conditions, reads_it)) continue;
    spans[slot] += slot == Rule::pile_count ? bounds.piles
                   : slot == Rule::total    ? bounds.max_total
                                            : bounds.max_size;
    if (bounds.piles == 1) spans[slot] = 1;  // the face is empty
    strides[slot] = static_cast<std::int64_t>(std::min(count, 0x1p62));
    count *= spans[slot];
  }
  is_a_size = bounds.piles == 2 && count > bounds.max_size + 1;
  if (!is_a_size) return;
  strides = {};
  strides[Rule::largest] = 1;
  count = bounds.max_size + 1;
}

// Sets the bits of one mask, by interval arithmetic on ever shorter stretches of the row.
class GuardMasks::Painter {
 public:
  Painter(const GuardMasks& masks, std::int64_t key)
      : masks_(masks),
        expression_(masks.rule_.rule->expression),
        ranges_(expression_.terms.size(), Interval{0, 0}),
        bits_(masks.words_) {
    for (std::size_t slot = 0; slot < face_.size(); ++slot) {
      if (masks.keys_.is_a_size) {
        face_[slot] =
            static_cast<int>(slot == Rule::pile_count ? std::min<std::int64_t>(key, 1) : key);
      } else if (const std::int64_t stride = masks.keys_.strides[slot]; stride != 0) {
        face_[slot] = static_cast<int>(key / stride % masks.keys_.spans[slot]);
      }
    }
  }

  // On each of these stretches, a variable is the same throughout or moves with the free pile.
  std::vector<std::uint64_t> paint() && {
    std::array cuts = {1, face_[Rule::smallest], face_[Rule::largest], masks_.max_size_ + 1};
    std::ranges::sort(cuts);
    int first = masks_.free_pick_ < 0 ? 0 : 1;
    for (const int cut : cuts) {
      if (first < cut) paint({std::exchange(first, cut), cut - 1});
    }
    return std::move(bits_);
  }

 private:
  bool is_free_pile(const Term& term, Interval free) const {
    if (term.operation != Operation::variable || free.least == 0) return false;
    const int of_face = term.value < std::ssize(face_) ? face_[term.value] : 0;
    if (term.value == Rule::smallest) return of_face == 0 || free.most < of_face;
    if (term.value == Rule::largest) return free.least >= of_face;
    return masks_.free_pick_ >= 0 && term.value == Rule::first_picked + masks_.free_pick_;
  }

  Range range_of(const Term& term, Interval free) const {
    if (is_free_pile(term, free)) return free;
    if (term.operation == Operation::variable) {
      if (term.value >= masks_.rule_.rule->slot_of_choice(0)) return {};  // no condition reads it
      const std::int64_t value = face_[term.value];
      if (term.value == Rule::total) return Interval{value + free.least, value + free.most};
      const int more = term.value == Rule::pile_count && free.least > 0 ? 1 : 0;
      return Interval{value + more, value + more};
    }
    if (term.operation >= Operation::equal && term.operation <= Operation::at_least &&
        is_free_pile(expression_.terms[term.first], free) &&
        is_free_pile(expression_.terms[term.second], free)) {
      const std::int64_t holds = arithmetic(term.operation, 0, 0).number;
      return Interval{holds, holds};
    }
    return operation_range(expression_, term, {ranges_.data(), ranges_.size()});
  }

  void paint(Interval free) {
    for (const int at : masks_.read_terms_) ranges_[at] = range_of(expression_.terms[at], free);
    bool is_settled = true;
    for (const int condition : masks_.rule_.conditions) {
      const Range& holds = ranges_[condition];
      if (holds && holds->least == 0 && holds->most == 0) return;
      is_settled = is_settled && holds && (holds->least > 0 || holds->most < 0);
    }
    if (!is_settled && free.most - free.least < 32) return paint_one_by_one(free);
    if (!is_settled) {
      const std::int64_t middle = (free.least + free.most) / 2;
      paint({free.least, middle});
      return paint({middle + 1, free.most});
    }
    // Stretches are painted from the lowest up, so the words after the first are still clear.
    bits_[free.least >> 6] |= ~std::uint64_t{0} << (free.least & 63);
    std::fill_n(bits_.begin() + (free.least >> 6) + 1, (free.most >> 6) - (free.least >> 6),
                ~std::uint64_t{0});
    bits_[free.most >> 6] &= ~std::uint64_t{0} >> (~free.most & 63);
  }

  void paint_one_by_one(Interval free) {
    const auto holds = [&](int at) { return evaluate(expression_, at, *this).number != 0; };
    for (std::int64_t size = free.least; size <= free.most; ++size) {
      free_ = {size, size};
      if (!std::ranges::all_of(masks_.rule_.conditions, holds)) continue;
      bits_[size >> 6] |= std::uint64_t{1} << (size & 63);
    }
  }

 public:
  // What expressions read, at a single size of the free pile.
  std::int64_t variable(int slot) const {
    return range_of({.operation = Operation::variable, .value = slot}, free_).value_or(free_).least;
  }
  static Value aggregate(int /*index*/) { return {}; }
  static Value pile(std::int64_t /*index*/) { return {}; }

 private:
  const GuardMasks& masks_;
  const Expression& expression_;
  std::array<int, Rule::first_picked + most_picked> face_{};  // by slot
  boost::container::small_vector<Range, 32> ranges_;
  Interval free_{};
  std::vector<std::uint64_t> bits_;
};

GuardMasks::GuardMasks(const SlidingRule& rule, int free_pick, const Bounds& bounds, int words)
    : rule_(rule),
      free_pick_(free_pick),
      max_size_(bounds.max_size),
      words_(words),
      keys_(rule, free_pick, bounds),
      known_(64 * static_cast<std::int64_t>(keys_.count), Bits::Pages::small),
      never_(words) {
  const Expression& expression = rule.rule->expression;
  for (const int condition : rule.conditions) {
    expression.reads(condition, [&](const Term& term) {
      read_terms_.insert(static_cast<int>(&term - expression.terms.data()));
      return false;
    });
  }
}

const std::uint64_t* GuardMasks::work_out(std::int64_t key) {
  std::vector<std::uint64_t> bits = Painter(*this, key).paint();
  const std::uint64_t* mask = never_.data();
  if (bits != never_) {
    const std::lock_guard lock(mutex_);
    mask = masks_.insert(std::move(bits)).first->data();
  }
  std::atomic_ref(known_.words()[key])
      .store(std::bit_cast<std::uint64_t>(mask), std::memory_order_release);
  return mask;
}

}  // namespace cairn
