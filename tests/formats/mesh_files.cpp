#include "tests/formats/mesh_files.h"

#include <fmt/format.h>
#include <zlib.h>

namespace gnomon::test {
namespace {

template <class T>
void put(std::string& bytes, const T& value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

std::string words_of(const vec3& point) {
    return fmt::format("{} {} {}", point.x, point.y, point.z);
}

}  // namespace

std::string ply_file(const Mesh& mesh, Form form) {
    std::string bytes = fmt::format(
        "ply\nformat {} 1.0\nelement vertex {}\nproperty float x\nproperty float y\nproperty float z\n"
        "element face {}\nproperty list uchar int vertex_indices\nend_header\n",
        form == Form::text ? "ascii" : "binary_little_endian", mesh.positions.size(), mesh.triangles.size());
    if (form == Form::text) {
        for (const dvec3& position : mesh.positions) bytes += words_of(position) + '\n';
        for (const uvec3& corners : mesh.triangles)
            bytes += fmt::format("3 {} {} {}\n", corners.x, corners.y, corners.z);
        return bytes;
    }
    for (const dvec3& position : mesh.positions) put(bytes, vec3(position));
    for (const uvec3& corners : mesh.triangles) put(bytes += '\3', corners);
    return bytes;
}

std::string stl_file(const Mesh& mesh, Form form) {
    std::string bytes = "solid part\n";
    if (form == Form::text) {
        for (const uvec3& corners : mesh.triangles) {
            bytes += "facet normal 0 0 0\n  outer loop\n";
            for (int at = 0; at < 3; ++at) bytes += "    vertex " + words_of(mesh.positions[corners[at]]) + '\n';
            bytes += "  endloop\nendfacet\n";
        }
        return bytes + "endsolid part\n";
    }
    bytes.resize(80, ' ');
    put(bytes, static_cast<uint32_t>(mesh.triangles.size()));
    for (const uvec3& corners : mesh.triangles) {
        put(bytes, vec3(0));
        for (int at = 0; at < 3; ++at) put(bytes, vec3(mesh.positions[corners[at]]));
        put(bytes, uint16_t{0});
    }
    return bytes;
}

std::string glb_file(const Mesh& mesh) {
    const std::string positions = packed(std::vector<vec3>(mesh.positions.begin(), mesh.positions.end()));
    const std::string indices = packed(mesh.triangles);
    return glb_file(fmt::format(R"({{"asset": {{"version": "2.0"}}, "scene": 0, "scenes": [{{"nodes": [0]}}],
        "nodes": [{{"mesh": 0}}], "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {0}}},
                      {{"bufferView": 1, "componentType": 5125, "type": "SCALAR", "count": {1}}}],
        "bufferViews": [{{"buffer": 0, "byteLength": {2}}}, {{"buffer": 0, "byteOffset": {2}, "byteLength": {3}}}],
        "buffers": [{{"byteLength": {4}}}]}})",
                                mesh.positions.size(), 3 * mesh.triangles.size(), positions.size(), indices.size(),
                                positions.size() + indices.size()),
                    positions + indices);
}

std::string glb_file(std::string json, const std::string& buffer) {
    json.append(-json.size() % 4, ' ');
    const auto word = [](size_t value) { return packed<uint32_t>({static_cast<uint32_t>(value)}); };
    return "glTF" + word(2) + word(28 + json.size() + buffer.size()) + word(json.size()) + "JSON" + json +
           word(buffer.size()) + "BIN" + '\0' + buffer;
}

namespace {

/// Accessors 0 and 1 are the mesh's positions and indices, and one follows for each list of floats. `members` is more
/// JSON.
std::string glb_with(const Mesh& mesh, const std::vector<std::pair<size_t, std::string>>& lists,
                     const std::string& members) {
    std::string buffer;
    std::string views;
    std::string accessors;
    size_t count = 0;
    const auto add = [&](const std::string& bytes, size_t width, int type) {
        const char* comma = count > 0 ? "," : "";
        views +=
            fmt::format(R"({}{{"buffer": 0, "byteOffset": {}, "byteLength": {}}})", comma, buffer.size(), bytes.size());
        accessors += fmt::format(R"({}{{"bufferView": {}, "componentType": {}, "type": "{}", "count": {}}})", comma,
                                 count++, type, width == 1 ? "SCALAR" : "VEC3", bytes.size() / 4 / width);
        buffer += bytes;
    };
    add(packed(std::vector<vec3>(mesh.positions.begin(), mesh.positions.end())), 3, 5126);
    add(packed(mesh.triangles), 1, 5125);
    for (const auto& [width, bytes] : lists) add(bytes, width, 5126);
    return glb_file(
        fmt::format(
            R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {}}}], "bufferViews": [{}], "accessors": [{}],
        "materials": [{{"pbrMetallicRoughness": {{"metallicFactor": 0}}}}],
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "indices": 1, "material": 0}}]}}], {}}})",
            buffer.size(), views, accessors, members),
        buffer);
}

}  // namespace

std::string moving_glb(const Mesh& mesh) {
    return glb_with(mesh,
                    {{1, packed<float>({0, 2})},
                     {3, packed<float>({0, 0, 0, 2, 0, 0})},
                     {1, packed<float>({0, 1})},
                     {3, packed<float>({0, 0, 0, 0, 1, 0})}},
                    R"("nodes": [{"name": "Mover", "mesh": 0}], "animations": [
        {"name": "Slide", "samplers": [{"input": 2, "output": 3}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]},
        {"name": "Rise", "samplers": [{"input": 4, "output": 5}],
         "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}])");
}

std::string instanced_glb(const Mesh& mesh, const std::vector<vec3>& places) {
    return glb_with(mesh, {{3, packed(places)}}, R"("nodes": [{"name": "Copy", "mesh": 0,
        "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2}}}}])");
}

std::string zip_file(const std::map<std::string, std::string>& files) {
    const auto words = [](const std::vector<size_t>& values) {
        return packed<uint32_t>({values.begin(), values.end()});
    };
    std::string entries;
    std::string directory;
    for (const auto& [name, bytes] : files) {
        const size_t check = crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
        const std::string facts =
            packed<uint16_t>({20, 0, 0, 0, 0}) + words({check, bytes.size(), bytes.size(), name.size()});
        directory += "PK\1\2" + packed<uint16_t>({20}) + facts + std::string(10, '\0') + words({entries.size()}) + name;
        entries += "PK\3\4" + facts + name + bytes;
    }
    return entries + directory + "PK\5\6" + words({0, 0x10001 * files.size(), directory.size(), entries.size()}) +
           std::string(2, '\0');
}

std::string model_3mf(const std::string& resources, const std::string& build) {
    return R"(<?xml version="1.0"?><model unit="inch" xmlns:m="m" xmlns:p="p"><resources>)" + resources +
           "</resources><build>" + build + "</build></model>";
}

std::string ifc_file(const std::string& entities, const std::string& schema) {
    return "ISO-10303-21;\nHEADER;\nFILE_SCHEMA(('" + schema + R"('));
ENDSEC;
DATA;
#1=IFCCARTESIANPOINT((0.,0.,0.));
#2=IFCAXIS2PLACEMENT3D(#1,$,$);
#3=IFCLOCALPLACEMENT($,#2);
#4=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$);
#5=IFCDIRECTION((0.,0.,1.));
#6=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);
#7=IFCUNITASSIGNMENT((#6));
#8=IFCPROJECT('p',$,'Project',$,$,$,$,(#4),#7);
)" + entities +
           "ENDSEC;\nEND-ISO-10303-21;\n";
}

}  // namespace gnomon::test
