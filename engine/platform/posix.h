#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace gnomon::platform {

/// Runs a dialog program from the PATH, with no shell, and returns what it prints but for the last newline. That is
/// empty if it ends with 1, which means Cancel. There is none if it fails in another way, or is stopped.
std::optional<std::string> answer_of(std::vector<std::string> command, const std::stop_token& stop);

}  // namespace gnomon::platform
