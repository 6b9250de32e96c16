#include <algorithm>
#include <bit>
#include <charconv>
#include <fmt/format.h>
#include <limits>

#include "solver/budget/errors.hpp"
#include "verifier/stored/result.hpp"

namespace cairn {
namespace {

// A value of the JSON, with the name under which to complain of it.
class StoredField {
 public:
  StoredField(const Json& json, const char* name) : json_(json), name_(name) {}

  void require(bool holds) const {
    if (!holds) throw BadInput(fmt::format("\"{}\" is missing or has an impossible value", name_));
  }

  // A key that is missing reads as null.
  StoredField operator[](const char* name) const {
    static const Json missing;
    const auto found = json_.find(name);
    return {found == json_.end() ? missing : *found, name};
  }

  bool is_null() const { return json_.is_null(); }

  std::vector<StoredField> items() const {
    require(json_.is_array());
    std::vector<StoredField> items;
    items.reserve(json_.size());
    for (const Json& item : json_) items.emplace_back(item, name_);
    return items;
  }

  bool flag() const {
    require(json_.is_boolean());
    return json_;
  }

  std::int64_t wide() const {
    require(json_.is_number_integer() &&
            (!json_.is_number_unsigned() || json_.get<std::uint64_t>() <= INT64_MAX));
    return json_;
  }

  int integer(int least, int most) const {
    require(wide() >= least && wide() <= most);
    return json_;
  }

  double amount() const {
    require(json_.is_number() && json_ >= 0 && json_ <= 1e18);
    return json_;
  }

  const std::string& text() const {
    require(json_.is_string());
    return json_.get_ref<const std::string&>();
  }

  template <class Choice>
  Choice choice(std::span<const std::string_view> names) const {
    const auto found = std::ranges::find(names, text());
    require(found != names.end());
    return static_cast<Choice>(found - names.begin());
  }

  // Boost would read a leading zero as octal.
  Count count() const {
    const std::string& digits = text();
    require(!digits.empty() && digits.size() < 10'000 && (digits[0] != '0' || digits.size() == 1) &&
            digits.find_first_not_of("0123456789") == std::string::npos);
    return Count(digits);
  }

  Digest digest() const {
    std::uint64_t bits = 0;
    const char* end = text().data() + text().size();
    const auto read = std::from_chars(text().data(), end, bits, 16);
    require(read.ec == std::errc() && read.ptr == end);
    return std::bit_cast<Digest>(bits);
  }

  std::vector<int> sizes() const {
    std::vector<int> sizes;
    int left = most_stones;
    for (const StoredField& size : items()) left -= sizes.emplace_back(size.integer(0, left));
    require(std::ssize(sizes) - std::ranges::count(sizes, 0) <= most_piles);
    return sizes;
  }

  Constants constants() const {
    require(json_.is_object());
    Constants constants;
    for (const auto& [name, value] : json_.items())
      constants[name] = StoredField(value, name_).wide();
    return constants;
  }

  Domain domain() const {
    return {(*this)["piles"].integer(0, most_piles), (*this)["max_total"].integer(0, most_stones)};
  }

  Bounds bounds() const {
    const Domain within = domain();
    return {within.piles, (*this)["max_size"].integer(0, most_stones), within.max_total};
  }

 private:
  const Json& json_;
  const char* name_;
};

int version_of(const StoredField& stored) {
  const int version = stored["format_version"].integer(1, 1'000'000);
  if (version <= format_version) return version;
  throw BadInput(fmt::format("it has format version {}, and this Cairn reads up to {}", version,
                             format_version));
}

Rules stored_rules(const StoredField& stored) {
  Rules rules{.misere = stored["misere"].flag()};
  if (stored["moves"].is_null()) {
    rules.transfer = stored["transfer"].choice<Transfer>(transfer_names);
  } else {
    for (const StoredField& move : stored["moves"].items()) rules.moves.push_back(move.text());
    stored["moves"].require(!rules.moves.empty());
  }
  if (!stored["constants"].is_null()) rules.constants = stored["constants"].constants();
  for (const StoredField& lost : stored["lost_at"].items()) rules.lost_at.emplace(lost.sizes());
  return rules;
}

Counterexample counterexample_of(const StoredField& stored, Measure measure) {
  const bool is_loss = stored["outcome"].text() == to_string(Outcome::loss);
  stored["outcome"].require(is_loss || stored["outcome"].text() == to_string(Outcome::win));
  Counterexample read{Position(stored["piles"].sizes()), is_loss ? Outcome::loss : Outcome::win,
                      std::nullopt, is_loss ? 1 : 0, is_loss ? 0 : 1};
  if (const StoredField move = stored["move"]; !move.is_null()) {
    read.move = {move["pile"].is_null() ? Move::no_pile : move["pile"].integer(1, most_piles) - 1,
                 move["discarded"].integer(-most_stones, most_stones), move["result"].sizes()};
  }
  if (measure != Measure::outcome) {
    read.value = stored["value"].wide();
    read.claimed = stored["claimed"].wide();
  }
  return read;
}

Result result_of(const StoredField& stored, const Question& question) {
  Result result{
      stored["bounds"].bounds(), {}, {}, version_of(stored), stored["program_version"].text()};
  Verification& found = result.found;
  found.verdict = stored["verdict"].choice<Verdict>(verdict_names);
  for (const StoredField& one : stored["counterexamples"].items()) {
    found.counterexamples.push_back(counterexample_of(one, question.measure));
  }
  const StoredField solved = stored["solved"];
  if (found.verdict == Verdict::verified ||
      (found.verdict == Verdict::refuted && !stored["positions"].is_null())) {
    found.counts = {stored["positions"].count(),
                    stored["losing"].count(),
                    stored["counterexample_count"].count(),
                    stored["solved_positions"].count(),
                    {stored["solved_losing"].count(), stored["digest"].digest()}};
    found.solved = result.version == 1 ? Bounds::of(result.bounds.domain()) : solved.bounds();
    solved.require(found.solved->contains(result.bounds));
  } else {
    found.reason = stored["reason"].text();
    if (!solved.is_null()) {
      found.solved = result.version == 1 ? Bounds::of(solved.domain()) : solved.bounds();
    }
    if (!stored["checked"].is_null()) found.checked = stored["checked"].bounds();
    if (!found.counterexamples.empty()) {
      // Version 1 called this inconclusive, and cannot say otherwise.
      found.verdict = Verdict::refuted;
      result.version = format_version;
    }
    stored["counterexamples"].require(found.verdict != Verdict::refuted ||
                                      !found.counterexamples.empty());
  }
  found.engine = question.engine;
  found.threads = stored["threads"].integer(0, std::numeric_limits<int>::max());
  found.solve_seconds = stored["seconds"]["solve"].amount();
  found.check_seconds = stored["seconds"]["check"].amount();
  result.total_seconds = stored["seconds"]["total"].amount();
  found.peak_memory_bytes = static_cast<std::uint64_t>(stored["peak_memory_bytes"].amount());
  if (!stored["shared_solve"].is_null()) result.shared_solve = stored["shared_solve"].flag();
  return result;
}

// Gathers lines until their brackets close, and reads the result that they hold.
class ResultLines {
 public:
  ResultLines(const Budget& budget, const TakeResult& take) : budget_(budget), take_(take) {}

