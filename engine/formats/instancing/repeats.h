#pragma once

#include "engine/formats/model.h"

namespace gnomon {

/// A whole model that another shows several times, with one copy of its triangles and of its textures.
class RepeatedModel {
public:
    /// Its textures and clips go to `into` now, which must outlive this.
    RepeatedModel(Model model, Model& into);

    /// Shows it under each of those maps, all with one new copy of its materials. Of several, each has its number after
    /// its objects' names.
    void show(std::span<const dmat4> matrices, const std::string& name);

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
