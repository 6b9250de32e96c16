// A rule's terms as straight-line code, each evaluated in the outermost loop that it can be.
//
// Every term is evaluated, needed or not. One that faults, or grows very large, is `doubtful`, and
// so is whatever needs it. The caller leaves a pile with a doubtful move to the literal rules,
// which alone report faults.
#pragma once

#include <cstdint>
#include <vector>

#include "solver/heap/shape.hpp"

namespace cairn::heap {

inline constexpr std::int64_t doubtful = INT64_MIN;

class Program {
 public:
  Program(const Rule& rule, const Shape& shape);

  // Sets a variable, and evaluates the terms of its depth.
  void set(int slot, std::int64_t value, int depth) {
    registers_[slot] = value;
    for (const Step& step : steps_[depth]) registers_[step.result] = evaluate(step);
  }

  // Below 2^60 in magnitude, so that a few can be added, unless it is doubtful.
  std::int64_t operator[](int term) const { return registers_[places_[term]]; }

 private:
  // Its numbers are registers.
  struct Step {
    Operation operation;
    int result;
    int first;
    int second;
    int third;
    const std::vector<int>* list;
  };

  static std::int64_t checked(std::int64_t number) {
    return number > -(std::int64_t{1} << 60) && number < std::int64_t{1} << 60 ? number : doubtful;
  }

  std::int64_t evaluate(const Step& step) const {
    const std::int64_t a = registers_[step.first];
    const std::int64_t b = registers_[step.second];
    if (a != doubtful && b != doubtful) {
      if (step.operation == Operation::subtract) return checked(a - b);
      if (step.operation == Operation::add) return checked(a + b);
      if (step.operation == Operation::divide && b != 0) return a / b;
    }
    return evaluate_any(step, a, b);
  }
  std::int64_t evaluate_any(const Step& step, std::int64_t a, std::int64_t b) const;

  std::vector<int> places_;  // by term: its register. The variables come first, by slot.
  std::vector<std::int64_t> registers_;
  std::vector<std::vector<Step>> steps_;  // by depth
};

}  // namespace cairn::heap
