#include "verifier/proof/deciders/panel.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>
#include <set>

#include "solver/budget/errors.hpp"
#include "verifier/proof/deciders/mona.hpp"
#include "verifier/proof/deciders/quantified.hpp"
#include "verifier/proof/deciders/smtlib.hpp"

namespace cairn::logic {
namespace {

constexpr double test_seconds = 10;
constexpr double shortest_turn = 0.15;  // in seconds
constexpr double leader_share = 16;     // how much longer the last to answer may take now
constexpr double turn_growth = 4;
constexpr double retry_growth = 8;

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

Panel::Turn Panel::put(const Decider& decider, Digits digits, const Query& query,
                       const std::string& title, double seconds, const Budget& budget) {
  const bool is_mona = decider.language == Language::mona;
  Answer answer{
      .program = decider.program,
      .script = is_mona ? mona_script(query, digits, title) : smt_script(query, title, false),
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
    if (digits == Digits::low_first) answer.example = read_mona_example(run.process.output);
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
    const Turn turn =
        put(guess, Digits::low_first, query, "A test.", std::min(seconds_, test_seconds), budget);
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
    const Turn turn = put(decider, Digits::low_first, known_question(store, least), "A test.",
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

// Reading high digits first reaches further, but gives no example.
std::vector<Panel::Way> Panel::every_way(bool expects_example) const {
  std::vector<Way> ways;
  for (std::size_t decider = 0; decider < deciders_.size(); ++decider) {
    if (deciders_[decider].language == Language::smt) ways.push_back({decider, Order::ascending});
  }
  if (deciders_[0].language != Language::mona) return ways;
  const std::vector<Digits> readings = expects_example
                                           ? std::vector{Digits::low_first}
                                           : std::vector{Digits::high_first, Digits::low_first};
  for (const Digits digits : readings) {
    ways.insert(digits == readings[0] ? ways.begin() : ways.end(), {0, Order::any, digits});
    ways.push_back({0, Order::ascending, digits});
  }
  return ways;
}

bool Panel::can_take(const Way& way, const Query& query, const Budget& budget) {
  Decider& decider = deciders_[way.decider];
  if (decider.language == Language::smt && has_bit_operations(query)) return false;
  if (!decider.is_tested) test(decider, budget);
  return decider.absence.empty();
}

Answer Panel::ask(const Inquiry& inquiry, const Budget& budget) {
  Store store(budget);
  std::map<Order, Query> queries;
  if (!knows_languages_) learn_language(budget);
  Habit& habit =
      habits_.try_emplace(inquiry.kind, Habit{every_way(inquiry.expects_example)}).first->second;
  std::vector<std::size_t> open(habit.ways.size());
  std::iota(open.begin(), open.end(), 0);
  // Once the leader is slow, the others get a short turn before it.
  const bool is_slow = habit.seconds > shortest_turn;
  if (is_slow) std::rotate(open.begin(), open.begin() + 1, open.end());

  std::set<std::string> complaints;
  double seconds_left = seconds_;
  for (double share = std::max(shortest_turn, habit.seconds); !open.empty(); share *= turn_growth) {
    for (const std::size_t place : std::vector(open)) {
      Way& way = habit.ways[place];
      const Decider& decider = deciders_[way.decider];
      // What was too short for a smaller question is far too short for this one.
      if (place != 0 && share < retry_growth * way.wasted) continue;
      if (!queries.contains(way.order)) queries.emplace(way.order, inquiry.query(store, way.order));
      const Query& query = queries.at(way.order);
      if (query.formula == false) return {};
      if (!can_take(way, query, budget)) {
        std::erase(open, place);
        if (!decider.absence.empty()) complaints.insert(decider.absence);
        continue;
      }
      const double fair = share * (place != 0 ? 1 : is_slow ? leader_share : 2);
      const double seconds = open.size() == 1 ? seconds_left : std::min(seconds_left, fair);
      Turn turn = put(decider, way.digits, query, inquiry.title, seconds, budget);
      if (turn.answer) {
        way.wasted = 0;
        std::rotate(habit.ways.begin(), habit.ways.begin() + place, habit.ways.begin() + place + 1);
        habit.seconds = std::max(habit.seconds, turn.run.process.seconds);
        return std::move(*turn.answer);
      }
      way.wasted = std::max(way.wasted, turn.run.process.seconds);
      seconds_left -= turn.run.process.seconds;
      if (turn.run.process.ending == Ending::timed_out && seconds_left > 0) continue;
      if (seconds_left <= 0) {
        throw Inconclusive(fmt::format("no solver answered within {:g} s", seconds_));
      }
      std::erase(open, place);
      const bool withheld = way.digits == Digits::high_first && turn.run.is_clean();
      if (!withheld) complaints.insert(turn.run.complaint("an answer"));
    }
  }
  if (has_bit_operations(queries.begin()->second) &&
      (deciders_[0].language != Language::mona || !deciders_[0].absence.empty())) {
    throw Inconclusive("bit operations need MONA; install the package mona, and let Cairn use it");
  }
  throw Inconclusive(fmt::format("{}", fmt::join(complaints, "; ")));
}

}  // namespace cairn::logic
