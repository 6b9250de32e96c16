#include "solver/table/footprint.hpp"

#include <algorithm>
#include <fmt/core.h>

#include "solver/losses/loss_list.hpp"
#include "solver/run/errors.hpp"
#include "solver/run/machine.hpp"
#include "solver/table/cover.hpp"

namespace cairn {
namespace {

// Stops after the first pile count that needs more than `enough`.
std::vector<double> table_bytes(Transfer transfer, Domain domain, double enough) {
  const int max_total = domain.max_total;
  const double per_layer = sizeof(LayerLosses) + 3 * sizeof(std::int64_t);
  const double layers = per_layer * (domain.reachable_piles() + 1) * (max_total + 1);
  std::vector<double> bytes = {layers};
  if (layers > enough) return bytes;
  // By spare stones, as in FaceRanks and Scanner.
  std::vector<double> faces(max_total + 1, 1);
  std::vector<double> prefixes(max_total + 1, 0);
  for (int piles = 1; piles <= domain.reachable_piles() && bytes.back() <= enough; ++piles) {
    for (int spare = 0; piles >= 2 && spare <= max_total; ++spare) {
      if (spare >= piles - 1) faces[spare] += faces[spare - (piles - 1)];
      if (piles >= 3) prefixes[spare] += 1 + (spare >= piles ? prefixes[spare - piles] : 0);
    }
    bytes.push_back(layers +
                    faces[max_total - piles] / (Cover::has_slants(transfer, piles) ? 4 : 8) +
                    prefixes[max_total - piles] * sizeof(int));
  }
  return bytes;
}

// Leaves room for the losses too: no two share a face, so they take a few times the tables at most.
std::string bounds_that_fit(Transfer transfer, int piles, double spare_bytes) {
  const double room = spare_bytes / 5;
  const auto fits = [&](int count, int size) {
    return count * size <= most_stones &&
           std::ranges::max(table_bytes(transfer, {count, count * size}, room)) <= room;
  };
  while (piles > 1 && !fits(piles, 2)) piles = piles * 3 / 4;
  int size = 1;
  while (size < 100'000 && fits(piles, size + 1 + size / 8)) size += 1 + size / 8;
  return fmt::format("--piles {} --max-size {}", piles, size);
}

}  // namespace

std::vector<double> plan_tables(Transfer transfer, Domain domain, const Budget& budget) {
  const double spare = budget.spare_bytes();
  std::vector<double> bytes = table_bytes(transfer, domain, spare);
  const double needed = std::ranges::max(bytes);
  if (needed <= spare) return bytes;
  const auto limit = static_cast<double>(budget.memory_limit());
  throw Inconclusive(fmt::format(
      "the table engine needs at least {} for {}, but the memory limit is {}; {} would fit",
      describe_bytes(needed + limit - spare), describe(domain), describe_bytes(limit),
      bounds_that_fit(transfer, domain.piles, spare)));
}

}  // namespace cairn
