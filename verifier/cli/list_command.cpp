#include <charconv>
#include <csignal>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"

namespace cairn {
namespace {

// Writes positions a line each: "1 3" or "[1,3]", and with a value "1 3: 2" or
// {"piles":[1,3],"value":2}.
class PositionWriter {
 public:
  PositionWriter(bool json, const Budget& budget) : json_(json), budget_(budget) {}

  void write(Piles sizes, std::optional<int> value) {
    char* at = buffer_.data() + used_;
    const auto put = [&](std::string_view text) { at = std::ranges::copy(text, at).out; };
    if (json_) put(value ? R"({"piles":[)" : "[");
    for (const int size : sizes) {
      at = std::to_chars(at, at + longest_size, size).ptr;
      *at++ = json_ ? ',' : ' ';
    }
    if (!sizes.empty()) --at;
    if (json_) *at++ = ']';
    if (!json_ && sizes.empty()) put("empty");
    if (value) {
      put(json_ ? R"(,"value":)" : ": ");
      at = std::to_chars(at, at + longest_size, *value).ptr;
      if (json_) *at++ = '}';
    }
    *at++ = '\n';
    used_ = at - buffer_.data();
    if (used_ >= block) flush();
  }

  void flush() {
    print({buffer_.data(), std::exchange(used_, 0)});
    budget_.check();
  }

 private:
  static constexpr std::size_t block = 1 << 16;
  static constexpr int longest_size = 10;

  bool json_;
  const Budget& budget_;
  std::vector<char> buffer_ = std::vector<char>(block + (most_piles + 4) * (longest_size + 1));
  std::size_t used_ = 0;
};

constexpr double preview_seconds = 0.25;

struct ListCommand {
  Exit run() const {
    // A reader that has seen enough ends us quietly, as it does any filter.
    std::signal(SIGPIPE, SIG_DFL);
    const Budget budget = limits.budget();
    const Game played(game.rules);
    const Method method{game.engine, asked.measure};
    const CostOfBounds cost = [&](const Bounds& part) {
      return plan_solve(played, part, method, budget).cost;
    };
    const Bounds all = bounds.suited(game, cost, budget, asked.measure).tightened();
    const std::string too_large = why_out_of_reach(cost(all), budget);
    // Someone who is guessing a rule wants the first lines, even if the last are out of reach.
    const Bounds listed =
        too_large.empty() ? all : affordable_part(all, preview_seconds, cost, budget);
    list(played, listed, cost, budget);
    if (too_large.empty()) return Exit::done;
    throw Inconclusive(fmt::format("the list is cut short after {}: {}", describe(listed),
                                   explain_out_of_reach(all, too_large, cost, budget)));
  }

  void list(const Game& played, const Bounds& all, const CostOfBounds& cost,
            const Budget& budget) const {
    // Solving a few smaller parts first costs little, and brings the first lines at once.
    std::vector<Bounds> stages = {all};
    for (double seconds = cost(all).seconds / 16; seconds > 0.002; seconds /= 16) {
      stages.push_back(affordable_part(all, seconds, cost, budget));
    }

    const std::optional<Claim> where = asked.where(game.rules.constants);
    const bool has_values = asked.measure != Measure::outcome;
    PositionWriter writer(json, budget);
    Pulse pulse(budget);
    for (int listed = -1; !stages.empty(); listed = stages.back().max_total, stages.pop_back()) {
      const auto solution = solve(played, stages.back(), {game.engine, asked.measure}, budget);
      const PositionVisitor write = [&](Piles sizes) {
        pulse.step();
        if (where && !holds(*where, sizes, "filter")) return true;
        writer.write(sizes,
                     has_values ? std::optional(solution->value(Position(sizes))) : std::nullopt);
        return true;
      };
      for_each_layer(stages.back(), [&](Layer layer) {
        pulse.step();
        if (layer.total <= listed) return true;
        return has_values ? for_each_position(layer, all.max_size, write)
                          : solution->for_each_loss(layer, all.max_size, write);
      });
      writer.flush();
    }
  }

  ClaimOptions asked;
  BoundOptions bounds;
  GameOptions game;
  LimitOptions limits;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_list(CLI::App& parser) {
  auto command = std::make_shared<ListCommand>();
  command->asked.declare_where(parser);
  command->asked.declare_value(parser);
  command->bounds.declare(parser);
  command->game.declare(parser);
  command->limits.declare(parser);
  add_json_flag(parser, command->json);
  return [command] { return command->run(); };
}

}  // namespace cairn
