#include <charconv>
#include <csignal>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"

namespace cairn {
namespace {

// Writes positions a line each, as "1 1 3 3" or as "[1,1,3,3]".
class PositionWriter {
 public:
  PositionWriter(bool json, const Budget& budget) : json_(json), budget_(budget) {}

  void write(Piles sizes) {
    char* at = buffer_.data() + used_;
    if (json_) *at++ = '[';
    for (const int size : sizes) {
      at = std::to_chars(at, at + longest_size, size).ptr;
      *at++ = json_ ? ',' : ' ';
    }
    if (!sizes.empty()) --at;
    if (json_) *at++ = ']';
    if (!json_ && sizes.empty()) at = std::copy_n("empty", 5, at);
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
  std::vector<char> buffer_ = std::vector<char>(block + (most_piles + 1) * (longest_size + 1));
  std::size_t used_ = 0;
};

constexpr double preview_seconds = 0.25;

struct ListCommand {
  Exit run() const {
    // A reader that has seen enough ends us quietly, as it does any filter.
    std::signal(SIGPIPE, SIG_DFL);
    const Budget budget = limits.budget();
    const Bounds all = bounds.bounds().tightened();
    const std::string no_room =
        why_out_of_reach(plan_solve(Game(game.rules), all, {game.engine}, budget).cost, budget);
    if (no_room.empty()) {
      list(all, budget);
      return Exit::done;
    }
    // Someone who is guessing a rule wants the first lines, even if the last are out of reach.
    why_stopped([&] { list(all, budget.portion(preview_seconds)); });
    throw Inconclusive("the list is cut short: " + no_room);
  }

  void list(const Bounds& all, const Budget& budget) const {
    // Solving a few smaller domains first costs little, and brings the first lines at once.
    std::vector<int> stages = {all.max_total};
    const int growth =
        able_engines(Game(game.rules), {game.engine}).front() == Engine::diagram ? 8 : 2;
    while (stages.back() > 16) stages.push_back(stages.back() / growth);

    PositionWriter writer(json, budget);
    Pulse pulse(budget);
    for (int listed = -1; !stages.empty(); listed = stages.back(), stages.pop_back()) {
      const Bounds part{all.piles, all.max_size, stages.back()};
      const auto solution = solve(Game(game.rules), part, {game.engine}, budget);
      for_each_layer(part, [&](Layer layer) {
        pulse.step();
        return layer.total <= listed ||
               solution->for_each_loss(layer, all.max_size, [&](Piles loss) {
                 writer.write(loss);
                 return true;
               });
      });
      writer.flush();
    }
  }

  BoundOptions bounds;
  GameOptions game;
  LimitOptions limits;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_list(CLI::App& parser) {
  auto command = std::make_shared<ListCommand>();
  command->bounds.declare(parser);
  command->game.declare(parser);
  command->limits.declare(parser);
  add_json_flag(parser, command->json);
  return [command] { return command->run(); };
}

}  // namespace cairn
