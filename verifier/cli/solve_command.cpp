#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/contest/format/answers.hpp"
#include "verifier/contest/format/input.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/system/json.hpp"

namespace cairn {
namespace {

constexpr std::int64_t largest_typed_size = 1'000'000'000'000'000'000;

struct SolveCommand {
  Exit run() const {
    const Budget budget = limits.budget();
    if (by_rule && game.rules != Rules{}) {
      throw BadInput("--by-rule answers only the standard game; leave it out to solve " +
                     describe(game.rules) + " by search");
    }
    able_engines(Game(game.rules), {game.engine, asked.measure});
    if ((by_rule || words.empty()) && (all_moves || asked.measure != Measure::outcome)) {
      throw BadInput(
          "--value and --all-moves search one position, so give its piles, without --by-rule");
    }
    if (words.empty()) {
      answer_judge_input(budget);
    } else {
      answer_position(
          parse_sizes("piles", fmt::format("{}", fmt::join(words, " ")), largest_typed_size),
          budget);
    }
    return Exit::done;
  }

  void answer_position(const std::vector<std::int64_t>& sizes, const Budget& budget) const {
    Json result = {{"piles", sizes}, {"rules", to_json(game.rules)}};
    std::string reason = "so says the paired rule.\n";
    Outcome outcome{};
    if (by_rule) {
      const std::string as_case = fmt::format("{} 0 {}", sizes.size() + 1, fmt::join(sizes, " "));
      outcome = answer_by_rule(as_case, Format::poj, budget)[0] ? Outcome::win : Outcome::loss;
      result["outcome"] = to_string(outcome);
    } else {
      searchable_domain(sizes);
      const std::vector<int> piles(sizes.begin(), sizes.end());
      const Position position(piles);
      if (const auto where = asked.where(game.rules.constants);
          where && value_at(*where, position.sizes()).number == 0) {
        warn("--where does not hold at this position; it is solved all the same");
      }
      const auto solution =
          solve_positions(Game(game.rules), {&position, 1}, {game.engine, asked.measure}, budget);
      outcome = solution->outcome(position);
      result["outcome"] = to_string(outcome);
      reason = add_evidence(*solution, piles, result, budget);
    }
    print(json ? json_line(result)
               : fmt::format("({}) is a {} for the player to move: {}", fmt::join(sizes, ", "),
                             to_string(outcome), reason));
  }

  // Adds the move, the value and all moves to `result` as asked, and returns them in words.
  std::string add_evidence(const Solution& solution, Piles piles, Json& result,
                           const Budget& budget) const {
    const std::optional<Move> move = solution.winning_move(piles, budget);
    if (move) result["move"] = to_json(*move);
    std::string text = solution.game().explain(piles, move, budget) + ".\n";
    if (asked.measure != Measure::outcome) {
      const int value = solution.value(Position(piles));
      result["value"] = value;
      text += asked.measure == Measure::grundy
                  ? fmt::format("Its Grundy value is {}.\n", value)
                  : fmt::format("With best play it lasts {}.\n", counted(value, "move"));
    }
    if (!all_moves) return text;
    const std::vector<Move> moves = solution.winning_moves(piles, budget);
    if (!moves.empty()) text += counted(moves.size(), "winning move") + ":\n";
    result["moves"] = Json::array();
    for (const Move& one : moves) {
      result["moves"].push_back(to_json(one));
      text += "  " + solution.game().describe_move(piles, one) + "\n";
    }
    return text;
  }

  void answer_judge_input(const Budget& budget) const {
    if (input.empty() && isatty(STDIN_FILENO) != 0) {
      warn("reading judge input from the terminal; end it with Ctrl-D");
    }
    const std::string text =
        input.empty() || input == "-"
            ? read_all(STDIN_FILENO, "standard input", most_input_bytes, budget)
            : read_file(input, most_input_bytes, budget);
    const std::vector<bool> wins =
        by_rule ? answer_by_rule(text, format, budget)
                : answer_by_search(text, format, game.rules, game.engine, budget);
    std::string answers = json ? R"({"outcomes":[)" : "";
    for (std::size_t at = 0; at < wins.size(); ++at) {
      const Outcome outcome = wins[at] ? Outcome::win : Outcome::loss;
      if (json) {
        answers.append(at == 0 ? "\"" : ",\"").append(to_string(outcome)).append("\"");
      } else {
        answers.append(answer_text(format, outcome)).append("\n");
      }
      if (answers.size() > 1 << 16) print(std::exchange(answers, ""));
    }
    print(json ? answers + "]}\n" : answers);
  }

  std::vector<std::string> words;
  std::string input;
  Format format = Format::poj;
  bool by_rule = false;
  bool all_moves = false;
  ClaimOptions asked;
  GameOptions game;
  LimitOptions limits;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_solve(CLI::App& parser) {
  auto command = std::make_shared<SolveCommand>();
  CLI::Option* piles =
      parser
          .add_option("piles", command->words, "One position: 3 1 4 2, 3,1,4,2 or '(3, 1, 4, 2)'")
          ->type_name("SIZE");
  parser.add_option("--input", command->input, "With no piles: judge input (default: stdin)")
      ->type_name("FILE")
      ->excludes(piles);
  add_format_option(parser, command->format);
  parser.add_flag("--by-rule", command->by_rule,
                  "Trust the paired rule instead of searching; for the standard game at any size");
  parser.add_flag("--all-moves", command->all_moves, "List every winning move");
  command->asked.declare_value(parser);
  command->asked.declare_where(parser);
  command->game.declare(parser);
  command->limits.declare(parser);
  add_json_flag(parser, command->json);
  return [command] { return command->run(); };
}

}  // namespace cairn
