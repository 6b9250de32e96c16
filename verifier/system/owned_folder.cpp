#include "verifier/system/owned_folder.hpp"

#include <cerrno>
#include <fcntl.h>
#include <fmt/format.h>
#include <set>
#include <sys/stat.h>

#include "solver/budget/errors.hpp"
#include "verifier/system/text.hpp"

namespace cairn {

namespace fs = std::filesystem;

OwnedFolder::OwnedFolder(fs::path path, std::string command, std::vector<std::string> names)
    : path_(std::move(path)),
      command_(std::move(command)),
      main_name_(names.empty() ? "" : names.front()),
      drafts_(record_path(path_, command_) += ".part") {
  try {
    lock();
    owned_ = read_ownership(path_, command_);
    for (const std::string& name : names) require_replaceable(name);
    // Proves that there is room, before the run.
    write_file(drafts_ / "record", path_, [](const Sink& sink) { sink("\n"); });
  } catch (...) {
    release();
    throw;
  }
}

OwnedFolder::~OwnedFolder() { release(); }

void OwnedFolder::lock() {
  std::error_code error;
  for (fs::path folder = path_; folder.has_relative_path(); folder = folder.parent_path()) {
    if (exists(symlink_status(folder, error))) break;
    created_.push_back(folder);
  }
  create_directories(drafts_, error);
  if (error) fail_to_write("to the folder " + path_.string(), error.value());
  Descriptor drafts(open(drafts_.c_str(), O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
  if (!drafts.is_open() && errno != ENOENT) fail_to_write(drafts_, errno);
  if (!try_lock(drafts, drafts_)) {
    throw BadInput(fmt::format("another {} is writing to {}", command_, path_.string()));
  }
  lock_ = std::move(drafts);
  remove_all(drafts_ / "files", error);  // of a run that was killed
}

void OwnedFolder::release() noexcept {
  std::error_code ignored;
  if (lock_.is_open()) remove_all(drafts_, ignored);
  for (const fs::path& folder : created_) rmdir(folder.c_str());
}

void OwnedFolder::require_replaceable(const std::string& name) const {
  if (is_vacant(path_ / name) || owns(name)) return;
  throw BadInput(fmt::format(
      "{} was not written by 'cairn {}', or has been changed since; move it away, or choose "
      "another folder",
      shell_word((path_ / name).string()), command_));
}

fs::path OwnedFolder::draft_of(const std::string& name) const { return drafts_ / "files" / name; }

void OwnedFolder::add(const std::string& name, std::string_view text) {
  add_streamed(name, [&](const Sink& sink) { sink(text); });
}

void OwnedFolder::add_streamed(const std::string& name,
                               const std::function<void(const Sink&)>& write) {
  require_replaceable(name);
  create_folder_of(draft_of(name));
  Checksum checksum;
  const auto write_and_sum = [&](const Sink& file) {
    write([&](std::string_view text) {
      checksum.add(text);
      file(text);
    });
  };
  write_file(draft_of(name), path_ / name, write_and_sum);
  const std::lock_guard lock(mutex_);
  added_[name] = checksum.text();
}

void OwnedFolder::amend(const std::string& name, std::string_view text) {
  create_folder_of(draft_of(name));
  write_file(draft_of(name), path_ / name, [&](const Sink& sink) { sink(text); });
  await_disk(draft_of(name), path_ / name);
  copy_mode(path_ / name, draft_of(name));
  amended_.insert(name);
}

// After this the record vouches for the old files and the new, so the run may die at any point.
void OwnedFolder::prepare_drafts() {
  for (const auto& [name, checksum] : added_) {
    try {
      require_replaceable(name);
    } catch (const BadInput& appeared_during_the_run) {
      throw Inconclusive(appeared_during_the_run.what());
    }
    await_disk(draft_of(name), path_ / name);
    copy_mode(path_ / name, draft_of(name));
    owned_.checksums[name].insert(checksum);
  }
  save_record();
}

void OwnedFolder::place_drafts() {
  const auto place = [&](const std::string& name) {
    create_folder_of(path_ / name);
    move_over(draft_of(name), path_ / name);
    owned_.checksums[name] = {added_[name]};
  };
  if (added_.contains(main_name_)) place(main_name_);
  for (const auto& entry : added_) {
    if (entry.first != main_name_) place(entry.first);
  }
  added_.clear();
}

bool OwnedFolder::commit(bool decided) {
  if (!decided && owned_.finished && owns(main_name_)) return false;
  owned_.finished = decided;
  prepare_drafts();

  // All but the main result go first, and that is then replaced in one step. So two runs' files are
  // never seen together, and there is always a result.
  std::set<std::string> stale;
  for (const auto& entry : owned_.checksums) {
    const std::string& name = entry.first;
    if (!added_.contains(name)) {
      if (!spared_.contains(name)) stale.insert(name);
    } else if (name != main_name_) {
      unlink(final_target(path_ / name).c_str());
    }
  }
  for (const std::string& name : stale) {
    if (owns(name) && unlink((path_ / name).c_str()) == 0) ++stale_files_;
    owned_.checksums.erase(name);
    fs::path folder = fs::path(name).parent_path();
    while (!folder.empty() && rmdir((path_ / folder).c_str()) == 0) folder = folder.parent_path();
  }
  place_drafts();
  for (const std::string& name : amended_) move_over(draft_of(name), path_ / name);
  save_record();
  return true;
}

void OwnedFolder::update() {
  prepare_drafts();
  place_drafts();
  save_record();
}

void OwnedFolder::adopt(const std::string& name) {
  owned_.checksums[name] = {any_checksum};
  save_record();
}

void OwnedFolder::abandon() {
  added_.clear();
  commit();
  unlink(record_path(path_, command_).c_str());
}

void OwnedFolder::save_record() const {
  const fs::path record = record_path(path_, command_);
  write_file(drafts_ / "record", record, [&](const Sink& sink) { sink(record_text(owned_)); });
  await_disk(drafts_ / "record", record);
  move_over(drafts_ / "record", record);
}

}  // namespace cairn
