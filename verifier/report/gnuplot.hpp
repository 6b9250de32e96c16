// Draws charts as SVG with gnuplot. Each has its own white ground, so it reads on any page.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "solver/budget/budget.hpp"
#include "verifier/verdict.hpp"

namespace cairn {

struct Curves {
  struct Point {
    double x_exponent;  // counts of positions outgrow a double
    double y;
  };
  struct Line {
    std::string label;
    std::vector<Point> points;
  };
  struct Series {
    std::string label;
    int colour = 0;
    std::vector<Line> lines = {};
  };

  std::string title;
  std::string x_label;
  std::string y_label;
  std::vector<Series> series = {};
};

struct Bars {
  std::string title;
  std::vector<std::pair<std::string, double>> ratios = {};
};

struct HeatMap {
  struct Cell {
    int column;
    int row;
    Verdict verdict;
  };

  std::string title;
  std::string subtitle;
  std::string x_label;
  std::vector<int> columns;
  std::vector<int> rows;         // from the top
  std::vector<Cell> cells = {};  // row by row
};

// Labels are drawn as they are, whatever they hold. Throws Inconclusive if gnuplot fails.
std::string draw(const Curves& chart, const Budget& budget);  // both axes logarithmic
std::string draw(const Bars& chart, const Budget& budget);
std::string draw(const HeatMap& chart, const Budget& budget);

}  // namespace cairn
