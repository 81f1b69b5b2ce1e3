#pragma once

#include "engine/formats/model.h"
#include "engine/formats/toml/object_names.h"

namespace gnomon::scene_file {

/// Migrates a scene file of format 1 as it is read. That format differs from today's in its IFC models, which it turns
/// to Y up, and some of whose objects and materials it knows by other names.
class Format1 {
public:
    /// Makes the source's transform include the one that format 1 implies.
    static void migrate(ModelSource& source, const Format1Reading& reading);

    /// Notes a building whose copies are the last objects of `scene`, from `first_object` on.
    void add(const Format1Reading& reading, const Scene& scene, size_t copies, size_t first_object,
             size_t first_material);
    /// Call this when all are added, with the scene that has the file's `spheres` before those objects and materials.
    void close(const Scene& scene, size_t spheres);

    /// Gives the finished scene's materials the look that they have in format 1.
    void restore_materials(Scene& scene) const;
    // What a name that nothing has today refers to.
    std::vector<uint32_t> objects_called(const std::string& name, const NameIndex& today) const;
    std::vector<uint32_t> materials_called(const std::string& name) const;

private:
    struct MappedItem {
        std::string name;
        std::optional<size_t> owner;
    };

    std::vector<MappedItem> mapped_items_;
    std::vector<std::pair<size_t, Material>> materials_;
    size_t spheres_ = 0;
    std::vector<std::string> names_;  ///< today's, each of which tells its object from all others
    std::multimap<std::string, size_t> by_global_id_;
    std::shared_ptr<const NameIndex> mapped_names_;
    std::shared_ptr<const NameIndex> material_names_;
};

}  // namespace gnomon::scene_file
