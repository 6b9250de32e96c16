// A sweep's folder, kept so that nothing finished is lost.
//
// sweep.json says what was asked, and is written first. Each result is then appended to sweep.jsonl
// as one line, so a crash or a full disk can tear only the last line, which resuming drops.
#pragma once

#include <vector>

#include "verifier/sweep/grid.hpp"
#include "verifier/system/descriptor.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/json.hpp"
#include "verifier/verify.hpp"

namespace cairn {

struct SweepPlan {
  Question question;  // its bounds are unused
  std::vector<Bounds> cells;
  bool isolated = false;
};

// The plan in a folder's sweep.json. Throws BadInput if there is none, or it is damaged.
SweepPlan read_plan(const std::filesystem::path& folder);

class Journal {
 public:
  // Throws BadInput if the folder holds a sweep and `resume` is false, if that sweep asked another
  // question, or if it is running now.
  Journal(OutputFolder folder, const SweepPlan& plan, bool resume, const std::string& command);

  // What earlier runs recorded.
  SweepResults take_earlier() { return std::move(earlier_); }

  void append(const Json& result) const;

  // Rewrites sweep.jsonl in order, and writes sweep.csv and counterexamples.csv.
  void finish(const SweepResults& results) const;

 private:
  void read_earlier(const SweepPlan& plan);

  OutputFolder folder_;
  Descriptor lock_;
  Descriptor lines_;
  SweepResults earlier_;
};

}  // namespace cairn
