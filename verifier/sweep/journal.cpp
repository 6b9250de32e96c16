#include "verifier/sweep/journal.hpp"

#include <algorithm>
#include <cerrno>
#include <fcntl.h>
#include <fmt/format.h>
#include <set>

#include "solver/budget/errors.hpp"
#include "verifier/stored/tables.hpp"
#include "verifier/sweep/cells.hpp"

namespace cairn {

Journal::Journal(const std::filesystem::path& folder, bool resume, const Budget& budget)
    : folder_(folder, "sweep", {"sweep.csv", "counterexamples.csv"}),
      lines_path_(folder / "sweep.jsonl"),
      budget_(budget),
      had_results_(!is_vacant(lines_path_)) {
  const bool has_plan = !is_vacant(folder / "sweep.json");
  if (!resume && (has_plan || had_results_)) {
    throw BadInput(fmt::format(
        "{} already holds a sweep; add --resume to complete it, or choose another folder",
        folder.string()));
  }
  if (has_plan) earlier_ = read_plan(folder / "sweep.json", budget);
}

const SweepPlan& Journal::earlier_plan() const {
  if (earlier_) return *earlier_;
  throw BadInput(fmt::format("cannot resume: {} holds no sweep.json", folder_.path().string()));
}

void Journal::refuse_if(const std::string& differs) const {
  if (differs.empty()) return;
  throw BadInput(fmt::format(
      "cannot resume: the sweep in {} has {}. Repeat its options, give only --resume and --out, or "
      "choose another folder",
      folder_.path().string(), differs));
}

SweepResults Journal::begin(SweepPlan& plan) {
  SweepPlan whole = earlier_.value_or(plan);
  refuse_if(difference(whole.question, plan.question));
  if (whole.isolated != plan.isolated) {
    throw BadInput(fmt::format("cannot resume: the sweep in {} ran {} --isolated",
                               folder_.path().string(), whole.isolated ? "with" : "without"));
  }
  std::set<Bounds> cells(whole.cells.begin(), whole.cells.end());
  const std::size_t cells_before = cells.size();
  cells.insert(plan.cells.begin(), plan.cells.end());
  planned_cells_ = cells.size();
  if (cells.size() > most_cells) {
    throw BadInput(fmt::format(
        "cannot resume: with the earlier cells these make {}, but a sweep may have at most {}",
        with_commas(cells.size()), with_commas(most_cells)));
  }

  SweepResults results;
  std::size_t torn = 0;
  if (had_results_) {
    std::string differs;
    std::shared_ptr<const Question> compared;
    const auto take = [&](const std::shared_ptr<const Question>& question, Result result) {
      if (question != compared && differs.empty()) differs = difference(*question, plan.question);
      compared = question;
      results.record(std::move(result));
    };
    torn = read_results(lines_path_, TornLine::drop, budget_, take);
    refuse_if(differs);
  }
  if (plan.question.engine == Engine::automatic) plan.question.engine = whole.question.engine;

  if (cells.size() > cells_before) {
    whole.cells.assign(cells.begin(), cells.end());
    whole.widened_by.push_back(plan.run["command"]);
  }
  if (!earlier_ || cells.size() > cells_before) save(whole);

  folder_.adopt("sweep.jsonl");
  lines_ = Descriptor(open(lines_path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  const off_t length = lseek(lines_.number(), 0, SEEK_END) - static_cast<off_t>(torn);
  if (!lines_.is_open() || ftruncate(lines_.number(), length) != 0)
    fail_to_write(lines_path_, errno);
  if (char last = 0;
      length > 0 && pread(lines_.number(), &last, 1, length - 1) == 1 && last != '\n') {
    write_all(lines_.number(), "\n", lines_path_);
  }
  writer_.emplace(plan.question);
  return results;
}

void Journal::save(const SweepPlan& plan) {
  if (earlier_) folder_.adopt("sweep.json");
  folder_.add_streamed("sweep.json", [&](const Sink& sink) { write_plan(plan, sink); });
  folder_.update();
}

void Journal::append(const Result& result) const {
  write_streamed(lines_.number(), lines_path_, [&](const Sink& sink) {
    writer_->write(result, sink);
    sink("\n");
  });
}

void Journal::finish(const Question& question, const SweepResults& results) {
  const ResultTables tables(question);
  folder_.add_streamed("sweep.jsonl", [&](const Sink& sink) {
    results.for_each([&](const Result& result) {
      writer_->write(result, sink);
      sink("\n");
    });
  });
  folder_.add_streamed("sweep.csv", [&](const Sink& sink) {
    sink(tables.results_header());
    results.for_each([&](const Result& result) { sink(tables.results_row(result)); });
  });
  folder_.add_streamed("counterexamples.csv", [&](const Sink& sink) {
    sink(tables.counterexamples_header());
    results.for_each([&](const Result& result) { tables.write_counterexamples(result, sink); });
  });
  folder_.update();
}

void Journal::withdraw() {
  if (earlier_) {
    if (planned_cells_ > earlier_->cells.size()) save(*earlier_);
  } else if (!had_results_) {
    folder_.abandon();
  }
}

}  // namespace cairn
