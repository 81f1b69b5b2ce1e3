#pragma once

#include "engine/formats/conventions.h"

namespace gnomon {

/// A whole model that another model instances several times, with one copy of its triangles and of its textures.
class RepeatedModel {
public:
    /// Moves the model's textures and clips to `into`, which must outlive this object.
    RepeatedModel(Model model, Model& into);

    /// Adds an instance for each matrix, and all of them share one new copy of the materials. If there are several
    /// instances, each one's number is appended to its objects' names.
    void show(std::span<const dmat4> matrices, const std::string& name);

    Conventions conventions(const dmat4& matrix, const std::string& name) const {
        return {name, stated_.zenith, scene_.unit, dmat3(matrix)};
    }

private:
    Model& into_;
    Scene scene_;
    FileSettings stated_;
    std::vector<ObjectGroup> groups_;
    std::vector<uint32_t> alpha_by_map_;
    int first_texture_;
    std::shared_ptr<Model> prototype_;
};

}  // namespace gnomon
