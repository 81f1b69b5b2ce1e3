#pragma once

#include <mutex>

#include "engine/formats/loading/assemble.h"
#include "engine/options/options.h"
#include "python/core/arrays.h"
#include "python/core/control.h"

namespace gnomon::python {

/// Pairs of a long option's name and its value, as typed on the command line. A flag's value is "on" or "off".
using Words = std::vector<std::pair<std::string, std::string>>;

/// Parses the options of those topics. Throws a `UsageError` that names any other option, or one with a bad value.
Options options_from(const Words& words, uint32_t topics);

/// Builds a scene from a file's objects and those that a program adds. It is thread-safe.
class SceneBuilder {
public:
    /// The path may be empty. The file is read when the scene is first requested.
    SceneBuilder(const std::filesystem::path& file, const Words& words);

    /// Returns the mesh's index. A mesh is visible only once objects are added for it.
    size_t add_mesh(const Rows& vertices, const Rows& faces, const vec3& color);
    /// How many more objects the scene can take.
    size_t room();
    /// Adds an object for every four rows, which are the columns of its transform. Returns the first object's index.
    size_t add_objects(size_t mesh, const std::string& name, const Rows& columns);
    /// An object's mesh. Returns nothing for an object from the file, or for an index out of range.
    std::optional<size_t> mesh_of(size_t object);
    std::unique_ptr<SceneBuilder> copy();

    /// The scene, which is rebuilt only after an addition. If that fails, the objects added since the last build are
    /// removed.
    std::shared_ptr<const Scene> scene(Control& control);
    bool is_built() const { return is_built_; }

private:
    Scene assemble(Control& control);

    std::mutex mutex_;
    Options options_;
    std::vector<std::shared_ptr<const GivenMesh>> meshes_;
    std::vector<GivenObject> objects_;
    std::vector<size_t> meshes_shown_;  ///< the mesh of each of `objects_`
    size_t objects_in_file_ = 0;
    std::shared_ptr<const Scene> scene_;
    std::atomic<bool> is_built_ = false;
};

}  // namespace gnomon::python
