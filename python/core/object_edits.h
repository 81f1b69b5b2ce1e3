#pragma once

#include <map>
#include <mutex>

#include "engine/formats/toml/object_names.h"
#include "python/core/arrays.h"

namespace gnomon::python {

using SharedScene = std::shared_ptr<const Scene>;

enum class ObjectField : uint8_t { offset, rotate, scale, hidden };

/// A tracer's lasting edits to objects. An edited scene shares its geometry with the original, so the device only
/// rebuilds its TLAS. It is thread-safe.
class ObjectEdits {
public:
    /// The objects that a name or a pattern stands for, as in an option.
    std::vector<uint32_t> objects_named(const SharedScene& scene, std::string_view pattern);
    /// Sets that field of each object to its row of `values`. The objects' indices must be valid.
    void set(const SharedScene& scene, const Rows& objects, ObjectField field, const Rows& values);
    /// The scene with all edits. It is copied once after any number of edits, because earlier hits still need the
    /// scene that they were cast at.
    SharedScene applied_to(const SharedScene& scene);

private:
    /// Drops what was derived from an earlier scene. A later scene only adds objects, so the edits stay valid.
    void follow(const SharedScene& scene);

    std::mutex mutex_;
    std::map<uint32_t, Object> objects_;
    SharedScene original_;
    SharedScene edited_;  ///< null if it is out of date
    std::optional<NameIndex> names_;
};

}  // namespace gnomon::python
