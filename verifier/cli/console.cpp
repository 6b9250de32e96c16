#include "verifier/cli/console.hpp"

#include <cstdio>
#include <fmt/format.h>
#include <mutex>
#include <unistd.h>
#include <utility>

#include "solver/budget/machine.hpp"
#include "verifier/system/files.hpp"

namespace cairn {
namespace {

class ProgressLine {
 public:
  void update(std::string_view stage, double fraction) {
    const std::lock_guard lock(mutex_);
    const double now = clock_.seconds();
    if (stage != stage_) {
      stage_ = stage;
      stage_start_ = now;
    }
    if (now < next_update_) return;
    next_update_ = now + 0.2;
    std::string line = fmt::format("\r{} {:.0f}%", stage, 100 * fraction);
    if (const double spent = now - stage_start_; fraction > 0 && spent > 0.2) {
      line += fmt::format(", about {} left", describe_seconds(spent * (1 - fraction) / fraction));
    }
    std::fputs((line + "\033[K").c_str(), stderr);
    shown_ = true;
  }

  void erase() {
    const std::lock_guard lock(mutex_);
    if (std::exchange(shown_, false)) std::fputs("\r\033[K", stderr);
  }

 private:
  std::mutex mutex_;
  Stopwatch clock_;
  std::string stage_;
  double stage_start_ = 0;
  double next_update_ = 0.5;
  bool shown_ = false;
};

ProgressLine terminal_line;

}  // namespace

void print(std::string_view text) {
  terminal_line.erase();
  write_all(STDOUT_FILENO, text, "to standard output");
}

void print_streamed(const std::function<void(const Sink&)>& write) {
  terminal_line.erase();
  write_streamed(STDOUT_FILENO, "to standard output", write);
}

void warn(std::string_view message) {
  terminal_line.erase();
  // If this fails too, there is nowhere left to say so.
  why_stopped([&] { write_all(STDERR_FILENO, fmt::format("cairn: {}\n", message), ""); });
}

Budget::Progress progress_line() {
  if (isatty(STDERR_FILENO) == 0) return {};
  return [](std::string_view stage, double fraction) { terminal_line.update(stage, fraction); };
}

}  // namespace cairn
