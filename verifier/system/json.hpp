// JSON as Cairn writes it: keys in the order given, and counts as decimal strings.
#pragma once

#include <filesystem>
#include <functional>
#include <string>

#include <nlohmann/json.hpp>

#include "solver/budget/budget.hpp"
#include "solver/game/bounds.hpp"
#include "solver/game/moves.hpp"

namespace cairn {

using Json = nlohmann::ordered_json;

// Raised when a stored result changes shape. Every earlier version must stay readable.
inline constexpr int format_version = 2;

const char* program_version();

// On one line. Bytes that are not UTF-8 become U+FFFD.
std::string json_text(const Json& json);
inline std::string json_line(const Json& json) { return json_text(json) + "\n"; }

// The two keys that everything stored has: "format_version" and "program_version".
Json versioned_json();

// Follows the brackets of JSON that comes in pieces. Throws BadInput past a sensible depth.
class JsonDepth {
 public:
  void read(std::string_view text);
  bool is_open() const { return depth_ > 0; }
  bool is_in_string() const { return is_in_string_; }

 private:
  int depth_ = 0;
  bool is_in_string_ = false;
  bool is_escaped_ = false;
};

// Throws BadInput unless `text` is JSON of a sensible depth.
Json parse_json(std::string_view text, const Budget& budget = Budget());

// Hands a file's JSON to `read`. Throws BadInput, naming the file, if either step fails.
void read_json_file(const std::filesystem::path& file, const std::function<void(const Json&)>& read,
                    const Budget& budget = Budget());

Json to_json(Piles piles);
Json to_json(const Move& move);  // "pile" counts from 1, and is null if none was picked
Json to_json(const Rules& rules);
Json to_json(const Bounds& bounds);

}  // namespace cairn
