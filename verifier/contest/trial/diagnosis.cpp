#include "verifier/contest/trial/diagnosis.hpp"

#include <algorithm>
#include <cctype>
#include <cerrno>
#include <cstring>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fstream>
#include <map>
#include <utility>

#include "verifier/contest/cases/small_cases.hpp"
#include "verifier/system/text.hpp"

namespace cairn {
namespace {

constexpr std::size_t telling_error_bytes = 4096;
constexpr std::size_t most_scanned_bytes = 32 << 20;
constexpr std::size_t probes_per_outcome = 4;
constexpr int most_hung_probes = 2;

// As much of the file as there is, up to `bytes`. Nothing if it is no regular file.
std::string first_bytes_of(const std::filesystem::path& file, std::size_t bytes) {
  std::error_code unusable;
  const std::uintmax_t size = file_size(file, unusable);
  if (unusable) return "";
  std::string text(std::min<std::uintmax_t>(size, bytes), '\0');
  std::ifstream(file, std::ios::binary).read(text.data(), std::ssize(text));
  return text;
}

std::string first_line_of(const std::filesystem::path& file) {
  const std::string start = first_bytes_of(file, 256);
  return start.substr(0, start.find('\n'));
}

std::string remedy_for_start(const std::string& name, int error) {
  const std::map<std::string, std::string> for_sources = {
      {".c", "compile it first, with gcc -O2 {}, and then run ./a.out"},
      {".cc", "compile it first, with g++ -O2 {}, and then run ./a.out"},
      {".cpp", "compile it first, with g++ -O2 {}, and then run ./a.out"},
      {".go", "compile it first, with go build {}"},
      {".rs", "compile it first, with rustc -O {}"},
      {".java", "compile it first, with javac {}, and then run java with the name of its class"},
      {".class", "run java with the name of the class in {}"},
      {".jar", "run it as java -jar {}"},
      {".js", "run it as node {}"},
      {".py", "run it as python3 {}"},
      {".sh", "run it as sh {}"}};
  const std::filesystem::path file(name);
  const std::string word = shell_word(name);
  std::error_code unusable;
  if (!exists(file, unusable)) {
    return !name.contains(' ')
               ? ""
               : "It was taken as one word, since no shell runs it: leave out the quotes";
  }
  if (is_directory(file, unusable)) return "It is a folder: name the program in it";
  if (const auto source = for_sources.find(file.extension()); source != for_sources.end()) {
    return "It is not a program by itself: " + fmt::format(fmt::runtime(source->second), word);
  }
  if (!name.contains('/')) {
    return "A program in this folder needs its path: write " + shell_word("./" + name);
  }
  if (error == EACCES) return "It is not marked as a program: run chmod +x " + word;
  if (const std::string line = first_line_of(file); line.starts_with("#!")) {
    return "Its first line names an interpreter that is missing: " + excerpt(line);
  }
  return "It is not built for this system, or is a script without a first line such as #!/bin/sh";
}

// A string of the program's own that ends so, such as "stones.in".
std::string file_name_in(std::string_view text, std::initializer_list<std::string_view> endings) {
  const auto is_of_a_name = [](unsigned char c) {
    return std::isalnum(c) != 0 || c == '_' || c == '-';
  };
  for (const std::string_view ending : endings) {
    for (std::size_t at = 0; (at = text.find(ending, at + 1)) != std::string_view::npos;) {
      std::size_t start = at;
      while (start > 0 && is_of_a_name(text[start - 1])) --start;
      const std::size_t end = at + ending.size();
      const std::string_view name = text.substr(start, end - start);
      const auto before = static_cast<unsigned char>(start > 0 ? text[start - 1] : '?');
      if ((before < ' ' || std::strchr("\"'<>", before) != nullptr) && name[0] != '.' &&
          (end == text.size() || (!is_of_a_name(text[end]) && text[end] != '.')) &&
          name != "a.out" && name != "gmon.out") {
        return std::string(name);
      }
    }
  }
  return "";
}

// The format's answers become the program's own, if it has one for the wins and another for the
// losses. `lines` are its answers, with the number that each case had in its run.
bool adopt_answers(JudgeFormat& format, Cases cases,
                   const std::vector<std::pair<std::string, std::size_t>>& lines) {
  for (const bool is_numbered : {false, true}) {
    std::array<std::string, 2> answers;  // by outcome
    bool agrees = true;
    for (std::size_t at = 0; at < cases.size() && agrees; ++at) {
      std::string line = lines[at].first;
      const std::string number = std::to_string(lines[at].second);
      if (const std::size_t place = line.find(number); is_numbered && place != std::string::npos) {
        line.replace(place, number.size(), case_number_mark);
      }
      std::string& answer = answers[std::to_underlying(cases[at].outcome)];
      agrees = answer.empty() || answer == line;
      answer = line;
    }
    const auto is_plain = [](const std::string& answer) {
      return !answer.empty() && answer.size() < 80 &&
             std::ranges::all_of(answer, [](char c) { return c >= ' ' && c <= '~'; });
    };
    if (!agrees || answers[0] == answers[1] || !std::ranges::all_of(answers, is_plain)) continue;
    format.loss = answers[std::to_underlying(Outcome::loss)];
    format.win = answers[std::to_underlying(Outcome::win)];
    return true;
  }
  return false;
}

// The other judge's format, the problem's own, and then other framings and the other line break.
std::vector<JudgeFormat> formats_to_probe(const JudgeFormat& own) {
  std::vector<Layout> layouts = {own.layout};
  for (const auto& [one, other] : {std::pair{"n / sizes", "n sizes"}, {"n sizes", "n / sizes"}}) {
    if (own.layout == parse_layout(one)) layouts.push_back(parse_layout(other));
  }
  std::vector<JudgeFormat> formats = {own};
  if (const auto judge = judge_of(own)) {
    formats.insert(formats.begin(), format_of(judge == Judge::poj ? Judge::spoj : Judge::poj));
  }
  for (const Layout& layout : layouts) {
    for (const Framing framing : {Framing::count, Framing::eof, Framing::zero, Framing::single}) {
      const JudgeFormat format{framing, layout, own.win, own.loss};
      if (format != own) formats.push_back(format);
    }
  }
  return formats;
}

std::optional<JudgeFormat> format_that_fits(Contestant& contestant, const AnswerKey& key,
                                            double timeout_seconds, const Budget& budget) {
  const std::vector<Case> cases = smallest_cases(probes_per_outcome, key, budget);
  int hung = 0;
  for (const JudgeFormat& probed : formats_to_probe(key.format())) {
    JudgeFormat format = probed;
    const std::size_t each_run = format.framing == Framing::single ? 1 : cases.size();
    std::vector<std::pair<std::string, std::size_t>> lines;
    const auto take_lines = [&](std::string_view output) {
      for (std::size_t number = 1; number <= each_run + 1; ++number) {
        const std::string_view line = take_answer(output);
        if (!line.empty()) lines.emplace_back(line, number);
      }
      // No probe counts as a run that passed.
      return std::optional(Failure{FailureKind::wrong_answer, ""});
    };
    for (std::size_t first = 0; first < cases.size() && lines.size() == first; first += each_run) {
      const auto failure = contestant.run(input_text(Cases(cases).subspan(first, each_run), format),
                                          "", take_lines, timeout_seconds);
      if (failure->kind == FailureKind::timeout && ++hung == most_hung_probes) return std::nullopt;
    }
    if (lines.size() != cases.size() || !adopt_answers(format, cases, lines)) continue;
    // Another judge's format fits only with its own words.
    if (probed.win == key.format().win || format == probed) return format;
  }
  return std::nullopt;
}

}  // namespace

void refuse_to_start(const std::vector<std::string>& command, int error) {
  const std::string remedy = remedy_for_start(command[0], error);
  throw BadInput(fmt::format("{} cannot be started: {}{}", shell_word(command[0]),
                             std::strerror(error), remedy.empty() ? "" : ". " + remedy));
}

void require_runnable_script(const std::vector<std::string>& command) {
  if (command.empty() || !command[0].contains('/')) return;
  const std::string line = first_line_of(command[0]);
  if (!line.starts_with("#!") || !line.ends_with('\r')) return;
  throw BadInput(fmt::format(
      "{0} cannot be started: its first line ends in a carriage return, as Windows saves it "
      "(CRLF). Save it with LF line endings, or run sed -i 's/\\r$//' {0}",
      shell_word(command[0])));
}

std::optional<std::size_t> start_of_report(std::string_view errors) {
  std::size_t first = std::string_view::npos;
  for (const std::string_view mark :
       {"Sanitizer", ": runtime error: ", "Exception in thread", "' panicked at", "panic: "}) {
    first = std::min(first, errors.find(mark));
  }
  if (first == std::string_view::npos) return std::nullopt;
  return errors.rfind('\n', first) + 1;
}

std::string telling_errors(std::string_view errors) {
  const std::size_t last = errors.size() - std::min(errors.size(), telling_error_bytes);
  return std::string(
      errors.substr(std::min(last, start_of_report(errors).value_or(last)), telling_error_bytes));
}

Diagnosis diagnose(Contestant& contestant, const AnswerKey& key, double timeout_seconds,
                   const Budget& budget) {
  const std::optional<JudgeFormat> format =
      format_that_fits(contestant, key, timeout_seconds, budget);
  if (format) return {format == key.format() ? std::nullopt : format};
  Diagnosis found;
  const Program& program = contestant.program();
  for (const std::string& word : program.command) {
    if (word.ends_with(".sh") && first_line_of(word).ends_with('\r')) found.crlf_script = word;
    const std::string text = first_bytes_of(word, most_scanned_bytes) +
                             first_bytes_of(word + ".class", most_scanned_bytes);
    if (found.input_file.empty() && program.input_file.empty()) {
      found.input_file = file_name_in(text, {"input.txt", "in.txt", ".in", ".inp"});
    }
    if (found.output_file.empty() && program.output_file.empty()) {
      found.output_file = file_name_in(text, {"output.txt", "out.txt", ".out"});
    }
  }
  return found;
}

}  // namespace cairn
