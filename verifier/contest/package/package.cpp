#include "verifier/contest/package/package.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>

#include "verifier/contest/package/statement.hpp"
#include "verifier/contest/package/validator.hpp"
#include "verifier/system/json.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

constexpr std::size_t most_source_bytes = 1 << 20;
constexpr const char* validator_name = "input_validators/validate.cpp";
constexpr const char* statement_name = "problem_statement/problem.en.tex";

const char* submission_folder(std::optional<FailureKind> failure) {
  if (!failure) return "accepted";
  if (failure == FailureKind::timeout) return "time_limit_exceeded";
  const bool crashed = failure == FailureKind::crash || failure == FailureKind::nonzero_exit;
  return crashed ? "run_time_error" : "wrong_answer";
}

// A script that the command names, or else the file beside its program that has the same name and
// is no newer: sol.cpp for ./sol, and Main.java for java Main.
std::optional<std::filesystem::path> source_of(const std::vector<std::string>& command) {
  constexpr std::array scripts = {".py", ".java", ".js", ".rb", ".php", ".go", ".hs"};
  constexpr std::array compiled = {".cpp", ".cc", ".c", ".rs", ".go", ".hs", ".java"};
  std::error_code unusable;
  for (std::filesystem::path word : command) {
    if (std::ranges::contains(scripts, word.extension()) && is_regular_file(word, unusable))
      return word;
  }
  for (const std::filesystem::path program : {command.front(), command.back() + ".class"}) {
    for (const char* extension : compiled) {
      auto source = std::filesystem::path(program).replace_extension(extension);
      if (is_regular_file(program, unusable) && is_regular_file(source, unusable) &&
          last_write_time(source) <= last_write_time(program)) {
        return source;
      }
    }
  }
  return std::nullopt;
}

// The format allows few characters in a name.
std::string submission_name(const std::filesystem::path& source) {
  std::string name = source.filename();
  std::ranges::replace_if(
      name, [](unsigned char c) { return std::isalnum(c) == 0 && c != '.' && c != '-'; }, '_');
  return std::isalnum(static_cast<unsigned char>(name[0])) == 0 ? "s" + name : name;
}

class PackageWriter {
 public:
  explicit PackageWriter(OwnedFolder& folder)
      : folder_(folder), title_(canonical(folder.path()).filename()) {}

  void add_settings() {
    // A JSON string is a YAML string too.
    if (add_unless_edited("problem.yaml",
                          fmt::format("name: {}license: unknown\nvalidation: default\n"
                                      "validator_flags: case_sensitive\n",
                                      json_line(title_)))) {
      notes += "problem.yaml still needs the problem's name and license.\n";
    }
    if (title_.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") != std::string::npos) {
      notes += "The format allows only a-z and 0-9 in the name of its folder.\n";
    }
  }

  void add_statement(const Problem& problem, std::size_t most_cases) {
    const std::string sections = statement_sections(problem, most_cases);
    if (add_unless_edited(statement_name, new_statement(problem, title_, sections))) {
      notes += fmt::format("{} still needs the story.\n", statement_name);
      return;
    }
    const std::string own = read_file(folder_.path() / statement_name, most_source_bytes);
    const std::optional<std::string> updated = with_sections(own, sections);
    if (!updated) {
      notes += fmt::format(
          "Its input and output are in your own words. They must agree with:\n\n{}\n\n", sections);
    } else if (*updated != own) {
      folder_.amend(statement_name, *updated);
      notes += "Its input and output sections were brought in step with the data.\n";
    }
  }

  void add_submissions(std::span<const Submission> submissions) {
    std::set<std::string> added;  // by their file names
    bool has_solution = false;
    for (const auto& [command, failure] : submissions) {
      const std::optional<std::filesystem::path> source = source_of(command);
      if (!source) {
        notes += fmt::format("No source was found for {}.\n",
                             shell_word(fmt::format("{}", fmt::join(command, " "))));
        continue;
      }
      std::string name = submission_name(*source);
      while (!added.insert(name).second) name.insert(0, "another_");
      add_unless_edited(fmt::format("submissions/{}/{}", submission_folder(failure), name),
                        read_file(*source, most_source_bytes));
      has_solution = has_solution || !failure;
    }
    std::set<std::string> earlier;
    std::error_code missing;
    for (const auto& entry :
         std::filesystem::recursive_directory_iterator(folder_.path() / "submissions", missing)) {
      if (entry.is_directory() || added.contains(entry.path().filename())) continue;
      const std::string name = entry.path().lexically_relative(folder_.path());
      folder_.spare(name);
      earlier.insert(name);
      has_solution = has_solution || name.starts_with("submissions/accepted/");
    }
    if (!earlier.empty()) {
      notes += fmt::format("Kept, but not tried on this data: {}.\n", fmt::join(earlier, ", "));
    }
    if (!has_solution)
      notes += "submissions/accepted/ still needs the source of a right program.\n";
  }

  std::string notes;

 private:
  bool add_unless_edited(const std::string& name, const std::string& text) {
    try {
      folder_.add(name, text);
      return true;
    } catch (const BadInput& /*edited*/) {
      notes += fmt::format("Kept your own {}.\n", name);
      return false;
    }
  }

  OwnedFolder& folder_;
  std::string title_;
};

}  // namespace

bool holds_package(const OwnedFolder& folder) { return folder.owns(validator_name); }

std::string add_package(OwnedFolder& folder, const Problem& problem, std::size_t most_cases,
                        std::span<const Submission> submissions) {
  folder.add(validator_name, validator_source(problem, most_cases));
  PackageWriter writer(folder);
  writer.add_settings();
  writer.add_statement(problem, most_cases);
  writer.add_submissions(submissions);
  return writer.notes;
}

}  // namespace cairn
