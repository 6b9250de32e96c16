#include "verifier/plot/grid.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>

#include "verifier/plot/shade.hpp"

namespace cairn {
namespace {

constexpr int sizes_in_a_line = 20;  // of one pile

int digits_in(int number) { return static_cast<int>(std::to_string(number).size()); }

class GridWriter {
 public:
  GridWriter(const Chart& chart, bool has_colour)
      : chart_(chart),
        has_colour_(has_colour),
        margin_(digits_in(chart.request.max_size)),
        cell_width_(1 +
                    std::max(chart.has_outcomes() ? 1 : digits_in(chart.largest_value),
                             chart.request.has_two_piles ? 1 : 2) +
                    (!chart.has_outcomes() && chart.counterexamples > 0 ? 1 : 0)) {}

  // The origin is at the bottom left.
  std::string two_piles() const {
    std::string text;
    for (int up = chart_.height() - 1; up >= 0; --up) text += line(up, 0, chart_.width(), up);
    return text + ruler(chart_.width());
  }

  // A size is the sum of the numbers of its line and its column.
  std::string one_pile() const {
    std::string text = ruler(std::min(sizes_in_a_line, chart_.width()));
    for (int first = 0; first < chart_.width(); first += sizes_in_a_line) {
      text += line(first, first, std::min(first + sizes_in_a_line, chart_.width()), 0);
    }
    return text;
  }

 private:
  std::string line(int label, int first, int end, int up) const {
    std::string text = fmt::format("{:>{}} |", label, margin_);
    for (int across = first; across < end; ++across) text += cell(chart_.at(across, up));
    return boost::trim_right_copy(text) + "\n";
  }

  std::string ruler(int columns) const {
    const int step = digits_in(columns - 1) < cell_width_ ? 1 : 5;
    std::string numbers = fmt::format("{:{}}{:>{}}", "", margin_ + 2, 0, cell_width_);
    for (int column = step; column < columns; column += step) {
      numbers += fmt::format("{:>{}}", column, step * cell_width_);
    }
    const std::string rule =
        fmt::format("{:{}}+{:-<{}}\n", "", margin_ + 1, "", columns * cell_width_);
    return chart_.request.has_two_piles ? rule + numbers + "\n" : numbers + "\n" + rule;
  }

  std::string cell(const Chart::Cell& cell) const {
    if (!cell.is_shown) return fmt::format("{:{}}", "", cell_width_);
    std::string mark = (cell.is_counterexample ? "!" : "") + std::to_string(cell.value);
    if (chart_.has_outcomes()) {
      mark = cell.is_counterexample ? (cell.is_loss ? "X" : "o") : (cell.is_loss ? "#" : ".");
    }
    mark = fmt::format("{:>{}}", mark, cell_width_);
    return has_colour_ ? fmt::format("\033[{}m{}\033[0m", style(cell), mark) : mark;
  }

  std::string style(const Chart::Cell& cell) const {
    if (cell.is_counterexample) return "1;97;41";
    if (chart_.has_outcomes()) return cell.is_loss ? "1;97;44" : "2";
    const Shade shade = shade_at(cell.value / std::max(1.0, 1.0 * chart_.largest_value));
    // The nearest in the cube of the 256 colours, whose levels are 0, 95, 135 ... 255.
    int colour = 0;
    for (const int part : shade.rgb)
      colour = 6 * colour + (part < 48 ? 0 : std::max(1, (part - 35) / 40));
    return fmt::format("38;5;{};48;5;{}", shade.is_light() ? 16 : 231, 16 + colour);
  }

  const Chart& chart_;
  bool has_colour_;
  int margin_;
  int cell_width_;
};

}  // namespace

std::string chart_as_grid(const Chart& chart, bool has_colour) {
  const GridWriter writer(chart, has_colour);
  std::string key = chart.has_outcomes() ? "# loss   . win" : "";
  if (chart.counterexamples > 0) {
    key += chart.has_outcomes() ? "   X loss, claimed a win   o win, claimed a loss"
                                : "! the claim gives another value";
  }
  std::string text =
      fmt::format("{}\n\n{}", chart.title(),
                  chart.request.has_two_piles ? writer.two_piles() : writer.one_pile());
  if (!key.empty()) text += "\n" + key + "\n";
  return chart.request.claim ? text + "\n" + chart.account_of_claim() + "\n" : text;
}

}  // namespace cairn