  int first_line() const { return first_line_; }

  void read(std::string_view block) {
    while (!block.empty()) {
      const std::string_view piece =
          block.substr(0, std::min(block.find('\n'), block.size() - 1) + 1);
      block.remove_prefix(piece.size());
      budget_.reserve(static_cast<double>(text_.size() + piece.size()));
      text_ += piece;
      depth_.read(piece);
      if (!piece.ends_with('\n')) continue;
      ++line_;
      if (!depth_.is_open() || depth_.is_in_string()) take_text();
    }
  }

  // Returns the length of what it dropped.
  std::size_t finish(TornLine torn) {
    if (torn == TornLine::drop && line_ == first_line_ && !Json::accept(text_)) return text_.size();
    take_text();
    return 0;
  }

 private:
  void take_text() {
    if (text_.find_first_not_of(" \t\r\n") != std::string::npos) {
      const Json json = parse_json(text_, budget_);
      // `cairn sweep --json` and `jq --slurp` print many at once.
      const Json& all = json.contains("cells") && json.contains("verdict") ? json["cells"] : json;
      if (!all.is_array()) take_json(all);
      for (std::size_t at = 0; all.is_array() && at < all.size(); ++at) take_json(all[at]);
    }
    text_.clear();
    depth_ = {};
    first_line_ = line_;
  }

  void take_json(const Json& json) {
    // Parsing the rules and the claim costs more than all the rest, and they seldom change.
    const auto is_as_before = [&](const char* name) {
      return json.contains(name) ? asked_.contains(name) && json[name] == asked_[name]
                                 : !asked_.contains(name);
    };
    constexpr std::array names = {
        "format_version", "rules", "claim", "where", "value", "engine", "counterexample_limit"};
    if (asked_.is_null() || !std::ranges::all_of(names, is_as_before)) {
      question_ = std::make_shared<Question>(question_of(json));
      asked_ = Json::object();
      for (const char* name : names) {
        if (json.contains(name)) asked_[name] = json[name];
      }
    }
    take_(question_, result_of({json, "result"}, *question_));
  }

  const Budget& budget_;
  const TakeResult& take_;
  std::string text_;
  JsonDepth depth_;
  int line_ = 1;
  int first_line_ = 1;  // of text_
  Json asked_;
  std::shared_ptr<const Question> question_;
};

}  // namespace

Bounds bounds_of(const Json& json) { return StoredField(json, "bounds").bounds(); }

Rules rules_of(const Json& json) { return stored_rules({json, "rules"}); }

Question question_of(const Json& json) {
  const StoredField stored(json, "result");
  const int version = version_of(stored);
  Question question{.rules = stored_rules(stored["rules"])};
  const Constants& constants = question.rules.constants;
  question.claim = parse_claim(stored["claim"].text(), constants);
  question.engine = stored["engine"].choice<Engine>(engine_names);
  question.counterexamples = stored["counterexample_limit"].integer(0, most_counterexamples);
  if (!stored["where"].is_null()) {
    question.where = parse_claim(stored["where"].text(), constants, "filter");
  }
  if (version > 1) question.measure = stored["value"].choice<Measure>(measure_names);
  able_engines(Game(question.rules), {question.engine, question.measure});
  return question;
}

std::size_t read_results(const std::filesystem::path& file, TornLine torn, const Budget& budget,
                         const TakeResult& take) {
  ResultLines lines(budget, take);
  const auto naming_the_line = [&](const auto& step) {
    try {
      return step();
    } catch (const BadInput& problem) {
      throw BadInput(fmt::format("{}, line {}, is not a usable result: {}", file.string(),
                                 lines.first_line(), problem.what()));
    }
  };
  read_blocks(
      file, [&](std::string_view block) { naming_the_line([&] { lines.read(block); }); }, budget);
  return naming_the_line([&] { return lines.finish(torn); });
}

}  // namespace cairn
