// A process of our own that stands between Cairn and each program, so that nothing is left behind.
//
// Killing a process group misses a descendant that calls setsid, and a Cairn that is itself killed
// can end nothing. So the keeper starts the program and is its subreaper: every orphan among the
// program's descendants becomes the keeper's child, and no other process does. When it is dismissed
// or Cairn dies, it kills its children until it has none.
#pragma once

#include <array>
#include <optional>
#include <sys/types.h>

#include "verifier/system/descriptor.hpp"
#include "verifier/system/process.hpp"

namespace cairn {

// Throws Inconclusive, for a failure that lies with the system and not with the program.
[[noreturn]] void fail_to_run(int error);

// Reading never blocks. Neither end is inherited by a program unless it is handed over.
struct Pipe {
  Pipe();

  Descriptor reader;
  Descriptor writer;
};

struct Fate {
  Ending ending = Ending::not_started;
  int code = 0;
};

class Keeper {
 public:
  // Starts the program in a process group of its own, with default signal handling, and with
  // `streams` as its standard input, output and error.
  Keeper(const ProcessRequest& request, std::array<Descriptor, 3> streams);
  // Returns once the program and its descendants are gone.
  ~Keeper();
  Keeper(const Keeper&) = delete;
  Keeper& operator=(const Keeper&) = delete;

  // Becomes readable when the program has ended.
  int descriptor() const { return reports_.reader.number(); }

  // How the program ended, or nothing while it runs. It is told only once.
  std::optional<Fate> fate() const;

 private:
  Pipe reports_;
  pid_t pid_ = -1;
};

}  // namespace cairn
