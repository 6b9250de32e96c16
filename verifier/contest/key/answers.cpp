#include "verifier/contest/key/answers.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <set>
#include <utility>

#include "solver/budget/dense_map.hpp"
#include "verifier/contest/format/input.hpp"
#include "verifier/contest/key/answer_key.hpp"

namespace cairn {
namespace {

constexpr std::size_t most_input_settings = 200'000;
// Past this, it may be cheaper to follow play from the cases than to solve all that they span.
constexpr double whole_span_seconds = 1;

struct SizeDigits {
  std::string_view digits;

  bool operator==(const SizeDigits&) const = default;
  std::uint64_t hash() const { return std::hash<std::string_view>()(digits); }
};

Answers answer_by_pairing(std::string_view input, const JudgeFormat& format, const Budget& budget) {
  Pulse pulse(budget);
  Answers answers;
  DenseMap<SizeDigits, bool> is_odd;
  for_each_case(input, format, [&](const JudgeCase& next) {
    for (const std::string_view size : next.sizes) {
      std::uint32_t known = is_odd.find({size});
      if (known == HashIndex::absent) known = is_odd.add({size}, false, budget);
      is_odd[known].value = !is_odd[known].value;
      pulse.step();
    }
    answers.wins.push_back(
        std::ranges::any_of(is_odd, [](const auto& entry) { return entry.value; }));
    // Clearing takes as long as the table is large, which many small cases must not pay for.
    if (is_odd.size() > 16) is_odd = {};
    is_odd.clear();
    pulse.step();
  });
  answers.by_claim = answers.wins.size();
  return answers;
}

// The least bounds that hold some cases.
struct CaseSpan {
  void add(SizesView sizes) {
    bounds.piles = std::max(bounds.piles, std::ssize(sizes));
    bounds.least_piles = std::min(bounds.least_piles, std::ssize(sizes));
    if (!sizes.empty()) bounds.max_size = std::max(bounds.max_size, std::ranges::max(sizes));
    bounds.max_total =
        std::max<__int128_t>(*bounds.max_total, std::min<__int128_t>(stones_in(sizes), INT64_MAX));
  }

  CaseBounds bounds{0, 0, 0, INT64_MAX};
};

void require_searchable_span(const Game& game, const CaseBounds& span, bool may_go_pile_by_pile,
                             const std::string& what) {
  if (may_go_pile_by_pile && span.max_size <= most_stones) return;
  const bool is_written = !game.rules().moves.empty();
  if (span.is_searchable() && (is_written || span.piles * *span.max_total <= most_searched)) return;
  throw BeyondSearch(fmt::format(
      "{} is beyond the reach of search, which takes {}", what,
      is_written ? describe(Domain{most_piles, most_stones})
                 : fmt::format("up to {}, and piles times stones up to {}",
                               counted(most_piles, "pile"), with_commas(most_searched))));
}

class InputAnswerer {
 public:
  InputAnswerer(std::string_view input, Problem problem, const Budget& budget)
      : input_(input), problem_(std::move(problem)), budget_(budget) {
    // Search answers any case, so the filter matters only to the claim.
    if (!problem_.claim) problem_.where.reset();
  }

  Answers answer() {
    measure_cases();
    if (referees_.empty()) return {};
    if (problem_.claim) {
      check_claim_for_span();
    } else {
      search_spans();
    }
    Answers answers;
    for_each_read_case([&](std::size_t line, SizesView sizes, const Setting& setting) {
      const Ruling ruling = referees_[groups_.at(setting).referee].rule_on(sizes);
      if (!ruling.has_answer()) {
        throw BadInput(fmt::format(
            "input, line {}: {}", line,
            ruling.fault == Fault::none
                ? "the filter does not hold for this case, so the claim does not answer it"
                : fmt::format("the claim or the filter has no value for this case: {}",
                              describe(ruling.fault))));
      }
      answers.wins.push_back(ruling.outcome == Outcome::win);
      answers.by_claim += ruling.kind == Ruling::Kind::by_claim ? 1 : 0;
    });
    return answers;
  }

 private:
  // The cases of one setting.
  struct Group {
    CaseSpan span;
    std::size_t referee = 0;
    std::vector<Position> positions;  // only if play is to be followed from them
  };

