#include "solver/budget/machine.hpp"

#include <algorithm>
#include <cmath>
#include <filesystem>
#include <fmt/format.h>
#include <fstream>
#include <malloc.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#include <vector>

namespace cairn {
namespace {

// The folders of our control group and of its ancestors, any of which may set a limit. A line of
// /proc/self/cgroup reads "0::/path" under version 2 and "4:memory:/path" under version 1.
std::vector<std::filesystem::path> control_groups(const std::string& controller) {
  std::vector<std::filesystem::path> folders;
  std::ifstream groups("/proc/self/cgroup");
  for (std::string id, names, path; std::getline(groups, id, ':') &&
                                    std::getline(groups, names, ':') &&
                                    std::getline(groups, path);) {
    if (!names.empty() && !("," + names + ",").contains("," + controller + ",")) {
      continue;
    }
    folders.push_back(std::filesystem::path("/sys/fs/cgroup") / names);
    for (const auto& part : std::filesystem::path(path).relative_path()) {
      folders.push_back(folders.back() / part);
    }
  }
  return folders;
}

// The positive number that opens a file, or infinity where there is none ("max", "-1", no file).
double limit_in(const std::filesystem::path& file) {
  double limit = 0;
  std::ifstream(file) >> limit;
  return limit > 0 ? limit : INFINITY;
}

std::uint64_t status_bytes(const std::string& field) {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);) {
    if (line.starts_with(field)) return std::stoull(line.substr(field.size())) * 1024;
  }
  return 0;
}

}  // namespace

int usable_cores() {
  cpu_set_t allowed;
  double cores = sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : 1;
  for (const auto& folder : control_groups("cpu")) {
    double quota = 0;
    double period = 0;
    if (!(std::ifstream(folder / "cpu.max") >> quota >> period)) {
      std::ifstream(folder / "cpu.cfs_quota_us") >> quota;
      std::ifstream(folder / "cpu.cfs_period_us") >> period;
    }
    if (quota > 0 && period > 0) cores = std::min(cores, std::ceil(quota / period));
  }
  return static_cast<int>(cores);
}

std::uint64_t usable_memory_bytes() {
  auto bytes = static_cast<double>(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  for (const auto& folder : control_groups("memory")) {
    bytes = std::min({bytes, limit_in(folder / "memory.max"), limit_in(folder / "memory.high"),
                      limit_in(folder / "memory.limit_in_bytes")});
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) {
      bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
    }
  }
  return static_cast<std::uint64_t>(bytes);
}

std::uint64_t resident_bytes() { return status_bytes("VmRSS:"); }

// Not getrusage(), whose peak includes that of the program that started us.
std::uint64_t peak_resident_bytes() { return status_bytes("VmHWM:"); }

void restart_peak_memory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << 5;
}

std::string describe_seconds(double seconds) {
  if (seconds < 0.001) return fmt::format("{:.3f} ms", seconds * 1000);
  if (seconds < 0.01) return fmt::format("{:.1f} ms", seconds * 1000);
  if (seconds < 1) return fmt::format("{:.0f} ms", seconds * 1000);
  if (seconds < 10) return fmt::format("{:.2f} s", seconds);
  if (seconds < 120) return fmt::format("{:.1f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return seconds < 1e7 ? fmt::format("{:.1f} h", seconds / 3600) : "months";
}

std::string describe_bytes(double bytes) {
  if (bytes < 1024) return fmt::format("{:.0f} B", bytes);
  bytes /= 1024;
  if (bytes < 1024) return fmt::format("{:.0f} KB", bytes);
  for (const char* unit : {"MB", "GB", "TB", "PB"}) {
    bytes /= 1024;
    if (bytes < 1024) return fmt::format("{:.1f} {}", bytes, unit);
  }
  return "over 1,000 PB";
}

}  // namespace cairn
