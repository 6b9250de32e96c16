#include "solver/table/layers/layers.hpp"

#include <atomic>
#include <cmath>

#include "solver/table/layers/faults.hpp"
#include "solver/table/layers/sources.hpp"
#include "solver/table/own_vector.hpp"

namespace cairn {
namespace {

// What the threads share.
struct LayerTables {
  LayerTables(const Job& job, LossTable& losses, const Budget& budget)
      : game(job.game), table(losses), won(losses.ranks.count()) {
    for (int picked = 1; picked <= most_picked; ++picked) {
      std::vector<const Rule*> rules;
      for (const Rule& rule : game.written()) {
        if (rule.picked == picked && works_backwards(rule)) rules.push_back(&rule);
      }
      if (!rules.empty()) sources.emplace_back(picked).tabulate(rules, table.closed, budget);
    }
    for (const Rule& rule : game.written()) {
      const bool is_filtered = has_each(rule) && rule.rest;
      parts.push_back(is_filtered ? std::make_unique<LossParts>(rule, table.closed) : nullptr);
    }
    for (const Position& position : game.rules().lost_at) {
      if (table.closed.contains(position)) table.lost->set(table.ranks.rank(position.sizes()));
    }
    if (game.outcome_when_stuck() == Outcome::loss) table.lost->set(0);
  }

  // A rule that faults somewhere may be tried only where play reaches.
  bool works_backwards(const Rule& rule) const {
    return !table.reached && is_tabulated(rule, table.closed);
  }

  const Game& game;
  LossTable& table;  // the planted losses are in it from the start
  Bits won;
  std::vector<Sources> sources;
  std::vector<std::unique_ptr<LossParts>> parts;  // by rule; or null
};

// One thread's work.
class LayerWorker {
 public:
  LayerWorker(LayerTables& tables, const Budget& budget)
      : tables_(tables),
        ranks_(tables.table.ranks),
        lost_(*tables.table.lost),
        marker_(tables.table, tables.won, budget),
        pulse_(budget) {
    for (const Rule& rule : tables.game.written()) {
      if (!tables.works_backwards(rule)) forward_.push_back(moves_.size());
      moves_.emplace_back(rule, budget);
    }
  }

  // Decides the positions of the layer that begin with `start`. Returns a measure of the work.
  std::int64_t solve(Layer layer, Piles start) {
    sizes_.assign(start.begin(), start.end());
    sizes_.resize(layer.piles);
    PositionRanks::Prefix prefix = ranks_.root(layer.piles);
    Layer rest = layer;
    for (const int size : start) {
      prefix = ranks_.extend(prefix, rest.piles--, size);
      rest.total -= size;
    }
    std::int64_t work = 0;
    const bool has_planted = !tables_.game.rules().lost_at.empty();
    const auto visit = [&](std::int64_t rank) {
      pulse_.step();
      ++work;
      if (tables_.won.test(rank) && !(has_planted && lost_.test(rank))) return true;
      work += 128;
      if (loses(rank)) add_loss(rank, layer.total);
      return true;
    };
    ranks_.for_each_ending(prefix, sizes_, rest.piles, rest.total, start.empty() ? 1 : start.back(),
                           tables_.table.closed.max_size, visit);
    return work;
  }

 private:
  // Of a position that is planted, or that no loss has marked.
  bool loses(std::int64_t rank) {
    if (tables_.table.reached && !tables_.table.reached->test(rank)) return false;
    if (sizes_.empty() || lost_.test(rank)) return lost_.test(rank);
    const auto is_lost = [this](Piles after) { return lost_.test(ranks_.rank(after)); };
    const auto any = [](Piles /*after*/) { return true; };
    for (const std::size_t rule : forward_) {
      if (moves_[rule].any_move(sizes_, is_lost, tables_.parts[rule].get())) return false;
    }
    return tables_.game.outcome_when_stuck() == Outcome::loss ||
           std::ranges::any_of(moves_,
                               [&](QuickMoves& rule) { return rule.any_move(sizes_, any); });
  }

  void add_loss(std::int64_t rank, int total) {
    lost_.set(rank);
    for (const auto& parts : tables_.parts) {
      if (parts) parts->add(sizes_, total);
    }
    for (const Sources& sources : tables_.sources) marker_.mark_sources_of(sizes_, total, sources);
  }

