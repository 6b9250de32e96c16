#include "solver/budget/errors.hpp"

#include <fmt/format.h>

namespace cairn {

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::string shown;
  for (const unsigned char byte : text.substr(0, longest)) {
    shown += byte >= ' ' && byte <= '~' ? std::string(1, static_cast<char>(byte))
                                        : fmt::format("\\x{:02x}", byte);
  }
  return fmt::format("'{}{}'", shown, text.size() > longest ? "..." : "");
}

}  // namespace cairn
