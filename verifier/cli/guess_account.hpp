// What `cairn guess` prints.
#pragma once

#include <optional>
#include <string>

#include "verifier/guess/guess.hpp"
#include "verifier/proof/prove.hpp"
#include "verifier/system/json.hpp"

namespace cairn {

struct GuessAccount {
  guessing::Field field;
  Guess found;
  std::optional<Conjecture> conjecture = {};  // the claim, if a proof can take it
  double seconds = 0;
};

std::string guess_text(const GuessAccount& account);
Json guess_json(const GuessAccount& account);

}  // namespace cairn
