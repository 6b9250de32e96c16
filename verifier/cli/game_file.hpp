// --game FILE: a command's options, read from TOML.
#pragma once

#include <CLI/CLI.hpp>

namespace cairn {

// Once the command line has been read, the file gives the options that it left out.
void add_game_file_option(CLI::App& parser);

}  // namespace cairn
