#include "verifier/system/files.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "solver/budget/errors.hpp"
#include "solver/budget/machine.hpp"
#include "verifier/system/descriptor.hpp"

namespace cairn {
namespace {

[[noreturn]] void fail_to_read(const std::string& what) {
  throw BadInput(fmt::format("cannot read {}: {}", what, std::strerror(errno)));
}

// A stream that another program has made non-blocking says EAGAIN where others wait.
bool waited_for(int descriptor, short event) {
  pollfd stream{.fd = descriptor, .events = event, .revents = 0};
  return errno == EAGAIN && poll(&stream, 1, -1) >= 0;
}

void read_stream(int descriptor, const std::string& what, const Sink& take, const Budget& budget) {
  for (std::array<char, 1 << 16> block;; budget.check()) {
    const ssize_t count = read(descriptor, block.data(), block.size());
    if (count == 0) return;
    if (count > 0) {
      take({block.data(), static_cast<std::size_t>(count)});
    } else if (!waited_for(descriptor, POLLIN) && errno != EINTR) {
      fail_to_read(what);
    }
  }
}

Descriptor open_to_read(const std::filesystem::path& path) {
  Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) fail_to_read(path);
  return file;
}

}  // namespace

std::string read_all(int descriptor, const std::string& what, std::size_t most_bytes,
                     const Budget& budget) {
  std::string text;
  const auto make_room = [&](std::size_t bytes) {
    if (bytes > most_bytes) {
      throw BadInput(fmt::format("{} is larger than the limit of {}", what,
                                 describe_bytes(static_cast<double>(most_bytes))));
    }
    if (bytes <= text.capacity()) return;
    budget.reserve(static_cast<double>(bytes));
    text.reserve(bytes);
  };
  if (struct stat file{}; fstat(descriptor, &file) == 0) make_room(file.st_size);
  const auto append = [&](std::string_view block) {
    make_room(text.size() + block.size());
    text += block;
  };
  read_stream(descriptor, what, append, budget);
  return text;
}

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes,
                      const Budget& budget) {
  return read_all(open_to_read(path).number(), path, most_bytes, budget);
}

void read_blocks(const std::filesystem::path& path, const Sink& take, const Budget& budget) {
  read_stream(open_to_read(path).number(), path, take, budget);
}

void fail_to_write(const std::string& what, int error) {
  throw Inconclusive(fmt::format("cannot write {}: {}", what, std::strerror(error)));
}

void write_all(int descriptor, std::string_view text, const std::string& what) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0 && waited_for(descriptor, POLLOUT)) continue;
    if (count < 0) fail_to_write(what, errno);
    text.remove_prefix(count);
    if (!text.empty() && Budget::interrupted()) fail_to_write(what, EINTR);
  }
}

void write_streamed(int descriptor, const std::string& what,
                    const std::function<void(const Sink&)>& write) {
  std::string block;
  write([&](std::string_view text) {
    if (block.size() + text.size() < (1 << 16)) {
      block += text;
      return;
    }
    write_all(descriptor, block, what);
    write_all(descriptor, text, what);
    block.clear();
  });
  write_all(descriptor, block, what);
}

void write_file(const std::filesystem::path& file, const std::string& what,
                const std::function<void(const Sink&)>& write) {
  const Descriptor opened(open(file.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (!opened.is_open()) fail_to_write(what, errno);
  write_streamed(opened.number(), what, write);
  sync_file_range(opened.number(), 0, 0, SYNC_FILE_RANGE_WRITE);
}

void await_disk(const std::filesystem::path& file, const std::string& what) {
  // Some file systems report a full disk only here.
  if (fdatasync(Descriptor(open(file.c_str(), O_RDONLY | O_CLOEXEC)).number()) != 0) {
    fail_to_write(what, errno);
  }
}

void create_folder_of(const std::filesystem::path& file) {
  std::error_code error;
  create_directories(file.parent_path(), error);
  if (error) fail_to_write("to the folder " + file.parent_path().string(), error.value());
}

bool is_vacant(const std::filesystem::path& file) {
  struct stat found{};
  if (stat(file.c_str(), &found) != 0) return errno == ENOENT;
  return S_ISREG(found.st_mode) && found.st_size == 0;
}

std::filesystem::path final_target(std::filesystem::path file) {
  std::error_code error;
  for (int links = 0; is_symlink(file, error); ++links) {
    if (links == 40) fail_to_write(file, ELOOP);
    file = file.parent_path() / read_symlink(file);
  }
  return file;
}

std::filesystem::path draft_beside(const std::filesystem::path& file) {
  return file.parent_path() / fmt::format(".{}.cairn.part", file.filename().string());
}

void copy_mode(const std::filesystem::path& from, const std::filesystem::path& to) {
  if (struct stat old{}; stat(from.c_str(), &old) == 0) chmod(to.c_str(), old.st_mode & 07777);
}

void move_over(const std::filesystem::path& draft, const std::filesystem::path& file) {
  const std::filesystem::path target = final_target(file);
  if (std::rename(draft.c_str(), target.c_str()) == 0) return;
  if (errno != EXDEV) fail_to_write(file, errno);
  // The link leads to another file system, and a rename cannot.
  const std::filesystem::path copy = draft_beside(target);
  std::error_code error;
  copy_file(draft, copy, std::filesystem::copy_options::overwrite_existing, error);
  if (!error) rename(copy, target, error);
  unlink(copy.c_str());
  if (error) fail_to_write(file, error.value());
}

bool try_lock(const Descriptor& opened, const std::filesystem::path& path) {
  if (flock(opened.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return false;
  // Whoever held the lock last may have removed it since it was opened.
  struct stat held{};
  struct stat named{};
  return fstat(opened.number(), &held) == 0 && stat(path.c_str(), &named) == 0 &&
         held.st_ino == named.st_ino;
}

ScratchFolder::ScratchFolder() {
  const char* chosen = std::getenv("TMPDIR");
  const std::filesystem::path parent = chosen != nullptr && *chosen != 0 ? chosen : "/tmp";
  std::string name = absolute(parent) / "cairn-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    const int error = errno;
    fail_to_write(fmt::format("a scratch folder in {} (set TMPDIR to choose)", parent.string()),
                  error);
  }
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

}  // namespace cairn
