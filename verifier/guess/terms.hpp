// Integer expressions, enumerated from the cheapest up, with one kept for each behaviour.
//
// A term's behaviour is its column: its values on the rows of a sample. A new term's column is
// worked out from those of its operands, and if an earlier term has the same, the new one is
// dropped along with all that would be built on it. A term that might have no value on some row is
// not formed. Row 0 is exempt from that: it is for the empty position, which a claim may set apart.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <optional>
#include <vector>

#include "solver/budget/dense_map.hpp"
#include "verifier/guess/vocabulary.hpp"

namespace cairn::guessing {

using Column = std::vector<std::int32_t>;

// `term == number` or `term <= number`, or the opposite.
struct Comparison {
  int term = 0;
  int number = 0;
  bool is_equality = true;
  bool is_negated = false;
};

class Terms {
 public:
  enum class Form : std::uint8_t {
    name,      // `first` counts the names
    truth,     // a name whose value is 0 or 1
    number,    // `first`
    function,  // the vocabulary's `second`, of `first`
    // Of two terms.
    add,
    subtract,
    remainder,
    divide,
    multiply,
    bit_xor,
    bit_and,
    bit_or,
    minimum,
    maximum,
    gcd,
    // Over the piles, of the body `first`.
    sum,
    xor_over,
    gcd_over,
    mex,
    bitsum,           // in the base `second`
    alternating_sum,  // from the largest pile down
    alternate_xor,    // of every other pile, from the largest down
    count_equal,      // to the number `second`
    count_unequal,
    count_at_most,
    count_above,
  };

  struct Node {
    Form form = Form::name;
    int first = 0;
    int second = 0;
    int cost = 0;
    bool varies_by_pile = false;
  };

  // A term that larger ones are built on.
  struct Operand {
    int term;
    Column column;
    int least;  // but for row 0
    int most;
    int magnitude;
  };

  // Told of each new term.
  using Visitor = std::function<void(int term, const Column&)>;

  // `bodies` are the terms that its aggregates run over.
  Terms(Vocabulary& vocabulary, std::size_t rows, const Terms* bodies, Visitor visit,
        const Budget& budget);

  void add_name(Phrase name, Node node, const Column& column);
  void add(const Node& node, const Column& column);

  // Adds the numbers, functions and operations of exactly this cost, or some of them once work()
  // is past `most_work`. Call it for each cost in turn, after adding the other terms of that cost.
  void grow(int cost, double most_work);

  // The cells of all the columns that were worked out.
  double work() const { return work_; }

  const Node& node(int term) const { return nodes_[term]; }
  const std::deque<Operand>& operands(int cost) const;
  std::optional<int> find(const Column& column) const;

  // Whether its values stay in a fixed range however large the piles are.
  bool is_bounded(int term) const;

  Phrase phrase(int term) const;
  Phrase phrase(const Comparison& comparison) const;
  int cost(const Comparison& comparison, int cost_of_number) const;

  // For a term `t % 2`, t.
  std::optional<int> parity_of(int term) const;

 private:
  struct Fingerprint {
    std::uint64_t bits;
    bool operator==(const Fingerprint&) const = default;
    std::uint64_t hash() const { return bits; }
  };
  struct Nothing {};

  static Fingerprint fingerprint(const Column& column);
  bool is_repeated(Form form, int a, int b) const;
  void apply_functions(int cost);
  void combine(Form form, int cost, const Operand& a, const Operand& b);
  Phrase phrase_of_count(const Node& count, bool is_negated) const;

  Vocabulary& vocabulary_;
  const Terms* bodies_;
  Visitor visit_;
  const Budget& budget_;
  Pulse pulse_;
  Column scratch_;
  std::vector<Phrase> names_;
  std::vector<Node> nodes_;
  DenseMap<Fingerprint, Nothing> seen_;       // numbered as the nodes are
  std::deque<std::deque<Operand>> operands_;  // by cost
  std::size_t operand_cells_ = 0;
  double work_ = 0;
};

}  // namespace cairn::guessing
