// libFuzzer target: any bytes are refused as bad input, or get the same answers by the rule and by
// search.
#include <cstdlib>

#include "solver/budget/errors.hpp"
#include "verifier/contest/format/answers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace cairn;
  static const Budget budget({.threads = 1});
  const std::string_view input(data, size);
  for (const Format format : {Format::poj, Format::spoj}) {
    try {
      const std::vector<bool> by_rule = answer_by_rule(input, format, budget);
      const Budget moment = budget.portion(0.005);
      if (by_rule != answer_by_search(input, format, {}, Engine::automatic, moment)) std::abort();
    } catch (const BadInput&) {
    } catch (const Inconclusive&) {
    }
  }
  return 0;
}
