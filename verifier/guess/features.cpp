#include "verifier/guess/features.hpp"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <utility>

#include "solver/expression/gather.hpp"

namespace cairn::guessing {
namespace {

constexpr int costliest_body = 7;
constexpr double most_work_on_bodies = 5e7;
constexpr int largest_body = 1 << 18;
constexpr int largest_bitsum = 1 << 28;  // larger ones are told apart from 0 only

struct Name {
  const char* text;
  int cost;
  Binding binding = Binding::whole;
  int least_piles = 0;  // in the largest position of the sample, for it to be of use
  int most_piles = cairn::most_piles;
};

constexpr std::array<Name, 10> position_names = {{
    {"n", 1, Binding::whole, 2},
    {"total", 1},
    {"max", 1, Binding::whole, 2},
    {"min", 1, Binding::whole, 2},
    {"paired", 2, Binding::whole, 2},
    {"distinct", 2, Binding::whole, 2},
    {"total - max", 2, Binding::sum, 2},
    {"max - min", 2, Binding::sum, 2},
    {"max - (n == 2 ? min : 0)", 3, Binding::sum, 2, 2},
    {"n > 1 ? pile[-2] : 0", 3, Binding::choice, 3},
}};

constexpr std::array<Name, 10> pile_names = {{
    {"x", 1},
    {"max", 1},
    {"min", 1},
    {"m", 2},
    {"i", 2},
    {"n", 2},
    {"total", 2},
    {"xor(x)", 2},
    {"x - (i ? pile[i - 1] : 0)", 3, Binding::sum, 3},
    {"n - i", 3, Binding::sum, 3},
}};

std::vector<int> ends_of_piles(std::span<const Example> sample) {
  std::vector<int> ends;
  int end = 1;  // the bodies' row 0 stays unused
  for (const Example& example : sample) ends.push_back(end += example.position.pile_count());
  return ends;
}

}  // namespace

Features::Features(std::span<const Example> sample, bool is_of_x, Vocabulary& vocabulary,
                   Terms::Visitor visit, const Budget& budget)
    : sample_(sample),
      is_of_x_(is_of_x),
      vocabulary_(vocabulary),
      ends_(ends_of_piles(sample)),
      bodies_(vocabulary, ends_.back(), nullptr, {}, budget),
      terms_(vocabulary, sample_rows, &bodies_, std::move(visit), budget),
      running_(ends_.back()) {
  for (const Example& example : sample) {
    most_piles_ = std::max(most_piles_, example.position.pile_count());
  }
}

void Features::name_positions(int cost) {
  for (const Name& name : position_names) {
    if (name.cost != cost || name.least_piles > most_piles_ || name.most_piles < most_piles_)
      continue;
    const Claim claim = parse_claim(name.text);
    std::ranges::transform(sample_, gathered_.begin(), [&](const Example& example) {
      return value_at(claim, example.position.sizes()).number;
    });
    const auto form = claim.text == "paired" ? Terms::Form::truth : Terms::Form::name;
    terms_.add_name({is_of_x_ ? "x" : name.text, name.binding}, {.form = form, .cost = cost},
                    gathered_);
  }
}

void Features::name_piles(int cost) {
  const auto add = [&](const Phrase& name) {
    std::vector<Claim> at_pile;
    at_pile.reserve(most_piles_);
    for (int pile = 0; pile < most_piles_; ++pile) {
      at_pile.push_back(parse_claim(fmt::format("sum(i == {} ? ({}) : 0)", pile, name.text)));
    }
    Column column(1);
    bool varies = false;
    for (const Example& example : sample_) {
      for (int pile = 0; pile < example.position.pile_count(); ++pile) {
        column.push_back(
            static_cast<int>(value_at(at_pile[pile], example.position.sizes()).number));
        varies = varies || (pile > 0 && column.back() != column[column.size() - 2]);
      }
    }
    bodies_.add_name(name, {.cost = cost, .varies_by_pile = varies}, column);
  };
  for (const Name& name : pile_names) {
    if (name.cost == cost && name.least_piles <= most_piles_) add({name.text, name.binding});
  }
  for (const Fit& formula : vocabulary_.known) {
    if (std::min(formula.cost, 2) == cost) add(formula.phrase);
  }
}

void Features::gather(Terms::Form form, int number, int cost, const Terms::Operand& body) {
  using Form = Terms::Form;
  const Column& cells = body.column;
  gathered_cells_ += static_cast<double>(cells.size());
  // One pass over all the piles, of which each position then takes its share.
  const auto run = [&](auto step, auto share) {
    std::uint32_t amount = 0;
    for (std::size_t row = 1; row < cells.size(); ++row) {
      running_[row] = static_cast<int>(amount = step(amount, cells[row]));
    }
    std::uint32_t before = 0;
    for (int row = 0; row < sample_rows; ++row) {
      const auto after = static_cast<std::uint32_t>(running_[ends_[row] - 1]);
      gathered_[row] = static_cast<int>(share(after, std::exchange(before, after)));
    }
  };
  const auto count = [&](auto test) {
    run([&](std::uint32_t sum, int cell) { return sum + (test(cell, number) ? 1 : 0); },
        std::minus());
  };
  const auto one_by_one = [&](const Aggregate& aggregate, int of_every_other = 1) {
    for (int row = 0; row < sample_rows; ++row) {
      Gatherer gatherer(aggregate);
      for (int down = 0; down < sample_[row].position.pile_count(); ++down) {
        gatherer.add({cells[ends_[row] - 1 - down] * (down % 2 == 0 ? 1 : of_every_other)});
      }
      const Value value = gatherer.result();
      gathered_[row] = static_cast<int>(value.fault == Fault::none
                                            ? std::min<std::int64_t>(value.number, largest_bitsum)
                                            : largest_bitsum);
    }
    gathered_cells_ += 8.0 * static_cast<double>(cells.size());
  };
  if (form == Form::sum) run(std::plus(), std::minus());
  if (form == Form::xor_over) run(std::bit_xor(), std::bit_xor());
  if (form == Form::count_equal) count(std::equal_to());
  if (form == Form::count_unequal) count(std::not_equal_to());
  if (form == Form::count_at_most) count(std::less_equal());
  if (form == Form::count_above) count(std::greater());
  if (form == Form::gcd_over) one_by_one({Aggregate::Kind::gcd});
  if (form == Form::mex) one_by_one({Aggregate::Kind::mex});
  if (form == Form::bitsum) one_by_one({.kind = Aggregate::Kind::bitsum, .base = number});
  if (form == Form::alternating_sum) one_by_one({Aggregate::Kind::sum}, -1);
  if (form == Form::alternate_xor) one_by_one({Aggregate::Kind::bit_xor}, 0);
  terms_.add({form, body.term, number, cost}, gathered_);
}

void Features::gather_all(int cost, double most_work) {
  using Form = Terms::Form;
  for (int spent = 1; spent < cost; ++spent) {
    for (const Terms::Operand& body : bodies_.operands(cost - spent)) {
      const Terms::Node node = bodies_.node(body.term);
      if (!node.varies_by_pile || body.magnitude > largest_body || work() > most_work) continue;
      for (const auto& [number, number_cost] : vocabulary_.numbers) {
        if (number < body.least || number > body.most) continue;
        if (std::max(bodies_.cost({body.term, number}, number_cost), node.cost + 1) != cost)
          continue;
        for (const Form form :
             {Form::count_equal, Form::count_unequal, Form::count_at_most, Form::count_above}) {
          gather(form, number, cost, body);
        }
      }
      if (spent == 1) gather(Form::sum, 0, cost, body);
      if (spent == 3 && most_piles_ > 2) gather(Form::alternating_sum, 0, cost, body);
      if (body.least < 0) continue;
      // Of bits, a count says it more plainly.
      if (body.most <= 1) continue;
      if (spent == 1) gather(Form::xor_over, 0, cost, body);
      // Of a formula, these two are rare.
      if (spent == (node.form == Form::name ? 1 : 3)) gather(Form::gcd_over, 0, cost, body);
      if (spent == (node.cost <= 3 ? 1 : 3)) gather(Form::mex, 0, cost, body);
      if (spent == 2 && most_piles_ > 2) gather(Form::alternate_xor, 0, cost, body);
      for (const auto& [base, base_cost] : vocabulary_.numbers) {
        if (base > 2 && base < most_piles_ && spent == base_cost + 1 && node.cost <= 3) {
          gather(Form::bitsum, base, cost, body);
        }
      }
    }
  }
}

void Features::grow(int cost, double most_work) {
  name_positions(cost);
  if (most_piles_ > 1 && cost > 1) {
    if (cost - 1 <= costliest_body) {
      name_piles(cost - 1);
      bodies_.grow(cost - 1, most_work_on_bodies);
    }
    // Half is left for the terms that are built on cheaper aggregates.
    gather_all(cost, (work() + most_work) / 2);
  }
  terms_.grow(cost, most_work - (work() - terms_.work()));
}

}  // namespace cairn::guessing
