#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include "solver/budget/errors.hpp"
#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/judge_options.hpp"
#include "verifier/contest/format/input.hpp"
#include "verifier/contest/key/answers.hpp"
#include "verifier/stored/words.hpp"
#include "verifier/system/json.hpp"

namespace cairn {
namespace {

struct SolveCommand {
  Exit run() const {
    const Budget budget = limits.budget();
    Problem problem = options.problem();
    const bool wants_values = all_moves || asked.measure != Measure::outcome;
    // A file's by-rule is for its judge, and need not cost a position its winning move.
    if (wants_values && options.has_game_file()) problem.claim.reset();
    if (wants_values && (problem.claim || words.empty())) {
      throw BadInput(
          "--value and --all-moves search one position, so give its piles, without --by-rule");
    }
    if (words.empty()) {
      answer_judge_input(problem, budget);
      return Exit::done;
    }
    if (!problem.drawn.empty()) {
      const auto& [name, range] = *problem.drawn.begin();
      refuse_range_of_constant(name, range.least);
    }
    const Sizes sizes =
        parse_sizes("piles", fmt::format("{}", fmt::join(words, " ")), largest_case_size);
    if (problem.claim && options.has_game_file() && is_quick_to_search(sizes, problem, budget)) {
      problem.claim.reset();
    }
    answer_position(sizes, problem, budget);
    return Exit::done;
  }

  void answer_position(const Sizes& sizes, const Problem& problem, const Budget& budget) const {
    Json result = {{"piles", sizes}, {"rules", to_json(problem.rules)}};
    std::string reason;
    Outcome outcome{};
    if (problem.claim) {
      const Answers answers = answer_by_claim(sizes, problem, budget);
      outcome = answers.wins[0] ? Outcome::win : Outcome::loss;
      result.update({{"outcome", to_string(outcome)}, {"by_claim", answers.by_claim > 0}});
      reason = problem.claim == "paired" ? "so says the paired rule.\n" : "so says the claim.\n";
    } else {
      const Game game(problem.rules);
      const Method method{problem.engine, asked.measure};
      able_engines(game, method);
      advising_by_rule(problem, [&] { require_searchable(game, sizes); });
      const std::vector<int> piles(sizes.begin(), sizes.end());
      const Position position(piles);
      if (problem.where &&
          value_at(parse_claim(*problem.where, problem.rules.constants), position.sizes()).number ==
              0) {
        warn("--where does not hold at this position; it is solved all the same");
      }
      const auto solution = solve_positions(game, {&position, 1}, method, budget);
      outcome = solution->outcome(position);
      result["outcome"] = to_string(outcome);
      reason = add_evidence(*solution, piles, result, budget);
    }
    if (!problem.rules.moves.empty())
      reason += "\n" + labelled_row("game", describe(problem.rules));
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

  void answer_judge_input(const Problem& problem, const Budget& budget) const {
    if (input.empty() && isatty(STDIN_FILENO) != 0) {
      warn("reading judge input from the terminal; end it with Ctrl-D");
    }
    const std::string text =
        input.empty() || input == "-"
            ? read_all(STDIN_FILENO, "standard input", most_input_bytes, budget)
            : read_file(input, most_input_bytes, budget);
    Answers found;
    advising_by_rule(problem, [&] { found = answer_input(text, problem, budget); });
    const std::vector<bool>& wins = found.wins;
    std::string answers = json ? R"({"outcomes":[)" : "";
    for (std::size_t at = 0; at < wins.size(); ++at) {
      const Outcome outcome = wins[at] ? Outcome::win : Outcome::loss;
      if (json) {
        answers.append(at == 0 ? "\"" : ",\"").append(to_string(outcome)).append("\"");
      } else {
        answers.append(answer_text(problem.format, outcome, at + 1)).append("\n");
      }
      if (answers.size() > 1 << 16) print(std::exchange(answers, ""));
    }
    if (json && problem.claim) {
      answers += fmt::format(R"(],"by_claim":"{}")", found.by_claim);
    } else if (json) {
      answers += "]";
    }
    print(json ? answers + "}\n" : answers);
  }

  std::vector<std::string> words;
  std::string input;
  bool all_moves = false;
  ClaimOptions asked;
  ProblemOptions options;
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
  parser.add_flag("--all-moves", command->all_moves, "List every winning move");
  command->asked.declare_value(parser);
  command->options.declare(parser);
  command->limits.declare(parser);
  add_json_flag(parser, command->json);
  return [command] { return command->run(); };
}

}  // namespace cairn
