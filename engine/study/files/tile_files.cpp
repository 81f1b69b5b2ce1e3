#include "engine/study/files/tile_files.h"

#include <fmt/ranges.h>

#include "engine/formats/colors.h"
#include "engine/formats/scalars.h"
#include "engine/scene/camera.h"
#include "engine/support/error.h"
#include "engine/support/files.h"

namespace gnomon {
namespace {

/// Three corners for each tile, relative to the sensors' origin, and counter-clockwise as seen from the sensor's side.
std::vector<vec3> corners_of(const Sensors& sensors) {
    std::vector<vec3> corners;
    corners.reserve(3 * sensors.tiles.size());
    for (const SensorTile& tile : sensors.tiles) {
        const auto& [a, b, c] = tile.corners;
        const vec3 edge_cross = glm::cross(b - a, c - a);
        const vec3& normal = sensors.all[tile.sensor].normal;
        const vec3 lift =
            (sensors.is_grid() ? static_cast<float>(sensors.spacing) : glm::distance(a, b)) / 100 * normal;
        const bool is_flipped = glm::dot(edge_cross, normal) < 0;
        corners.insert(corners.end(), {a + lift, (is_flipped ? c : b) + lift, (is_flipped ? b : c) + lift});
    }
    return corners;
}

template <class Value>
void append(const Value& value, std::string& bytes) {
    bytes += bytes_of<Value>({&value, 1});
}

}  // namespace

void write_tiles_ply(const std::filesystem::path& file, const Sensors& sensors, std::span<const vec3> colors) {
    const std::vector<vec3> corners = corners_of(sensors);
    std::string bytes = fmt::format(
        "ply\nformat binary_little_endian 1.0\nelement vertex {}\nproperty double x\nproperty double y\nproperty "
        "double z\n"
        "property uchar red\nproperty uchar green\nproperty uchar blue\n"
        "element face {}\nproperty list uchar uint vertex_indices\nend_header\n",
        corners.size(), sensors.tiles.size());
    for (size_t i = 0; i < corners.size(); ++i) {
        append(sensors.origin + dvec3(corners[i]), bytes);
        append(glm::vec<3, uint8_t>(glm::round(255.0F * colors[sensors.tiles[i / 3].sensor])), bytes);
    }
    for (uint32_t first = 0; first < corners.size(); first += 3) append(first + uvec3(0, 1, 2), bytes += '\3');
    write_file(file, bytes);
}

void write_tiles_glb(const std::filesystem::path& file, const Sensors& sensors, std::span<const vec3> colors,
                     const dvec3& zenith) {
    const std::vector<vec3> corners = corners_of(sensors);
    const size_t length = corners.size() * sizeof(vec3);
    if (2 * length > UINT32_MAX - 4096) fail("cannot write {}: a GLB file holds 4 GiB at most", file.string());
    std::vector<vec3> linear;
    Bounds box;
    for (size_t i = 0; i < corners.size(); ++i) {
        const vec3& color = colors[sensors.tiles[i / 3].sensor];
        linear.emplace_back(from_srgb(color.r), from_srgb(color.g), from_srgb(color.b));
        box.grow(corners[i]);
    }
    const Axes world = world_axes(zenith);
    const auto to_y_up = [&](const dvec3& v) {
        return fmt::format("{},{},{}", glm::dot(v, world.right), glm::dot(v, world.up), -glm::dot(v, world.forward));
    };
    std::string json = fmt::format(
        R"({{"asset":{{"version":"2.0","generator":"Gnomon"}},"extensionsUsed":["KHR_materials_unlit"],"scene":0,)"
        R"("scenes":[{{"nodes":[0]}}],"nodes":[{{"name":"Sun study","mesh":0,"matrix":[{0},0,{1},0,{2},0,{3},1]}}],)"
        R"("meshes":[{{"primitives":[{{"attributes":{{"POSITION":0,"COLOR_0":1}},"material":0}}]}}],)"
        R"("materials":[{{"doubleSided":true,"extensions":{{"KHR_materials_unlit":{{}}}}}}],"buffers":[{{"byteLength":{4}}}],)"
        R"("bufferViews":[{{"buffer":0,"byteLength":{5}}},{{"buffer":0,"byteOffset":{5},"byteLength":{5}}}],)"
        R"("accessors":[{{"bufferView":0,"componentType":5126,"count":{6},"type":"VEC3","min":[{7}],"max":[{8}]}},)"
        R"({{"bufferView":1,"componentType":5126,"count":{6},"type":"VEC3"}}]}})",
        to_y_up({1, 0, 0}), to_y_up({0, 1, 0}), to_y_up({0, 0, 1}), to_y_up(sensors.origin), 2 * length, length,
        corners.size(), fmt::join(&box.min.x, &box.min.x + 3, ","), fmt::join(&box.max.x, &box.max.x + 3, ","));
    json.append((4 - json.size() % 4) % 4, ' ');
    const auto word = [](size_t value) {
        std::string bytes;
        append(static_cast<uint32_t>(value), bytes);
        return bytes;
    };
    write_file(file, {"glTF", word(2), word(28 + json.size() + 2 * length), word(json.size()), "JSON", json,
                      word(2 * length), std::string_view("BIN\0", 4), bytes_of<vec3>(corners), bytes_of<vec3>(linear)});
}

}  // namespace gnomon
