#include "verifier/contest/trial/data_trial.hpp"

#include "solver/testing.hpp"

namespace cairn {
namespace {

TEST(Defeating, ASearchThatRunsOutOfTimeSaysSoAndAddsNothing) {
  const Budget budget({.threads = 1});
  const AnswerKey key({.bounds = {3, 3}}, 1, budget);
  std::vector<DataFile> files;
  const Program sleeper{.command = {"sleep", "100"}, .timeout_seconds = 60};
  const Vetting vetting = defeat(sleeper, files, "reject-1", {}, key, budget, 0.05);
  EXPECT_FALSE(vetting.failure);
  EXPECT_EQ(vetting.stopped, "the time limit of 0.05 s was reached");
  EXPECT_TRUE(files.empty());
}

}  // namespace
}  // namespace cairn
