#include "verifier/system/keeper.hpp"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstring>
#include <dirent.h>
#include <fcntl.h>
#include <fmt/format.h>
#include <spawn.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "solver/budget/errors.hpp"

namespace cairn {
namespace {

// Everything in this namespace runs in the keeper. That is forked from a process with threads, so
// it neither allocates nor takes a lock.

constexpr int dismissal = SIGTERM;
constexpr int report_stream = 3;

// 0 unless `text` starts with digits.
pid_t leading_pid(std::string_view text) {
  pid_t pid = 0;
  std::from_chars(text.data(), text.data() + text.size(), pid);
  return pid;
}

// /proc/PID/stat reads "PID (NAME) S PARENT ...", and NAME may hold anything.
pid_t parent_of(const Descriptor& proc, const char* pid) {
  const Descriptor folder(openat(proc.number(), pid, O_RDONLY | O_DIRECTORY));
  const Descriptor file(openat(folder.number(), "stat", O_RDONLY));
  std::array<char, 256> line{};
  if (read(file.number(), line.data(), line.size() - 1) <= 0) return 0;
  const char* name_end = std::strrchr(line.data(), ')');
  return name_end == nullptr ? 0 : leading_pid(name_end + std::strlen(") S "));
}

// False if there was none that could be killed.
bool kill_children() {
  const Descriptor proc(open("/proc", O_RDONLY | O_DIRECTORY));
  alignas(dirent64) std::array<char, 1 << 14> entries{};
  bool killed = false;
  for (ssize_t size = 0; (size = getdents64(proc.number(), entries.data(), entries.size())) > 0;) {
    for (ssize_t at = 0; at < size;) {
      const auto* entry = reinterpret_cast<const dirent64*>(entries.data() + at);
      at += entry->d_reclen;
      const pid_t pid = leading_pid(entry->d_name);
      if (pid > 0 && parent_of(proc, entry->d_name) == getpid()) killed |= kill(pid, SIGKILL) == 0;
    }
  }
  return killed;
}

void end_descendants(pid_t program) {
  kill(-program, SIGKILL);
  if (kill(program, SIGKILL) == 0) waitpid(program, nullptr, 0);
  for (pid_t reaped = 0; (reaped = waitpid(-1, nullptr, WNOHANG)) >= 0;) {
    if (reaped > 0) continue;
    if (!kill_children()) return;
    wait(nullptr);
  }
}

// Leaves `kept` as descriptors 0 to 3 and closes the rest, other threads' pipes among them.
bool keep_only(std::array<int, 4> kept) {
  for (int& number : kept) number = fcntl(number, F_DUPFD, report_stream + 1);
  for (int target = 0; target <= report_stream; ++target) {
    if (dup2(kept[target], target) < 0) return false;
  }
  closefrom(report_stream + 1);
  return fcntl(report_stream, F_SETFD, FD_CLOEXEC) == 0;
}

// Returns 0 or the errno.
int spawn_program(pid_t& program, char* const* arguments) {
  sigset_t signals;
  posix_spawnattr_t settings;
  posix_spawnattr_init(&settings);
  sigfillset(&signals);
  posix_spawnattr_setsigdefault(&settings, &signals);
  sigemptyset(&signals);
  posix_spawnattr_setsigmask(&settings, &signals);
  posix_spawnattr_setflags(&settings,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGDEF | POSIX_SPAWN_SETSIGMASK);
  return posix_spawnp(&program, arguments[0], nullptr, &settings, arguments, environ);
}

void report_fate(Fate fate) {
  // It fails only when Cairn is gone, and then the dismissal is on its way.
  [[maybe_unused]] const ssize_t written = write(report_stream, &fate, sizeof fate);
}

void wait_for_dismissal(pid_t program) {
  sigset_t awaited;
  sigemptyset(&awaited);
  sigaddset(&awaited, SIGCHLD);
  sigaddset(&awaited, dismissal);
  for (bool reported = false; sigwaitinfo(&awaited, nullptr) != dismissal;) {
    // The program is left unreaped, so that its number cannot pass to another process group.
    siginfo_t status{};
    waitid(P_PID, program, &status, WEXITED | WNOHANG | WNOWAIT);
    if (status.si_pid == 0 || std::exchange(reported, true)) continue;
    report_fate(
        {status.si_code == CLD_EXITED ? Ending::exited : Ending::signalled, status.si_status});
  }
}

void raise_stack_limit(rlim_t bytes) {
  rlimit stack{};
  getrlimit(RLIMIT_STACK, &stack);
  stack.rlim_cur = std::clamp(bytes, stack.rlim_cur, stack.rlim_max);
  setrlimit(RLIMIT_STACK, &stack);
}

// Entered with every signal blocked.
void keep_program(pid_t cairn, char* const* arguments, const ProcessRequest& request,
                  std::array<int, 4> streams) {
  setpgid(0, 0);
  prctl(PR_SET_NAME, "keeper");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  prctl(PR_SET_PDEATHSIG, dismissal);
  std::signal(SIGCHLD, SIG_DFL);
  const rlimit no_core_files{0, 0};
  setrlimit(RLIMIT_CORE, &no_core_files);
  if (getppid() != cairn || !keep_only(streams)) return;
  raise_stack_limit(request.stack_bytes);

  const char* const folder = request.folder.c_str();
  pid_t program = 0;
  const int error = *folder != 0 && chdir(folder) != 0 ? errno : spawn_program(program, arguments);
  if (error != 0) return report_fate({Ending::not_started, error});
  for (int stream = 0; stream < report_stream; ++stream) close(stream);
  wait_for_dismissal(program);
  end_descendants(program);
}

}  // namespace

void fail_to_run(int error) {
  throw Inconclusive(fmt::format("cannot run another program: {}", std::strerror(error)));
}

Pipe::Pipe() {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) fail_to_run(errno);
  reader = Descriptor(ends[0]);
  writer = Descriptor(ends[1]);
  fcntl(reader.number(), F_SETFL, O_NONBLOCK);
}

Keeper::Keeper(const ProcessRequest& request, std::array<Descriptor, 3> streams) {
  std::vector<std::string> command = request.command;
  if (command.empty()) throw BadInput("no program was named");
  if (!request.folder.empty() && command[0].contains('/')) {
    command[0] = std::filesystem::absolute(command[0]);
  }
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t word = 0; word < command.size(); ++word) arguments[word] = command[word].data();

  sigset_t all;
  sigset_t before;
  sigfillset(&all);
  pthread_sigmask(SIG_SETMASK, &all, &before);
  const pid_t cairn = getpid();
  pid_ = fork();
  if (pid_ == 0) {
    keep_program(
        cairn, arguments.data(), request,
        {streams[0].number(), streams[1].number(), streams[2].number(), reports_.writer.number()});
    _exit(0);
  }
  const int error = errno;
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  if (pid_ < 0) fail_to_run(error);
  reports_.writer.close();
}

Keeper::~Keeper() {
  kill(pid_, dismissal);
  while (waitpid(pid_, nullptr, 0) < 0 && errno == EINTR) continue;
}

std::optional<Fate> Keeper::fate() const {
  Fate fate;
  const ssize_t count = read(descriptor(), &fate, sizeof fate);
  if (count < 0) return std::nullopt;
  if (count == 0) throw Inconclusive("the process that watched over a program ended early");
  if (fate.ending == Ending::not_started && (fate.code == EAGAIN || fate.code == ENOMEM)) {
    fail_to_run(fate.code);
  }
  return fate;
}

}  // namespace cairn
