// A sweep's folder, kept so that nothing finished is lost.
//
// sweep.json says what was asked, and is written first. Each result is then appended to sweep.jsonl
// as one line, so a crash or a full disk can tear only the last line, which resuming drops.
#pragma once

#include <filesystem>
#include <optional>

#include "verifier/stored/plan.hpp"
#include "verifier/sweep/results.hpp"
#include "verifier/system/descriptor.hpp"
#include "verifier/system/owned_folder.hpp"

namespace cairn {

class Journal {
 public:
  // Locks the folder. Throws BadInput if it holds a sweep and `resume` is false.
  Journal(const std::filesystem::path& folder, bool resume, const Budget& budget);

  // The plan that was recorded. Throws BadInput if there is none.
  const SweepPlan& earlier_plan() const;

  // Records the plan, or adds its cells to the earlier one, whose engine it takes if it names none.
  // Returns the earlier results. Throws BadInput if those answer another question.
  SweepResults begin(SweepPlan& plan);

  std::size_t planned_cells() const { return planned_cells_; }

  void append(const Result& result) const;

  // Rewrites sweep.jsonl in order, and writes sweep.csv and counterexamples.csv.
  void finish(const Question& question, const SweepResults& results);

  // For a question that turned out to be malformed: puts the earlier plan back, or with none
  // removes the sweep.
  void withdraw();

 private:
  void refuse_if(const std::string& differs) const;
  void save(const SweepPlan& plan);

  OwnedFolder folder_;
  std::filesystem::path lines_path_;
  const Budget& budget_;
  std::optional<SweepPlan> earlier_;
  bool had_results_ = false;
  std::size_t planned_cells_ = 0;
  std::optional<ResultWriter> writer_;
  Descriptor lines_;
};

}  // namespace cairn
