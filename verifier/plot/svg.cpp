#include "verifier/plot/svg.hpp"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <map>
#include <set>

#include "verifier/plot/shade.hpp"

namespace cairn {
namespace {

// In pixels.
constexpr int left_margin = 72;
constexpr int right_margin = 32;
constexpr int plot_side = 680;
constexpr int plot_height_of_one_pile = 360;
constexpr int largest_cell_side = 48;
constexpr int numbered_cell_side = 20;
constexpr int crossed_cell_side = 7;

constexpr int shade_steps = 63;
constexpr std::size_t note_width = 92;  // in characters
constexpr std::size_t note_lines = 3;

constexpr std::string_view ink = "#1f2430";
constexpr std::string_view faint_ink = "#5b6372";
constexpr std::string_view win_fill = "#e9edf3";
constexpr std::string_view win_dot = "#8d96a5";
constexpr std::string_view loss_fill = "#1b4a9c";
constexpr std::string_view wrong_fill = "#d7191c";
constexpr std::string_view false_loss_fill = "#f5a623";

std::string xml_text(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '&' || c == '<' || c == '>') {
      escaped += c == '&' ? "&amp;" : c == '<' ? "&lt;" : "&gt;";
    } else {
      escaped += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
    }
  }
  return escaped;
}

// Broken at spaces, and cut short if it is very long.
std::vector<std::string> wrapped_note(std::string_view note) {
  std::vector<std::string> lines;
  while (!note.empty() && lines.size() < note_lines) {
    std::size_t end = note.size() <= note_width ? note.size() : note.rfind(' ', note_width);
    if (end == std::string_view::npos || end == 0) {
      for (end = note_width; end > 1 && (note[end] & 0xC0) == 0x80;)
        --end;  // not inside a character
    }
    lines.emplace_back(note.substr(0, end));
    note.remove_prefix(std::min(note.size(), note.find_first_not_of(' ', end)));
  }
  if (!note.empty()) lines.back() += " ...";
  return lines;
}

// 1, 2, 5, 10, 20 ...: the least that puts at most about ten ticks up to `most`.
int tick_step(int most) {
  for (int power = 1;; power *= 10) {
    for (const int step : {power, 2 * power, 5 * power}) {
      if (most <= 10 * step) return step;
    }
  }
}

class SvgWriter {
 public:
  SvgWriter(const Chart& chart, const Budget& budget)
      : chart_(chart),
        budget_(budget),
        side_(std::clamp(plot_side / chart.width(), 1, largest_cell_side)),
        width_(chart.request.has_two_piles ? side_ * chart.width() : plot_side),
        height_(chart.request.has_two_piles ? width_
                : chart.has_outcomes()      ? plot_height_of_one_pile / 3
                                            : plot_height_of_one_pile) {}

