#include "verifier/guess/naming.hpp"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>
#include <map>

#include "verifier/guess/search.hpp"

namespace cairn::guessing {
namespace {

constexpr std::size_t most_named = 4;
constexpr std::size_t most_wordings = 1000;
constexpr int largest_ambiguous = 4;
constexpr double seconds_of_a_variant = 0.02;

// Short expressions of the constants by their values, the plainest first.
std::multimap<std::string, std::string> spellings_of(const Constants& constants) {
  std::multimap<std::string, std::string> spellings;
  const auto add = [&](const std::string& text) {
    const Value value = value_at(parse_claim(text, constants), Piles());
    if (value.fault == Fault::none) spellings.emplace(std::to_string(value.number), text);
  };
  for (const char* form : {"{0}", "{0} + 1", "{0} - 1", "2 * {0}", "{0} + 2", "2 * {0} + 1",
                           "2 * {0} - 1", "2 * {0} + 2", "{0} / 2", "{0} * {0}"}) {
    for (const auto& constant : constants) add(fmt::format(fmt::runtime(form), constant.first));
  }
  for (const char* form :
       {"{} + {}", "{} - {}", "{} * {}", "{} + {} + 1", "{} + {} - 1", "{} % ({} + 1)"}) {
    for (const auto& a : constants) {
      for (const auto& b : constants) {
        if (a.first != b.first) add(fmt::format(fmt::runtime(form), a.first, b.first));
      }
    }
  }
  return spellings;
}

// Whether a sum or product between these two parts of a claim would come apart.
bool needs_parentheses(std::string_view before, std::string_view after) {
  const auto is_tight = [](char symbol) { return std::string_view("*/%").contains(symbol); };
  return before.ends_with("-") || before.ends_with("- ") ||
         (before.size() > 1 && is_tight(before[before.size() - 2])) ||
         (after.size() > 1 && is_tight(after[1]));
}

// The claim with some of its numbers spelled by name, the fewest first.
std::vector<std::string> wordings_of(std::string_view claim, const Constants& constants) {
  const auto spellings = spellings_of(constants);
  std::vector<std::pair<int, std::string>> starts = {{0, ""}};
  for (std::size_t at = 0, end = 0; at < claim.size(); at = end) {
    const bool is_number = std::isdigit(claim[at]) != 0;
    end = std::min(claim.size(), is_number ? claim.find_first_not_of("0123456789", at)
                                           : claim.find_first_of("0123456789", at));
    const std::string part(claim.substr(at, end - at));
    const bool is_tight = needs_parentheses(claim.substr(0, at), claim.substr(end));
    const auto [first, last] = spellings.equal_range(part);
    for (std::size_t start = 0, count = starts.size(); start < count; ++start) {
      for (auto spelling = first; spelling != last && starts.size() < most_wordings; ++spelling) {
        const std::string& name = spelling->second;
        const bool is_compound = name.contains(' ');
        starts.emplace_back(
            starts[start].first + 1,
            starts[start].second + (is_tight && is_compound ? "(" + name + ")" : name));
      }
      starts[start].second += part;
    }
  }
  std::ranges::stable_sort(starts, {}, &std::pair<int, std::string>::first);
  std::vector<std::string> wordings;
  wordings.reserve(starts.size());
  for (auto& start : starts) wordings.push_back(std::move(start.second));
  return wordings;
}

// The larger ones go further, so their order stays.
Constants all_raised(Constants constants) {
  for (auto& [name, value] : constants) {
    if (value <= most_stones) value += 3 + value / 2;
  }
  return constants;
}

// Each constant raised alone, and then all of them.
std::vector<Constants> variants_of(const Constants& constants) {
  std::vector<Constants> variants;
  for (const auto& [name, value] : constants) {
    if (value > most_stones) continue;
    variants.push_back(constants);
    ++variants.back()[name];
  }
  variants.push_back(all_raised(constants));
  return variants;
}

Field with_constants(Field field, const Constants& constants) {
  Rules rules = field.game.rules();
  rules.constants = constants;
  field.game = Game(rules);
  field.runaways = std::make_shared<std::vector<Bounds>>(*field.runaways);
  if (field.where) field.where = parse_claim(field.where->text, constants);
  return field;
}

}  // namespace

std::optional<Field> with_telling_constants(const Field& field) {
  const Constants& constants = field.game.rules().constants;
  const auto is_small = [](const auto& constant) { return constant.second <= largest_ambiguous; };
  if (constants.size() > most_named || std::ranges::none_of(constants, is_small))
    return std::nullopt;
  return with_constants(field, all_raised(constants));
}

std::optional<Naming> name_constants(const Field& field, const std::string& claim,
                                     const Budget& budget) {
  const Constants& constants = field.game.rules().constants;
  if (constants.empty() || constants.size() > most_named) return std::nullopt;
  std::vector<std::string> wordings = wordings_of(claim, constants);
  const std::vector<Constants> variants = variants_of(constants);
  try {
    for (const Constants& variant : variants) {
      const Examples examples =
          gather_examples(with_constants(field, variant), seconds_of_a_variant, budget);
      std::erase_if(wordings, [&](const std::string& text) {
        budget.check();
        const Claim named = parse_claim(text, variant);
        return !std::ranges::all_of(examples.all, [&](const Example& example) {
          return is_right_at(named, example, field.has_outcomes());
        });
      });
      if (wordings.empty() || examples.all.size() < 2) return std::nullopt;
    }
  } catch (const BadInput&) {
    return std::nullopt;  // with those values, the rules are no game
  }
  return Naming{wordings.front(), variants};
}

}  // namespace cairn::guessing
