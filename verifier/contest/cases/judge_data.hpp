// Test files for a judge, with as many losses as wins where the bounds have enough of both.
//
// The first file holds the smallest positions, which are the ones to debug with. The others share a
// sample of the full bounds. No case comes twice in a file, and each file has cases of its own, so
// small bounds give shorter files, or fewer.
#pragma once

#include <string>
#include <vector>

#include "verifier/contest/cases/case.hpp"

namespace cairn {

struct DataPlan {
  std::uint64_t seed = 1;
  std::size_t files = 10;
  std::size_t cases_per_file = 1000;  // taken as 1 where the format has one case a run
};

struct DataFile {
  std::string name;  // without ".in" or ".ans": "01", "02", ... and perhaps "empty-piles"
  std::vector<Case> cases;
};

struct JudgeData {
  std::vector<DataFile> files;
  Fault fault = Fault::none;  // why the claim or the filter had no value for some proposals
};

// Throws BadInput if the filter leaves no case.
JudgeData draw_judge_data(const DataPlan& plan, const AnswerKey& key, const Budget& budget);

// For a statement: one file of a few small and varied cases, or a few files of one.
std::vector<DataFile> draw_examples(const DataPlan& plan, const AnswerKey& key,
                                    const Budget& budget);

// The most piles that one input should have in all. A judge that allows a great many in a case
// nearly always limits their sum to the same number.
std::int64_t most_piles_per_input(const CaseBounds& bounds);

[[noreturn]] void refuse_problem_without_cases(const Problem& problem);

}  // namespace cairn
