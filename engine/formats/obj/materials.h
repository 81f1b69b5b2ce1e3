#pragma once

#include "engine/formats/model.h"

namespace gnomon::obj {

/// A run of mtllib statements with no usemtl between them. A file that was concatenated from several has several runs.
using LibraryLines = std::vector<std::string>;

struct MaterialUse {
    std::optional<std::string> name;  ///< the whole line; none for the faces before any usemtl
    size_t libraries = 0;             ///< the index of the latest run of mtllib statements

    auto operator<=>(const MaterialUse&) const = default;
};

/// Adds a material for each of `uses`, in order, from the libraries that the OBJ `file` names. Each comes from the
/// first library of its own run that has it, or else from the first of any run. A missing material leaves a warning and
/// a plain material.
void add_materials(const std::filesystem::path& file, const std::vector<LibraryLines>& libraries,
                   const std::vector<MaterialUse>& uses, Model& model);

}  // namespace gnomon::obj
