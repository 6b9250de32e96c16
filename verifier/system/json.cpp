#include "verifier/system/json.hpp"

#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/system/files.hpp"

namespace cairn {

const char* program_version() { return CAIRN_VERSION; }

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json parse_json(std::string_view text) {
  // Copying and comparing JSON recurses, so depth must be refused before it reaches the stack.
  const auto limit_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*parsed*/) {
    if (depth > 32) throw BadInput("its JSON is nested too deeply");
    return true;
  };
  Json json = Json::parse(text, limit_depth, false);
  if (json.is_discarded()) throw BadInput("it is not JSON, or is cut short");
  return json;
}

void read_json_file(const std::filesystem::path& file,
                    const std::function<void(const Json&)>& read) {
  const std::string text = read_file(file);
  try {
    read(parse_json(text));
  } catch (const std::exception& problem) {
    throw BadInput(fmt::format("{} is damaged: {}", file.string(), problem.what()));
  }
}

Json to_json(Piles piles) { return std::vector(piles.begin(), piles.end()); }

Json to_json(const Move& move) {
  return {{"pile", move.pile + 1}, {"discarded", move.discarded}, {"result", move.result}};
}

Json to_json(const Bounds& bounds) {
  return {{"piles", bounds.piles}, {"max_size", bounds.max_size}, {"max_total", bounds.max_total}};
}

Json to_json(const Rules& rules) {
  Json lost_at = Json::array();
  for (const Position& position : rules.lost_at) lost_at.push_back(to_json(position.sizes()));
  return {{"transfer", transfer_names[static_cast<int>(rules.transfer)]},
          {"misere", rules.misere},
          {"lost_at", lost_at}};
}

}  // namespace cairn
