// A single SVG file for a command's output, as safe as an OwnedFolder.
//
// It needs no record beside it: its last line is a comment with the checksum of the rest.
#pragma once

#include <filesystem>
#include <string_view>

#include "verifier/system/descriptor.hpp"

namespace cairn {

// A failed write throws Inconclusive.
class OwnedPicture {
 public:
  // Locks the name and proves that it can be written, so construct it before a long run. Throws
  // BadInput if the file is somebody else's or has been edited, or is being written now.
  explicit OwnedPicture(std::filesystem::path path);
  ~OwnedPicture();
  OwnedPicture(const OwnedPicture&) = delete;
  OwnedPicture& operator=(const OwnedPicture&) = delete;

  // Replaces the file in one step. Call it once.
  void write(std::string_view svg);

 private:
  void require_replaceable() const;

  std::filesystem::path path_;
  std::filesystem::path draft_;
  Descriptor lock_;
};

}  // namespace cairn
