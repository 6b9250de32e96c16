// The threads, memory and time that a run may spend.
//
// Limits are cooperative: every long loop calls check(), and every large allocation is announced
// with reserve(). Both throw Inconclusive, so work that was cut short never returns a result.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <functional>
#include <limits>
#include <memory>
#include <string_view>

namespace cairn {

class Stopwatch {
 public:
  double seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
  }

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

struct Limits {
  int threads = 0;                 // 0: the usable cores
  std::uint64_t memory_bytes = 0;  // 0: most of the usable memory
  double seconds = std::numeric_limits<double>::infinity();
};

class Budget {
 public:
  // Told what is being done and roughly which fraction of it is over.
  using Progress = std::function<void(std::string_view stage, double fraction)>;

  explicit Budget(Limits limits = {}, Progress progress = {});

  // A share of this budget: the same threads and memory, for at most `seconds` from now.
  Budget portion(double seconds) const;

  // The same budget, for a part of a job that reports its own progress.
  Budget quietly() const;

  // A moment in which to salvage results after this budget ran out. It ignores interruption.
  Budget grace(double seconds) const;

  // Stops every budget at its next check. Safe in a signal handler.
  static void interrupt() { interrupted_ = true; }
  static bool interrupted() { return interrupted_; }

  // Throws Inconclusive once a limit is reached. Takes about 30 ns, from any thread.
  void check() const;

  // Throws Inconclusive unless `bytes` more would fit.
  void reserve(double bytes) const;

  void report(std::string_view stage, double fraction) const;

  // Runs body(0) ... body(tasks - 1) on the threads, and rethrows if any of them throws.
  void parallel_for(std::size_t tasks, const std::function<void(std::size_t)>& body) const;

  int threads() const { return limits_.threads; }
  std::uint64_t memory_limit() const { return limits_.memory_bytes; }
  double spare_bytes() const;
  double seconds_left() const { return deadline_ - clock_.seconds(); }

 private:
  struct Shared;

  static inline std::atomic<bool> interrupted_ = false;

  Limits limits_;
  Stopwatch clock_;
  double deadline_;
  bool in_grace_ = false;
  bool is_quiet_ = false;
  std::shared_ptr<Shared> shared_;
};

// Checks a budget once in every so many steps of a hot loop. Each thread needs its own.
class Pulse {
 public:
  explicit Pulse(const Budget& budget) : budget_(&budget) {}

  void step(std::size_t steps = 1) {
    steps_ += steps;
    if (steps_ < 4096) return;
    steps_ = 0;
    budget_->check();
  }

 private:
  const Budget* budget_;
  std::size_t steps_ = 0;
};

// Runs `work`, and returns why it stopped if it ran out of budget or of memory, else "".
std::string why_stopped(const std::function<void()>& work);

}  // namespace cairn
