#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace gnomon::platform {

/// Runs a dialog program from the PATH, without a shell, and returns its output without the last newline. The result is
/// empty if the program exits with 1, which means Cancel. There is no result if it fails in another way, or is stopped.
std::optional<std::string> run_dialog_program(std::vector<std::string> command, const std::stop_token& stop);

}  // namespace gnomon::platform
