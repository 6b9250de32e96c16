#include "solver/table/transfers/footprint.hpp"

#include <algorithm>

#include "solver/game/count.hpp"
#include "solver/solution/loss_list.hpp"
#include "solver/table/transfers/cover.hpp"

namespace cairn {

std::vector<double> table_bytes(Transfer transfer, Domain domain) {
  constexpr double enough = 0x1p62;  // past this, the figure no longer matters
  const int max_total = domain.max_total;
  const double per_layer = sizeof(LayerLosses) + 3 * sizeof(std::int64_t);
  const double layers = per_layer * (domain.reachable_piles() + 1) * (max_total + 1);
  std::vector<double> bytes = {layers};
  if (layers > 1e10) return bytes;
  const auto faces_a_byte = [&](int piles) { return Cover::has_slants(transfer, piles) ? 4 : 8; };
  if (max_total > 4000) {
    // Counting exactly would be slow here, and beside the faces the prefixes take next to nothing.
    for (int piles = 1; piles <= domain.reachable_piles() && bytes.back() <= enough; ++piles) {
      const double faces = roughly_count(Bounds::of({piles - 1, max_total - piles}));
      bytes.push_back(layers + faces / faces_a_byte(piles));
    }
    return bytes;
  }
  // By spare stones, as in FaceRanks and Scanner.
  std::vector<double> faces(max_total + 1, 1);
  std::vector<double> prefixes(max_total + 1, 0);
  for (int piles = 1; piles <= domain.reachable_piles() && bytes.back() <= enough; ++piles) {
    for (int spare = 0; piles >= 2 && spare <= max_total; ++spare) {
      if (spare >= piles - 1) faces[spare] += faces[spare - (piles - 1)];
      if (piles >= 3) prefixes[spare] += 1 + (spare >= piles ? prefixes[spare - piles] : 0);
    }
    bytes.push_back(layers + faces[max_total - piles] / faces_a_byte(piles) +
                    prefixes[max_total - piles] * sizeof(int));
  }
  return bytes;
}

}  // namespace cairn
