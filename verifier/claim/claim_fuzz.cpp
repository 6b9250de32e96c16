// libFuzzer target: any text is refused as bad input, or is a claim that both ways of checking
// treat alike.
#include <cstdlib>

#include "solver/solve.hpp"
#include "verifier/check/ways.hpp"
#include "verifier/claim/fold.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace cairn;
  static const Budget budget({.threads = 1});
  static const Bounds bounds = Bounds::box(3, 4);
  static const auto solution = solve({}, bounds.domain());
  Claim claim;
  try {
    claim = parse_claim({data, size});
  } catch (const BadInput&) {
    return 0;
  }
  if (!folds(claim)) return 0;
  const Findings walked = check_by_walking(*solution, claim, bounds, 3, budget);
  const Findings counted = check_by_counting(*solution, claim, bounds, 3, budget).value();
  if (walked.fault ? walked.fault != counted.fault : walked != counted) std::abort();
  return 0;
}
