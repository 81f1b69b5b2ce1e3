#pragma once

#include "engine/formats/model.h"
#include "engine/formats/toml/object_names.h"

namespace gnomon::scene_file {

/// A building as a scene file of format 1 sees it.
struct Format1Building {
    /// Gives each of the model's mapped items an object of its own, since the file may edit it by itself.
    explicit Format1Building(Model& model);

    /// Makes the source's transform include the one that format 1 implies.
    void migrate(ModelSource& source) const;

    Format1Reading reading;
    size_t object_count = 0;
    std::vector<std::optional<size_t>> mapped_objects;
};

/// Migrates a scene file of format 1 as it is read. That format differs from today's in its IFC models, which it turns
/// to Y up, and some of whose objects and materials it knows by other names.
class Format1 {
public:
    /// Notes copies of a building, whose objects and materials start at these indices of the scene.
    void add(const Format1Building& building, size_t copies, size_t first_object, size_t first_material);
    /// Call this when all are added.
    void close(const Scene& scene);

    /// Gives the finished scene's materials the look that they have in format 1.
    void restore_materials(Scene& scene) const;
    // What a name refers to in format 1.
    std::vector<uint32_t> objects_called(const std::string& name, const NameIndex& today) const;
    std::vector<uint32_t> materials_called(const std::string& name) const;

private:
    std::vector<Object> mapped_items_;
    std::vector<std::optional<size_t>> mapped_objects_;
    std::vector<Material> materials_;
    std::vector<uint32_t> material_indices_;
    std::vector<std::string> names_;                   ///< today's, each of which tells its object from all others
    std::multimap<std::string, size_t> by_global_id_;  ///< the objects that are not mapped items
    std::shared_ptr<const NameIndex> mapped_names_;
    std::vector<std::shared_ptr<const NameIndex>> material_names_;
};

}  // namespace gnomon::scene_file
