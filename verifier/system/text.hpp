// Users' text, made safe for each place that it is written to.
#pragma once

#include <string>
#include <string_view>

#include "solver/budget/errors.hpp"

namespace cairn {

// One word of a POSIX shell command.
std::string shell_word(std::string_view text);

// One CSV field. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_field(std::string_view text);

}  // namespace cairn
