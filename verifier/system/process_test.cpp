#include "verifier/system/process.hpp"

#include <csignal>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "solver/budget/errors.hpp"
#include "verifier/system/files.hpp"

namespace cairn {
namespace {

ProcessRequest script(const std::string& text) { return {.command = {"sh", "-c", text}}; }

bool is_gone(const std::string& pid) { return kill(std::stoi(pid), 0) != 0 && errno == ESRCH; }

TEST(Process, CollectsOutputErrorsAndExitCode) {
  ProcessRequest request = script("cat; echo oops >&2; exit 3");
  request.input = std::string(1 << 20, 'x');
  const ProcessResult result = run_process(request, Budget());
  EXPECT_EQ(describe_ending(result), "exited with code 3");
  EXPECT_TRUE(result.output == request.input);
  EXPECT_EQ(result.errors, "oops\n");
  EXPECT_FALSE(result.succeeded());
}

TEST(Process, AMissingProgramIsNotAnExitCode) {
  EXPECT_EQ(describe_ending(run_process({.command = {"./no-such-program"}}, Budget())),
            "cannot be started: No such file or directory");
  EXPECT_EQ(run_process(script("exit 127"), Budget()).ending, Ending::exited);
}

TEST(Process, SignalsThatWeIgnoreStillKillTheProgram) {
  const auto before = std::signal(SIGPIPE, SIG_IGN);
  const ProcessResult result = run_process(script("kill -PIPE $$"), Budget());
  std::signal(SIGPIPE, before);
  EXPECT_EQ(describe_ending(result), "was killed by SIGPIPE (Broken pipe)");
}

TEST(Process, RunsInItsFolderButIsFoundFromOurs) {
  const ScratchFolder folder;
  const std::string relative = "./" + std::filesystem::relative("/bin/pwd").string();
  const auto result = run_process({.command = {relative}, .folder = folder.path()}, Budget());
  EXPECT_EQ(result.output, canonical(folder.path()).string() + "\n");
}

TEST(Process, EndlessOutputIsCutOff) {
  const ScratchFolder folder;
  for (const std::string text : {"yes", "while :; do echo line; done >file"}) {
    ProcessRequest request = script(text);
    request.folder = folder.path();
    request.watched_file = folder.path() / "file";
    request.output_limit = 1000;
    EXPECT_EQ(run_process(request, Budget()).ending, Ending::output_limit) << text;
  }
}

TEST(Process, OnlyTheEndOfAFloodOfErrorsIsKept) {
  const auto result = run_process(script("seq 500000 >&2"), Budget());
  EXPECT_TRUE(result.succeeded());
  EXPECT_LE(result.errors.size(), 4096);
  EXPECT_THAT(result.errors, ::testing::EndsWith("\n500000\n"));
}

TEST(Process, ATimeoutIsAResultButASpentBudgetIsNot) {
  ProcessRequest request = script("exec >&- 2>&-; sleep 100");
  EXPECT_THROW(run_process(request, Budget({.seconds = 0.05})), Inconclusive);
  request.timeout_seconds = 0.05;
  EXPECT_EQ(run_process(request, Budget()).ending, Ending::timed_out);
}

TEST(Process, ADescendantInItsOwnSessionIsEnded) {
  const auto result = run_process(
      script("echo $(setsid sh -c 'sleep 100 >&- & echo $!; exec >&-; wait' &)"), Budget());
  EXPECT_TRUE(result.succeeded());
  EXPECT_TRUE(is_gone(result.output));
}

TEST(Process, RunsOnSeveralThreadsDoNotDisturbEachOther) {
  const Budget budget({.threads = 4});
  budget.parallel_for(24, [&](std::size_t task) {
    // The answer comes from an orphan, which a neighbour's clean-up must leave alone.
    const auto result =
        run_process(script("(sleep 0.01; echo " + std::to_string(task) + ") &"), budget);
    EXPECT_EQ(result.output, std::to_string(task) + "\n");
  });
}

}  // namespace
}  // namespace cairn
