// Results on stdout; messages and progress on stderr.
#pragma once

#include <string>
#include <string_view>

#include "solver/budget/budget.hpp"
#include "solver/budget/machine.hpp"
#include "verifier/system/files.hpp"

namespace cairn {

// Unbuffered, so pass whole results. Throws Inconclusive if the write fails.
void print(std::string_view text);

// The same for a result that may be too long to hold.
void print_streamed(const std::function<void(const Sink&)>& write);

// "cairn: MESSAGE" on stderr.
void warn(std::string_view message);

// Keeps one line of a terminal's stderr up to date with the stage and an estimate, once a run has
// lasted a moment. Does nothing elsewhere. print() and warn() erase the line.
Budget::Progress progress_line();

}  // namespace cairn