  template <class Visit>
  void for_each_read_case(Visit visit) const {
    Pulse pulse(budget_);
    Sizes sizes;
    Setting setting;
    for_each_case(input_, problem_.format, [&](const JudgeCase& next) {
      sizes.clear();
      for (const std::string_view digits : next.sizes) {
        const std::optional<std::int64_t> size = number_in(digits);
        if (!size && problem_.claim) {
          throw BadInput(fmt::format("input, line {}: the size {} is past the 64 bits of a claim",
                                     next.line, excerpt(digits)));
        }
        sizes.push_back(size.value_or(INT64_MAX));
      }
      setting.assign(next.constants.begin(), next.constants.end());
      pulse.step(1 + sizes.size());
      visit(next.line, sizes, setting);
    });
  }

  void measure_cases() {
    for_each_read_case([&](std::size_t line, SizesView sizes, const Setting& setting) {
      groups_[setting].span.add(sizes);
      whole_.add(sizes);
      if (groups_.size() <= most_input_settings) return;
      throw BadInput(fmt::format("input, line {}: its constants have more than {}", line,
                                 counted(most_input_settings, "setting")));
    });
    std::vector<Setting> settings;
    settings.reserve(groups_.size());
    for (const auto& [setting, group] : groups_) settings.push_back(setting);
    std::ranges::sort(settings, is_smaller_setting);
    for (const Setting& setting : settings) {
      budget_.check();
      groups_.at(setting).referee = referees_.size();
      referees_.emplace_back(problem_, setting);
    }
  }

  // The claim must hold for as many piles as the input has, whatever their sizes.
  void check_claim_for_span() {
    const std::int64_t piles = std::max<std::int64_t>(whole_.bounds.piles, 1);
    const bool is_fixed = problem_.format.layout.fixed_piles().has_value();
    const std::int64_t least = whole_.bounds.least_piles;
    problem_.bounds = {piles, largest_case_size, {}, is_fixed || least == 0 ? least : 1};
    check_claims(problem_, referees_, budget_);
  }

  void search_spans() {
    std::set<Setting> followed;
    for (const auto& [setting, group] : groups_) {
      Referee& referee = referees_[group.referee];
      const bool is_sum = able_engines(referee.game(), {problem_.engine}).front() == Engine::heap;
      const CaseBounds& span = group.span.bounds;
      require_searchable_span(referee.game(), span, is_sum, "the input");
      if (is_sum || referee.cost_of_search(span, budget_).seconds <= whole_span_seconds) {
        referee.search(span, budget_);
      } else {
        followed.insert(setting);
      }
    }
    if (followed.empty()) return;
    for_each_read_case([&](std::size_t /*line*/, SizesView sizes, const Setting& setting) {
      if (!followed.contains(setting)) return;
      std::vector<Position>& positions = groups_.at(setting).positions;
      make_room(positions, 1, budget_);
      positions.emplace_back(std::vector<int>(sizes.begin(), sizes.end()));
    });
    for (const Setting& setting : followed) {
      Group& group = groups_.at(setting);
      referees_[group.referee].search(std::exchange(group.positions, {}), budget_);
    }
  }

  std::string_view input_;
  Problem problem_;
  const Budget& budget_;
  std::map<Setting, Group> groups_;
  CaseSpan whole_;
  std::vector<Referee> referees_;
};

}  // namespace

void require_searchable(const Game& game, SizesView sizes) {
  CaseSpan span;
  span.add(ascending_sizes(sizes));
  require_searchable_span(game, span.bounds, false, "this position");
}

bool is_quick_to_search(SizesView sizes, const Problem& problem, const Budget& budget) {
  CaseSpan span;
  span.add(ascending_sizes(sizes));
  return span.bounds.is_searchable() &&
         plan_solve(Game(problem.rules), span.bounds.searchable_part(), {problem.engine}, budget)
                 .cost.seconds <= whole_span_seconds;
}

Answers answer_input(std::string_view input, const Problem& problem, const Budget& budget) {
  require_readable(problem);
  // Malformed rules are refused even if there is no case.
  Setting least;
  for (const Interval range : problem.constant_ranges()) least.push_back(range.least);
  const Referee first(problem, least);
  if (problem.claim == "paired" && first.game().rules() == Rules{} && !problem.where) {
    return answer_by_pairing(input, problem.format, budget);
  }
  return InputAnswerer(input, problem, budget).answer();
}

Answers answer_by_claim(SizesView sizes, Problem problem, const Budget& budget) {
  // Under a layout with a fixed number of piles, the claim need only hold for that many.
  const bool is_fixed = problem.format.layout.fixed_piles() == sizes.size();
  problem.format = {.framing = Framing::single};
  if (is_fixed) problem.format.layout = {std::vector<Field>(sizes.size())};
  return answer_input(
      fmt::format("{} {}", is_fixed ? "" : std::to_string(sizes.size()), fmt::join(sizes, " ")),
      problem, budget);
}

}  // namespace cairn