  LayerTables& tables_;
  const PositionRanks& ranks_;
  Bits& lost_;
  Sources::Marker marker_;
  Pulse pulse_;
  OwnVector<QuickMoves> moves_;
  std::vector<std::size_t> forward_;  // the rules that are tried forwards
  OwnVector<int> sizes_;
};

// The ways to begin a position of the layer, end to end: the shortest that number `wanted`.
struct LayerStarts {
  LayerStarts(Layer layer, int max_size, std::size_t wanted) {
    for (; count < wanted && width + 1 < layer.piles; ++width) {
      std::vector<int> longer;
      const int piles = layer.piles - width;
      for (std::size_t index = 0; index < count; ++index) {
        const Piles start = (*this)[index];
        int stones = layer.total;
        for (const int size : start) stones -= size;
        const auto least = std::max<std::int64_t>(start.empty() ? 1 : start.back(),
                                                  stones - std::int64_t{piles - 1} * max_size);
        for (auto size = static_cast<int>(least); size <= stones / piles; ++size) {
          longer.insert(longer.end(), start.begin(), start.end());
          longer.push_back(size);
        }
      }
      sizes = std::move(longer);
      count = sizes.size() / (width + 1);
    }
  }

  Piles operator[](std::size_t index) const { return Piles(sizes).subspan(index * width, width); }

  int width = 0;
  std::size_t count = 1;
  std::vector<int> sizes;
};

std::int64_t share_layer(Layer layer, LayerTables& tables, const Budget& budget) {
  const std::size_t threads = budget.threads();
  const LayerStarts starts(layer, tables.table.closed.max_size, 48 * threads);
  const std::size_t grain = 1 + starts.count / (96 * threads);
  std::atomic<std::size_t> next = 0;
  std::atomic<std::int64_t> all_work = 0;
  budget.parallel_for(threads, [&](std::size_t /*thread*/) {
    LayerWorker worker(tables, budget);
    std::int64_t work = 0;
    for (std::size_t first = 0; (first = next.fetch_add(grain)) < starts.count;) {
      for (std::size_t at = first; at < std::min(first + grain, starts.count); ++at) {
        work += worker.solve(layer, starts[at]);
      }
    }
    all_work += work;
  });
  return all_work;
}

}  // namespace

std::optional<LayerOrder> layer_order(const Game& game) {
  if (!game.facts().total_never_rises) return std::nullopt;
  bool merges = false;
  bool splits = false;
  for (const Rule& rule : game.facts().total_falls ? std::span<const Rule>() : game.written()) {
    const Facts facts = derive_facts({&rule, 1});
    if (facts.total_falls) continue;
    const bool has_copies = std::ranges::any_of(
        rule.results, [](const Rule::Result& result) { return result.copies.has_value(); });
    if (!has_copies && std::ssize(rule.results) < rule.picked) {
      merges = true;
    } else if (rule.picked == 1 && facts.piles_shrink) {
      splits = true;  // if it keeps the total, it takes several smaller piles to do so
    } else {
      return std::nullopt;
    }
  }
  if (merges && splits) return std::nullopt;
  return splits ? LayerOrder::most_piles_first : LayerOrder::fewest_piles_first;
}

std::unique_ptr<Solution> solve_by_layers(const Job& job, const Budget& budget) {
  constexpr std::int64_t work_worth_sharing = 20000;
  const std::optional<Bounds> closure = job.game.closure(job.bounds);
  if (!closure) throw Inconclusive("play may reach more piles than a table can hold");
  const Bounds closed = *closure;
  LossTable table{closed, PositionRanks(closed), nullptr};
  table.lost = std::make_unique<Bits>(table.ranks.count());
  table.reached = reached_without_fault(job, table, budget);
  LayerTables tables(job, table, budget);
  LayerWorker alone(tables, budget);
  alone.solve({0, 0}, {});

  const bool falls = layer_order(job.game) == LayerOrder::most_piles_first;
  std::vector<std::int64_t> last_work(closed.piles + 1);
  // For the progress: in a box, the layers grow and then shrink again.
  const int power =
      closed == Bounds::box(closed.piles, closed.max_size) ? 1 : std::min(closed.piles, 12);
  int solved = 0;
  std::string stopped = why_stopped([&] {
    for (; solved < closed.max_total; ++solved) {
      const int total = solved + 1;
      const int fewest = solved / closed.max_size + 1;
      const int most = std::min(closed.piles, total);
      for (int step = 0; step <= most - fewest; ++step) {
        const Layer layer{falls ? most - step : fewest + step, total};
        std::int64_t& work = last_work[layer.piles];
        work = work >= work_worth_sharing && budget.threads() > 1
                   ? share_layer(layer, tables, budget)
                   : alone.solve(layer, {});
      }
      if (total % (1 + closed.max_total / 256) != 0) continue;
      budget.check();
      budget.report("solving", std::pow(1.0 * total / closed.max_total, power));
    }
  });
  table.closed.max_total = solved;
  return std::make_unique<LossBits>(job, std::move(table), std::move(stopped));
}

}  // namespace cairn
