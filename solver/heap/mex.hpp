// The least value that a pile's options miss.
//
// Single options are marked. Slides keep their values in windows, which move along from pile to
// pile. Splits are asked about each value that neither has.
#pragma once

#include "solver/heap/splits.hpp"
#include "solver/heap/window.hpp"

namespace cairn::heap {

class Mex {
 public:
  Mex(const PileValues& values, const Budget& budget)
      : values_(values), budget_(budget), pulse_(budget), splits_(values, marks_, budget) {}

  // Piles come in ascending order, and all smaller sizes must have their values.
  int of(int size, const Options& options);

 private:
  void open_window(const Slide& slide);
  int least_missing();

  const PileValues& values_;
  const Budget& budget_;
  Pulse pulse_;
  Marks marks_;
  std::vector<Window> windows_;
  std::vector<std::size_t> open_windows_;
  Splits splits_;
};

}  // namespace cairn::heap
