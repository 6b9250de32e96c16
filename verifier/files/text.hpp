// Users' text, made safe for each place that it is written to.
#pragma once

#include <string>
#include <string_view>

namespace cairn {

// For a message: in quotes, cut to a readable length, with control and non-ASCII bytes as \xNN.
std::string excerpt(std::string_view text);

// One word of a POSIX shell command.
std::string shell_word(std::string_view text);

// One CSV field. Text that a spreadsheet would run as a formula gets a leading apostrophe.
std::string csv_field(std::string_view text);

}  // namespace cairn
