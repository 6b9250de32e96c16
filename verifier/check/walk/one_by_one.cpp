#include "verifier/check/ways.hpp"

namespace cairn {

Findings check_one_by_one(const Solution& solution, const Check& check, const Budget& budget) {
  Findings findings;
  Pulse pulse(budget);
  Position position;
  for_each_layer(check.bounds, [&](Layer layer) {
    return for_each_position(layer, check.bounds.max_size, [&](Piles sizes) {
      pulse.step(16);
      position.assign(sizes);
      const Value kept = check.where != nullptr ? value_at(*check.where, sizes) : Value{1};
      const Value said = kept.number != 0 ? value_at(check.claim, sizes) : kept;
      if (said.fault != Fault::none) {
        findings.fault = position;
        return false;
      }
      ++(kept.number != 0 ? findings.positions : findings.left_out);
      if (kept.number == 0) return true;
      if (solution.outcome(position) == Outcome::loss) ++findings.losing;
      const std::int64_t stated =
          solution.measure() == Measure::outcome && said.number != 0 ? 1 : said.number;
      if (stated != solution.value(position) && ++findings.wrong <= check.wanted) {
        findings.smallest_wrong.push_back(position);
      }
      return true;
    });
  });
  return findings;
}

}  // namespace cairn
