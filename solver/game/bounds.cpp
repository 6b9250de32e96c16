#include "solver/game/bounds.hpp"

#include <cstdint>
#include <fmt/format.h>
#include <tuple>
#include <vector>

#include "solver/budget/errors.hpp"
#include "solver/game/count.hpp"

namespace cairn {
namespace {

bool fill_piles(std::vector<int>& sizes, int index, int left, int max_size,
                const PositionVisitor& visit) {
  const int piles = static_cast<int>(sizes.size()) - index;
  if (piles == 0) return left != 0 || visit(sizes);
  const auto least = std::max<std::int64_t>(index == 0 ? 1 : sizes[index - 1],
                                            left - std::int64_t{piles - 1} * max_size);
  for (auto size = static_cast<int>(least); size <= std::min(max_size, left / piles); ++size) {
    sizes[index] = size;
    if (!fill_piles(sizes, index + 1, left - size, max_size, visit)) return false;
  }
  return true;
}

}  // namespace

Bounds Bounds::tightened() const {
  const auto total =
      static_cast<int>(std::min<std::int64_t>(max_total, std::int64_t{piles} * max_size));
  return {std::min(piles, total), std::min(max_size, total), total};
}

void require_valid(const Bounds& bounds) {
  for (const auto& [name, bound, most] : {std::tuple("piles", bounds.piles, most_piles),
                                          {"max_size", bounds.max_size, most_stones},
                                          {"max_total", bounds.max_total, most_stones}}) {
    if (bound >= 0 && bound <= most) continue;
    throw BadInput(
        fmt::format("the bound {} must be given, from 0 to {}; Bounds::box() sets all three", name,
                    with_commas(most)));
  }
}

std::string describe(const Bounds& bounds) {
  const bool total_binds = bounds.max_total < std::int64_t{bounds.piles} * bounds.max_size;
  if (total_binds && bounds.max_size >= bounds.max_total) return describe(bounds.domain());
  return fmt::format(
      "up to {} of up to {}{}", counted(bounds.piles, "pile"), counted(bounds.max_size, "stone"),
      total_binds ? fmt::format(", {} in all", with_commas(bounds.max_total)) : std::string());
}

std::string describe(Domain domain) {
  return fmt::format("up to {} and {} in all", counted(domain.piles, "pile"),
                     counted(domain.max_total, "stone"));
}

bool for_each_position(Layer layer, int max_size, const PositionVisitor& visit) {
  std::vector<int> sizes(layer.piles);
  return fill_piles(sizes, 0, layer.total, max_size, visit);
}

bool for_each_layer(const Bounds& bounds, const std::function<bool(Layer)>& visit) {
  const Bounds tight = bounds.tightened();
  if (!visit({0, 0})) return false;
  for (int total = 1; total <= tight.max_total; ++total) {
    const int fewest = (total + tight.max_size - 1) / tight.max_size;
    for (int piles = fewest; piles <= std::min(tight.piles, total); ++piles) {
      if (!visit({piles, total})) return false;
    }
  }
  return true;
}

}  // namespace cairn
