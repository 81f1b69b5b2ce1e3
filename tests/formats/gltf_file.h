#pragma once

#include <map>

#include "tests/formats/loading.h"

namespace gnomon::test {

/// Builds a glTF file. It starts as one node with one triangle: (0, 0, 0), (2, 0, 0), (0, 3, 0), in accessor 0.
class Gltf : public Loading {
protected:
    Gltf();

    // These functions return the new item's index. `more` holds further JSON members, each after a comma.
    size_t add_view(const std::string& bytes, const std::string& more = "");
    size_t add_accessor(const std::string& members);
    size_t add_floats(const std::string& type, size_t count, const std::vector<float>& values);
    /// Sets the only mesh, with one primitive.
    void set_primitive(const std::string& members, const std::string& more_of_mesh = "");

    /// `uri` is that of the buffer.
    std::string json(const std::string& uri = "") const;
    std::string glb() const;
    Scene open() const { return load("model.glb", glb()); }
    std::string refusal_of_glb() const { return refusal("model.glb", glb()); }

    /// The JSON of each top-level member.
    std::map<std::string, std::string> root;
    std::string buffer;

private:
    std::vector<std::string> views_;
    std::vector<std::string> accessors_;
};

}  // namespace gnomon::test
