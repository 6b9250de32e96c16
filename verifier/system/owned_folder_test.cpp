#include "verifier/system/owned_folder.hpp"

#include <array>
#include <csignal>
#include <fstream>
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include "solver/budget/errors.hpp"
#include "verifier/system/owned_picture.hpp"

namespace cairn {
namespace {

class OwnedFolderTest : public ::testing::Test {
 protected:
  using Files = std::map<std::string, std::string>;

  bool write(const Files& files, bool decided = true) const {
    OwnedFolder folder(out, "test", {"main"});
    for (const auto& [name, text] : files) folder.add(name, text);
    return folder.commit(decided);
  }

  Files visible() const {
    Files files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(out)) {
      const std::string name = entry.path().lexically_relative(out);
      if (entry.is_regular_file() && !name.starts_with('.')) files[name] = read_file(entry.path());
    }
    return files;
  }

  ScratchFolder scratch;
  std::filesystem::path out = scratch.path() / "a" / "b";
};

TEST_F(OwnedFolderTest, ARunRemovesItsStaleFilesAndNobodyElses) {
  write({{"main", "1"}, {"deep/er/stale", "1"}, {"edited", "1"}});
  std::ofstream(out / "edited") << "mine";
  std::ofstream(out / "notes") << "mine";
  write({{"main", "2"}});
  EXPECT_EQ(visible(), (Files{{"edited", "mine"}, {"main", "2"}, {"notes", "mine"}}));
  EXPECT_FALSE(exists(out / "deep"));
  for (const char* name : {"edited", "notes"}) {
    EXPECT_THROW(write({{"main", "3"}, {name, "3"}}), BadInput);
  }
  EXPECT_EQ(visible()["main"], "2");
  EXPECT_THROW(OwnedFolder(out, "other", {"main"}), BadInput);
}

TEST_F(OwnedFolderTest, OnlyAVerdictReplacesAVerdict) {
  EXPECT_TRUE(write({{"main", "1"}}, false));
  EXPECT_TRUE(write({{"main", "2"}}, false));
  EXPECT_TRUE(write({{"main", "3"}, {"more", "3"}}));
  EXPECT_FALSE(write({{"main", "4"}}, false));
  EXPECT_EQ(visible(), (Files{{"main", "3"}, {"more", "3"}}));
}

TEST_F(OwnedFolderTest, ItIsLockedAndLeavesNoTraceWithoutACommit) {
  {
    OwnedFolder first(out, "test", {});
    first.add("main", "1");
    EXPECT_THROW(OwnedFolder(out, "test", {}), BadInput);
  }
  EXPECT_TRUE(is_empty(scratch.path()));
}

TEST_F(OwnedFolderTest, ModesAndLinksSurvive) {
  using std::filesystem::perms;
  write({{"main", "1"}, {"linked", "1"}});
  const auto real = scratch.path() / "real";
  rename(out / "linked", real);
  create_symlink(std::filesystem::path("../../real"), out / "linked");
  for (const auto& file : {real, out / "main"}) permissions(file, perms::owner_read);
  write({{"main", "2"}, {"linked", "2"}});
  EXPECT_TRUE(is_symlink(out / "linked"));
  EXPECT_EQ(read_file(real), "2");
  for (const auto& file : {real, out / "main"})
    EXPECT_EQ(status(file).permissions(), perms::owner_read);
}

TEST_F(OwnedFolderTest, ARecordCannotNameAFileOutsideTheFolder) {
  write({{"main", "1"}});
  std::ofstream(out / ".." / "outside") << "mine";
  std::ofstream(record_path(out, "test"))
      << record_text({{{"main", {checksum_of("1")}}, {"../outside", {checksum_of("mine")}}}, true});
  write({{"main", "2"}});
  EXPECT_TRUE(exists(out / ".." / "outside"));
}

TEST_F(OwnedFolderTest, AKilledRunLeavesOneRunsFilesAndNothingInTheWay) {
  const auto files_of = [](int run) {
    Files files{{"main", std::to_string(run)}};
    for (int file = 0; file < 12; ++file)
      files[std::to_string(run % 3 + file)] = std::to_string(run);
    return files;
  };
  write(files_of(0));
  for (int attempt = 0; attempt < 12; ++attempt) {
    std::array<int, 2> ready{};
    ASSERT_EQ(pipe(ready.data()), 0);
    const pid_t child = fork();
    if (child == 0) {
      OwnedFolder folder(out, "test", {"main"});
      for (const auto& [name, text] : files_of(attempt + 1)) folder.add(name, text);
      close(ready[1]);
      folder.commit();
      _exit(0);
    }
    close(ready[1]);
    EXPECT_EQ(read_all(Descriptor(ready[0]).number(), "the pipe", 1, Budget()), "");
    usleep(attempt * attempt * 60);
    kill(child, SIGKILL);
    waitpid(child, nullptr, 0);
    Files left = visible();
    for (const auto& [name, text] : left) EXPECT_EQ(text, left.at("main")) << name;
  }
  write(files_of(100));
  EXPECT_EQ(visible(), files_of(100));
  EXPECT_FALSE(exists(out / ".cairn-test.part"));
}

TEST_F(OwnedFolderTest, APictureReplacesOnlyAnUneditedPicture) {
  const auto file = scratch.path() / "p.svg";
  OwnedPicture(file).write("<svg>1</svg>\n");
  {
    OwnedPicture second(file);
    EXPECT_THROW(OwnedPicture{file}, BadInput);
    second.write("<svg>2</svg>\n");
  }
  std::string text = read_file(file);
  EXPECT_TRUE(text.starts_with("<svg>2</svg>\n<!--"));
  std::ofstream(file) << text.replace(5, 1, "3");
  EXPECT_THROW(OwnedPicture{file}, BadInput);
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.path()), {}), 1);
}

}  // namespace
}  // namespace cairn
