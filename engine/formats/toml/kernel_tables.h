// A scene file's [kernel] and [launch] tables.
#pragma once

#include "engine/formats/toml/patch.h"
#include "engine/formats/toml/table.h"

namespace gnomon::scene_file {

/// Reads both tables of the scene file `file`. The kernel's own file is not opened, and need not exist.
void read_kernel_tables(Table& root, const std::filesystem::path& file, FileSettings& stated);

/// Settings as a scene file at `file` spells them.
struct SettingsIn {
    const std::filesystem::path& file;
    const Settings& settings;
};

/// Makes both tables, which now say `before`, say `after`. New tables are added to the patch, and the changes to
/// existing ones are added to `root`, which are those of the top level.
void update_kernel_tables(const SettingsIn& before, const SettingsIn& after, Patch& patch, Changes& root);

}  // namespace gnomon::scene_file
