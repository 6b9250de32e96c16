#include "verifier/system/json.hpp"

#include <fmt/format.h>
#include <utility>

#include "solver/budget/errors.hpp"
#include "verifier/system/files.hpp"

namespace cairn {

const char* program_version() { return CAIRN_VERSION; }

std::string json_text(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json versioned_json() {
  return {{"format_version", format_version}, {"program_version", program_version()}};
}

void JsonDepth::read(std::string_view text) {
  for (const char c : text) {
    if (std::exchange(is_escaped_, false)) continue;
    if (is_in_string_) {
      is_escaped_ = c == '\\';
      is_in_string_ = c != '"';
    } else if (c == '"') {
      is_in_string_ = true;
    } else if (c == '}' || c == ']') {
      --depth_;
    } else if ((c == '{' || c == '[') && ++depth_ > 32) {
      // Copying and comparing JSON recurses, so this must be refused before it reaches the stack.
      throw BadInput("its JSON is nested too deeply");
    }
  }
}

Json parse_json(std::string_view text, const Budget& budget) {
  JsonDepth depth;
  depth.read(text);
  budget.reserve(12 * static_cast<double>(text.size()));
  Json json = Json::parse(text, nullptr, false);
  if (json.is_discarded()) throw BadInput(depth.is_open() ? "it is cut short" : "it is not JSON");
  return json;
}

void read_json_file(const std::filesystem::path& file, const std::function<void(const Json&)>& read,
                    const Budget& budget) {
  const std::string text = read_file(file, std::size_t{512} << 20, budget);
  try {
    read(parse_json(text, budget));
  } catch (const Inconclusive&) {
    throw;
  } catch (const std::exception& problem) {
    throw BadInput(fmt::format("{} is damaged: {}", file.string(), problem.what()));
  }
}

Json to_json(Piles piles) { return std::vector(piles.begin(), piles.end()); }

Json to_json(const Move& move) {
  return {{"pile", move.pile == Move::no_pile ? Json() : Json(move.pile + 1)},
          {"discarded", move.discarded},
          {"result", move.result}};
}

Json to_json(const Bounds& bounds) {
  return {{"piles", bounds.piles}, {"max_size", bounds.max_size}, {"max_total", bounds.max_total}};
}

Json to_json(const Rules& rules) {
  Json lost_at = Json::array();
  for (const Position& position : rules.lost_at) lost_at.push_back(to_json(position.sizes()));
  Json json = rules.moves.empty()
                  ? Json{{"transfer", transfer_names[std::to_underlying(rules.transfer)]}}
                  : Json{{"moves", rules.moves}};
  if (!rules.constants.empty()) json["constants"] = rules.constants;
  json["misere"] = rules.misere;
  json["lost_at"] = lost_at;
  return json;
}

}  // namespace cairn
