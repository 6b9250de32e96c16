// A folder of judge data that a problem setter may also keep files of their own in.
//
// A manifest records a checksum of each file that was generated. Only a file that still matches its
// checksum is ever replaced or removed, so a new run leaves no stale test behind and destroys
// nothing that was written or edited by hand.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "verifier/system/files.hpp"
#include "verifier/system/json.hpp"

namespace cairn {

inline constexpr const char* manifest_name = "gen.json";

class DataFolder {
 public:
  // Throws BadInput if writing files of these names would overwrite one that is not ours.
  DataFolder(OutputFolder folder, const std::vector<std::string>& names);

  // Writes the files, and `manifest` with their checksums added. Then removes the files of the
  // earlier run that were not replaced, and returns how many there were.
  std::size_t replace(std::vector<NamedText> files, Json manifest) const;

 private:
  // The files that an earlier run wrote and nobody has changed. Throws like the constructor.
  std::set<std::string> generated_files() const;

  OutputFolder folder_;
  std::set<std::string> names_;
};

}  // namespace cairn
