// Runs the `console` examples of the README and the manual, a page at a time in one folder.
//
// Output must be as shown, but for times, memory and thread counts. "..." stands for the rest.
#include <regex>

#include "verifier/cli/testing.hpp"

namespace cairn {
namespace {

struct Example {
  std::string command;
  std::string output = {};
};

std::vector<Example> examples_in(const std::filesystem::path& page) {
  std::vector<Example> examples;
  std::ifstream lines(page);
  bool inside = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("```")) {
      inside = line == "```console";
    } else if (inside && line.starts_with("$ ")) {
      examples.push_back({line.substr(2)});
    } else if (inside) {
      examples.at(examples.size() - 1).output += line + "\n";
    }
  }
  return examples;
}

std::string without_measurements(const std::string& text) {
  static const std::regex measurement(R"([0-9.]+ (ms|s|KB|MB|GB|threads?)\b)");
  // Only a slow run prints this.
  static const std::regex early_news("cairn: the claim is false: .* Counting goes on.*\n");
  return std::regex_replace(std::regex_replace(text, early_news, ""), measurement, "#");
}

class Manual : public CommandTest {
 protected:
  // Returns how many there were.
  std::size_t run_examples(const std::filesystem::path& page) const {
    const std::vector<Example> examples = examples_in(page);
    shell(R"sh(rm -rf ./*; printf '#!/bin/sh\ncontestant nim' > nim; chmod +x nim
               ln -s "$(command -v contestant)" a.out)sh");
    for (const auto& [command, output] : examples) {
      std::string shown = without_measurements(output);
      std::string printed = without_measurements(shell("exec 2>&1; " + command).out);
      if (shown.ends_with("...\n")) {
        shown.resize(shown.size() - 4);
        printed.resize(shown.size());
      }
      EXPECT_EQ(printed, shown) << page << ": " << command;
    }
    return examples.size();
  }
};

TEST_F(Manual, TheReadmeShowsRealOutput) {
  EXPECT_GE(run_examples(source_folder / "README.md"), 2);
}

TEST_F(Manual, EveryPageShowsRealOutput) {
  std::size_t examples = 0;
  for (const auto& entry : std::filesystem::directory_iterator(source_folder / "docs")) {
    if (entry.path().extension() == ".md") examples += run_examples(entry.path());
  }
  EXPECT_GE(examples, 15);
}

TEST_F(Manual, TheLibraryExampleIsTheOneThatGetsBuilt) {
  EXPECT_THAT(read_file(source_folder / "docs/install.md"),
              HasSubstr(read_file(source_folder / "docs/example/nim.cpp")));
}

}  // namespace
}  // namespace cairn
