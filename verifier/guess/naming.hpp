// Puts the names of a game's constants into a claim, where they belong.
//
// That a number equals K + 1 may be chance. So the game is solved again with other values of its
// constants, and names go in only if the claim is then right on the small positions of those games.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "verifier/guess/evidence.hpp"

namespace cairn::guessing {

struct Naming {
  std::string text;              // with the field's own constants, it has the same values
  std::vector<Constants> tried;  // the others
};

std::optional<Naming> name_constants(const Field& field, const std::string& claim,
                                     const Budget& budget);

// The field with larger constants, if some are so small that a table or a number can pass for them.
std::optional<Field> with_telling_constants(const Field& field);

}  // namespace cairn::guessing
