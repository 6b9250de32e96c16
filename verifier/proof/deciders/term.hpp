// Terms of linear integer arithmetic, written with the operators of C++.
//
// Code that is a template over its number type computes an answer when given `int`, and builds the
// formula for that answer when given `Term`. Nothing is simplified on the way, so the formula is
// exactly what the code says.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace cairn::proof {

enum class Operation {
  number,
  truth,
  variable,
  plus,
  minus,
  less,
  at_most,
  equal,
  both,
  either,
  differ,
  negation,
  choice,
};

// An integer or a truth value. Copies share their structure.
class Term {
 public:
  struct Node {
    Operation operation;
    std::vector<Term> operands = {};
    std::int64_t value = 0;  // of a number or a truth
    std::string name = {};   // of a variable
  };

  Term(int value = 0) : Term(Node{.operation = Operation::number, .value = value}) {}
  Term(std::int64_t value) : Term(Node{.operation = Operation::number, .value = value}) {}
  Term(bool value) : Term(Node{.operation = Operation::truth, .value = value ? 1 : 0}) {}
  explicit Term(Node node) : node_(std::make_shared<const Node>(std::move(node))) {}

  const Node& node() const { return *node_; }

 private:
  std::shared_ptr<const Node> node_;
};

// Variables range over all the integers.
Term variable(std::string name);

Term operator+(const Term& left, const Term& right);
Term operator-(const Term& left, const Term& right);
Term operator<(const Term& left, const Term& right);
Term operator<=(const Term& left, const Term& right);
Term operator==(const Term& left, const Term& right);
Term operator&&(const Term& left, const Term& right);
Term operator||(const Term& left, const Term& right);
Term operator!(const Term& term);

// Exclusive or.
Term differ(const Term& left, const Term& right);
inline bool differ(bool left, bool right) { return left != right; }

// condition ? yes : no
Term choose(const Term& condition, const Term& yes, const Term& no);
inline int choose(bool condition, int yes, int no) { return condition ? yes : no; }

// What comparing two Numbers gives: `bool` for `int`, and `Term` for `Term`.
template <class Number>
using Truth = decltype(Number() < Number());

// A value for each variable.
using Model = std::map<std::string, std::int64_t>;

// A truth comes out as 0 or 1. Throws Inconclusive if a variable has no value or a sum overflows.
std::int64_t evaluate(const Term& term, const Model& model);

}  // namespace cairn::proof
