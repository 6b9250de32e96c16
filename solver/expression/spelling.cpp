#include "solver/expression/spelling.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <numeric>
#include <vector>

namespace cairn {
namespace {

// Insertions and deletions only, so that swapped letters cost no more than one wrong letter.
std::size_t edit_distance(std::string_view word, std::string_view name) {
  std::vector<std::size_t> row(name.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const unsigned char letter : word) {
    std::size_t diagonal = row[0]++;
    for (std::size_t at = 1; at < row.size(); ++at) {
      const std::size_t above = row[at];
      row[at] = std::tolower(letter) == name[at - 1] ? diagonal : std::min(above, row[at - 1]) + 1;
      diagonal = above;
    }
  }
  return row.back();
}

}  // namespace

std::string_view symbol_for(std::string_view word) {
  static const std::map<std::string_view, std::string_view> symbols = {
      {"=", "=="},  {"and", "&&"}, {"or", "||"},  {"not", "!"},
      {"mod", "%"}, {"xor", "^"},  {"true", "1"}, {"false", "0"}};
  const auto found = symbols.find(word);
  return found == symbols.end() ? "" : found->second;
}

std::string_view nearest_name(std::string_view word, std::span<const std::string_view> names) {
  if (const std::string_view symbol = symbol_for(word); !symbol.empty()) return symbol;
  const auto share_changed = [&](std::string_view name) {
    return static_cast<double>(edit_distance(word, name)) /
           static_cast<double>(word.size() + name.size());
  };
  const std::string_view nearest = std::ranges::min(names, {}, share_changed);
  return share_changed(nearest) <= 0.4 ? nearest : "";
}

}  // namespace cairn
