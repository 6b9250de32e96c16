// How a one-pile rule depends on its choices, derived from its terms.
//
// The choices become nested loops, and the *inner* one is where the work is. A term is *linear* if
// it is a multiple of the inner choice plus something that does not read it. Then its two ends tell
// all about it: its slope, where it is positive, and that nothing overflows in between.
#pragma once

#include <vector>

#include "solver/game/rule.hpp"

namespace cairn::heap {

struct Shape {
  enum class Kind {
    general,    // each choice must be tried
    runs,       // the results are linear, and the guard cuts out stretches or residues
    amounts,    // x less an amount that does not read x, as in x - d * d
    quotients,  // the inner choice only ever divides one term, as in x / d
  };

  // The guard is the && of its tests.
  struct Test {
    enum class Kind {
      fixed,     // does not read the inner choice
      linear,    // compares two linear terms
      periodic,  // reads it only through remainders of linear terms
      other,
    };
    Kind kind;
    int term;
    bool reads_pile;
  };

  Kind kind = Kind::general;
  std::vector<int> loops = {};  // of choices, the inner one last
  // By term: 0 if it reads no choice, i + 1 if the last that it reads is loops[i], and one more
  // than any of those if it reads `j`.
  std::vector<int> depths = {};
  std::vector<Test> tests = {};
  int period = 1;                   // of the periodic tests together
  std::vector<int> dividends = {};  // the terms whose remainders or quotients are taken
};

Shape shape_of(const Rule& rule);

}  // namespace cairn::heap
