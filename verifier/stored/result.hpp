// A verification as it is stored: the JSON of `verify`, which is also a line of a sweep.
//
// result_writer.cpp is the only code that writes it, and result_reader.cpp the only code that reads
// it.
#pragma once

#include <array>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "verifier/system/files.hpp"
#include "verifier/system/json.hpp"
#include "verifier/verify.hpp"

namespace cairn {

// The answer to a question under some bounds. The many results of a sweep share one Question, so it
// is kept apart, and its own bounds are not looked at.
struct Result {
  Bounds bounds;
  Verification found;
  std::optional<bool> shared_solve = {};  // in a sweep: whether other cells used the same solve
  // Of the program that found it. A result is written again in the version that it came in.
  int version = format_version;
  std::string program = program_version();
  double total_seconds = found.solve_seconds + found.check_seconds;  // stored apart from those
};

// Whether the filter left no position. That passes in one cell of a sweep, but is no verdict alone.
inline bool checked_nothing(const Verification& found) {
  return found.counts && found.counts->positions == 0;
}

// Whether the claim is wrong at every position.
inline bool is_backwards(const Verification& found) {
  return found.counts && !checked_nothing(found) &&
         found.counts->counterexamples == found.counts->positions;
}

// How two questions differ, bounds aside: `claim "paired", not "1"`, or "". An automatic engine
// agrees with any.
std::string difference(const Question& earlier, const Question& now);

// Writing

Json to_json(const Question& question);
Json to_json(const Counterexample& counterexample, Measure measure);

// "0123456789abcdef"
std::string to_string(Digest digest);

// As JSON text, with seconds to the microsecond.
std::string bounds_text(const std::optional<Bounds>& bounds);
std::string seconds_text(double seconds);

class ResultWriter {
 public:
  explicit ResultWriter(const Question& question);

  // One line, without its newline.
  void write(const Result& result, const Sink& sink) const;

  // The fields that every finished run of a question must agree on, and one of them as JSON text.
  static constexpr std::array<std::string_view, 8> answer_fields = {
      "verdict",          "positions",     "losing",
      "solved_positions", "solved_losing", "counterexample_count",
      "counterexamples",  "digest"};
  void write_field(const Verification& found, std::string_view name, const Sink& sink) const;

 private:
  Measure measure_;
  int counterexample_limit_;
  // As JSON text.
  std::string rules_;
  std::string claim_;
  std::string where_;
};

// Reading. These take every version of the format, and throw BadInput if it is damaged.

Question question_of(const Json& json);
Rules rules_of(const Json& json);
Bounds bounds_of(const Json& json);

// What to make of a last line that a crash or a full disk has torn.
enum class TornLine { refuse, drop };

// Hands over each result of a file in turn, with its question, whose engine is the one that ran.
// Neighbours with the same question share it.
// Results may be one a line or pretty-printed. Returns the length of a torn line that it dropped.
using TakeResult = std::function<void(const std::shared_ptr<const Question>&, Result&&)>;
std::size_t read_results(const std::filesystem::path& file, TornLine torn, const Budget& budget,
                         const TakeResult& take);

}  // namespace cairn
