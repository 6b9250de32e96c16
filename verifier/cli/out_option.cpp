#include "verifier/cli/out_option.hpp"

#include <fmt/format.h>

#include "solver/budget/errors.hpp"
#include "verifier/cli/console.hpp"
#include "verifier/cli/options.hpp"

namespace cairn {

CLI::Option* OutputOption::declare(CLI::App& parser, const std::string& help,
                                   const std::string& placeholder) {
  command_ = parser.get_name();
  return add_value(parser, "--out", placeholder, help, [this](const std::string& text) {
    if (text.empty()) throw BadInput("--out: read nothing, but expected a path");
    if (text.starts_with('-')) {
      throw BadInput(fmt::format("--out: read {}, but expected a path; for that name, put ./ first",
                                 excerpt(text)));
    }
    path_ = text;
  });
}

std::unique_ptr<OwnedFolder> OutputOption::folder(std::vector<std::string> names) const {
  return path_.empty() ? nullptr : std::make_unique<OwnedFolder>(path_, command_, std::move(names));
}

std::unique_ptr<OwnedPicture> OutputOption::picture() const {
  return path_.empty() ? nullptr : std::make_unique<OwnedPicture>(path_);
}

bool commit_or_say(OwnedFolder& folder, bool decided) {
  if (folder.commit(decided)) return true;
  warn(fmt::format("kept the finished result in {}, since this run reached no verdict",
                   folder.path().string()));
  return false;
}

}  // namespace cairn
