// A written rule: one kind of move, such as `x -> x - d for d in 1..x`.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/expression/expression.hpp"

namespace cairn {

inline constexpr int most_picked = 8;
inline constexpr int most_choices = 16;
inline constexpr int most_results = 100;

struct Rule {
  // The slots of the variables. The picked piles follow these, and then the choices.
  enum Variable : int {
    pile_count,  // n
    total,
    smallest,  // min
    largest,   // max
    distinct,
    other,  // r: the size of another pile
    copy,   // j: which of the copies
    first_picked,
  };

  struct Choice {
    bool is_each = false;  // made apart for each of the other piles
    Set set;
  };

  struct Result {
    int size = 0;                    // a term
    std::optional<int> copies = {};  // a term; without it, one pile
    std::optional<int> place = {};   // the picked pile where it is shown; without it, at the end
  };

  std::string text;
  Expression expression = {};  // its aggregates run over the other piles
  int picked = 0;
  std::vector<Choice> choices = {};
  std::optional<int> guard = {};
  std::vector<Result> results = {};
  std::optional<int> rest = {};  // what each of the other piles becomes

  int slot_of_choice(int choice) const { return first_picked + picked + choice; }
  int slot_count() const { return slot_of_choice(static_cast<int>(choices.size())); }

  // Whether it reads and changes only the piles that it picks.
  bool is_local() const;
};

// Throws BadInput, pointing at the column.
Rule parse_rule(std::string_view text, const Constants& constants = {});

}  // namespace cairn
