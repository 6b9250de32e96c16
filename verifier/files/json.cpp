#include "verifier/files/json.hpp"

namespace cairn {

const char* program_version() { return CAIRN_VERSION; }

std::string json_line(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n";
}

Json to_json(Piles piles) { return std::vector(piles.begin(), piles.end()); }

Json to_json(const Move& move) {
  return {{"pile", move.pile + 1}, {"discarded", move.discarded}, {"result", move.result}};
}

Json to_json(const Rules& rules) {
  Json lost_at = Json::array();
  for (const Position& position : rules.lost_at) lost_at.push_back(to_json(position.sizes()));
  return {{"transfer", transfer_names[static_cast<int>(rules.transfer)]},
          {"misere", rules.misere},
          {"lost_at", lost_at}};
}

}  // namespace cairn
