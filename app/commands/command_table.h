#pragma once

#include "engine/options/option_table.h"

namespace gnomon {

struct CommandInfo {
    std::string_view name;  ///< empty for the window
    std::string_view help;
    std::string_view example;
    uint32_t topics;
    bool takes_scene;
    void (*run)(const Options& options);
};

/// The first entry is the nameless command that opens the window.
std::span<const CommandInfo> all_commands();

}  // namespace gnomon
