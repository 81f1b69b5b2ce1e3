#pragma once

#include <variant>

#include "tests/formats/mesh_files.h"

namespace gnomon::test {

struct FbxRecord {
    using Value = std::variant<int32_t, int64_t, double, std::string, std::vector<int32_t>, std::vector<int64_t>,
                               std::vector<float>, std::vector<double>>;

    std::string name;
    std::vector<Value> values;
    std::vector<FbxRecord> children;
};

using FbxProperties = std::map<std::string, std::variant<int32_t, int64_t, double, dvec3>>;

struct FbxKey {
    static constexpr int32_t constant = 0x2, constant_next = 0x102, linear = 0x4, automatic = 0x108, tcb = 0x208,
                             user = 0x408, time_independent = 0x2000, clamp_progressive = 0x4000, weighted = 0x3000000;

    double seconds;
    float value;
    int32_t flags = linear;
    /// The slope out of this key, the slope into the next, and their packed weights.
    std::array<float, 4> attributes{};
};

/// Writes an FBX file. The functions that add an object return its ID, and the root node's ID is 0.
class FbxFile {
public:
    static constexpr int64_t second = 46'186'158'000;

    /// Adds an object, and connects it to its parent if it has one.
    int64_t add(const std::string& type, const std::string& subtype, std::optional<int64_t> parent,
                const FbxProperties& properties = {}, std::vector<FbxRecord> children = {},
                const std::string& name = "");
    void connect(int64_t source, int64_t destination, const std::string& property = "");

    int64_t node(int64_t parent, const FbxProperties& properties = {}, const std::string& name = "Node");
    /// Each polygon's last index is inverted. `materials` is empty, or has one for each polygon.
    int64_t geometry(int64_t node, const std::vector<dvec3>& points, const std::vector<int32_t>& polygons = {0, 1, ~2},
                     const std::vector<int32_t>& materials = {});
    int64_t cluster(int64_t skin, int64_t bone, const glm::dmat4& inverse_bind, const std::vector<int32_t>& points,
                    const std::vector<double>& weights);
    int64_t blend_channel(int64_t geometry, double percent, const std::vector<double>& full_weights = {100});
    int64_t shape(int64_t channel, const std::vector<int32_t>& points, const std::vector<dvec3>& deltas);

    /// Adds an animation stack, and returns its first layer.
    int64_t clip(const std::string& name, const FbxProperties& properties = {});
    /// Animates a property with a curve for each of `channels`, such as "X". `more` is added to every curve.
    void animate(int64_t layer, int64_t object, const std::string& property,
                 const std::map<std::string, std::vector<FbxKey>>& channels, const std::vector<FbxRecord>& more = {});

    /// Every second array of a binary file is deflated.
    std::string bytes(Form form, int32_t version = 7400) const;

    FbxProperties node_template;

private:
    std::vector<FbxRecord> objects_;
    std::vector<FbxRecord> connections_;
};

}  // namespace gnomon::test
