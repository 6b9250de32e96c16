#include "verifier/contest/cases/case.hpp"

#include <algorithm>
#include <fmt/format.h>

namespace cairn {
namespace {

std::optional<Case> answered_case(Sizes piles, const Referee& referee) {
  const Ruling ruling = referee.rule_on(piles);
  if (!ruling.has_answer()) return std::nullopt;
  return Case{std::move(piles), ruling.outcome, ruling.kind == Ruling::Kind::by_claim, &referee};
}

}  // namespace

std::uint64_t hash_of(const Case& one) {
  const auto hash = [](SizesView numbers) {
    const auto* bytes = reinterpret_cast<const char*>(numbers.data());
    return std::hash<std::string_view>()({bytes, numbers.size_bytes()});
  };
  return hash(one.piles) + 3 * hash(one.referee->setting());
}

std::optional<Case> posed_case(Sizes piles, const Referee& referee, const CaseBounds& bounds) {
  if (!bounds.contains(piles)) return std::nullopt;
  return answered_case(std::move(piles), referee);
}

std::optional<Case> posed_with_empty_piles(Sizes piles, const Referee& referee,
                                           const AnswerKey& key) {
  CaseBounds bounds = key.problem().bounds;
  if (std::ssize(piles) < bounds.least_piles || std::ssize(piles) > bounds.piles) {
    return std::nullopt;
  }
  const Sizes filled = ascending_sizes(piles);
  const bool would_close =
      filled.empty() && key.format().framing == Framing::zero && key.format().layout.fixed_piles();
  bounds.least_piles = 0;
  if (would_close || !bounds.contains(filled)) return std::nullopt;
  return answered_case(std::move(piles), referee);
}

void CaseCounts::add(Cases more) {
  cases += more.size();
  for (const Case& one : more) {
    losses += one.outcome == Outcome::loss ? 1 : 0;
    by_claim += one.by_claim ? 1 : 0;
    most_piles = std::max(most_piles, std::ssize(one.piles));
    largest_size = std::max(largest_size, std::ranges::max(one.piles));
  }
}

CaseCounts count_cases(Cases cases) {
  CaseCounts counts;
  counts.add(cases);
  return counts;
}

std::string input_text(Cases cases, const JudgeFormat& format) {
  std::string text;
  const auto put = [&](auto number) {
    const fmt::format_int digits(number);
    text.append(digits.data(), digits.size()).push_back(' ');
  };
  if (format.framing == Framing::count) text = fmt::format("{}\n", cases.size());
  for (const Case& one : cases) {
    std::size_t pile = 0;
    for (const Field& field : format.layout.fields) {
      if (field.kind == Field::Kind::pile_count) put(one.piles.size());
      if (field.kind == Field::Kind::sizes) std::ranges::for_each(one.piles, put);
      if (field.kind == Field::Kind::size) put(one.piles.at(pile++));
      if (field.kind == Field::Kind::constant) put(one.referee->setting()[field.constant]);
      if (field.ends_line) text.back() = '\n';
    }
  }
  if (format.framing == Framing::zero) text += closing_zeros(format.layout);
  return text;
}

std::string answers_text(Cases cases, const JudgeFormat& format) {
  std::string text;
  for (std::size_t at = 0; at < cases.size(); ++at) {
    text.append(answer_text(format, cases[at].outcome, at + 1)).push_back('\n');
  }
  return text;
}

}  // namespace cairn
