#include "verifier/stored/plan.hpp"

#include "solver/budget/errors.hpp"

namespace cairn {

void write_plan(const SweepPlan& plan, const Sink& sink) {
  Json json = to_json(plan.question);
  json["isolated"] = plan.isolated;
  json["run"] = plan.run;
  if (!plan.widened_by.empty()) json["widened_by"] = plan.widened_by;
  std::string head = json_text(json);
  head.back() = ',';
  sink(head + "\"cells\":[");
  for (const Bounds& cell : plan.cells) {
    if (&cell != plan.cells.data()) sink(",");
    sink(bounds_text(cell));
  }
  sink("]}\n");
}

SweepPlan read_plan(const std::filesystem::path& file, const Budget& budget) {
  SweepPlan plan;
  const auto read = [&](const Json& json) {
    plan = {question_of(json),
            {},
            json.at("isolated"),
            run_facts_of(json.at("run")),
            json.value("widened_by", std::vector<std::string>())};
    for (const Json& cell : json.at("cells")) plan.cells.push_back(bounds_of(cell));
    if (plan.cells.empty()) throw BadInput("it lists no cells");
  };
  read_json_file(file, read, budget);
  return plan;
}

}  // namespace cairn
