#include "verifier/report/gnuplot.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>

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

}  // namespace

std::string draw(const Curves& chart, const Budget& budget) {
  std::string body;
  std::vector<std::string> plots;
  double widest = 1;
  double least = INFINITY;
  double most = 0;
  for (const Curves::Series& series : chart.series) {
    body += fmt::format("$series{} << END\n", plots.size());
    for (const auto& line : series.lines) {
      for (const auto [x, y] : line) {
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
  body += fmt::format(
      "set xlabel {}\nset ylabel {}\nset logscale y\nset format y '%.7g'\nset yrange {}\n"
      "set format x '1e%.0f'\nset xrange [0:{}]\nset xtics {}\n"
      "set grid linecolor '#dddddd' dashtype solid\nset key below Left reverse height 1\nplot {}\n",
      gnuplot_text(chart.x_label), gnuplot_text(chart.y_label), decades(least, most),
      std::ceil(widest), std::ceil(widest / 10), fmt::join(plots, ", "));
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
  std::array<std::string, 3> by_verdict;
  double least = INFINITY;
  double most = 0;
  for (const auto& [column, row, seconds, verdict] : chart.cells) {
    by_verdict[static_cast<int>(verdict)] += fmt::format("{} {} {}\n", column, row, seconds);
    least = std::min(least, seconds);
    most = std::max(most, seconds);
  }
  const auto& [verified, refuted, inconclusive] = by_verdict;
  const auto rows = static_cast<int>(chart.rows.size());
  const double mark = std::clamp(std::min(45.0 / chart.columns.size(), 22.0 / rows), 0.2, 1.2);
  std::string body = fmt::format(
      "$all << END\n{}{}{}END\n$refuted << END\n{}END\n$inconclusive << END\n{}END\n"
      "set xlabel {}\nset ylabel 'piles'\nset cblabel 'seconds'\nset xtics {}\nset ytics {}\n"
      "set xrange [-0.5:{}]\nset yrange [-0.5:{}]\nset logscale cb\nset cbrange {}\n"
      "set format cb '%g'\nset palette defined (0 '#eef5fb', 1 '#9ecae1', 2 '#3f8fc5')\n"
      "set key below Left reverse samplen 1 height 1\nset rmargin at screen 0.82\n"
      "plot $all using 1:2:(0.5):(0.5):3 with boxxyerror fillstyle solid border linecolor "
      "'#ffffff' fillcolor palette notitle",
      verified, refuted, inconclusive, refuted, inconclusive, gnuplot_text(chart.x_label),
      index_tics(chart.columns, 14), index_tics(chart.rows, 12), chart.columns.size() - 0.5,
      rows - 0.5, decades(least, most));
  const auto add_marks = [&](const char* name, int shape, const char* colour) {
    body += fmt::format(
        ", ${0} with points pointtype {1} pointsize {2} linewidth 2 linecolor '{3}' title '{0}'",
        name, shape, mark, colour);
  };
  if (!refuted.empty()) add_marks("refuted", 2, "#b2182b");
  if (!inconclusive.empty()) add_marks("inconclusive", 6, "#222222");
  return run_gnuplot(chart.title, std::clamp(200 + 24 * rows, 320, 560), body + "\n", budget);
}

}  // namespace cairn
