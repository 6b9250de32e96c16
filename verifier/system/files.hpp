// Reading and writing files so that no failure goes unnoticed and no earlier result is damaged.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "solver/budget/budget.hpp"

namespace cairn {

// These throw BadInput, naming the file and the cause, if it is unreadable or has more than
// `most_bytes`.
std::string read_all(int descriptor, const std::string& what, std::size_t most_bytes,
                     const Budget& budget);
std::string read_file(const std::filesystem::path& path,
                      std::size_t most_bytes = std::size_t{512} << 20,
                      const Budget& budget = Budget());

// Writes all of `text` to a descriptor, or throws Inconclusive naming `what` and the cause.
void write_all(int descriptor, std::string_view text, const std::string& what);

struct NamedText {
  std::string name;
  std::string text;
};

// A folder for results. Every failure throws Inconclusive.
class OutputFolder {
 public:
  // Creates the folder and proves that it can be written, so construct it before a long run.
  explicit OutputFolder(std::filesystem::path path);

  const std::filesystem::path& path() const { return path_; }

  // Writes every file under a temporary name, and only then renames them into place.
  void write(const std::vector<NamedText>& files) const;

 private:
  std::filesystem::path path_;
};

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
