#include "verifier/guess/terms.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <utility>

namespace cairn::guessing {
namespace {

using Form = Terms::Form;

constexpr std::size_t most_operand_cells = 16 << 20;
// On fewer numbers than this, a function is only a riddle for a plainer test.
constexpr int fewest_arguments = 8;
constexpr std::int64_t largest_cell = 1 << 29;
// Below this, a quotient of floats has the right whole part. Unlike integers, they divide in bulk.
constexpr int largest_dividend = 1 << 22;

struct Operator {
  Form form;
  int cost;              // of two terms
  int cost_with_number;  // on the right
  bool commutes;
};
constexpr std::array<Operator, 11> operators = {{
    {Form::remainder, 3, 1, false},
    {Form::add, 1, 1, true},
    {Form::subtract, 1, 1, false},
    {Form::divide, 2, 1, false},
    {Form::multiply, 1, 2, true},
    {Form::bit_xor, 2, 3, true},
    {Form::minimum, 3, 2, true},
    {Form::maximum, 3, 2, true},
    {Form::bit_and, 3, 3, true},
    {Form::bit_or, 3, 3, true},
    {Form::gcd, 4, 4, true},
}};

bool is_defined(Form form, const Terms::Operand& a, const Terms::Operand& b) {
  switch (form) {
    case Form::divide:
    case Form::remainder:
      return a.least >= 0 && b.least >= 1 && std::max(a.magnitude, b.magnitude) < largest_dividend;
    case Form::multiply:
      return std::int64_t{a.magnitude} * b.magnitude < largest_cell;
    case Form::add:
    case Form::subtract:
    case Form::minimum:
    case Form::maximum:
      return true;
    default:
      return a.least >= 0 && b.least >= 0;
  }
}

void work_out(Form form, const Column& a, const Column& b, Column& result) {
  const auto each = [&](auto operation) {
    std::transform(a.begin(), a.end(), b.begin(), result.begin(), operation);
  };
  const auto quotient = [](int u, int v) {
    return static_cast<int>(static_cast<float>(u) / static_cast<float>(v + (v == 0 ? 1 : 0)));
  };
  switch (form) {
    case Form::add:
      return each(std::plus());
    case Form::subtract:
      return each(std::minus());
    case Form::multiply:
      return each(std::multiplies());
    case Form::divide:
      return each(quotient);
    case Form::remainder:
      return each([&](int u, int v) { return u - quotient(u, v) * v; });
    case Form::bit_xor:
      return each(std::bit_xor());
    case Form::bit_and:
      return each(std::bit_and());
    case Form::bit_or:
      return each(std::bit_or());
    case Form::minimum:
      return each([](int u, int v) { return std::min(u, v); });
    case Form::maximum:
      return each([](int u, int v) { return std::max(u, v); });
    default:
      return each([](int u, int v) { return std::gcd(u, v); });
  }
}

}  // namespace

Terms::Terms(Vocabulary& vocabulary, std::size_t rows, const Terms* bodies, Visitor visit,
             const Budget& budget)
    : vocabulary_(vocabulary),
      bodies_(bodies),
      visit_(std::move(visit)),
      budget_(budget),
      pulse_(budget),
      scratch_(rows) {}

Terms::Fingerprint Terms::fingerprint(const Column& column) {
  std::array<std::uint64_t, 4> lanes = {1, 2, 3, 4};
  std::size_t row = 0;
  for (; row + 8 <= column.size(); row += 8) {
    std::array<std::uint64_t, 4> words;
    std::memcpy(words.data(), &column[row], sizeof words);
    lanes = {mix_hash(lanes[0], words[0]), mix_hash(lanes[1], words[1]),
             mix_hash(lanes[2], words[2]), mix_hash(lanes[3], words[3])};
  }
  const std::uint64_t hash = std::accumulate(lanes.begin(), lanes.end(), 0ULL, mix_hash);
  return {std::accumulate(column.begin() + row, column.end(), hash, mix_hash)};
}

void Terms::add_name(Phrase name, Node node, const Column& column) {
  node.first = static_cast<int>(names_.size());
  names_.push_back(std::move(name));
  add(node, column);
}

void Terms::add(const Node& node, const Column& column) {
  work_ += static_cast<double>(column.size());
  pulse_.step(64);
  const Fingerprint key = fingerprint(column);
  if (seen_.find(key) != HashIndex::absent) return;
  if (node.form != Form::number && std::equal(column.begin() + 2, column.end(), &column[1])) return;
  const auto term = static_cast<int>(seen_.add(key, {}, budget_));
  make_room(nodes_, 1, budget_);
  nodes_.push_back(node);
  if (visit_) visit_(term, column);

  if (operand_cells_ > most_operand_cells || node.form == Form::truth) return;
  int least = column[1];
  int most = column[1];
  for (const int cell : std::span(column).subspan(1)) {
    least = std::min(least, cell);
    most = std::max(most, cell);
  }
  const int magnitude = std::max({-least, most, std::abs(column[0])});
  if (magnitude >= largest_cell) return;
  if (std::ssize(operands_) <= node.cost) operands_.resize(node.cost + 1);
  operands_[node.cost].push_back({term, column, least, most, magnitude});
  operand_cells_ += column.size();
}

const std::deque<Terms::Operand>& Terms::operands(int cost) const {
  static const std::deque<Operand> none;
  return cost >= 0 && cost < std::ssize(operands_) ? operands_[cost] : none;
}

std::optional<int> Terms::find(const Column& column) const {
  const std::uint32_t term = seen_.find(fingerprint(column));
  return term == HashIndex::absent ? std::nullopt : std::optional(static_cast<int>(term));
}

void Terms::combine(Form form, int cost, const Operand& a, const Operand& b) {
  if (!is_defined(form, a, b)) return;
  work_out(form, a.column, b.column, scratch_);
  add({form, a.term, b.term, cost, nodes_[a.term].varies_by_pile || nodes_[b.term].varies_by_pile},
      scratch_);
}

// As in `x - 1 + x` or `x - (x - y)`, which would otherwise come cheap and read badly.
bool Terms::is_repeated(Form form, int a, int b) const {
  const auto is_linear = [](Form one) { return one == Form::add || one == Form::subtract; };
  const auto is_part = [&](int part, const Node& whole) {
    if (whole.form == Form::name && nodes_[part].form == Form::name) {
      return names_[whole.first].text.starts_with(names_[nodes_[part].first].text + " - ");
    }
    return is_linear(whole.form) && (whole.first == part || whole.second == part);
  };
  return a == b || (is_linear(form) && (is_part(a, nodes_[b]) || is_part(b, nodes_[a])));
}

void Terms::apply_functions(int cost) {
  for (int index = 0; index < std::ssize(vocabulary_.functions); ++index) {
    Function& function = vocabulary_.functions[index];
    for (const Operand& a : operands(cost - function.cost())) {
      if (a.least == a.most || a.most < fewest_arguments ||
          a.least < (function.takes_zero() ? 0 : 1) || a.magnitude > Function::largest_argument) {
        continue;
      }
      const std::vector<int>& values = function.values(a.magnitude);
      std::ranges::transform(a.column, scratch_.begin(),
                             [&](int cell) { return values[std::max(cell, 0)]; });
      add({Form::function, a.term, index, cost, nodes_[a.term].varies_by_pile}, scratch_);
    }
  }
}

void Terms::grow(int cost, double most_work) {
  const auto is_number = [](const Operand& one) { return one.least == one.most; };
  std::vector<const Operand*> numbers;
  for (const Number& number : vocabulary_.numbers) {
    if (number.cost == cost) {
      add({Form::number, number.value, 0, cost}, Column(scratch_.size(), number.value));
    }
  }
  for (int lower = 1; lower < cost; ++lower) {
    for (const Operand& one : operands(lower)) {
      if (is_number(one) && one.least > 0) numbers.push_back(&one);
    }
  }
  // The likelier forms come first: they win ties, and the work may run out.
  for (const Operator& known : operators) {
    for (const Operand* number : numbers) {
      const bool is_parity = known.form == Form::remainder && number->least == 2;
      const int spent = is_parity ? 1 : known.cost_with_number + nodes_[number->term].cost;
      for (const Operand& a : operands(cost - spent)) {
        if (!is_number(a) && work_ < most_work) combine(known.form, cost, a, *number);
      }
      if (known.commutes) continue;
      for (const Operand& b : operands(cost - known.cost - 1 - nodes_[number->term].cost)) {
        if (!is_number(b) && work_ < most_work) combine(known.form, cost, *number, b);
      }
    }
  }
  apply_functions(cost);
  for (const Operator& known : operators) {
    for (int left = cost - known.cost - 1; left >= 1; --left) {
      const int right = cost - known.cost - left;
      if (known.commutes && right > left) break;
      for (const Operand& a : operands(left)) {
        if (is_number(a) || work_ >= most_work) continue;
        for (const Operand& b : operands(right)) {
          if (is_number(b) || (known.commutes && left == right && b.term < a.term)) continue;
          if (known.form == Form::multiply || !is_repeated(known.form, a.term, b.term))
            combine(known.form, cost, a, b);
        }
      }
    }
  }
}

bool Terms::is_bounded(int term) const {
  const Node& node = nodes_[term];
  if (node.form == Form::function) return vocabulary_.functions[node.second].is_bounded();
  return node.form == Form::remainder && nodes_[node.second].form == Form::number;
}

std::optional<int> Terms::parity_of(int term) const {
  const Node& node = nodes_[term];
  if (node.form != Form::remainder || !is_bounded(term) || nodes_[node.second].first != 2) {
    return std::nullopt;
  }
  return node.first;
}

}  // namespace cairn::guessing
