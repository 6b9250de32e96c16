// Reading and writing files so that no failure goes unnoticed and no earlier result is damaged.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/budget/budget.hpp"
#include "verifier/system/descriptor.hpp"

namespace cairn {

// Takes a text piece by piece, so that a long one is never held whole.
using Sink = std::function<void(std::string_view)>;

// These throw BadInput, naming the file and the cause, if it is unreadable or has more than
// `most_bytes`.
std::string read_all(int descriptor, const std::string& what, std::size_t most_bytes,
                     const Budget& budget);
std::string read_file(const std::filesystem::path& path,
                      std::size_t most_bytes = std::size_t{512} << 20,
                      const Budget& budget = Budget());
void read_blocks(const std::filesystem::path& path, const Sink& take,
                 const Budget& budget = Budget());

// Throws Inconclusive. `error` is a value of errno.
[[noreturn]] void fail_to_write(const std::string& what, int error);

// Writes all of `text` to a descriptor, or throws Inconclusive naming `what` and the cause.
void write_all(int descriptor, std::string_view text, const std::string& what);

// The same for all that `write` produces, in blocks.
void write_streamed(int descriptor, const std::string& what,
                    const std::function<void(const Sink&)>& write);

// The steps of replacing a file safely. OwnedFolder and OwnedPicture put them together.

// Creates or empties the file, and starts the text on its way to the disk. Many files are then
// awaited in about the time of one.
void write_file(const std::filesystem::path& file, const std::string& what,
                const std::function<void(const Sink&)>& write);
void await_disk(const std::filesystem::path& file, const std::string& what);
void create_folder_of(const std::filesystem::path& file);

// Whether writing here would lose nothing: there is no such file, or it is empty.
bool is_vacant(const std::filesystem::path& file);

// Where symbolic links lead, even to a file that does not exist.
std::filesystem::path final_target(std::filesystem::path file);
std::filesystem::path draft_beside(const std::filesystem::path& file);

// Does nothing if `from` does not exist.
void copy_mode(const std::filesystem::path& from, const std::filesystem::path& to);

// In one step, and through symbolic links.
void move_over(const std::filesystem::path& draft, const std::filesystem::path& file);

// Whether this process now holds the only lock on what is at `path`, which `opened` refers to.
bool try_lock(const Descriptor& opened, const std::filesystem::path& path);

// A fresh folder under the system's temporary one, removed with its contents on destruction.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

}  // namespace cairn
