#pragma once

#include <chrono>
#include <stop_token>
#include <string>
#include <vector>

namespace gnomon::platform {

/// The desktop's commands that open a text file, best first. Each takes the path as its last argument.
std::vector<std::vector<std::string>> text_file_openers();

/// Starts a program from the PATH, without a shell or a terminal, so that it outlives this process. It then waits for
/// the program to end, for `patience` to pass, or for a request to stop. Returns false if the program failed by then.
bool start_detached(std::vector<std::string> command, std::chrono::milliseconds patience, const std::stop_token& stop);

}  // namespace gnomon::platform
