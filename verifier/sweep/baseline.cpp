// A line pins what it knows. With counts, that is all of the answer fields. A refutation without
// them pins its counterexamples, within the bounds that it checked. An inconclusive line pins only
// that the claim held as far as it got.

#include "verifier/sweep/baseline.hpp"

#include <algorithm>
#include <map>
#include <memory>

#include "solver/budget/errors.hpp"
#include "verifier/stored/words.hpp"

namespace cairn {
namespace {

// The lines that differ only in their bounds, and so can share solves.
class PinnedBatch {
 public:
  explicit PinnedBatch(const Question& question) : question_(question), writer_(question) {}

  void add(Result line) {
    Verification& found = line.found;
    const bool is_part = !found.counts && found.verdict == Verdict::refuted && found.checked;
    cells_.push_back(
        {is_part ? *found.checked : line.bounds, found.counts ? found.solved : std::nullopt});
    most_listed_ =
        std::max(most_listed_, found.counts ? 0 : static_cast<int>(found.counterexamples.size()));
    found.reason.clear();
    lines_.push_back(is_untried(found) ? nullptr : std::make_unique<Result>(std::move(line)));
  }

  void rerun(CellOptions options, const Budget& budget, Rerun& rerun) {
    Question asked = question_;
    asked.counterexamples = std::max(asked.counterexamples, most_listed_);
    // In the order of the file, not in that of their cost.
    std::multimap<std::size_t, Change> changes;
    answer_cells(asked, cells_, options, budget, [&](std::size_t line, Result fresh) {
      const Result untried{cells_[line].bounds, {}};
      const Result& pinned = lines_[line] ? *lines_[line] : untried;
      for (Change& change : compare(pinned, fresh.found, rerun))
        changes.emplace(line, std::move(change));
      lines_[line].reset();
    });
    for (auto& entry : changes) rerun.changes.push_back(std::move(entry.second));
  }

 private:
  std::string name_of(const Bounds& cell) {
    question_.bounds = cell;
    return arguments_of(question_);
  }

  // The fields on which the two runs can be compared.
  std::vector<std::string_view> comparable(const Verification& pinned, Verification& fresh) const {
    std::vector<Counterexample>& listed = fresh.counterexamples;
    const auto keep = [&](std::size_t most) {
      if (listed.size() > most)
        listed.erase(listed.begin() + static_cast<std::ptrdiff_t>(most), listed.end());
    };
    if (pinned.verdict == Verdict::inconclusive && !pinned.counts) {
      std::erase_if(listed, [&](const Counterexample& one) {
        return !pinned.checked || !pinned.checked->contains(one.position);
      });
      return {"counterexamples"};
    }
    if (!fresh.counts) {
      if (fresh.verdict == Verdict::inconclusive) return {};
      return {"verdict"};
    }
    keep(pinned.counts ? question_.counterexamples : pinned.counterexamples.size());
    if (!pinned.counts) return {"verdict", "counterexamples"};
    return {ResultWriter::answer_fields.begin(), ResultWriter::answer_fields.end()};
  }

  std::vector<Change> compare(const Result& pinned, Verification& fresh, Rerun& rerun) {
    if (pinned.found.counts ? !fresh.counts : fresh.verdict == Verdict::inconclusive) {
      rerun.unfinished.push_back(name_of(pinned.bounds) + ": " + fresh.reason);
    } else if (pinned.found.verdict == Verdict::inconclusive) {
      ++rerun.newly_decided;
    }
    std::vector<Change> changes;
    for (const std::string_view field : comparable(pinned.found, fresh)) {
      Change change{"", std::string(field), "", ""};
      writer_.write_field(pinned.found, field,
                          [&](std::string_view text) { change.before += text; });
      writer_.write_field(fresh, field, [&](std::string_view text) { change.after += text; });
      if (change.before == change.after) continue;
      change.cell = name_of(pinned.bounds);
      changes.push_back(std::move(change));
    }
    return changes;
  }

  Question question_;
  ResultWriter writer_;
  std::vector<Cell> cells_;
  std::vector<std::unique_ptr<Result>> lines_;  // null for one that pins nothing
  int most_listed_ = 0;
};

}  // namespace

Rerun rerun_baseline(const std::filesystem::path& file, CellOptions options, const Budget& budget) {
  Rerun rerun;
  std::vector<PinnedBatch> batches;
  std::map<std::string, std::size_t> batch_of;
  std::shared_ptr<const Question> last;
  std::size_t batch = 0;
  const auto take = [&](const std::shared_ptr<const Question>& question, Result line) {
    if (std::exchange(last, question) != question) {
      batch = batch_of.try_emplace(json_text(to_json(*question)), batches.size()).first->second;
      if (batch == batches.size()) batches.emplace_back(*question);
    }
    batches[batch].add(std::move(line));
    ++rerun.cells;
  };
  read_results(file, TornLine::refuse, budget, take);
  if (batches.empty()) throw BadInput(file.string() + " holds no results, so it pins nothing");
  for (PinnedBatch& one : batches) one.rerun(options, budget, rerun);
  return rerun;
}

}  // namespace cairn
