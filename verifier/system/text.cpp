#include "verifier/system/text.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

namespace cairn {

std::string shell_word(std::string_view text) {
  const auto plain = [](unsigned char c) {
    return std::isalnum(c) != 0 || std::string_view("_-+,./:").contains(c);
  };
  if (!text.empty() && std::ranges::all_of(text, plain)) return std::string(text);
  return "'" + boost::replace_all_copy(std::string(text), "'", "'\\''") + "'";
}

std::string csv_field(std::string_view text) {
  std::string field(text);
  const std::size_t first = field.find_first_not_of(" \t\r\n");
  // A spreadsheet also reads "(5)" as minus five.
  if (first != std::string::npos && field.find_first_of("=+-@(") == first) field.insert(0, "'");
  if (field.find_first_of(",;\"\t\r\n") == std::string::npos) return field;
  return '"' + boost::replace_all_copy(field, "\"", "\"\"") + '"';
}

}  // namespace cairn
