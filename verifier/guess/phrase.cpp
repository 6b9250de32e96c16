#include "verifier/guess/phrase.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace cairn::guessing {

Phrase numeral(std::int64_t number) { return {std::to_string(number)}; }

Phrase infix(const Phrase& left, std::string_view symbol, Binding binding, const Phrase& right) {
  const auto tighter = static_cast<Binding>(static_cast<int>(binding) + 1);
  Binding left_needs = binding == Binding::comparison ? tighter : binding;
  Binding right_needs =
      binding == Binding::either || binding == Binding::both || symbol == "+" ? binding : tighter;
  if (binding == Binding::bits) left_needs = right_needs = Binding::whole;
  return {fmt::format("{} {} {}", left.inside(left_needs), symbol, right.inside(right_needs)),
          binding};
}

Phrase conditional(const Phrase& condition, const Phrase& then, const Phrase& otherwise) {
  return {fmt::format("{} ? {} : {}", condition.inside(Binding::bits), then.inside(Binding::bits),
                      otherwise.text),
          Binding::choice};
}

Phrase table_entry(std::span<const int> entries, const Phrase& index) {
  return {fmt::format("[{}][{}]", fmt::join(entries, ", "), index.text)};
}

Phrase membership(const Phrase& element, std::span<const int> members) {
  if (members.empty()) return numeral(0);
  if (members.size() == 1) return infix(element, "==", Binding::comparison, numeral(members[0]));
  const bool is_range = members.back() - members.front() + 1 == std::ssize(members);
  return infix(element, "in", Binding::comparison,
               {is_range ? fmt::format("{}..{}", members.front(), members.back())
                         : fmt::format("{{{}}}", fmt::join(members, ", "))});
}

}  // namespace cairn::guessing
