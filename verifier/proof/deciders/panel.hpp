// The deciders that answer questions about a user's claim, and the choice among them.
//
// Automata are quick on bits and remainders, and SMT solvers on comparisons. Which suits a question
// cannot be told from its text, so they take turns, for longer each round, and the last one to
// answer a question of the same kind goes first. Whichever answers, the answer means the same.
//
// A decider is believed only after it has both solved and refuted a question with a known answer.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "verifier/proof/deciders/child.hpp"
#include "verifier/proof/deciders/sets.hpp"

namespace cairn::logic {

// A question about a multiset may take its piles in any order, or ascending. The first lets it
// speak of just one pile for all, and the second makes comparisons simple.
enum class Order { any, ascending };

struct Inquiry {
  std::string kind;   // questions of one kind differ in little but their pile count
  std::string title;  // one line
  std::function<Query(Store& store, Order order)> query;
  bool expects_example = false;
};

struct Answer {
  std::optional<Example> example = {};  // nothing if the formula cannot hold
  // Who said so, and on which script. All are empty if the formula simplified to false.
  std::string program = {};
  std::string script = {};
  std::string extension = {};
};

class Panel {
 public:
  // Without a program, whichever of mona, cvc5 and z3 are installed. `seconds` is the most that
  // they get together for one question.
  Panel(const std::optional<std::string>& program, double seconds);

  // Throws Inconclusive if none answers, or if one is caught in a wrong answer.
  Answer ask(const Inquiry& inquiry, const Budget& budget);

 private:
  enum class Language { mona, smt };

  struct Decider {
    std::string program;
    Language language;
    bool takes_file = true;
    bool is_tested = false;
    std::string absence = {};  // why it cannot be started
  };

  struct Way {
    std::size_t decider;
    Order order;
    Digits digits = Digits::low_first;
    double wasted = 0;  // the longest turn in which it gave no answer
  };

  struct Habit {
    std::vector<Way> ways;  // the last to answer is first
    double seconds = 0;     // the longest that an answer took
  };

  struct Turn {
    std::optional<Answer> answer;
    proof::DeciderRun run;
  };

  static Turn put(const Decider& decider, Digits digits, const Query& query,
                  const std::string& title, double seconds, const Budget& budget);
  void learn_language(const Budget& budget);
  void test(Decider& decider, const Budget& budget) const;
  bool can_take(const Way& way, const Query& query, const Budget& budget);
  std::vector<Way> every_way(bool expects_example) const;

  std::vector<Decider> deciders_;
  bool knows_languages_;
  double seconds_;
  std::map<std::string, Habit> habits_;
};

}  // namespace cairn::logic
