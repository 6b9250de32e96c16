// Shared by the tests: seeded properties, random games, and plain enumeration.
#pragma once

#include <filesystem>
#include <gtest/gtest.h>
#include <ostream>
#include <vector>

// RapidCheck uses std::aligned_storage, which C++23 deprecates.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
#include <rapidcheck.h>
#include <rapidcheck/detail/TestListenerAdapter.h>
#pragma GCC diagnostic pop

#include "solver/game/bounds.hpp"
#include "solver/game/rules.hpp"
#include "solver/solution/solution.hpp"

namespace cairn {

// The checkout and the build. Defined by the build, from cmake/test_folders.cpp.in.
extern const std::filesystem::path source_folder;
extern const std::filesystem::path binary_folder;

inline const std::vector<Transfer> all_transfers = {Transfer::any, Transfer::one, Transfer::merge,
                                                    Transfer::none};

inline std::ostream& operator<<(std::ostream& out, const Position& position) {
  return out << to_string(position);
}

// Runs a RapidCheck property on `cases` cases, always the same ones.
inline void check_property(int cases, const std::function<void()>& property) {
  rc::detail::TestParams parameters;
  parameters.seed = 1740;
  parameters.maxSuccess = cases;
  rc::detail::TestListenerAdapter silent;
  const auto result =
      rc::detail::checkTestable(property, rc::detail::TestMetadata(), parameters, silent);
  if (result.is<rc::detail::SuccessResult>()) return;
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  ADD_FAILURE() << message.str();
}

// Inside a property: a number from `least` to `most`, both included.
inline int random_int(int least, int most) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

inline std::vector<int> random_piles(int most, int least_size, int max_size) {
  std::vector<int> piles(random_int(0, most));
  for (int& size : piles) size = random_int(least_size, max_size);
  return piles;
}

// Either ending, and up to four planted losses, mostly inside `domain`.
inline Rules random_rules(Transfer transfer, Domain domain) {
  Rules rules{.transfer = transfer, .misere = random_int(0, 1) == 1};
  for (int planted = random_int(0, 4); planted > 0; --planted) {
    const int max_size = 1 + domain.max_total / random_int(1, domain.piles + 1);
    rules.lost_at.emplace(random_piles(domain.piles, 1, max_size));
  }
  return rules;
}

inline std::vector<Position> all_positions(const Bounds& bounds) {
  std::vector<Position> positions;
  for_each_layer(bounds, [&](Layer layer) {
    return for_each_position(layer, bounds.max_size, [&](Piles sizes) {
      positions.emplace_back(sizes);
      return true;
    });
  });
  return positions;
}

inline std::vector<Position> all_losses(const Solution& solution, const Bounds& bounds) {
  std::vector<Position> losses;
  for_each_layer(bounds, [&](Layer layer) {
    return solution.for_each_loss(layer, bounds.max_size, [&](Piles sizes) {
      losses.emplace_back(sizes);
      return true;
    });
  });
  return losses;
}

}  // namespace cairn
