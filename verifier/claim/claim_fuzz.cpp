// libFuzzer target: any text is refused as bad input, or is a claim that all the ways of checking
// treat alike.
#include <cstdlib>

#include "solver/solve.hpp"
#include "verifier/check/ways.hpp"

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
  const Check check{claim, bounds, 3};
  const std::optional<FlatClaim> flat = flatten(check, Measure::outcome);
  if (!flat || flat->guesses > 100) return 0;
  const Findings plain = check_one_by_one(*solution, check, budget);
  for (const Findings& found : {check_by_walking(*solution, check, *flat, budget),
                                check_by_counting(*solution, check, *flat, budget).value()}) {
    if (plain.fault ? found.fault != plain.fault : found != plain) std::abort();
  }
  return 0;
}
