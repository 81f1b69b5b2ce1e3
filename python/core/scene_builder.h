#pragma once

#include <mutex>

#include "engine/formats/loading/assemble.h"
#include "engine/options/options.h"
#include "python/core/arrays.h"
#include "python/core/control.h"

namespace gnomon::python {

/// Long names, each with its value as it would be typed. A switch's is "on" or "off".
using Words = std::vector<std::pair<std::string, std::string>>;

/// Only options of those topics count. Throws a `UsageError` that names any other, or one with a bad value.
Options options_from(const Words& words, uint32_t topics);

/// A file's objects and a program's. Any thread may use it.
class SceneBuilder {
public:
    /// The file may be empty. It is read when the scene is first asked for.
    SceneBuilder(const std::filesystem::path& file, const Words& words);

    /// Returns its number among the meshes. It shows only where objects are added for it.
    size_t add_mesh(const Rows& vertices, const Rows& faces, const vec3& color);
    /// One for each four rows, which are the columns of its transform. Returns the first one's number.
    size_t add_objects(size_t mesh, const std::string& name, const Rows& columns);
    /// Nothing for a file's object, or one that there is not.
    std::optional<size_t> mesh_of(size_t object);
    std::unique_ptr<SceneBuilder> copy();

    /// A new one only after an addition. If that fails, the objects added since the last are taken out again.
    std::shared_ptr<const Scene> scene(Control& control);
    bool is_built() const { return is_built_; }

private:
    Scene assemble(Control& control);

    std::mutex mutex_;
    Options options_;
    std::vector<std::shared_ptr<const GivenMesh>> meshes_;
    std::vector<GivenObject> objects_;
    std::vector<size_t> meshes_shown_;  ///< by each of those
    size_t objects_in_file_ = 0;
    std::shared_ptr<const Scene> scene_;
    std::atomic<bool> is_built_ = false;
};

}  // namespace gnomon::python
