// JSON as Cairn writes it: keys in the order given, and counts as decimal strings.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include <nlohmann/json.hpp>

#include "solver/game/bounds.hpp"
#include "solver/game/moves.hpp"

namespace cairn {

using Json = nlohmann::ordered_json;

// Raised when a stored result changes shape. Every earlier version must stay readable.
inline constexpr int format_version = 1;

const char* program_version();

// One line, with its newline. Bytes that are not UTF-8 become U+FFFD.
std::string json_line(const Json& json);

// Throws BadInput unless `text` is JSON of a sensible depth.
Json parse_json(std::string_view text);

// Hands a file's JSON to `read`. Throws BadInput, naming the file, if either step fails.
void read_json_file(const std::filesystem::path& file,
                    const std::function<void(const Json&)>& read);

Json to_json(Piles piles);
Json to_json(const Move& move);  // "pile" counts from 1
Json to_json(const Rules& rules);
Json to_json(const Bounds& bounds);

}  // namespace cairn
