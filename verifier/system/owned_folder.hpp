// The one way in which a command writes into a folder that may also hold the user's files.
//
// A hidden record, .cairn-COMMAND, lists a checksum for each file that the command wrote. Only a
// file that still matches is ever replaced or removed. New files wait in the hidden folder
// .cairn-COMMAND.part, which is also the lock, until all are complete. So a run that is killed at
// any moment leaves visible files of one run only, and nothing that stops the next run.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <mutex>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "verifier/system/descriptor.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/ownership.hpp"

namespace cairn {

// A failed write throws Inconclusive. Names are relative, and may have folders: "data/01.in".
class OwnedFolder {
 public:
  // Creates and locks the folder, so construct it before a long run. `names` are the files that the
  // run may write, as far as they are known, with its main result first. Throws BadInput if one of
  // them is somebody else's, or if the same command is writing here now.
  OwnedFolder(std::filesystem::path path, std::string command, std::vector<std::string> names);

  // Drops what was not committed, and any folder that was created for nothing.
  ~OwnedFolder();
  OwnedFolder(const OwnedFolder&) = delete;
  OwnedFolder& operator=(const OwnedFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  // These write a file out of sight, from any thread. They throw BadInput if the name is taken.
  void add(const std::string& name, std::string_view text);
  void add_streamed(const std::string& name, const std::function<void(const Sink&)>& write);

  // Has commit() put this text in a file that is the user's, and stays so.
  void amend(const std::string& name, std::string_view text);

  // Has commit() leave a file of an earlier run.
  void spare(const std::string& name) { spared_.insert(name); }

  // Whether the file is as an earlier run left it.
  bool owns(const std::string& name) const { return owned_.covers(path_, name); }

  // Those that were added, with their checksums.
  const std::map<std::string, std::string>& added() const { return added_; }

  // Makes the added files the command's files here, and removes those of its earlier run. A run
  // that has not `decided` anything leaves a finished result alone, and then this returns false.
  bool commit(bool decided = true);

  // How many files of the earlier run commit() removed without replacing them.
  std::size_t stale_files() const { return stale_files_; }

  // For a result that grows over several runs: puts the added files in place and removes nothing.
  void update();

  // Declares a file to be the command's, whatever it holds: one that the command has read and found
  // to be its own, or is about to append to.
  void adopt(const std::string& name);

  // Removes the command's files and its record.
  void abandon();

 private:
  void lock();
  void release() noexcept;
  void require_replaceable(const std::string& name) const;
  std::filesystem::path draft_of(const std::string& name) const;
  void prepare_drafts();
  void place_drafts();
  void save_record() const;

  std::filesystem::path path_;
  std::string command_;
  std::string main_name_;
  std::filesystem::path drafts_;
  std::vector<std::filesystem::path> created_;  // folders, innermost first
  Descriptor lock_;
  Ownership owned_;
  std::mutex mutex_;
  std::map<std::string, std::string> added_;
  std::set<std::string> amended_;
  std::set<std::string> spared_;
  std::size_t stale_files_ = 0;
};

}  // namespace cairn
