#include "verifier/proof/claim/row.hpp"

namespace cairn::logic {

Number count_of(const Row& piles) {
  Number count;
  for (const Number& size : piles) count = count + indicator(is_there(size));
  return count;
}

Number total_of(const Row& piles) {
  Number total;
  for (const Number& size : piles) total = total + size;
  return total;
}

Number largest_of(const Row& piles) {
  Number largest;
  for (const Number& size : piles) largest = larger(largest, size);
  return largest;
}

Number smallest_of(const Row& piles) {
  Number smallest;
  for (const Number& size : piles) {
    smallest = choose(is_there(size) && is_there(smallest), smaller(smallest, size),
                      larger(smallest, size));
  }
  return smallest;
}

Number distinct_of(const Row& piles) {
  Number count;
  for (std::size_t pile = 0; pile < piles.size(); ++pile) {
    std::vector<Truth> is_first = {is_there(piles[pile])};
    for (std::size_t other = 0; other < pile; ++other) {
      is_first.push_back(!equal(piles[other], piles[pile]));
    }
    count = count + indicator(all_of(is_first));
  }
  return count;
}

Number multiplicity_of(const Row& piles, int pile) {
  Number count;
  for (const Number& size : piles) count = count + indicator(equal(size, piles[pile]));
  return count;
}

Number index_of(const Row& piles, int pile) {
  Number index;
  for (int other = 0; other < std::ssize(piles); ++other) {
    const Truth is_before = at_most(piles[other] + (other < pile ? 0 : 1), piles[pile]);
    index = index + indicator(is_there(piles[other]) && is_before);
  }
  return index;
}

Valued pile_at(const Row& piles, const Number& index) {
  const Number count = count_of(piles);
  const Number wanted = choose(below(index, 0), index + count, index);
  Number size;
  for (int pile = 0; pile < std::ssize(piles); ++pile) {
    size = choose(is_there(piles[pile]) && equal(index_of(piles, pile), wanted), piles[pile], size);
  }
  return {size, below(index, -count) || at_most(count, index)};
}

}  // namespace cairn::logic
