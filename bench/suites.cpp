#include "bench/suites.hpp"

#include <fstream>

#include <nlohmann/json.hpp>

#include "verifier/system/text.hpp"

namespace cairn {
namespace {

const std::string nim = " --move 'x -> x - d for d in 1..x'";
const std::string splits = " --move 'x -> a, x - a for a in 1..x - 1'";
const std::string from_two = " --move 'x, y -> x - d, y - e for d in 1..x, e in 1..y'";
const std::string grundys = " --move 'x -> a, x - a for a in 1..(x - 1) / 2'";

std::vector<CommandCase> judges_game() {
  return {
      {"verify"},
      {"verify --claim 'xor(x) == 0'", 1},
      {"verify --claim 'count(x == max) % 2 == 0'", 1},
      {"verify --claim 'sum(x*x) == total*max'", 1},
      {"verify --max-size 1000"},
      {"verify --max-size 10000"},
      {"verify --piles 100"},
      {"verify --piles 1000 --max-size 10"},
      {"verify --piles 5 --max-size 60 --claim 'xor(1<<x)==0 || sum(x*x*x*x*x)==total*max'", 1},
      {"verify --piles 5 --max-size 60 --claim 'xor(1<<x)==0 || sum(x*x*x*x*x)==total*max' "
       "--engine table",
       1},
      {"verify --piles 6 --max-size 60 --engine table", 0, Threads::one_then_all},
      {"verify --piles 6 --max-size 50 --transfer one", 1},
      {"solve 3 1 4 2"},
      {"list --max-size 60"},
      {"sweep --piles 1..10 --max-size 1..1000"},
  };
}

std::vector<CommandCase> sums_of_piles() {
  const std::string one_pile = "verify --piles 1 --max-size 1000000";
  std::string hundred;
  for (int k = 1; k <= 100; ++k)
    hundred += (k == 1 ? "" : ", ") + std::to_string(k * k * 7 % 997 + 1);
  return {
      {"verify --claim 'xor(x) == 0'" + nim},
      {"verify --claim 'xor(x % 4) == 0' --move 'x -> x - d for d in 1..3'"},
      {"verify --claim '(total - n) % 2 == 0'" + splits},
      {"verify" + grundys, 1},
      {one_pile + nim},
      {one_pile + " --move 'x -> x - d for d in 1..x / 2'", 1},
      {one_pile + " --move 'x -> x - d for d in divisors(x)'"},
      {.arguments = one_pile + " --move 'x -> x - d for d in {" + hundred + "}'",
       .exit = 1,
       .label = one_pile + ", taking one of 100 amounts"},
      {one_pile + grundys, 1},
  };
}

std::vector<CommandCase> written_rules() {
  return {
      {"verify --piles 8 --max-size 28 --misere --move 'x -> x - d for d in {1, 3, 4}'", 1},
      {"verify --piles 7 --max-size 40 --move 'x -> x - d for d in 1..x if x == max'", 1},
      {"verify --piles 4 --max-size 220" + nim + " --move 'x, y -> x - d, y - d for d in 1..x'", 1},
      {.arguments = "verify --piles 6 --max-size 64" + nim + from_two,
       .exit = 1,
       .threads = Threads::one_then_all,
       .label = "Moore's Nim, 6 piles of 64"},
      {"verify --piles 6 --max-size 70 --move 'x, y -> x - 1, y - 1'", 1, Threads::one_then_all},
      {"verify --piles 5 --max-size 200" + from_two, 1},
      {"verify --piles 6 --max-size 16 --move 'x -> x - d - sum(g), rest(r + g) for d in 1..2, "
       "each g in 0..x - d'",
       1},
      {.arguments = "verify --piles 6 --max-total 33 --game stones-two-piles.toml",
       .set_up = "cp " + shell_word(CAIRN_SOURCE_DIR "/docs/games/stones-two-piles.toml") + " ."},
  };
}

// The games of the fixture that `guess` must find.
std::vector<CommandCase> guesses() {
  std::vector<CommandCase> commands;
  std::ifstream lines(CAIRN_SOURCE_DIR "/verifier/fixtures/games.jsonl");
  for (std::string line; std::getline(lines, line);) {
    const nlohmann::json game = nlohmann::json::parse(line);
    if (!game["guess"].get<bool>()) continue;
    std::string arguments = "guess";
    for (const std::string word : game["options"]) arguments += " " + shell_word(word);
    if (const auto& piles = game["claim_up_to_piles"]; !piles.is_null())
      arguments += " --piles " + piles.dump();
    commands.push_back({.arguments = arguments, .label = game["game"]});
  }
  return commands;
}

std::vector<CommandCase> proofs() {
  const std::string all = "prove --piles all";
  return {
      {"prove"},
      {all},
      {all + " --claim 'xor(x) == 0'" + nim},
      {all + " --claim 'xor(x % 4) == 0' --move 'x -> x - d for d in 1..3'"},
      {all + " --claim 'xor(x % 4 == 0 ? x - 1 : x % 4 == 3 ? x + 1 : x) == 0'" + nim + splits},
      {all + " --claim '(total - n) % 2 == 0'" + splits},
      {"prove --piles 10 --misere --claim '(xor(x) == 0) != all(x == 1)'" + nim},
      {"prove --piles 10 --claim 'count(x == max) % 2 == 0' --move 'x -> x - d for d in 1..x if x "
       "== max'"},
      {"prove --piles 10 --misere --claim 'paired != all(x == 1)'"},
      {"prove --piles 10 --claim 'bitsum(x, 3) == 0'" + nim + from_two},
      {"prove --piles 8 --transfer merge --claim 'n % 2 == 0 && xor(x - 1) == 0'"},
  };
}

std::vector<CommandCase> contests() {
  return {
      {"test -- contestant"},
      {"test --by-rule --piles 200000 --max-size 1e18 -- contestant"},
      {"test --framing single --win First --loss Second -- contestant right single"},
      {"test --max-size 10000 -- contestant"},
      {"gen --out out"},
      {"gen --max-size 5000 --out out"},
      {.arguments = "solve --input data/01.in",
       .set_up = "cairn gen --out data --files 1 --cases-per-file 100000"},
  };
}

}  // namespace

std::vector<Suite> suites() {
  return {{"The judge's game", judges_game()},
          {"Sums of piles", sums_of_piles()},
          {"Written rules", written_rules()},
          {"Guessing", guesses()},
          {"Proving", proofs()},
          {"Contests", contests()}};
}

}  // namespace cairn
