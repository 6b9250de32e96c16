// The referees of a problem: one for each setting of its constants that cases will be drawn with.
//
// Each setting is another game, with a search or a check of its own. So where the constants have
// many settings, a seeded choice of them stands for all: the ends of the ranges, small values, and
// values of every magnitude.
#pragma once

#include <vector>

#include "verifier/contest/key/referee.hpp"

namespace cairn {

class AnswerKey {
 public:
  // Searches the bounds, or checks the claim. Throws BadInput if the problem is malformed or its
  // claim is false.
  AnswerKey(Problem problem, std::uint64_t seed, const Budget& budget);

  const Problem& problem() const { return problem_; }
  const JudgeFormat& format() const { return problem_.format; }

  // The problem's, tightened.
  const CaseBounds& bounds() const { return bounds_; }

  // Those with the smallest constants come first.
  const std::vector<Referee>& referees() const { return referees_; }

  // The first few. Small cases keep to these, since they would show nothing of a large constant.
  std::span<const Referee> small_referees() const;

 private:
  void search(const Budget& budget);

  Problem problem_;
  CaseBounds bounds_;
  std::vector<Referee> referees_;
};

// Of an answer key without a claim, for the fewest settings that it would make do with.
Cost cost_of_answer_key(const Problem& problem, const Budget& budget);

// Checks the claim under the settings with small constants, and always under the first. With a
// large constant, small positions would show little of the game.
void check_claims(const Problem& problem, std::span<Referee> referees, const Budget& budget);

// Orders settings by how large their constants are.
bool is_smaller_setting(const Setting& a, const Setting& b);

}  // namespace cairn
