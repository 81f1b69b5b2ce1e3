#pragma once

#include <optional>

#include "app/commands/command_table.h"

namespace gnomon {

struct Invocation {
    const CommandInfo* command;
    Options options;
};

/// Nothing if the help or the version was asked for, and has been printed. Throws a `UsageError`.
std::optional<Invocation> parse_command_line(std::vector<std::string> arguments);

}  // namespace gnomon
