#include "solver/game/endless.hpp"

#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "solver/game/count.hpp"

namespace cairn {
namespace {

// With its middle left out, if it is long.
std::string describe_play(const Play& play, std::size_t length) {
  std::string text = to_string(play(0));
  for (std::size_t at = 1; at < length; ++at) {
    if (at == 6 && at + 3 < length) {
      text += " -> ...";
      at = length - 2;
    }
    text += " -> " + to_string(play(at));
  }
  return text;
}

}  // namespace

void refuse_cycle(const Play& play, std::size_t length) {
  throw BadInput(fmt::format("these rules are no game, since play can go round a cycle: {} -> {}",
                             describe_play(play, length), to_string(play(0))));
}

void refuse_depth(const Play& play, std::size_t length) {
  throw BadInput(fmt::format("play may never end: it goes on past the limit of {}, as in {}",
                             counted(deepest_play, "move"), describe_play(play, length)));
}

}  // namespace cairn
