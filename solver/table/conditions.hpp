// A rule's guard, taken apart at its &&.
#pragma once

#include <vector>

#include "solver/game/rule.hpp"

namespace cairn {

// The terms that must all hold.
inline std::vector<int> conditions_of(const Rule& rule) {
  std::vector<int> conditions;
  if (rule.guard) conditions.push_back(*rule.guard);
  for (std::size_t at = 0; at < conditions.size();) {
    const Term& term = rule.expression.terms[conditions[at]];
    if (term.operation == Operation::logical_and) {
      conditions[at] = term.first;
      conditions.push_back(term.second);
    } else {
      ++at;
    }
  }
  return conditions;
}

}  // namespace cairn