  std::string write(std::span<const std::string> notes) {
    top_ = 34;
    text(left_margin, top_, wrapped_note(chart_.title()).front(),
         R"(font-size="18" font-weight="bold")");
    top_ += 4;
    for (const std::string& note : notes) {
      for (const std::string& line : wrapped_note(note)) {
        text(left_margin, top_ += 17, line,
             fmt::format(R"(font-family="monospace" font-size="12" fill="{}")", faint_ink));
      }
    }
    top_ += 18;
    chart_.request.has_two_piles ? draw_cells() : draw_dots();
    int bottom = top_ + height_ + 72;
    draw_key(bottom);
    if (chart_.request.claim) text(left_margin, bottom += 26, chart_.account_of_claim());
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" viewBox="0 0 {0} {1}" )"
        R"(role="img" font-family="sans-serif" font-size="13" fill="{2}">)"
        "\n<title>{3}</title>\n"
        R"(<rect width="{0}" height="{1}" rx="8" fill="#ffffff"/>)"
        "\n{4}</svg>\n",
        left_margin + std::max(width_, plot_side) + right_margin, bottom + 22, ink,
        xml_text(chart_.title()), body_);
  }

 private:
  template <class... Arguments>
  void add(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    fmt::format_to(std::back_inserter(body_), format, std::forward<Arguments>(arguments)...);
    body_ += '\n';
  }

  void text(double x, double y, std::string_view words, std::string_view attributes = "") {
    add(R"(<text x="{:.1f}" y="{:.1f}" {}>{}</text>)", x, y, attributes, xml_text(words));
  }

  Shade shade_of(int value) const {
    const double fraction = value / std::max(1.0, 1.0 * chart_.largest_value);
    return shade_at(std::round(fraction * shade_steps) / shade_steps);
  }

  static std::string hex(const Shade& shade) {
    return fmt::format("#{:02x}", fmt::join(shade.rgb, ""));
  }

  std::string fill_of(const Chart::Cell& cell) const {
    if (!cell.is_shown) return "";
    if (cell.is_counterexample &&
        (chart_.has_outcomes() || side_ < crossed_cell_side || !chart_.request.has_two_piles)) {
      return std::string(chart_.has_outcomes() && !cell.is_loss ? false_loss_fill : wrong_fill);
    }
    if (chart_.has_outcomes()) return std::string(cell.is_loss ? loss_fill : win_fill);
    return hex(shade_of(cell.value));
  }

  // `place` gives the middle of a number's column or row.
  void draw_axis(bool is_across, int most, const std::function<double(int)>& place,
                 std::string_view name) {
    const int bottom = top_ + height_;
    for (int tick = 0; tick <= most; tick += tick_step(most)) {
      if (is_across) {
        add(R"(<path d="M{:.1f} {}v5" stroke="{}"/>)", place(tick), bottom, faint_ink);
        text(place(tick), bottom + 19, with_commas(tick), R"(text-anchor="middle")");
      } else {
        add(R"(<path d="M{} {:.1f}h-5" stroke="{}"/>)", left_margin, place(tick), faint_ink);
        text(left_margin - 9, place(tick) + 4, with_commas(tick), R"(text-anchor="end")");
      }
    }
    if (is_across)
      return text(left_margin + width_ / 2.0, bottom + 40, name, R"(text-anchor="middle")");
    if (most < 10'000)
      text(-top_ - height_ / 2.0, 20, name, R"x(text-anchor="middle" transform="rotate(-90)")x");
  }

  void draw_frame() {
    add(R"(<rect x="{}" y="{}" width="{}" height="{}" fill="none" stroke="{}"/>)",
        left_margin - 0.5, top_ - 0.5, width_ + 1, height_ + 1, faint_ink);
  }

  // One path for each colour, of the runs of cells that have it.
  void draw_cells() {
    const int size = chart_.width();
    std::map<std::string, std::string> paths;
    std::map<std::string, int> counts;
    for (int up = 0; up < size; ++up) {
      budget_.check();
      std::string fill = fill_of(chart_.at(0, up));
      for (int first = 0, end = 1; end <= size; ++end) {
        std::string next = end < size ? fill_of(chart_.at(end, up)) : "end";
        if (next == fill) continue;
        fmt::format_to(std::back_inserter(paths[fill]), "M{0} {1}h{2}v1h-{2}z", first,
                       size - 1 - up, end - first);
        counts[fill] += end - first;
        first = end;
        fill = std::move(next);
      }
      // XML readers limit the length of an attribute.
      if (up % 100 != 99) continue;
      for (auto& entry : paths) entry.second += "\"/>\n<path d=\"";
    }
    paths.erase("");
    add(R"x(<g transform="translate({} {}) scale({})" shape-rendering="crispEdges">)x", left_margin,
        top_, side_);
    // A few tiny marks would vanish, so they are drawn last and widened.
    for (const bool is_widened : {false, true}) {
      for (const auto& [fill, path] : paths) {
        const bool is_mark = fill == loss_fill || fill == wrong_fill || fill == false_loss_fill;
        if (is_widened != (is_mark && side_ < 3 && counts[fill] < size * size / 50)) continue;
        add("<g fill=\"{}\"{}><path d=\"{}\"/></g>", fill,
            is_widened ? fmt::format(R"( stroke="{}" stroke-width="{}")", fill, 2.0 / side_) : "",
            path);
      }
    }
    add("</g>");
    if (side_ >= crossed_cell_side) mark_cells();
    draw_frame();
    const int most = chart_.request.max_size;
    draw_axis(
        true, most, [&](int at) { return left_margin + (at + 0.5) * side_; }, "stones in one pile");
    draw_axis(
        false, most, [&](int at) { return top_ + height_ - (at + 0.5) * side_; },
        "stones in the other");
  }

  // What only large cells have room for: lines between them, their values, and rings on the wrong.
  void mark_cells() {
    std::string lines;
    for (int at = side_; at < width_; at += side_) {
      lines += fmt::format("M{0} {1}v{2}M{3} {4}h{2}", left_margin + at, top_, width_, left_margin,
                           top_ + at);
    }
    add(R"(<path d="{}" stroke="#ffffff" stroke-opacity="{}"/>)", lines,
        chart_.has_outcomes() ? 0.8 : 0.2);
    if (chart_.has_outcomes()) return;
    for (int up = 0; up < chart_.height(); ++up) {
      for (int across = 0; across < chart_.width(); ++across) {
        const Chart::Cell& cell = chart_.at(across, up);
        const double x = left_margin + (across + 0.5) * side_;
        const double y = top_ + height_ - (up + 0.5) * side_;
        if (cell.is_counterexample) {
          add(R"(<circle cx="{:.1f}" cy="{:.1f}" r="{:.1f}" fill="{}" stroke="#ffffff"/>)", x, y,
              0.42 * side_, wrong_fill);
        }
        if (!cell.is_shown || side_ < numbered_cell_side) continue;
        const int font = std::min(15, side_ / 2);
        text(x, y + 0.35 * font, std::to_string(cell.value),
             fmt::format(
                 R"(text-anchor="middle" font-size="{}" fill="{}")", font,
                 !cell.is_counterexample && shade_of(cell.value).is_light() ? ink : "#ffffff"));
      }
    }
  }

  void draw_dots() {
    const int most = std::max(chart_.largest_value, 1);
    const double inset = chart_.has_outcomes() ? height_ / 4.0 : 14;
    const auto x_of = [&](int size) {
      return left_margin + 8 + (width_ - 16.0) * size / std::max(chart_.request.max_size, 1);
    };
    const auto y_of = [&](int value) {
      return top_ + height_ - inset - (height_ - 2 * inset) * value / most;
    };
    // Dots that fall on one half pixel are drawn once. The wrong ones go on top.
    std::map<std::pair<bool, std::string>, std::set<std::pair<long, long>>> dots;
    Pulse pulse(budget_);
    for (int size = 0; size < chart_.width(); ++size, pulse.step()) {
      const Chart::Cell& cell = chart_.at(size, 0);
      if (!cell.is_shown) continue;
      const bool is_plain_win = !cell.is_loss && !cell.is_counterexample;
      const std::string fill = is_plain_win             ? std::string(win_dot)
                               : cell.is_counterexample ? fill_of(cell)
                                                        : std::string(loss_fill);
      dots[{cell.is_counterexample, fill}].emplace(std::lround(2 * x_of(size)),
                                                   std::lround(2 * y_of(cell.value)));
    }
    for (int tick = 0; tick <= most; tick += tick_step(most)) {
      add(R"(<path d="M{} {:.1f}h{}" stroke="{}"/>)", left_margin, y_of(tick), width_, win_fill);
    }
    const double diameter = std::clamp(1.2 * width_ / chart_.width(), 2.5, 8.0);
    for (const auto& [kind, places] : dots) {
      std::string path;
      for (const auto& [x, y] : places) fmt::format_to(std::back_inserter(path), "M{} {}h0", x, y);
      add(R"x(<path transform="scale(0.5)" stroke="{}" stroke-width="{:.1f}" stroke-linecap="round" d="{}"/>)x",
          kind.second, 2 * diameter, path);
    }
    draw_frame();
    draw_axis(true, chart_.request.max_size, x_of, "stones in the pile");
    if (!chart_.has_outcomes()) return draw_axis(false, most, y_of, "value");
    text(left_margin - 9, y_of(1) + 4, "loss", R"(text-anchor="end")");
    text(left_margin - 9, y_of(0) + 4, "win", R"(text-anchor="end")");
  }

  void draw_key(int y) {
    double x = left_margin;
    const auto swatch = [&](std::string_view fill, double width) {
      add(R"(<rect x="{:.1f}" y="{}" width="{:.1f}" height="14" fill="{}" shape-rendering="crispEdges"/>)",
          x, y - 12, width, fill);
      x += width;
    };
    const auto label = [&](std::string_view words, double gap) {
      text(x, y, words);
      x += 7.5 * static_cast<double>(words.size()) + gap;
    };
    const auto entry = [&](std::string_view fill, std::string_view words) {
      swatch(fill, 14);
      x += 6;
      label(words, 20);
    };
    if (chart_.has_outcomes() || !chart_.request.has_two_piles) {
      entry(loss_fill, "loss");
      entry(chart_.request.has_two_piles ? win_fill : win_dot, "win");
    } else {
      label("0", 6);
      const int steps = std::min(chart_.largest_value, shade_steps);
      for (int step = 0; step <= steps; ++step)
        swatch(hex(shade_at(step / std::max(1.0, 1.0 * steps))), 256.0 / (steps + 1));
      x += 6;
      label(with_commas(chart_.largest_value), 28);
    }
    if (chart_.counterexamples == 0) return;
    entry(wrong_fill,
          chart_.has_outcomes() ? "loss, claimed a win" : "the claim gives another value");
    if (chart_.has_outcomes()) entry(false_loss_fill, "win, claimed a loss");
  }

  const Chart& chart_;
  const Budget& budget_;
  int side_;  // of a cell
  int width_;
  int height_;
  int top_ = 0;
  std::string body_;
};

}  // namespace

std::string chart_as_svg(const Chart& chart, std::span<const std::string> notes,
                         const Budget& budget) {
  return SvgWriter(chart, budget).write(notes);
}

}  // namespace cairn
