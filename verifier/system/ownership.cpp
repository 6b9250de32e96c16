#include "verifier/system/ownership.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fstream>

#include "solver/budget/errors.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/json.hpp"

namespace cairn {
namespace {

namespace fs = std::filesystem;

std::string checksum_of_file(const fs::path& file) {
  Checksum checksum;
  read_blocks(file, [&](std::string_view block) { checksum.add(block); });
  return checksum.text();
}

bool is_plain_file(const fs::path& file) {
  std::error_code unreachable;
  return is_regular_file(file, unreachable);
}

// Enough of the start to tell what wrote the file, or nothing if there is none.
std::string opening_of(const fs::path& file) {
  if (!is_plain_file(file)) return "";
  std::string text(1 << 20, '\0');
  std::ifstream stream(file, std::ios::binary);
  text.resize(stream.read(text.data(), std::ssize(text)).gcount());
  return text;
}

// A list of files is read from the folder, so it must not be able to name one outside.
bool stays_inside(const fs::path& name) {
  return name.is_relative() && std::ranges::find(name, "..") == name.end();
}

// {"NAME": "CHECKSUM"} or {"NAME": ["CHECKSUM", ...]}
Ownership listed_in(const Json& record) {
  Ownership ownership{{}, !record.contains("finished") || record["finished"] == true};
  if (!record.contains("crc32") || !record["crc32"].is_object()) return ownership;
  for (const auto& [name, checksums] : record["crc32"].items()) {
    for (const Json& checksum : checksums) {
      if (checksum.is_string() && stays_inside(name)) ownership.checksums[name].insert(checksum);
    }
  }
  return ownership;
}

Json json_or_null(const fs::path& file) {
  try {
    return is_plain_file(file) ? parse_json(read_file(file)) : Json();
  } catch (const BadInput&) {
    return nullptr;
  }
}

// Knows a command's main result by its first keys, and only beside that its other files.
class Recogniser {
 public:
  explicit Recogniser(fs::path folder) : folder_(std::move(folder)) {}

  Ownership files_of(const std::string& command) && {
    constexpr std::string_view counterexamples = "piles,outcome,move_result,replay,";
    if (command == "verify" && take_result("result.json")) {
      take("counterexamples.csv", counterexamples);
      take("timing.csv", "piles,max_size,max_total,engine,threads,");
    } else if (command == "sweep" && (take_result("sweep.json") || take_result("sweep.jsonl"))) {
      take("counterexamples.csv", counterexamples);
      take("sweep.csv", "piles,max_size,max_total,transfer,misere,");
    } else if (command == "prove") {
      take_result("proof.json");
      take_each(".smt2", "; ", ", pile count ");
    } else if (command == "test" && take_result("test.json")) {
      take_failure();
    } else if (command == "gen") {
      take_data();
    } else if (command == "report" && take("README.md", "<!-- Written by cairn report")) {
      take_charts();
    }
    return std::move(found_);
  }

 private:
  bool take(const std::string& name, std::string_view start, std::string_view part = "") {
    const std::string text = opening_of(folder_ / name);
    if (text.empty() || !text.starts_with(start) || !text.contains(part)) {
      return false;
    }
    found_.checksums[name] = {checksum_of_file(folder_ / name)};
    return true;
  }

  bool take_result(const std::string& name) {
    found_.finished = !opening_of(folder_ / name).contains(R"("verdict":"inconclusive")");
    return take(name, "{\"", ",\"program_version\":\"");
  }

  void take_each(const std::string& extension, std::string_view start, std::string_view part) {
    for (const auto& entry : fs::directory_iterator(folder_)) {
      if (entry.path().extension() == extension) take(entry.path().filename(), start, part);
    }
  }

  void take_failure() {
    const auto is_made_of = [&](const char* name, std::string_view letters) {
      const std::string text = opening_of(folder_ / name);
      return !text.empty() && text.find_first_not_of(letters) == std::string::npos;
    };
    if (is_made_of("failure.in", "0123456789 \n") &&
        is_made_of("failure.ans", "01 first second player\n")) {
      take("failure.in", "");
      take("failure.ans", "");
    }
  }

  void take_data() {
    const Json manifest = json_or_null(folder_ / "gen.json");
    if (!manifest.contains("crc32")) return;
    found_ = listed_in(manifest);
    take("gen.json", "");
  }

  // Those that the page shows.
  void take_charts() {
    const std::string page = opening_of(folder_ / "README.md");
    for (const auto& entry : fs::directory_iterator(folder_)) {
      const std::string name = entry.path().filename();
      if (page.contains("](" + name + ")")) take(name, "<?xml", "GNUPLOT");
    }
  }

  fs::path folder_;
  Ownership found_;
};

}  // namespace

std::string Checksum::text() const { return fmt::format("{:08x}", crc_.checksum()); }

std::string checksum_of(std::string_view text) {
  Checksum checksum;
  checksum.add(text);
  return checksum.text();
}

bool Ownership::covers(const fs::path& folder, const std::string& name) const {
  const auto found = checksums.find(name);
  return found != checksums.end() && is_plain_file(folder / name) &&
         (found->second.contains(any_checksum) ||
          found->second.contains(checksum_of_file(folder / name)));
}

fs::path record_path(const fs::path& folder, const std::string& command) {
  return folder / (".cairn-" + command);
}

std::string record_text(const Ownership& ownership) {
  return json_line({{"finished", ownership.finished}, {"crc32", ownership.checksums}});
}

Ownership read_ownership(const fs::path& folder, const std::string& command) {
  const Json record = json_or_null(record_path(folder, command));
  return record.contains("crc32") ? listed_in(record) : Recogniser(folder).files_of(command);
}

}  // namespace cairn
