#include "verifier/report/gnuplot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <utility>

#include "solver/budget/errors.hpp"
#include "verifier/system/process.hpp"

namespace cairn {
namespace {

// Told apart under the common kinds of colour blindness; each also has its own point shape.
constexpr std::array<const char*, 6> colours = {"#0072b2", "#d55e00", "#009e73",
                                                "#cc79a7", "#e69f00", "#555555"};
constexpr std::array<int, 6> point_shapes = {7, 5, 9, 13, 11, 15};

// In single quotes gnuplot expands nothing, and `noenhanced` turns off its markup.
std::string gnuplot_text(std::string_view text, std::size_t longest = 110) {
  std::string literal = "'";
  for (const char c : text.substr(0, longest)) {
    literal += c == '\'' ? "''" : std::string(1, c < ' ' || c > '~' ? ' ' : c);
  }
  return literal + (text.size() > longest ? "...'" : "'");
}

std::string run_gnuplot(const std::string& title, int height, const std::string& body,
                        const Budget& budget) {
  const std::string script = fmt::format(
      "set terminal svg size 860,{} dynamic noenhanced font 'sans-serif,14' background '#ffffff'\n"
      "set title {} font ',15'\n"
      "set border 3 linecolor '#777777'\n"
      "set tics nomirror out textcolor '#333333'\n"
      "{}",
      height, gnuplot_text(title), body);
  const ProcessResult result =
      run_process({.command = {"gnuplot", "--default-settings"}, .input = script}, budget);
  if (!result.succeeded()) {
    throw Inconclusive(fmt::format("gnuplot (package gnuplot-nox) {}\n{}", describe_ending(result),
                                   result.errors));
  }
  return result.output;
}

// Labels at most `most` of the values, at their indexes.
std::string index_tics(const std::vector<int>& values, std::size_t most) {
  const std::size_t step = (values.size() + most - 1) / most;
  std::vector<std::string> tics;
  for (std::size_t at = step - 1; at < values.size(); at += step) {
    tics.push_back(fmt::format("'{}' {}", values[at], at));
  }
  return fmt::format("({})", fmt::join(tics, ", "));
}

// Whole powers of ten around the values.
std::string decades(double least, double most) {
  return fmt::format("[1e{}:1e{}]", std::floor(std::log10(least)),
                     std::floor(std::log10(most)) + 1);
}

struct LineEnd {
  Curves::Point point;
  std::string label;
  const char* colour;
};

// Puts each label to the right of its line, and raises any that would cover a lower one. The sizes
// of the plot are in powers of ten.
std::string end_labels(std::vector<LineEnd> ends, double width, double height) {
  const double label_height = height / 21;
  std::ranges::sort(ends, {}, [](const LineEnd& end) { return end.point.y; });
  std::string commands;
  std::vector<std::pair<double, double>> placed;
  for (const auto& [point, label, colour] : ends) {
    double level = std::log10(point.y);
    for (const auto& [x, y] : placed) {
      if (std::abs(x - point.x_exponent) < width / 11) level = std::max(level, y + label_height);
    }
    placed.emplace_back(point.x_exponent, level);
    commands +=
        fmt::format("set label {} at {},{} left offset 0.6,0 font ',12' textcolor '{}' front\n",
                    gnuplot_text(label), point.x_exponent, std::pow(10, level), colour);
  }
  return commands;
}

}  // namespace

std::string draw(const Curves& chart, const Budget& budget) {
  std::string body;
  std::vector<std::string> plots;
  std::vector<LineEnd> ends;
  double widest = 1;
  double least = INFINITY;
  double most = 0;
  for (const Curves::Series& series : chart.series) {
    body += fmt::format("$series{} << END\n", plots.size());
    for (const auto& line : series.lines) {
      ends.push_back({line.points.back(), line.label, colours[series.colour % 6]});
      for (const auto [x, y] : line.points) {
        body += fmt::format("{} {}\n", x, y);
        widest = std::max(widest, x);
        least = std::min(least, y);
        most = std::max(most, y);
      }
      body += "\n";
    }
    body += "END\n";
    plots.push_back(
        fmt::format("$series{} with linespoints linewidth 2 pointsize 0.55 pointtype {} linecolor "
                    "'{}' title {}",
                    plots.size(), point_shapes[series.colour % 6], colours[series.colour % 6],
                    gnuplot_text(series.label, 60)));
  }
  // The labels need a tenth of the width.
  widest = std::ceil(widest * 1.12);
  body +=
      end_labels(ends, widest, std::floor(std::log10(most)) + 1 - std::floor(std::log10(least)));
  body += fmt::format(
      "set xlabel {}\nset ylabel {}\nset logscale y\nset format y '%.7g'\nset yrange {}\n"
      "set format x '1e%.0f'\nset xrange [0:{}]\nset xtics {}\n"
      "set grid linecolor '#dddddd' dashtype solid\nset key below Left reverse height 1\nplot {}\n",
      gnuplot_text(chart.x_label), gnuplot_text(chart.y_label), decades(least, most), widest,
      std::ceil(widest / 10), fmt::join(plots, ", "));
  return run_gnuplot(chart.title, 480, body, budget);
}

std::string draw(const Bars& chart, const Budget& budget) {
  std::string data;
  std::vector<std::string> tics;
  double most = 2;
  for (const auto& [label, ratio] : chart.ratios) {
    data += fmt::format("{} {}\n", ratio, tics.size());
    tics.push_back(fmt::format("{} {}", gnuplot_text(label, 60), tics.size()));
    most = std::max(most, ratio);
  }
  const auto rows = static_cast<int>(tics.size());
  return run_gnuplot(
      chart.title, 110 + 26 * rows,
      fmt::format(
          "$bars << END\n{}END\nset ytics ({}) scale 0\nset yrange [{}:-0.6]\n"
          "set xrange [0:{}]\nset grid xtics linecolor '#dddddd' dashtype solid\nunset key\n"
          "set lmargin at screen 0.54\n"
          "plot $bars using 1:2:(0):1:($2-0.35):($2+0.35) with boxxyerror fillstyle solid "
          "linecolor '{}', $bars using 1:2:(sprintf('%.2f', $1)) with labels left offset "
          "0.5,0\n",
          data, fmt::join(tics, ", "), rows - 0.4, most * 1.1, colours[0]),
      budget);
}

std::string draw(const HeatMap& chart, const Budget& budget) {
  // They differ in lightness as well as in hue.
  constexpr std::array<const char*, 3> fills = {"#8fc3e6", "#b8430b", "#e2e2e2"};
  // Cells too small to tell apart are joined along their row, which keeps the file small.
  const bool has_gaps = chart.columns.size() <= 60 && chart.rows.size() <= 40;
  std::array<std::string, 3> boxes;
  for (auto first = chart.cells.begin(); first != chart.cells.end();) {
    auto last = first;
    while (!has_gaps && last + 1 != chart.cells.end() && last[1].row == last->row &&
           last[1].column == last->column + 1 && last[1].verdict == last->verdict) {
      ++last;
    }
    boxes[std::to_underlying(first->verdict)] +=
        fmt::format("{} {} {}\n", (first->column + last->column) / 2.0, first->row,
                    (last->column - first->column + 1) / 2.0);
    first = last + 1;
  }
  std::string body;
  std::vector<std::string> plots;
  for (std::size_t verdict = 0; verdict < boxes.size(); ++verdict) {
    if (boxes[verdict].empty()) continue;
    body += fmt::format("${} << END\n{}END\n", verdict_names[verdict], boxes[verdict]);
    plots.push_back(
        fmt::format("${0} using 1:2:3:(0.5) with boxxyerror fillcolor '{1}' fillstyle solid border "
                    "linecolor '{2}' title '{0}'",
                    verdict_names[verdict], fills[verdict], has_gaps ? "#ffffff" : fills[verdict]));
  }
  const auto rows = static_cast<int>(chart.rows.size());
  body += fmt::format(
      "set title {}.\"\\n\".{}.\"\\n \" font ',14'\nset border 0\nunset xtics\nset x2label {}\nset "
      "ylabel "
      "'piles'\n"
      "set x2tics {} scale 0\nset ytics {} scale 0\nset xrange [-0.5:{}]\nset link x2\nset yrange "
      "[{}:-0.5]\n"
      "set key below Left reverse samplen 1.5 height 1\nplot {}\n",
      gnuplot_text(chart.title), gnuplot_text(chart.subtitle), gnuplot_text(chart.x_label),
      index_tics(chart.columns, 16), index_tics(chart.rows, 14), chart.columns.size() - 0.5,
      rows - 0.5, fmt::join(plots, ", "));
  return run_gnuplot("", std::min(210 + 28 * rows, 560), body, budget);
}

}  // namespace cairn
