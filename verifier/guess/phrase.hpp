// Pieces of a claim as text, joined with just the parentheses that a reader needs.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace cairn::guessing {

// From the loosest to the tightest. Bit operators count as loose, since readers who know C do not
// expect them to bind tighter than comparisons.
enum class Binding { choice, bits, either, both, comparison, sum, product, whole };

struct Phrase {
  std::string text;
  Binding binding = Binding::whole;  // of its outermost operator

  // As an operand that must bind at least this tightly.
  std::string inside(Binding needed) const { return binding >= needed ? text : "(" + text + ")"; }
};

// A phrase, and how hard it is to read: about one for each name, small number and operator.
struct Fit {
  Phrase phrase;
  int cost = 0;
};

Phrase numeral(std::int64_t number);
Phrase infix(const Phrase& left, std::string_view symbol, Binding binding, const Phrase& right);
Phrase conditional(const Phrase& condition, const Phrase& then, const Phrase& otherwise);

// "[0, 1, 2][x % 3]"
Phrase table_entry(std::span<const int> entries, const Phrase& index);

// That `element` is one of the ascending `members`: "x == 2", "x in 2..4", "x in {2, 5}".
Phrase membership(const Phrase& element, std::span<const int> members);

}  // namespace cairn::guessing
