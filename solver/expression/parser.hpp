// A precedence-climbing parser of expressions. Its caller supplies the names.
//
// Equal subexpressions become one term, so an aggregate that is written twice costs no more than
// one. An operation on numbers becomes its value, if it has one.
#pragma once

#include <functional>
#include <optional>

#include "solver/expression/expression.hpp"
#include "solver/expression/reader.hpp"

namespace cairn {

inline constexpr int deepest_expression = 200;  // brackets, prefixes and ?: inside each other
inline constexpr std::size_t most_aggregates = 32;
inline constexpr std::int64_t largest_bitsum_base = 1'000'000;

// Whether claims or rules give the word a meaning of their own.
bool is_reserved(std::string_view word);

// Throws BadInput if a constant's name is no name, or is reserved.
void require_valid(const Constants& constants);

class Parser : public Reader {
 public:
  struct Name {
    std::function<int()> term;  // called where the name is read
    // If not empty, the name belongs to one pile, and this says where it may stand.
    std::string home = {};
  };

  // Adds terms to `target`, which must outlive the parser.
  Parser(std::string_view text, std::string_view what, const Constants& constants,
         Expression& target);

  void define(std::string_view word, Name name) { names_[std::string(word)] = std::move(name); }
  void define_variable(std::string_view word, int slot, std::string home = {});
  void forget(std::string_view word) { names_.erase(std::string(word)); }
  bool is_defined(std::string_view word) const { return names_.contains(word); }

  // With `at_a_pile`, the names of one pile may be read outside aggregates too.
  int read_expression(bool at_a_pile = false);
  Set read_set(bool at_a_pile = false);
  int read_index();  // "[e]"

  // Each returns the index of its term.
  int add(Term term);
  int add(Aggregate aggregate);
  int add_number(std::int64_t number) { return add(Term{.value = number}); }
  int add_variable(int slot) { return add(Term{.operation = Operation::variable, .value = slot}); }

 private:
  int conditional();
  int binary(int weakest);
  int unary();
  int membership(int element);
  Set set(int weakest);
  int table();
  int literal(std::string_view word, std::size_t start);
  int name(std::string_view word, std::size_t start);
  std::optional<int> call(std::string_view word);
  int aggregate(Aggregate::Kind kind);
  std::vector<int> list(std::string_view closing);
  int add_list(Operation operation, int first, std::vector<int> items);
  int nested(int (Parser::*part)());
  bool has_two_arguments();

  Expression& target_;
  std::map<std::string, Name, std::less<>> names_;
  std::map<Term, int> indexes_;
  int depth_ = 0;
  bool at_a_pile_ = false;
  std::size_t word_start_ = 0;
};

}  // namespace cairn
