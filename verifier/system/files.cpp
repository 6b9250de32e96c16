#include "verifier/system/files.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "solver/budget/errors.hpp"
#include "solver/budget/machine.hpp"
#include "verifier/system/descriptor.hpp"

namespace cairn {
namespace {

[[noreturn]] void fail_to_write(const std::string& what, int error) {
  throw Inconclusive(fmt::format("cannot write {}: {}", what, std::strerror(error)));
}

[[noreturn]] void fail_to_read(const std::string& what) {
  throw BadInput(fmt::format("cannot read {}: {}", what, std::strerror(errno)));
}

// A file under a temporary name beside its target, removed unless it is committed.
class Draft {
 public:
  Draft(const std::filesystem::path& target, std::string_view text)
      : target_(target),
        path_(target.parent_path() /
              fmt::format(".{}.{}.part", target.filename().string(), getpid())) {
    if (is_directory(target)) fail_to_write(target, EISDIR);
    const Descriptor file(open(path_.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
    if (!file.is_open()) fail_to_write(target, errno);
    try {
      write_all(file.number(), text, target);
      // Some file systems report a full disk only here.
      if (fdatasync(file.number()) != 0) fail_to_write(target, errno);
    } catch (const Inconclusive&) {
      unlink(path_.c_str());
      throw;
    }
  }
  Draft(Draft&& other) noexcept
      : target_(std::move(other.target_)), path_(std::exchange(other.path_, {})) {}
  ~Draft() {
    if (!path_.empty()) unlink(path_.c_str());
  }

  void commit() {
    if (std::rename(path_.c_str(), target_.c_str()) != 0) fail_to_write(target_, errno);
    path_.clear();
  }

 private:
  std::filesystem::path target_;
  std::filesystem::path path_;
};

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
  for (std::array<char, 1 << 16> block{};; budget.check()) {
    const ssize_t count = read(descriptor, block.data(), block.size());
    if (count == 0) return text;
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) fail_to_read(what);
    make_room(text.size() + count);
    text.append(block.data(), count);
  }
}

std::string read_file(const std::filesystem::path& path, std::size_t most_bytes,
                      const Budget& budget) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file.is_open()) fail_to_read(path);
  return read_all(file.number(), path, most_bytes, budget);
}

void write_all(int descriptor, std::string_view text, const std::string& what) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0) fail_to_write(what, errno);
    text.remove_prefix(count);
    if (!text.empty() && Budget::interrupted()) fail_to_write(what, EINTR);
  }
}

OutputFolder::OutputFolder(std::filesystem::path path) : path_(std::move(path)) {
  std::error_code error;
  create_directories(path_, error);
  if (error) fail_to_write("to the folder " + path_.string(), error.value());
  const Draft probe(path_ / "results", "\n");
}

void OutputFolder::write(const std::vector<NamedText>& files) const {
  std::vector<Draft> drafts;
  drafts.reserve(files.size());
  for (const NamedText& file : files) drafts.emplace_back(path_ / file.name, file.text);
  for (Draft& draft : drafts) draft.commit();
}

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "cairn-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) fail_to_write("a scratch folder " + name, errno);
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  remove_all(path_, ignored);
}

}  // namespace cairn
