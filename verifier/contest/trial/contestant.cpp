#include "verifier/contest/trial/contestant.hpp"

#include <cerrno>
#include <fcntl.h>
#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/system/descriptor.hpp"
#include "verifier/system/process.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

namespace fs = std::filesystem;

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

Contestant::Contestant(Program program) : program_(std::move(program)) {
  if (program_.input_file.empty() && program_.output_file.empty()) return;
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

std::optional<Failure> Contestant::run(Cases cases, double timeout_seconds, const Budget& budget) {
  ProcessRequest request{.command = program_.command,
                         .input = input_text(cases, program_.format),
                         .folder = folder_ ? folder_->path() : fs::path(),
                         .timeout_seconds = timeout_seconds,
                         .output_limit = contest_output_limit};
  if (!program_.output_file.empty()) {
    // The answers of an earlier run must not pass for those of this one.
    request.watched_file = request.folder / program_.output_file;
    fs::remove_all(request.watched_file);
  }
  if (!program_.input_file.empty()) {
    fs::remove_all(request.folder / program_.input_file);
    write_input_file(request.folder / program_.input_file, std::exchange(request.input, ""));
  }

  ProcessResult result = run_process(request, budget);
  if (result.ending == Ending::not_started) {
    throw BadInput(fmt::format("{} {}", shell_word(program_.command[0]), describe_ending(result)));
  }
  std::optional<Failure> failure;
  if (!result.succeeded()) {
    failure =
        Failure{kind_of(result.ending), describe_ending(result), {cases.begin(), cases.end()}};
  } else if (program_.output_file.empty()) {
    failure = grade(cases, result.output, program_.format);
  } else if (fs::is_regular_file(request.watched_file)) {
    failure = grade(cases, read_file(request.watched_file), program_.format);
  } else {
    failure = Failure{FailureKind::no_output,
                      "did not write " + shell_word(program_.output_file),
                      {cases.begin(), cases.end()}};
  }
  if (failure) {
    failure->errors = std::move(result.errors);
  } else {
    slowest_pass_seconds_ = std::max(slowest_pass_seconds_, result.seconds);
  }
  return failure;
}

}  // namespace cairn
