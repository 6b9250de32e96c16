// Results on stdout; messages and progress on stderr.
#pragma once

#include <string>
#include <string_view>

#include "solver/run/budget.hpp"

namespace cairn {

// Unbuffered, so pass whole results. Throws Inconclusive if the write fails.
void print(std::string_view text);

// "cairn: MESSAGE" on stderr.
void warn(std::string_view message);

// Keeps one line of a terminal's stderr up to date with the stage and an estimate, once a run has
// lasted a moment. Does nothing elsewhere. print() and warn() erase the line.
Budget::Progress progress_line();

// "0.4 ms", "31 ms", "2.5 s", "4 min", "3.1 h"
std::string describe_seconds(double seconds);

}  // namespace cairn
