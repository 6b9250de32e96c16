#include "verifier/system/process.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <optional>
#include <poll.h>
#include <sys/mman.h>

#include "solver/budget/errors.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/keeper.hpp"

namespace cairn {
namespace {

constexpr int poll_milliseconds = 10;

// Counts the time during which we watched. A far longer gap than a poll means that Cairn was
// suspended, as by Ctrl-Z, and the program may have been done or waiting for us all that while.
class WatchedTime {
 public:
  double seconds() {
    constexpr double longest_gap = 0.25;
    const double gap = clock_.seconds() - last_look_;
    last_look_ += gap;
    return watched_ += gap < longest_gap ? gap : poll_milliseconds * 1e-3;
  }

 private:
  Stopwatch clock_;
  double last_look_ = 0;
  double watched_ = 0;
};

// A file rather than a pipe, as on a judge: fast readers ask for its size or map it.
Descriptor input_file(std::string_view text) {
  Descriptor file(memfd_create("input", MFD_CLOEXEC));
  if (!file.is_open()) fail_to_run(errno);
  write_all(file.number(), text, "a program's input");
  lseek(file.number(), 0, SEEK_SET);
  return file;
}

// Appends what a pipe holds now, and closes it at its end. False if nothing came.
bool read_available(Descriptor& pipe, std::string& text) {
  if (!pipe.is_open()) return false;
  std::array<char, 1 << 16> block;
  const ssize_t count = read(pipe.number(), block.data(), block.size());
  if (count > 0) text.append(block.data(), count);
  if (count == 0) pipe.close();
  return count > 0;
}

bool exceeds_limit(const ProcessRequest& request, const std::string& output) {
  if (output.size() > request.output_limit) return true;
  if (request.watched_file.empty()) return false;
  std::error_code missing;
  const std::uintmax_t size = file_size(request.watched_file, missing);
  return !missing && size > request.output_limit;
}

}  // namespace

ProcessResult run_process(const ProcessRequest& request, const Budget& budget) {
  budget.check();
  Pipe output;
  Pipe errors;
  Keeper keeper(request,
                {input_file(request.input), std::move(output.writer), std::move(errors.writer)});
  WatchedTime clock;
  ProcessResult result;
  std::optional<Fate> fate;
  const auto finish = [&](Fate last) {
    result.ending = last.ending;
    result.code = last.code;
    result.seconds = clock.seconds();
    return std::move(result);
  };
  while (true) {
    std::array<pollfd, 3> sources = {{{output.reader.number(), POLLIN, 0},
                                      {errors.reader.number(), POLLIN, 0},
                                      {fate ? -1 : keeper.descriptor(), POLLIN, 0}}};
    poll(sources.data(), sources.size(), poll_milliseconds);
    budget.check();
    // The fate is read first, so that all that the program wrote is in the pipes by then.
    if (!fate) fate = keeper.fate();
    const bool printed = read_available(output.reader, result.output);
    read_available(errors.reader, result.errors);
    const std::size_t kept = std::min(result.errors.size(), request.kept_error_bytes);
    result.errors.erase(0, result.errors.size() - kept);

    if (exceeds_limit(request, result.output)) return finish({Ending::output_limit});
    const bool failed = fate && (fate->ending != Ending::exited || fate->code != 0);
    if ((failed && !printed) || (fate && !output.reader.is_open())) return finish(*fate);
    if (clock.seconds() > request.timeout_seconds && !failed && !(fate && printed)) {
      return finish({fate ? Ending::output_held : Ending::timed_out});
    }
    // Each write to an empty pipe would wake us, and a program that flushes every line would spend
    // most of its time doing that. A short pause lets the lines gather.
    if (!fate) usleep(100);
  }
}

std::string describe_ending(const ProcessResult& result) {
  switch (result.ending) {
    case Ending::exited:
      return fmt::format("exited with code {}", result.code);
    case Ending::signalled:
      if (const char* name = sigabbrev_np(result.code)) {
        return fmt::format("was killed by SIG{} ({})", name, sigdescr_np(result.code));
      }
      return fmt::format("was killed by signal {}", result.code);
    case Ending::timed_out:
      return fmt::format("was still running after {:.1f} s", result.seconds);
    case Ending::output_held:
      return fmt::format(
          "exited, but a process that it started still held its output after {:.1f} s",
          result.seconds);
    case Ending::output_limit:
      return "printed more than the output limit";
    case Ending::not_started:
      break;
  }
  return fmt::format("cannot be started: {}", std::strerror(result.code));
}

}  // namespace cairn
