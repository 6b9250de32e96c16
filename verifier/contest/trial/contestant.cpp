#include "verifier/contest/trial/contestant.hpp"

#include <cerrno>
#include <cmath>
#include <fcntl.h>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/contest/trial/diagnosis.hpp"
#include "verifier/system/descriptor.hpp"
#include "verifier/system/process.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

namespace fs = std::filesystem;

// Enough for a sanitizer's report of a deep stack.
constexpr std::size_t searched_error_bytes = 64 << 10;

FailureKind kind_of(Ending ending) {
  if (ending == Ending::exited) return FailureKind::nonzero_exit;
  if (ending == Ending::signalled) return FailureKind::crash;
  return ending == Ending::output_limit ? FailureKind::output_limit : FailureKind::timeout;
}

// Scratch data need not reach the disk, so this skips the care that results are written with.
void write_input_file(const fs::path& path, std::string_view text) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!file.is_open()) throw std::system_error(errno, std::generic_category(), path.string());
  write_all(file.number(), text, path.string());
}

}  // namespace

Contestant::Contestant(Program program, const Budget& budget)
    : program_(std::move(program)), budget_(budget) {
  require_runnable_script(program_.command);
  if (!program_.uses_named_files()) return;
  folder_.emplace();
  for (const fs::directory_entry& entry : fs::directory_iterator(fs::current_path())) {
    const fs::path name = entry.path().filename();
    if (name == program_.input_file || name == program_.output_file) continue;
    fs::create_symlink(entry.path(), folder_->path() / name);
  }
  // No link can stand in for the parent folder.
  for (std::string& word : program_.command) {
    std::error_code unusable;
    if (fs::path(word).lexically_normal().string().starts_with("..") &&
        fs::exists(word, unusable)) {
      word = fs::absolute(word);
    }
  }
}

std::optional<Failure> Contestant::run(std::string input, const std::string& input_name,
                                       const Grader& grade, std::optional<double> timeout_seconds) {
  ProcessRequest request{
      .command = program_.command,
      .input = std::move(input),
      .folder = folder_ ? folder_->path() : fs::path(),
      .timeout_seconds = std::min(program_.timeout_seconds, timeout_seconds.value_or(HUGE_VAL)),
      .output_limit = contest_output_limit,
      .kept_error_bytes = searched_error_bytes,
      .stack_bytes = contest_stack_bytes};
  if (!program_.output_file.empty()) {
    // The answers of an earlier run must not pass for those of this one.
    request.watched_file = request.folder / program_.output_file;
    fs::remove_all(request.watched_file);
  }
  if (!program_.input_file.empty()) {
    fs::remove_all(request.folder / program_.input_file);
    write_input_file(request.folder / program_.input_file, std::exchange(request.input, ""));
  }

  const ProcessResult result = run_process(request, budget_);
  if (result.ending == Ending::not_started) refuse_to_start(program_.command, result.code);
  std::optional<Failure> failure;
  if (!result.succeeded()) {
    failure = Failure{kind_of(result.ending), describe_ending(result)};
  } else if (program_.output_file.empty()) {
    failure = grade(result.output);
  } else if (fs::is_regular_file(request.watched_file)) {
    failure = grade(read_file(request.watched_file));
  } else {
    failure = Failure{FailureKind::no_output, "did not write " + shell_word(program_.output_file)};
  }
  if (failure) {
    failure->errors = telling_errors(result.errors);
    failure->seconds = result.seconds;
  } else if (const std::lock_guard lock(mutex_); result.seconds > slowest_.seconds) {
    slowest_ = {result.seconds, input_name};
  }
  return failure;
}

std::optional<Failure> Contestant::run(Cases cases, const JudgeFormat& format,
                                       std::optional<double> timeout_seconds) {
  std::size_t piles = 0;
  for (const Case& one : cases) piles += one.piles.size();
  std::optional<Failure> failure = run(
      input_text(cases, format),
      fmt::format("{} with {}", counted(cases.size(), "case"), counted(piles, "pile")),
      [&](std::string_view output) { return grade(output, cases, format); }, timeout_seconds);
  if (failure) failure->input.assign(cases.begin(), cases.end());
  return failure;
}

}  // namespace cairn
