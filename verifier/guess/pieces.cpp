#include "verifier/guess/pieces.hpp"

#include <algorithm>
#include <array>
#include <numeric>
#include <utility>

namespace cairn::guessing {
namespace {

constexpr int small_numbers = 62;  // a term's rows are sorted by their values below this
constexpr int unlisted_cost = 4;   // of a small number that the vocabulary lacks
constexpr int plain_term = 4;      // costlier terms are compared with few numbers
constexpr int many_rows = 16;

// The entries as pieces, cheapest first.
template <class Map>
void sort_by_cost(const Map& map, std::vector<Piece>& sorted, const Budget& budget) {
  std::vector<std::size_t> starts;
  for (const auto& entry : map) {
    if (std::ssize(starts) <= entry.value.cost) starts.resize(entry.value.cost + 1);
    ++starts[entry.value.cost];
  }
  std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), std::size_t{0});
  budget.reserve(static_cast<double>(map.size() * sizeof(Piece)));
  sorted.resize(map.size());
  int index = 0;
  for (const auto& [rows, value] : map) sorted[starts[value.cost]++] = {rows, value.cost, index++};
}

}  // namespace

Pieces::Pieces(std::vector<Example> sample, bool has_outcomes, bool is_of_x, Vocabulary& vocabulary,
               const Budget& budget)
    : sample_(std::move(sample)),
      has_outcomes_(has_outcomes),
      budget_(budget),
      number_costs_(small_numbers, unlisted_cost),
      features_(
          sample_, is_of_x, vocabulary,
          [this](int term, const Column& column) {
            if (!has_outcomes_) take_answers(term, column);
            if (has_outcomes_ || terms().node(term).cost <= plain_term + 2)
              take_tests(term, column);
          },
          budget) {
  for (int row = 0; row < sample_rows; ++row) {
    values_.push_back(sample_[row].value);
    losses_.set(row, sample_[row].value != 0);
  }
  for (const Number& number : vocabulary.numbers) {
    if (number.value < small_numbers) number_costs_[number.value] = number.cost;
  }
}

void Pieces::grow(double most_work) {
  features_.grow(++cost_reached_, most_work - work_);
  sort_by_cost(tests_, sorted_tests_, budget_);
  if (!has_outcomes_) return sort_by_cost(answers_, sorted_answers_, budget_);
  budget_.reserve(static_cast<double>(sorted_tests_.size() * sizeof(Piece)));
  sorted_answers_.clear();
  sorted_answers_.reserve(sorted_tests_.size() + 1);
  sorted_answers_.push_back({losses_, 0, always});
  for (const Piece& test : sorted_tests_) {
    sorted_answers_.push_back({~(test.rows ^ losses_), test.cost, test.index});
  }
}

void Pieces::add_test(Rows rows, Test test) {
  if (rows.has(1)) {
    rows = ~rows;
    test.comparison.is_negated = true;
  }
  if ((rows & fitted_rows).is_empty()) return;
  if (const std::uint32_t known = tests_.find(rows); known == HashIndex::absent) {
    tests_.add(rows, test, budget_);
  } else if (test.cost < tests_[known].value.cost) {
    tests_[known].value = test;
  }
}

// Whether many rows on one side of a test have the same outcome, and all that side's do.
bool Pieces::settles_much(const Rows& rows) const {
  return has_outcomes_ && std::ranges::any_of(std::array{rows, ~rows}, [&](const Rows& side) {
           const Rows fitted = side & fitted_rows;
           return (fitted.is_within(losses_) || fitted.is_within(~losses_)) &&
                  fitted.count() >= many_rows;
         });
}

void Pieces::take_tests(int term, const Column& column) {
  work_ += 2 * sample_rows;
  // The negative rows, those of each small number, and the rest.
  std::array<Rows, small_numbers + 2> by_value = {};
  for (int bit = 0; bit < 64; ++bit) {
    for (int word = 0; word < sample_rows / 64; ++word) {
      const int value = std::clamp(column[word * 64 + bit], -1, small_numbers);
      by_value[value + 1].words[word] |= std::uint64_t{1} << bit;
    }
  }
  const int term_cost = terms().node(term).cost;
  const bool is_bounded = terms().is_bounded(term);
  const int tried = term_cost <= plain_term || is_bounded ? small_numbers : 5;
  const auto compare = [&](const Rows& rows, int number, bool is_equality) {
    const Comparison comparison{term, number, is_equality};
    const int cost = terms().cost(comparison, number < 0 ? 0 : number_costs_[number]);
    if ((term_cost <= plain_term &&
         (number_costs_[std::max(number, 0)] < unlisted_cost || is_bounded)) ||
        number <= (term_cost <= plain_term + 1 ? 1 : 0) || settles_much(rows)) {
      add_test(rows, {comparison, 0, cost});
    }
  };
  if (terms().node(term).form == Terms::Form::truth) return compare(by_value[2], 1, true);
  Rows at_most = by_value[0];
  const auto has_lower = [&] { return !(at_most & fitted_rows).is_empty(); };

  for (int number = 0; number < tried; ++number) {
    const Rows& equal = by_value[number + 1];
    if (equal.is_empty()) continue;
    compare(equal, number, true);
    if (has_lower() || (!at_most.is_empty() && !is_bounded))
      compare(at_most | equal, number, false);
    at_most = at_most | equal;
  }
  if (!(by_value[0] & fitted_rows).is_empty()) compare(by_value[0], -1, false);
  if (!has_outcomes_ || (!is_bounded && term_cost > plain_term)) return;

  // The values at which every row loses, and those at which some row does.
  for (const bool needs_all : {true, false}) {
    Rows rows;
    std::uint64_t members = 0;
    for (int number = 0; number < small_numbers; ++number) {
      const Rows equal = by_value[number + 1] & fitted_rows;
      if ((equal & losses_).is_empty() || (needs_all && !equal.is_within(losses_))) continue;
      rows = rows | by_value[number + 1];
      members |= std::uint64_t{1} << number;
    }
    const int count = std::popcount(members);
    if (count < 2) continue;
    const bool is_range = std::has_single_bit((members >> std::countr_zero(members)) + 1);
    // Scattered values of a term that grows without end are special cases, and no rule.
    if (is_range || is_bounded) {
      add_test(rows, {{term}, members, term_cost + (is_range ? 3 : 2 + count)});
    }
  }
}

