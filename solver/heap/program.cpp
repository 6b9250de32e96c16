#include "solver/heap/program.hpp"

#include "solver/expression/evaluate.hpp"

namespace cairn::heap {

Program::Program(const Rule& rule, const Shape& shape)
    : registers_(rule.slot_count()), steps_(shape.loops.size() + 2) {
  for (const auto& [operation, first, second, third, value] : rule.expression.terms) {
    const int depth = shape.depths[places_.size()];
    if (operation == Operation::variable) {
      places_.push_back(static_cast<int>(value));
      continue;
    }
    places_.push_back(static_cast<int>(registers_.size()));
    registers_.push_back(checked(value));
    if (operation == Operation::number) continue;
    const bool has_list = operation == Operation::entry || operation == Operation::member;
    const int operands = operand_count(operation);
    steps_[depth].push_back({operation, places_.back(), places_[first],
                             places_[operands > 1 ? second : first],
                             places_[operands > 2 ? third : first],
                             has_list ? &rule.expression.lists[value] : nullptr});
  }
}

std::int64_t Program::evaluate_any(const Step& step, std::int64_t a, std::int64_t b) const {
  if (a == doubtful) return doubtful;
  const std::int64_t c = registers_[step.third];
  switch (step.operation) {
    case Operation::choose:
      return a != 0 ? b : c;
    case Operation::logical_and:
    case Operation::logical_or:
      if ((a != 0) == (step.operation == Operation::logical_or)) return a != 0 ? 1 : 0;
      break;
    case Operation::entry:
      return a >= 0 && a < std::ssize(*step.list) ? (*this)[(*step.list)[a]] : doubtful;
    case Operation::member: {
      std::int64_t found = 0;
      for (const int member : *step.list) {
        if ((*this)[member] == doubtful) return doubtful;
        if ((*this)[member] == a) found = 1;
      }
      return found;
    }
    case Operation::within:
      return b == doubtful || c == doubtful ? doubtful : std::int64_t{b <= a && a <= c};
    default:
      break;
  }
  if (b == doubtful) return doubtful;
  const Value value = arithmetic(step.operation, a, b);
  return value.fault == Fault::none ? checked(value.number) : doubtful;
}

}  // namespace cairn::heap
