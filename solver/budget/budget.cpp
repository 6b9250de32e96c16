#include "solver/budget/budget.hpp"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <mutex>
#include <optional>
#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include "solver/budget/errors.hpp"
#include "solver/budget/machine.hpp"

namespace cairn {

struct Budget::Shared {
  Progress progress;
  std::atomic<double> next_memory_check = 0;
  // TBB is started by the first loop that needs it, since small runs end sooner than it starts.
  std::once_flag started;
  std::optional<tbb::global_control> control;
  std::optional<tbb::task_arena> arena;
};

Budget::Budget(Limits limits, Progress progress)
    : limits_(limits), deadline_(limits.seconds), shared_(std::make_shared<Shared>()) {
  if (limits.threads < 0 || std::isnan(limits.seconds))
    throw BadInput("a budget needs 0 threads or more, and a number of seconds");
  if (limits_.threads == 0) limits_.threads = usable_cores();
  const std::uint64_t usable = usable_memory_bytes();
  limits_.memory_bytes =
      limits.memory_bytes == 0 ? usable / 5 * 4 : std::min(limits.memory_bytes, usable / 10 * 9);
  shared_->progress = std::move(progress);
}

Budget Budget::portion(double seconds) const {
  Budget part = *this;
  if (seconds < seconds_left()) {
    part.limits_.seconds = seconds;
    part.deadline_ = clock_.seconds() + seconds;
  }
  return part;
}

Budget Budget::quietly() const {
  Budget quiet = *this;
  quiet.is_quiet_ = true;
  return quiet;
}

Budget Budget::grace(double seconds) const {
  Budget extra = quietly();
  extra.limits_.seconds = seconds;
  extra.deadline_ = clock_.seconds() + seconds;
  extra.in_grace_ = true;
  extra.limits_.threads = 1;
  extra.limits_.memory_bytes = std::max(memory_limit(), resident_bytes()) / 20 * 21;
  return extra;
}

void Budget::check() const {
  if (interrupted_ && !in_grace_) throw Inconclusive("interrupted");
  const double now = clock_.seconds();
  if (now >= deadline_) {
    throw Inconclusive(fmt::format("the time limit of {:.4g} s was reached", limits_.seconds));
  }
  if (now >= shared_->next_memory_check.load(std::memory_order_relaxed)) {
    shared_->next_memory_check.store(now + 0.002, std::memory_order_relaxed);
    reserve(0);
  }
}

double Budget::spare_bytes() const {
  return static_cast<double>(memory_limit()) - static_cast<double>(resident_bytes());
}

void Budget::reserve(double bytes) const {
  // Small allocations are left to check(), since asking what is resident takes microseconds.
  if ((bytes > 0 && bytes < 256 * 1024) || bytes <= spare_bytes()) return;
  throw Inconclusive(fmt::format("the memory limit of {} was reached",
                                 describe_bytes(static_cast<double>(memory_limit()))));
}

void Budget::report(std::string_view stage, double fraction) const {
  if (shared_->progress && !is_quiet_) shared_->progress(stage, fraction);
}

void Budget::parallel_for(std::size_t tasks, const std::function<void(std::size_t)>& body) const {
  if (threads() == 1 || tasks <= 1) {
    for (std::size_t task = 0; task < tasks; ++task) body(task);
    return;
  }
  std::call_once(shared_->started, [&] {
    shared_->control.emplace(tbb::global_control::max_allowed_parallelism, threads());
    shared_->arena.emplace(threads());
  });
  // A cancelled TBB loop returns normally with part of its work undone, so count what ran.
  std::atomic<std::size_t> finished = 0;
  shared_->arena->execute([&] {
    tbb::parallel_for(
        std::size_t{0}, tasks,
        [&](std::size_t task) {
          body(task);
          ++finished;
        },
        tbb::simple_partitioner());
  });
  if (finished != tasks) throw Inconclusive("a parallel loop was cancelled");
}

std::string why_stopped(const std::function<void()>& work) {
  try {
    work();
    return "";
  } catch (const Inconclusive& stop) {
    return stop.what();
  } catch (const std::bad_alloc&) {
    return "out of memory";
  }
}

}  // namespace cairn
