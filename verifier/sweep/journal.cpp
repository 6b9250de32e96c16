#include "verifier/sweep/journal.hpp"

#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>

#include "solver/budget/errors.hpp"
#include "verifier/stored/provenance.hpp"
#include "verifier/stored/result.hpp"
#include "verifier/stored/tables.hpp"

namespace cairn {
namespace {

Json plan_json(const SweepPlan& plan, const std::string& command) {
  Json json = to_json(plan.question);
  json["isolated"] = plan.isolated;
  json["run"] = provenance(command);
  json["cells"] = Json::array();
  for (const Bounds& cell : plan.cells) json["cells"].push_back(to_json(cell));
  return json;
}

void require_same_question(const Question& earlier, const Question& now, const std::string& where) {
  const Json before = to_json(earlier);
  const Json after = to_json(now);
  for (const char* field : {"rules", "claim", "engine", "counterexample_limit"}) {
    if (before[field] == after[field]) continue;
    throw BadInput(fmt::format(
        "cannot resume: the sweep in {} has {} {}, not {}. Repeat its options, give only --resume "
        "and --out, or choose another folder",
        where, field, before[field].dump(), after[field].dump()));
  }
}

}  // namespace

SweepPlan read_plan(const std::filesystem::path& folder) {
  SweepPlan plan;
  read_json_file(folder / "sweep.json", [&](const Json& json) {
    plan = {question_of(json), {}, json.at("isolated")};
    for (const Json& cell : json.at("cells")) plan.cells.push_back(bounds_of(cell));
    if (plan.cells.empty()) throw BadInput("it lists no cells");
  });
  return plan;
}

Journal::Journal(OutputFolder folder, const SweepPlan& plan, bool resume,
                 const std::string& command)
    : folder_(std::move(folder)), lock_(open(folder_.path().c_str(), O_RDONLY | O_CLOEXEC)) {
  const std::string where = folder_.path();
  if (flock(lock_.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    throw BadInput(fmt::format("another sweep is writing to {}", where));
  }
  const std::filesystem::path lines = folder_.path() / "sweep.jsonl";
  const bool has_plan = exists(folder_.path() / "sweep.json");
  if (!resume && (has_plan || exists(lines) || exists(folder_.path() / "sweep.csv"))) {
    throw BadInput(fmt::format(
        "{} already holds a sweep; add --resume to complete it, or choose another folder", where));
  }
  if (exists(folder_.path() / "result.json")) {
    throw BadInput(fmt::format("{} holds the results of a verify; choose another folder", where));
  }
  if (has_plan) {
    const SweepPlan earlier = read_plan(folder_.path());
    require_same_question(earlier.question, plan.question, where);
    if (earlier.isolated != plan.isolated) {
      throw BadInput(fmt::format("cannot resume: the sweep in {} ran {} --isolated", where,
                                 earlier.isolated ? "with" : "without"));
    }
  }
  if (exists(lines)) read_earlier(plan);
  folder_.write({{"sweep.json", json_line(plan_json(plan, command))}});
  lines_ = Descriptor(open(lines.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC, 0666));
  if (!lines_.is_open()) {
    throw Inconclusive(fmt::format("cannot write {}: {}", lines.string(), std::strerror(errno)));
  }
}

void Journal::read_earlier(const SweepPlan& plan) {
  const std::filesystem::path lines = folder_.path() / "sweep.jsonl";
  const std::string text = read_file(lines);
  const std::string_view whole = whole_lines(text);
  for (Json& result : parse_results(whole, lines)) {
    const Question earlier = question_of(result);
    require_same_question(earlier, plan.question, folder_.path());
    earlier_[earlier.bounds] = std::move(result);
  }
  if (whole.size() < text.size()) std::filesystem::resize_file(lines, whole.size());
}

void Journal::append(const Json& result) const {
  write_all(lines_.number(), json_line(result), folder_.path() / "sweep.jsonl");
}

void Journal::finish(const SweepResults& results) const {
  std::string lines;
  std::string rows = results_csv_header();
  std::string counterexamples = counterexamples_csv_header();
  for (const auto& [cell, result] : results) {
    lines += json_line(result);
    rows += results_csv_row(result);
    counterexamples += counterexamples_csv_rows(result);
  }
  folder_.write(
      {{"sweep.jsonl", lines}, {"sweep.csv", rows}, {"counterexamples.csv", counterexamples}});
}

}  // namespace cairn
