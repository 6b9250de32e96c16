// --out
#pragma once

#include <memory>
#include <string>
#include <vector>

#include <CLI/CLI.hpp>

#include "verifier/system/owned_folder.hpp"
#include "verifier/system/owned_picture.hpp"

namespace cairn {

class OutputOption {
 public:
  CLI::Option* declare(CLI::App& parser, const std::string& help,
                       const std::string& placeholder = "DIR");

  const std::string& path() const { return path_; }  // empty if it was not given

  // These give null if it was not given. Call them before the run.
  std::unique_ptr<OwnedFolder> folder(std::vector<std::string> names) const;
  std::unique_ptr<OwnedPicture> picture() const;

 private:
  std::string command_;
  std::string path_;
};

// Commits the folder, and tells the user if an earlier result was kept instead. Returns whether the
// files were saved.
bool commit_or_say(OwnedFolder& folder, bool decided);

}  // namespace cairn
