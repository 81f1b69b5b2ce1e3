#pragma once

#include "engine/settings/content.h"

namespace gnomon {

/// A new value for a field of an object or a material that the scene's models lack for now.
struct AbsentEdit {
    OwnerKind kind;
    std::string name;  ///< as `unique_names` gave it
    uint32_t row;
    FieldValue value;
    FieldValue file_value;  ///< the file's value that the user replaced; absent if the file has changed it since

    bool operator==(const AbsentEdit&) const = default;
};

/// Writes to `file` the scene file `text`, which says `before`, changed so that it says `after`. Returns what it wrote.
/// Comments, unknown keys, other tables and the spelling of all that is the same stay as they are. Both contents have
/// the same objects and materials. Throws an `Error` that names the file.
std::string update_scene_file(const std::filesystem::path& file, std::string_view text, const Content& before,
                              const Content& after, const std::vector<AbsentEdit>& absent);

/// Whether that update gives the file an `exposure`, because the default would no longer be the same.
bool spells_out_exposure(const Content& before, const Content& after);

/// Whether the text of a scene file has a `camera` table.
bool has_camera_table(std::string_view text);

}  // namespace gnomon
