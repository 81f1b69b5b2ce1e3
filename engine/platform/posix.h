#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <vector>

namespace gnomon::platform {

/// Runs a dialog program from the PATH, without a shell, and returns its output without the last newline. The result is
/// empty if the program exits with 1, which means Cancel. There is no result if it fails in another way, or is stopped.
std::optional<std::string> run_dialog_program(std::vector<std::string> command, const std::stop_token& stop);

/// Pointers to the words, and then a null.
std::vector<char*> make_argv(std::vector<std::string>& command);

// Linux and macOS each have their own form of the following.

/// Commands that copy a PNG file from their standard input to the clipboard, best first.
std::vector<std::vector<std::string>> clipboard_image_commands();

/// The descriptor of an empty file that lies in memory and has no name, or -1.
int open_anonymous_file();
/// Does nothing where a pipe's capacity is fixed.
void resize_pipe(int descriptor, int bytes);
/// Sets the name that lists of processes show, where it would not be the program's.
void name_process(const char* name);
/// Whether the access that raised a signal was a write, if the handler's `context` tells.
std::optional<bool> is_write_fault(const void* context);

}  // namespace gnomon::platform
