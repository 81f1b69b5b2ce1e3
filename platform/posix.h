#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace gnomon::platform {

/// Runs a program from the PATH, with no shell, and returns what it prints but for the last newline. That is empty if
/// it fails or is stopped, and there is none if it cannot be started.
std::optional<std::string> answer_of(std::vector<std::string> command, const std::stop_token& stop);

}  // namespace gnomon::platform
