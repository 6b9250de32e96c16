#include "verifier/sweep/baseline.hpp"

#include <map>

#include "solver/budget/errors.hpp"
#include "verifier/stored/result.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/system/files.hpp"

namespace cairn {

Rerun rerun_baseline(const std::filesystem::path& file, CellOptions options, const Budget& budget) {
  const std::vector<Json> pinned = parse_results(read_file(file), file);
  if (pinned.empty()) throw BadInput(file.string() + " holds no results, so it pins nothing");

  // Cells that differ only in their bounds can share a solve.
  std::map<std::string, std::vector<std::size_t>> batches;
  for (std::size_t line = 0; line < pinned.size(); ++line) {
    Question question = question_of(pinned[line]);
    question.bounds = {0, 0, 0};
    batches[to_json(question).dump()].push_back(line);
  }
  std::vector<Json> fresh(pinned.size());
  for (const auto& batch : batches) {
    const std::vector<std::size_t>& lines = batch.second;
    std::vector<Bounds> cells;
    cells.reserve(lines.size());
    for (const std::size_t line : lines) cells.push_back(bounds_of(pinned[line]["bounds"]));
    answer_cells(question_of(pinned[lines[0]]), cells, options, budget,
                 [&](std::size_t cell, Json result) { fresh[lines[cell]] = std::move(result); });
  }

  Rerun rerun;
  rerun.cells = pinned.size();
  for (std::size_t line = 0; line < pinned.size(); ++line) {
    const std::string cell = arguments_of(question_of(pinned[line]));
    if (verdict_of(fresh[line]) == Verdict::inconclusive) {
      rerun.unfinished.push_back(cell + ": " + fresh[line]["reason"].get<std::string>());
      continue;
    }
    for (const std::string& field : answer_fields) {
      // Plain JSON, since the order of keys means nothing.
      if (nlohmann::json(pinned[line][field]) == nlohmann::json(fresh[line][field])) continue;
      rerun.changes.push_back({cell, field, pinned[line][field], fresh[line][field]});
    }
  }
  return rerun;
}

}  // namespace cairn
