#pragma once

#include <optional>

#include "app/commands/command_table.h"

namespace gnomon {

struct Invocation {
    const CommandInfo* command;
    Options options;
};

/// Returns nothing if the arguments ask for the help or the version, which it then prints. Throws a `UsageError` for
/// wrong arguments.
std::optional<Invocation> parse_command_line(std::vector<std::string> arguments);

}  // namespace gnomon
