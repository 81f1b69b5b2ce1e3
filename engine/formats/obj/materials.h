#pragma once

#include "engine/formats/model.h"

namespace gnomon::obj {

/// Adds a material for each of `names`, in order, from the libraries that the OBJ `file` names. Nothing stands for
/// the faces before any usemtl. What is missing leaves a warning and a plain material.
void add_materials(const std::filesystem::path& file, const std::vector<std::string>& libraries,
                   const std::vector<std::optional<std::string>>& names, Model& model);

}  // namespace gnomon::obj
