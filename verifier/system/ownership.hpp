// Which files of a folder a command of Cairn's wrote.
#pragma once

#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <string_view>

#include <boost/crc.hpp>

namespace cairn {

// CRC-32, as 8 hex digits.
class Checksum {
 public:
  void add(std::string_view text) { crc_.process_bytes(text.data(), text.size()); }
  std::string text() const;

 private:
  boost::crc_32_type crc_;
};

std::string checksum_of(std::string_view text);

// Stands for a file that is appended to.
inline constexpr const char* any_checksum = "any";

struct Ownership {
  // Whether the file exists, and is as the command wrote it.
  bool covers(const std::filesystem::path& folder, const std::string& name) const;

  // A file has two while it is being replaced.
  std::map<std::string, std::set<std::string>> checksums;
  bool finished = false;  // whether the run reached a verdict
};

std::filesystem::path record_path(const std::filesystem::path& folder, const std::string& command);
std::string record_text(const Ownership& ownership);

// From the command's record. Cairn 0.1 kept none, and a copy may have lost it: then the files are
// known by what they hold.
Ownership read_ownership(const std::filesystem::path& folder, const std::string& command);

}  // namespace cairn
