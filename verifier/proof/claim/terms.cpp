#include "verifier/proof/claim/terms.hpp"

#include <fmt/format.h>

#include "solver/expression/evaluate.hpp"
#include "verifier/proof/deciders/simplify.hpp"
#include "verifier/proof/prove.hpp"

namespace cairn::logic {
namespace {

bool has_few_values(const Number& number) { return number.span().is_within(most_cases - 1); }

Valued choose_valued(Truth condition, const Valued& yes, const Valued& no) {
  return {choose(condition, yes.number, no.number), branch(condition, yes.faults, no.faults)};
}

Valued by_value(const Number& number, std::string_view what,
                const std::function<Valued(std::int64_t)>& at) {
  if (!has_few_values(number)) refuse_to_translate(what);
  const auto [least, most] = number.span();
  Valued result = at(*most);
  for (std::int64_t value = *most; value > *least; --value) {
    result = choose_valued(equal(number, value - 1), at(value - 1), result);
  }
  return result;
}

// C rounds toward zero.
Number truncated(Operation operation, const Number& number, std::int64_t divisor) {
  const Number size = magnitude(Number(divisor));
  if (operation == Operation::remainder) {
    const Truth is_negative = below(number, 0);
    if (is_negative == false) return floor_remainder(number, size.constant);
    const Number negative = -floor_remainder(-number, size.constant);
    return choose(is_negative, negative, floor_remainder(number, size.constant));
  }
  const Number quotient = floor_quotient(magnitude(number), size.constant);
  return choose(below(number, 0), -quotient, quotient) * (divisor < 0 ? -1 : 1);
}

// The second operand is a constant.
Valued with_constant(Operation operation, const Number& number, std::int64_t constant) {
  if (operation == Operation::multiply) return {number * constant};
  if (operation == Operation::divide || operation == Operation::remainder) {
    return constant == 0 ? Valued{0, true} : Valued{truncated(operation, number, constant)};
  }
  if (constant < 0) return {0, true};
  if (constant > 62) refuse_to_translate("a shift by more than 62 places");
  const std::int64_t power = std::int64_t{1} << constant;
  return {operation == Operation::shift_left ? number * power : floor_quotient(number, power)};
}

std::string_view function_name(Operation operation) {
  static const std::map<Operation, std::string_view> names = {
      {Operation::square_root, "isqrt"}, {Operation::popcount, "popcount"},
      {Operation::omega, "omega"},       {Operation::gcd, "gcd"},
      {Operation::power, "pow"},         {Operation::logarithm, "log"}};
  return names.at(operation);
}

Valued tabulated(Operation operation, const Number& a, const Number& b) {
  const std::string what = fmt::format("{} of an unbounded number", function_name(operation));
  return by_value(a, what, [&](std::int64_t first) {
    return by_value(b, what, [&](std::int64_t second) {
      const Value value = arithmetic(operation, first, second);
      if (value.fault == Fault::overflow) refuse_to_translate("a power past 64 bits");
      return Valued{value.number, value.fault != Fault::none};
    });
  });
}

// An operation that reads all its operands.
Valued strict(Operation operation, const Number& a, const Number& b) {
  const auto by_second = [&](const Number& first, const Number& second, std::string_view what) {
    return by_value(second, what,
                    [&](std::int64_t value) { return with_constant(operation, first, value); });
  };
  switch (operation) {
    case Operation::negate:
      return {-a};
    case Operation::absolute:
      return {magnitude(a)};
    case Operation::add:
      return {a + b};
    case Operation::subtract:
      return {a - b};
    case Operation::multiply: {
      const bool swaps = a.is_constant() || !has_few_values(b);
      return by_second(swaps ? b : a, swaps ? a : b, "a product (*) of two unbounded numbers");
    }
    case Operation::divide:
      return by_second(a, b, "division (/) by an unbounded number");
    case Operation::remainder:
      return by_second(a, b, "the remainder (%) by an unbounded number");
    case Operation::shift_left:
    case Operation::shift_right:
      return by_second(a, b, "a shift (<< or >>) by an unbounded number");
    case Operation::bit_and:
      return {bitwise(Kind::bit_and, a, b)};
    case Operation::bit_xor:
      return {bitwise(Kind::bit_xor, a, b)};
    case Operation::bit_or:
      return {bitwise(Kind::bit_or, a, b)};
    case Operation::equal:
      return {indicator(equal(a, b))};
    case Operation::unequal:
      return {indicator(!equal(a, b))};
    case Operation::less:
      return {indicator(below(a, b))};
    case Operation::at_most:
      return {indicator(at_most(a, b))};
    case Operation::greater:
      return {indicator(below(b, a))};
    case Operation::at_least:
      return {indicator(at_most(b, a))};
    case Operation::minimum:
      return {smaller(a, b)};
    case Operation::maximum:
      return {larger(a, b)};
    case Operation::divides:
      return {indicator(divides(a, b))};
    default:
      return tabulated(operation, a, b);
  }
}

// The places where the count of ones is no multiple of the base. leaving[k] holds those where it
// leaves k + 1, and each number moves its own places on by one.
Number unbalanced_places(const Row& numbers, std::int64_t base) {
  Row leaving(std::min<std::int64_t>(base - 1, std::ssize(numbers)));
  Number unbalanced;
  for (const Number& number : numbers) {
    Number arriving = bitwise(Kind::bit_xor, number, bitwise(Kind::bit_and, number, unbalanced));
    unbalanced = 0;
    for (Number& places : leaving) {
      const Number departing = bitwise(Kind::bit_and, places, number);
      places = bitwise(Kind::bit_or, bitwise(Kind::bit_xor, places, departing), arriving);
      unbalanced = bitwise(Kind::bit_or, unbalanced, places);
      arriving = departing;
    }
  }
  return unbalanced;
}

Number least_missing(const Row& piles, const Row& numbers) {
  Number missing = std::ssize(numbers);
  for (std::int64_t value = std::ssize(numbers) - 1; value >= 0; --value) {
    std::vector<Truth> has;
    has.reserve(piles.size());
    for (std::size_t pile = 0; pile < piles.size(); ++pile) {
      has.push_back(is_there(piles[pile]) && equal(numbers[pile], value));
    }
    missing = choose(any_of(has), missing, value);
  }
  return missing;
}

}  // namespace

void refuse_to_translate(std::string_view what) {
  throw Inexpressible(fmt::format("no decider can express {}", what));
}

Truth divides(const Number& divisor, const Number& number) {
  const auto by = [&](std::int64_t value) {
    return Valued{indicator(value < 1 ? false : equal(floor_remainder(number, value), 0))};
  };
  const auto of = [&](std::int64_t value) {
    std::vector<Truth> is_one;
    for (std::int64_t factor = 1; factor <= value; ++factor) {
      if (value % factor == 0) is_one.push_back(equal(divisor, factor));
    }
    return Valued{indicator(any_of(is_one))};
  };
  const bool is_small = has_few_values(number) && number.span().is_at_most(1'000'000);
  constexpr std::string_view what = "the divisors of an unbounded number";
  return at_most(1, number) &&
         holds(is_small ? by_value(number, what, of) : by_value(divisor, what, by));
}

const Valued& Translator::value(int term, int pile) {
  const Term& wanted = expression_.terms[term];
  const std::pair key(term, wanted.operation == Operation::aggregate ? no_pile : pile);
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  if (as_bitsum(term) != nullptr) refuse_to_translate("a bitsum, other than whether it is 0");
  Valued valued = translate(wanted, pile);
  return known_[key] = std::move(valued);
}

// A bitsum in base 2 is an xor, and has a value like any other.
const Aggregate* Translator::as_bitsum(int term) const {
  const Term& wanted = expression_.terms[term];
  if (wanted.operation != Operation::aggregate) return nullptr;
  const Aggregate& aggregate = expression_.aggregates[wanted.value];
  return aggregate.kind == Aggregate::Kind::bitsum && aggregate.base > 2 ? &aggregate : nullptr;
}

Valued Translator::truth(int term, int pile) {
  const Aggregate* bitsum = as_bitsum(term);
  const Valued valued = bitsum != nullptr ? aggregate(*bitsum) : value(term, pile);
  return {indicator(holds(valued)), valued.faults};
}

Valued Translator::translate(const Term& term, int pile) {
  const auto is_zero = [&](int at) { return expression_.terms[at] == Term(); };
  switch (term.operation) {
    case Operation::number:
      return {term.value};
    case Operation::variable:
      return {names_(static_cast<int>(term.value), pile)};
    case Operation::aggregate:
      return aggregate(expression_.aggregates[term.value]);
    case Operation::entry:
    case Operation::member:
      return listed(term, pile);
    case Operation::logical_not:
    case Operation::logical_and:
    case Operation::logical_or:
    case Operation::choose:
      return lazy(term, pile);
    case Operation::equal:
    case Operation::unequal:
      if (is_zero(term.first) || is_zero(term.second)) {
        const Valued other = truth(is_zero(term.first) ? term.second : term.first, pile);
        return {indicator(term.operation == Operation::equal ? !holds(other) : holds(other)),
                other.faults};
      }
      break;
    default:
      break;
  }
  const Valued a = value(term.first, pile);
  const Valued b = operand_count(term.operation) > 1 ? value(term.second, pile) : Valued{0};
  Valued result{0};
  if (term.operation == Operation::within) {
    result = value(term.third, pile);
    result.number = indicator(at_most(b.number, a.number) && at_most(a.number, result.number));
  } else {
    result = term.operation == Operation::pile ? pile_at(piles_, a.number)
                                               : strict(term.operation, a.number, b.number);
  }
  return {result.number, any_of({a.faults, b.faults, result.faults})};
}

// A part that is skipped cannot fault, and need not even be expressible.
Valued Translator::lazy(const Term& term, int pile) {
  const Valued first = truth(term.first, pile);
  const Truth condition = holds(first);
  if (term.operation == Operation::logical_not) return {indicator(!condition), first.faults};
  const auto arm = [&](bool is_taken) -> Valued {
    if (condition == !is_taken) return {0};
    if (term.operation == Operation::choose)
      return value(is_taken ? term.second : term.third, pile);
    const bool settles = is_taken == (term.operation == Operation::logical_or);
    return settles ? Valued{is_taken ? 1 : 0} : truth(term.second, pile);
  };
  const Valued yes = arm(true);
  const Valued result = choose_valued(condition, yes, arm(false));
  return {result.number, first.faults || result.faults};
}

Valued Translator::listed(const Term& term, int pile) {
  const Valued first = value(term.first, pile);
  const std::vector<int>& items = expression_.lists[term.value];
  if (term.operation == Operation::member) {
    std::vector<Truth> matches;
    std::vector<Truth> faults = {first.faults};
    for (const int item : items) {
      matches.push_back(equal(first.number, value(item, pile).number));
      faults.push_back(value(item, pile).faults);
    }
    return {indicator(any_of(matches)), any_of(faults)};
  }
  Valued result = value(items.back(), pile);
  for (auto index = std::ssize(items) - 2; index >= 0; --index) {
    result = choose_valued(equal(first.number, index), value(items[index], pile), result);
  }
  return {result.number, any_of({first.faults, below(first.number, 0),
                                 at_most(std::ssize(items), first.number), result.faults})};
}

// Of a bitsum past base 2, a number that is 0 exactly when it is.
Valued Translator::aggregate(const Aggregate& wanted) {
  using enum Aggregate::Kind;
  if (wanted.kind == smallest) return {smallest_of(piles_)};
  if (wanted.kind == distinct) return {distinct_of(piles_)};
  const bool is_test = wanted.kind == count || wanted.kind == all || wanted.kind == any;
  Row bodies;  // 0 for a pile that is not there
  std::vector<Truth> faults;
  std::vector<Truth> passes;
  for (int pile = 0; pile < std::ssize(piles_); ++pile) {
    const Valued body = is_test ? truth(wanted.body, pile) : value(wanted.body, pile);
    const Truth counts = is_there(piles_[pile]);
    const Truth is_refused = wanted.kind == bitsum ? below(body.number, 0) : false;
    faults.push_back(counts && (body.faults || is_refused));
    bodies.push_back(body.number == piles_[pile] ? body.number : choose(counts, body.number, 0));
    if (is_test)
      passes.push_back(wanted.kind == all ? !counts || holds(body) : counts && holds(body));
  }
  Number result;
  if (wanted.kind == sum || wanted.kind == count) result = total_of(bodies);
  if (wanted.kind == all) result = indicator(simplified(all_of(passes), piles_.size()));
  if (wanted.kind == any) result = indicator(simplified(any_of(passes), piles_.size()));
  if (wanted.kind == mex) result = least_missing(piles_, bodies);
  if (wanted.kind == bitsum && wanted.base > 2) {
    for (Number& body : bodies) body = magnitude(body);
    result = unbalanced_places(bodies, wanted.base);
  } else if (wanted.kind == bit_xor || wanted.kind == bitsum) {
    for (const Number& body : bodies) result = bitwise(Kind::bit_xor, result, body);
  } else if (wanted.kind == gcd) {
    for (const Number& body : bodies) result = tabulated(Operation::gcd, result, body).number;
  }
  return {result, any_of(faults)};
}

}  // namespace cairn::logic
