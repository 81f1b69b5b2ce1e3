#pragma once

#include "engine/formats/model.h"

namespace gnomon::obj {

/// The mtllib statements that no usemtl stands between. Files that were joined into one have several such runs.
using LibraryLines = std::vector<std::string>;

struct MaterialUse {
    std::optional<std::string> name;  ///< the whole line; nothing for the faces before any usemtl
    size_t libraries = 0;             ///< the latest run of them

    auto operator<=>(const MaterialUse&) const = default;
};

/// Adds a material for each of `uses`, in order, from the libraries that the OBJ `file` names: the first of its own run
/// that has it, or else the first of any. What is missing leaves a warning and a plain material.
void add_materials(const std::filesystem::path& file, const std::vector<LibraryLines>& libraries,
                   const std::vector<MaterialUse>& uses, Model& model);

}  // namespace gnomon::obj
