#include "verifier/proof/deciders/simplify.hpp"

#include <algorithm>
#include <array>

namespace cairn::logic {
namespace {

constexpr std::size_t most_diagram_steps = 200'000;

bool is_connective(Ref node) {
  return node->kind == Kind::negation || node->kind == Kind::conjunction ||
         node->kind == Kind::branch;
}

std::vector<Ref> skeleton_of(Truth truth) {
  return nodes_below({truth.node}, [](Ref node) { return !is_connective(node); });
}

class DecisionDiagram {
 public:
  using Triple = std::array<int, 3>;

  // 0 is false and 1 is true. Each other fork tests the comparison of some rank, then goes on.
  int fork(int rank, int yes, int no) {
    if (yes == no) return yes;
    const auto [entry, is_new] = known_.try_emplace({rank, yes, no}, forks.size());
    if (is_new) forks.push_back(entry->first);
    return entry->second;
  }

  int either(int condition, int yes, int no) {
    if (condition < 2 || yes == no || is_too_large()) return condition == 0 ? no : yes;
    const Triple key = {condition, yes, no};
    if (const auto found = done_.find(key); found != done_.end()) return found->second;
    const int rank = std::min({forks[condition][0], forks[yes][0], forks[no][0]});
    const auto given = [&](int side) {
      const auto at = [&](int id) { return forks[id][0] == rank ? forks[id][side] : id; };
      return either(at(condition), at(yes), at(no));
    };
    const int if_so = given(1);
    return done_[key] = fork(rank, if_so, given(2));
  }

  // Then nothing that it has returned means anything.
  bool is_too_large() const { return done_.size() > most_diagram_steps; }

  std::vector<Triple> forks = {{INT32_MAX}, {INT32_MAX}};

 private:
  std::map<Triple, int> known_;
  std::map<Triple, int> done_;
};

}  // namespace

Truth simplified(Truth truth, std::size_t most_tests) {
  const std::vector<Ref> nodes = skeleton_of(truth);
  std::vector<Ref> tests;
  std::ranges::remove_copy_if(nodes, std::back_inserter(tests), is_connective);
  if (tests.size() > most_tests || nodes.size() <= 2 * tests.size() + 2) return truth;

  DecisionDiagram diagram;
  std::map<Ref, int> ids;
  for (int rank = 0; rank < std::ssize(tests); ++rank) ids[tests[rank]] = diagram.fork(rank, 1, 0);
  for (const Ref& node : nodes) {
    const auto part = [&](int index) { return ids.at(node->nodes[index]); };
    if (node->kind == Kind::negation) ids[node] = diagram.either(part(0), 0, 1);
    if (node->kind == Kind::branch) ids[node] = diagram.either(part(0), part(1), part(2));
    if (node->kind != Kind::conjunction) continue;
    int all = 1;
    for (const Ref& operand : node->nodes) all = diagram.either(all, ids.at(operand), 0);
    ids[node] = all;
  }
  if (diagram.is_too_large()) return truth;

  std::map<int, Truth> truths = {{0, false}, {1, true}};
  const std::function<Truth(int)> truth_of = [&](int id) {
    if (const auto found = truths.find(id); found != truths.end()) return found->second;
    const auto [rank, yes, no] = diagram.forks[id];
    const Truth if_so = truth_of(yes);
    return truths.emplace(id, branch(Truth(tests[rank]), if_so, truth_of(no))).first->second;
  };
  const Truth result = truth_of(ids.at(truth.node));
  return skeleton_of(result).size() < nodes.size() ? result : truth;
}

}  // namespace cairn::logic
