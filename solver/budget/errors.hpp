// The two ways in which a run ends without a verdict. Each message is written for the user.
#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace cairn {

// The question is malformed: says what was read, where, and what is allowed.
class BadInput : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// The question is fine but went unanswered: a limit, an interruption, a missing program, a failed
// write, or a failed check of our own work.
class Inconclusive : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// For a message: in quotes, cut to a readable length, with control and non-ASCII bytes as \xNN.
std::string excerpt(std::string_view text);

}  // namespace cairn
