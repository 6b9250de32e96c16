// Looks for the likely cause when a program cannot be started, or fails on the simplest input.
//
// Nothing here changes a verdict. It only chooses what to tell the user.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "verifier/contest/trial/contestant.hpp"

namespace cairn {

// Throws BadInput, with the remedy for a missing "./", a source file, a quoted command and the
// like. `error` is a value of errno.
[[noreturn]] void refuse_to_start(const std::vector<std::string>& command, int error);

// Throws BadInput for a script whose first line ends in CRLF. Through env it would start, and fail.
void require_runnable_script(const std::vector<std::string>& command);

// Where a sanitizer's or a runtime's report of an error begins, if there is one.
std::optional<std::size_t> start_of_report(std::string_view errors);

// A few kilobytes: from the start of such a report, or else the end.
std::string telling_errors(std::string_view errors);

struct Diagnosis {
  std::optional<JudgeFormat> format = {};  // in which the program answers some small cases rightly
  std::string input_file = {};             // names that the program holds, and seems to open
  std::string output_file = {};
  std::string crlf_script = {};  // a shell script among its arguments, saved with CRLF
};

// Runs the program a few times more. It finds nothing if the simplest cases pass as they are.
Diagnosis diagnose(Contestant& contestant, const AnswerKey& key, double timeout_seconds,
                   const Budget& budget);

}  // namespace cairn
