#include <cstdlib>
#include <fmt/format.h>
#include <unistd.h>
#include <utility>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/cli/out_option.hpp"
#include "verifier/plot/grid.hpp"
#include "verifier/plot/svg.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/system/json.hpp"

namespace cairn {
namespace {

constexpr double plotting_seconds = 1;

Json chart_json(const Chart& chart) {
  const ChartRequest& request = chart.request;
  Json json = versioned_json();
  json["rules"] = to_json(request.game.rules());
  json["value"] = measure_names[std::to_underlying(request.method.measure)];
  json["with"] = request.fixed;
  json["max_size"] = request.max_size;
  Json rows = Json::array();
  Json wrong = Json::array();
  for (int up = 0; up < chart.height(); ++up) {
    Json& row = rows.emplace_back(Json::array());
    for (int across = 0; across < chart.width(); ++across) {
      const Chart::Cell& cell = chart.at(across, up);
      row.push_back(cell.is_shown ? Json(cell.value) : Json());
      if (!cell.is_counterexample || up > across) continue;
      wrong.push_back(request.has_two_piles ? Json{up, across} : Json{across});
    }
  }
  json["values"] = request.has_two_piles ? rows : rows.front();
  if (request.claim) json["counterexamples"] = wrong;
  return json;
}

bool wants_colour() {
  const char* refusal = std::getenv("NO_COLOR");
  const char* terminal = std::getenv("TERM");
  return isatty(STDOUT_FILENO) != 0 && (refusal == nullptr || *refusal == '\0') &&
         terminal != nullptr && std::string_view(terminal) != "dumb";
}

struct PlotCommand {
  // What fits 80 columns, or makes a good picture, unless the game is too slow for that.
  int suited_size(ChartRequest request, const Budget& budget) const {
    const bool has_outcomes = request.method.measure == Measure::outcome;
    int usual = !request.has_two_piles ? 199 : has_outcomes ? 35 : 20;
    if (!out.path().empty()) usual = !request.has_two_piles ? 200 : has_outcomes ? 80 : 63;
    const auto cost = [&](const Bounds& part) {
      request.max_size = part.max_size;
      return plan_solve(request.game, request.bounds(), request.method, budget).cost;
    };
    const int size = affordable_box(Bounds::box(1, usual), plotting_seconds, cost, budget).max_size;
    return std::max(size, std::min(usual, 8));
  }

  ChartRequest request(const Budget& budget) const {
    if (bounds.piles == 0) throw BadInput("--piles: a plot needs 1 pile or 2");
    if (bounds.piles > 2 + std::ssize(fixed)) {
      warn("a plot varies two piles; --with 3,5 puts more beside them");
    }
    const Constants& constants = game.rules.constants;
    ChartRequest wanted{Game(game.rules),       {game.engine, claim.measure},
                        bounds.piles != 1,      0,
                        bounds.max_total,       fixed,
                        claim.claim(constants), claim.where(constants)};
    able_engines(wanted.game, wanted.method);
    const std::optional<int> size = bounds.max_size ? bounds.max_size : bounds.max_total;
    wanted.max_size = size ? *size : suited_size(wanted, budget);
    return wanted;
  }

  Exit run() const {
    const Budget budget = limits.budget();
    const ChartRequest wanted = request(budget);
    const std::unique_ptr<OwnedPicture> picture = out.picture();
    const Chart chart = make_chart(wanted, budget);
    if (picture) {
      std::vector<std::string> notes = {describe(game.rules)};
      if (wanted.where) notes.push_back("where " + wanted.where->text);
      if (wanted.claim) notes.push_back("claim " + wanted.claim->text);
      picture->write(chart_as_svg(chart, notes, budget));
    }
    if (json) {
      print(json_line(chart_json(chart)));
    } else if (picture) {
      print(fmt::format("Wrote {}.\n{}{}", out.path(), chart.account_of_claim(),
                        wanted.claim ? "\n" : ""));
    } else {
      print(chart_as_grid(chart, wants_colour()) + "\n" +
            labelled_row("game", describe(game.rules)));
    }
    return Exit::done;
  }

  BoundOptions bounds;
  std::vector<int> fixed;
  ClaimOptions claim;
  GameOptions game;
  LimitOptions limits;
  OutputOption out;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_plot(CLI::App& parser) {
  auto command = std::make_shared<PlotCommand>();
  command->claim.declare_value(parser);
  command->claim.declare_claim(parser, "Mark the positions where this claim is wrong");
  command->claim.declare_where(parser);
  command->out.declare(parser, "Write a picture instead of a grid of text", "FILE.svg");
  add_json_flag(parser, command->json);
  command->game.declare(parser);
  command->bounds.declare(parser);
  parser.get_option("--piles")->description("1: values against size; 2 (default): a grid");
  parser.get_option("--max-size")->description("The largest pile drawn (default: what fits)");
  parser.get_option("--max-total")->description("Leave out positions with more stones");
  add_value(parser, "--with", "3,5", "Fixed piles that stand beside those drawn",
            [command = command.get()](const std::string& text) {
              command->fixed = parse_piles("--with", text);
            })
      ->group("Bounds");
  command->limits.declare(parser);
  return [command] { return command->run(); };
}

}  // namespace cairn
