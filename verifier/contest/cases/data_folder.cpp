#include "verifier/contest/cases/data_folder.hpp"

#include <fmt/format.h>

#include <boost/crc.hpp>

#include "solver/budget/errors.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

std::string checksum_of(std::string_view text) {
  boost::crc_32_type crc;
  crc.process_bytes(text.data(), text.size());
  return fmt::format("{:08x}", crc.checksum());
}

// Null unless the file is one of our manifests.
Json recorded_checksums(const std::filesystem::path& path) {
  if (!is_regular_file(path)) return nullptr;
  const Json manifest = Json::parse(read_file(path), nullptr, /*allow_exceptions=*/false);
  return manifest.contains("crc32") && manifest["crc32"].is_object() ? manifest["crc32"] : Json();
}

}  // namespace

DataFolder::DataFolder(OutputFolder folder, const std::vector<std::string>& names)
    : folder_(std::move(folder)), names_(names.begin(), names.end()) {
  names_.insert(manifest_name);
  generated_files();
}

std::set<std::string> DataFolder::generated_files() const {
  const Json checksums = recorded_checksums(folder_.path() / manifest_name);
  std::set<std::string> generated;
  for (const auto& entry : std::filesystem::directory_iterator(folder_.path())) {
    const std::string name = entry.path().filename();
    const bool ours = name == manifest_name
                          ? !checksums.is_null()
                          : checksums.contains(name) && entry.is_regular_file() &&
                                checksums[name] == checksum_of(read_file(entry.path()));
    if (ours) {
      generated.insert(name);
    } else if (names_.contains(name)) {
      throw BadInput(fmt::format(
          "--out: {} was not written by 'cairn gen', or has been changed since; move it away, or "
          "choose another folder",
          shell_word(entry.path().string())));
    }
  }
  return generated;
}

std::size_t DataFolder::replace(std::vector<NamedText> files, Json manifest) const {
  // Looked up again, since the folder may have changed during a long solve.
  const std::set<std::string> earlier = generated_files();
  for (const NamedText& file : files) manifest["crc32"][file.name] = checksum_of(file.text);
  files.push_back({manifest_name, json_line(manifest)});
  folder_.write(files);

  std::size_t removed = 0;
  for (const std::string& name : earlier) {
    if (!names_.contains(name) && remove(folder_.path() / name)) ++removed;
  }
  return removed;
}

}  // namespace cairn
