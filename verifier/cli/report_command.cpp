#include "verifier/cli/command.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"
#include "verifier/report/page.hpp"
#include "verifier/system/json.hpp"

namespace cairn {
namespace {

struct ReportCommand {
  Exit run() const {
    write_report(folder, limits.budget());
    const std::string page = std::filesystem::path(folder) / "README.md";
    print(json ? json_line({{"report", page}}) : "Wrote " + page + "\n");
    return Exit::done;
  }

  std::string folder;
  LimitOptions limits;
  bool json = false;
};

}  // namespace

std::function<Exit()> declare_report(CLI::App& parser) {
  auto command = std::make_shared<ReportCommand>();
  parser.add_option("folder", command->folder, "Holds a sweep, folders of sweeps, or benchmarks")
      ->type_name("DIR")
      ->required();
  command->limits.declare(parser);
  add_json_flag(parser, command->json);
  return [command] { return command->run(); };
}

}  // namespace cairn
