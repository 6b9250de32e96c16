// What `cairn guess` prints.
#pragma once

#include <string>

#include "verifier/guess/guess.hpp"
#include "verifier/system/json.hpp"

namespace cairn {

std::string guess_text(const guessing::Field& field, const Guess& found, double seconds);
Json guess_json(const guessing::Field& field, const Guess& found, double seconds);

}  // namespace cairn
