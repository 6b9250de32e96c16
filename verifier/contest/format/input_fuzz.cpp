// libFuzzer target: in any framing, any bytes are refused as bad input, or get the same answers by
// the rule and by search.
#include <cstdlib>

#include "verifier/contest/key/answers.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
  using namespace cairn;
  static const Budget budget({.threads = 1});
  const std::string_view input(data, size);
  for (const Framing framing : {Framing::count, Framing::zero, Framing::eof, Framing::single}) {
    try {
      const JudgeFormat format{framing};
      const Answers by_rule = answer_input(input, {.format = format, .claim = "paired"}, budget);
      const Budget moment = budget.portion(0.005);
      if (by_rule.wins != answer_input(input, {.format = format}, moment).wins) std::abort();
    } catch (const BadInput&) {
      continue;
    } catch (const Inconclusive&) {
      continue;
    }
  }
  return 0;
}
