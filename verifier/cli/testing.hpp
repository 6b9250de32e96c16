// Runs the built program as a user would: from a shell, in an empty folder.
#pragma once

#include <cstdlib>
#include <fstream>
#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/wait.h>

#include "solver/testing.hpp"
#include "verifier/system/files.hpp"
#include "verifier/system/json.hpp"
#include "verifier/system/text.hpp"

namespace cairn {

using ::testing::HasSubstr;
using ::testing::Not;

// Sanitizers multiply the memory and the time that a run takes.
inline constexpr bool is_sanitized = CAIRN_SANITIZED != 0;

struct ShellResult {
  int exit = -1;
  std::string out;
  std::string err;

  Json json() const { return Json::parse(out); }
};

class CommandTest : public ::testing::Test {
 protected:
  // Runs a bash script in the test's folder, with `cairn` on the path.
  ShellResult shell(const std::string& script, const std::string& input = "") const {
    std::ofstream(streams_.path() / "in") << input;
    const auto stream = [&](const char* name) {
      return shell_word((streams_.path() / name).string());
    };
    const std::string command = "cd " + shell_word(folder_.path().string()) +
                                " && PATH=" + shell_word(binary_folder.string()) +
                                ":$PATH bash -c " + shell_word(script) + " <" + stream("in") +
                                " >" + stream("out") + " 2>" + stream("err");
    const int status = std::system(command.c_str());
    return {WEXITSTATUS(status), read_file(streams_.path() / "out"),
            read_file(streams_.path() / "err")};
  }

  std::filesystem::path path(const std::string& name) const { return folder_.path() / name; }
  std::string file(const std::string& name) const { return read_file(path(name)); }
  void save(const std::string& name, const std::string& text) const {
    std::ofstream(path(name)) << text;
  }

 private:
  ScratchFolder folder_;
  ScratchFolder streams_;
};

}  // namespace cairn