void Pieces::take_answers(int term, const Column& column) {
  work_ += sample_rows;
  const int cost = terms().node(term).cost;
  const auto add = [&](const Rows& rows, const Answer& answer) {
    if (const std::uint32_t known = answers_.find(rows); known == HashIndex::absent) {
      answers_.add(rows, answer, budget_);
    } else if (answer.cost < answers_[known].value.cost) {
      answers_[known].value = answer;
    }
  };
  int agreeing = 0;
  for (int row = 1; row < sample_rows; ++row) agreeing += column[row] == values_[row] ? 1 : 0;
  if (agreeing >= (cost <= plain_term ? 1 : many_rows)) {
    Rows right;
    for (int row = 0; row < sample_rows; ++row) right.set(row, column[row] == values_[row]);
    add(right, {term, cost, -1});
  }
  if (!terms().is_bounded(term)) return;

  // A table, as the later rows would have it. It may be wrong on a few.
  std::vector<int> table;
  Rows right;
  for (int row = sample_rows - 1, wrong = 0; row >= 0; --row) {
    const int index = column[row];
    if (index < 0 || index >= small_numbers || wrong > many_rows) return;
    if (std::ssize(table) <= index) table.resize(index + 1, -1);
    if (table[index] < 0) table[index] = values_[row];
    right.set(row, table[index] == values_[row]);
    wrong += right.has(row) ? 0 : 1;
  }
  std::ranges::replace(table, -1, 0);
  add(right, {term, cost + 2 + static_cast<int>(table.size()), static_cast<int>(tables_.size())});
  tables_.push_back(std::move(table));
}

std::optional<Piece> Pieces::find_test(const Rows& rows) const {
  const std::uint32_t index = tests_.find(rows.has(1) ? ~rows : rows);
  if (index == HashIndex::absent) return std::nullopt;
  return Piece{tests_[index].key, tests_[index].value.cost, static_cast<int>(index)};
}

Phrase Pieces::test_phrase(int index, bool is_negated) const {
  Test test = tests_[index].value;
  test.comparison.is_negated = test.comparison.is_negated != is_negated;
  if (test.members == 0) return terms().phrase(test.comparison);
  std::vector<int> members;
  for (int number = 0; number < small_numbers; ++number) {
    if ((test.members >> number & 1) != 0) members.push_back(number);
  }
  const Phrase phrase = membership(terms().phrase(test.comparison.term), members);
  return test.comparison.is_negated ? Phrase{"!" + phrase.inside(Binding::whole)} : phrase;
}

Phrase Pieces::answer_phrase(int index, bool is_negated) const {
  if (index == always) return numeral(is_negated ? 0 : 1);
  if (has_outcomes_) return test_phrase(index, is_negated);
  const Answer& answer = answers_[index].value;
  const Phrase term = terms().phrase(answer.term);
  return answer.table < 0 ? term : table_entry(tables_[answer.table], term);
}

Phrase Pieces::difference_phrase(int first, int second, bool is_negated) const {
  const Comparison& a = tests_[first].value.comparison;
  const Comparison& b = tests_[second].value.comparison;
  // Each is put as it was formed, without its negation.
  const bool are_alike = is_negated != (a.is_negated != b.is_negated);
  const std::optional<int> u = terms().parity_of(a.term);
  const std::optional<int> v = terms().parity_of(b.term);
  if (u && v && tests_[first].value.members == 0 && tests_[second].value.members == 0) {
    const Phrase sum = infix(terms().phrase(*v), "+", Binding::sum, terms().phrase(*u));
    return infix(infix(sum, "%", Binding::product, numeral(2)), "==", Binding::comparison,
                 numeral((a.number + b.number + (are_alike ? 0 : 1)) % 2));
  }
  return infix(test_phrase(first, a.is_negated), are_alike ? "==" : "!=", Binding::comparison,
               test_phrase(second, b.is_negated));
}

}  // namespace cairn::guessing
