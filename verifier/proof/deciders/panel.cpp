#include "verifier/proof/deciders/panel.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

#include "solver/budget/errors.hpp"
#include "verifier/proof/deciders/mona.hpp"
#include "verifier/proof/deciders/quantified.hpp"
#include "verifier/proof/deciders/smtlib.hpp"

namespace cairn::logic {
namespace {

constexpr double test_seconds = 10;
constexpr double shortest_turn = 0.15;  // in seconds
constexpr double leader_share = 8;      // how much longer the last to answer may take now
constexpr double turn_growth = 3;

// An odd number from `least` up, with no number from 42 up below it: 41, or there is none.
Query known_question(Store& store, std::int64_t least) {
  const Number x = store.variable("x1", {least, 60});
  const Number y = store.variable("y1", {42});
  return {{x.parts[0].first},
          equal(floor_remainder(x, 2), 1) && !exists({y.parts[0].first}, below(y, x))};
}

bool is_within_domains(const Example& example, const Query& query) {
  return std::ranges::all_of(query.variables, [&](Ref variable) {
    const auto found = example.find(variable->name);
    if (found == example.end()) return false;
    const auto& [least, most] = variable->span;
    return *least <= found->second && found->second <= most.value_or(INT64_MAX) &&
           (!variable->floor || example.at((*variable->floor)->name) <= found->second);
  });
}

}  // namespace

Panel::Panel(const std::optional<std::string>& program, double seconds)
    : deciders_{{"mona", Language::mona}, {"cvc5", Language::smt}, {"z3", Language::smt}},
      knows_languages_(!program),
      seconds_(seconds) {
  if (program) deciders_ = {{*program, Language::smt}};
}

Panel::Turn Panel::put(const Decider& decider, const Query& query, const std::string& title,
                       double seconds, const Budget& budget) {
  const bool is_mona = decider.language == Language::mona;
  Answer answer{.program = decider.program,
                .script = is_mona ? mona_script(query, title) : smt_script(query, title, false),
                .extension = is_mona ? ".mona" : ".smt2"};
  proof::DeciderCall call{.program = decider.program,
                          .file_name = decider.takes_file ? "query" + answer.extension : "",
                          .timeout_seconds = seconds};
  if (is_mona) call.options = {"-q"};
  proof::DeciderRun run = run_decider(call, answer.script, budget);
  if (!run.is_clean()) return {std::nullopt, run};
  if (is_mona ? mona_says_unsatisfiable(run.process.output)
              : proof::read_answer(run.process.output) == false) {
    return {answer, run};
  }
  if (is_mona) {
    answer.example = read_mona_example(run.process.output);
  } else if (proof::read_answer(run.process.output) == true) {
    if (query.variables.empty()) return {Answer{Example(), decider.program}, run};
    run = run_decider(call, smt_script(query, title, true), budget);
    if (run.is_clean()) answer.example = proof::read_model(run.process.output);
  }
  if (!answer.example || !is_within_domains(*answer.example, query)) return {std::nullopt, run};
  return {answer, run};
}

// `z3` needs a file, `z3 -in` refuses one, and `mona` reads no SMT-LIB.
void Panel::learn_language(const Budget& budget) {
  Store store(budget);
  const Query query = known_question(store, 42);
  const std::string program = deciders_[0].program;
  for (const Decider& guess : {Decider{program, Language::smt}, Decider{program, Language::mona},
                               Decider{program, Language::smt, false}}) {
    const Turn turn = put(guess, query, "A test.", std::min(seconds_, test_seconds), budget);
    if (turn.run.process.ending == Ending::timed_out) {
      throw Inconclusive(turn.run.complaint("an answer"));
    }
    if (!turn.answer) continue;
    deciders_[0] = guess;
    break;
  }
  knows_languages_ = true;
}

void Panel::test(Decider& decider, const Budget& budget) const {
  for (const std::int64_t least : {40, 42}) {
    Store store(budget);
    const Turn turn = put(decider, known_question(store, least), "A test.",
                          std::min(seconds_, test_seconds), budget);
    if (turn.run.is_missing()) {
      decider.absence = turn.run.complaint("");
      break;
    }
    if (!turn.answer) throw Inconclusive(turn.run.complaint("the answer to a test question"));
    const std::optional<Example>& example = turn.answer->example;
    if (least == 40 ? !example || example->at("x1") != 41 : example.has_value()) {
      throw Inconclusive(
          fmt::format("the solver {} is wrong about a test question, so it is "
                      "believed in nothing",
                      excerpt(decider.program)));
    }
  }
  decider.is_tested = true;
}

std::vector<Panel::Way> Panel::every_way() const {
  std::vector<Way> ways;
  for (std::size_t decider = 0; decider < deciders_.size(); ++decider) {
    ways.push_back({decider, Order::ascending});
  }
  if (deciders_[0].language == Language::mona) ways.insert(ways.begin(), {0, Order::any});
  return ways;
}

Answer Panel::ask(const Inquiry& inquiry, const Budget& budget) {
  Store store(budget);
  std::map<Order, Query> queries;
  const auto query_in = [&](Order order) -> const Query& {
    if (!queries.contains(order)) queries.emplace(order, inquiry.query(store, order));
    return queries.at(order);
  };
  if (!knows_languages_) learn_language(budget);
  Habit& habit = habits_.try_emplace(inquiry.kind, Habit{every_way()}).first->second;
  std::vector<std::size_t> open(habit.ways.size());
  for (std::size_t way = 0; way < open.size(); ++way) open[way] = way;
  // Once the leader is slow, the others get a short turn before it.
  if (habit.seconds > shortest_turn) std::rotate(open.begin(), open.begin() + 1, open.end());

  std::set<std::string> complaints;
  for (double share = std::max(shortest_turn, habit.seconds); !open.empty(); share *= turn_growth) {
    for (const std::size_t way : std::vector(open)) {
      Decider& decider = deciders_[habit.ways[way].decider];
      const Query& query = query_in(habit.ways[way].order);
      if (query.formula == false) return {};
      const bool is_unable = decider.language == Language::smt && has_bit_operations(query);
      if (!is_unable && !decider.is_tested) test(decider, budget);
      if (is_unable || !decider.absence.empty()) {
        std::erase(open, way);
        if (!is_unable) complaints.insert(decider.absence);
        continue;
      }
      const double leads = habit.seconds > shortest_turn ? leader_share : turn_growth;
      const double seconds =
          open.size() == 1 ? seconds_ : std::min(seconds_, share * (way == 0 ? leads : 1));
      Turn turn = put(decider, query, inquiry.title, seconds, budget);
      if (turn.answer) {
        std::rotate(habit.ways.begin(), habit.ways.begin() + way, habit.ways.begin() + way + 1);
        habit.seconds = turn.run.process.seconds;
        return std::move(*turn.answer);
      }
      if (turn.run.process.ending == Ending::timed_out && seconds < seconds_) continue;
      std::erase(open, way);
      complaints.insert(turn.run.complaint("an answer"));
    }
  }
  if (complaints.empty()) complaints.insert("bit operations need MONA, the package mona");
  throw Inconclusive(fmt::format("{}", fmt::join(complaints, "; ")));
}

}  // namespace cairn::logic
