// Guesses what someone meant by a word that expressions do not have.
#pragma once

#include <span>
#include <string_view>

namespace cairn {

// Our symbol for one from another language ("and", "="), or "".
std::string_view symbol_for(std::string_view word);

// The name that the fewest edits turn `word` into, ignoring case, or "" if none is near.
std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names);

}  // namespace cairn
