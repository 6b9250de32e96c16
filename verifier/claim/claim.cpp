#include "verifier/claim/claim.hpp"

#include <fmt/format.h>

#include "solver/expression/gather.hpp"
#include "solver/expression/parser.hpp"

namespace cairn {
namespace {

// One position, with each aggregate worked out when it is first read.
template <class Size>
class WholePosition {
 public:
  WholePosition(const Claim& claim, std::span<const Size> sizes)
      : expression_(claim.expression),
        sizes_(sizes),
        variables_{std::ssize(sizes), sizes.empty() ? 0 : sizes.back()} {}

  std::int64_t variable(int slot) const { return variables_[slot]; }

  Value pile(std::int64_t index) const {
    if (index < -std::ssize(sizes_) || index >= std::ssize(sizes_)) return {0, Fault::no_entry};
    return {sizes_[index < 0 ? index + std::ssize(sizes_) : index]};
  }

  Value aggregate(int index) {
    if (aggregates_.size() <= static_cast<std::size_t>(index)) aggregates_.resize(index + 1);
    if (!aggregates_[index]) {
      const auto outer = variables_;
      const Value value = gather(expression_.aggregates[index]);
      aggregates_[index] = value;
      variables_ = outer;
    }
    return *aggregates_[index];
  }

 private:
  Value gather(const Aggregate& aggregate) {
    Gatherer gatherer(aggregate);
    for (std::int64_t first = 0, end = 0; first < std::ssize(sizes_); first = end) {
      while (end < std::ssize(sizes_) && sizes_[end] == sizes_[first]) ++end;
      variables_[Claim::size] = sizes_[first];
      variables_[Claim::multiplicity] = end - first;
      const std::int64_t last = aggregate.kind == Aggregate::Kind::distinct ? first : end - 1;
      for (std::int64_t index = first; index <= last; ++index) {
        variables_[Claim::index] = index;
        gatherer.add(evaluate(expression_, aggregate.body, *this));
      }
      gatherer.check_overflow();
    }
    return gatherer.result();
  }

  const Expression& expression_;
  std::span<const Size> sizes_;
  std::array<std::int64_t, Claim::index + 1> variables_;
  boost::container::small_vector<std::optional<Value>, 4> aggregates_;
};

void require_parsed(const Claim& claim) {
  if (claim.root >= 0 && claim.root < std::ssize(claim.expression.terms)) return;
  throw BadInput("a claim must come from parse_claim()");
}

}  // namespace

Claim parse_claim(std::string_view text, const Constants& constants, std::string_view what,
                  std::span<const std::string> unknowns) {
  using Kind = Aggregate::Kind;
  Claim claim{std::string(text)};
  Parser parser(text, what, constants, claim.expression);
  parser.define_variable("n", Claim::pile_count);
  parser.define_variable("max", Claim::largest);
  const std::string home = "an aggregate, such as sum(), xor(), count(), all() or any()";
  parser.define_variable("x", Claim::size, home);
  parser.define_variable("m", Claim::multiplicity, home);
  parser.define_variable("i", Claim::index, home);
  for (int at = 0; at < std::ssize(unknowns); ++at)
    parser.define_variable(unknowns[at], Claim::index + 1 + at);
  const auto of_sizes = [&](Kind kind) {
    return parser.add(Aggregate{kind, parser.add_variable(Claim::size)});
  };
  parser.define("min", {[&] { return of_sizes(Kind::smallest); }});
  parser.define("total", {[&] { return of_sizes(Kind::sum); }});
  parser.define("distinct",
                {[&] { return parser.add(Aggregate{Kind::distinct, parser.add_number(1)}); }});
  parser.define("paired", {[&] {
                  const int odd =
                      parser.add({Operation::remainder, parser.add_variable(Claim::multiplicity),
                                  parser.add_number(2)});
                  return parser.add(Aggregate{
                      Kind::all, parser.add({Operation::equal, odd, parser.add_number(0)})});
                }});
  parser.define("pile", {[&] { return parser.add({Operation::pile, parser.read_index()}); }});

  claim.root = parser.read_expression();
  if (!parser.rest().empty()) parser.fail_expecting("an operator or the end");
  return claim;
}

Value value_at(const Claim& claim, std::span<const std::int64_t> sizes) {
  require_parsed(claim);
  WholePosition position(claim, sizes);
  return evaluate(claim.expression, claim.root, position);
}

Value value_at(const Claim& claim, Piles sizes) {
  require_parsed(claim);
  WholePosition position(claim, sizes);
  return evaluate(claim.expression, claim.root, position);
}

bool holds(const Claim& claim, Piles sizes, std::string_view what) {
  const Value value = value_at(claim, sizes);
  if (value.fault == Fault::none) return value.number != 0;
  throw BadInput(fmt::format("the {} has no value at {}{}: {}. Guard it with &&, || or ?:", what,
                             sizes.empty() ? "the empty position " : "", to_string(sizes),
                             describe(value.fault)));
}

}  // namespace cairn
