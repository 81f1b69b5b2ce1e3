#include "tests/formats/gltf_file.h"

#include <fmt/ranges.h>

namespace gnomon::test {

Gltf::Gltf() {
    add_floats("VEC3", 3, {0, 0, 0, 2, 0, 0, 0, 3, 0});
    set_primitive(R"("attributes": {"POSITION": 0})");
    root["nodes"] = R"([{"mesh": 0}])";
}

size_t Gltf::add_view(const std::string& bytes, const std::string& more) {
    views_.push_back(
        fmt::format(R"({{"buffer": 0, "byteOffset": {}, "byteLength": {}{}}})", buffer.size(), bytes.size(), more));
    buffer += bytes + std::string(-bytes.size() % 4, '\0');
    return views_.size() - 1;
}

size_t Gltf::add_accessor(const std::string& members) {
    accessors_.push_back("{" + members + "}");
    return accessors_.size() - 1;
}

size_t Gltf::add_floats(const std::string& type, size_t count, const std::vector<float>& values) {
    return add_accessor(fmt::format(R"("bufferView": {}, "componentType": 5126, "type": "{}", "count": {})",
                                    add_view(packed(values)), type, count));
}

void Gltf::set_primitive(const std::string& members, const std::string& more_of_mesh) {
    root["meshes"] = R"([{"primitives": [{)" + members + "}]" + more_of_mesh + "}]";
}

std::string Gltf::json(const std::string& uri) const {
    std::string text = fmt::format(
        R"({{"asset": {{"version": "2.0"}}, "buffers": [{{"byteLength": {}{}}}], "bufferViews": [{}], "accessors": [{}])",
        buffer.size(), uri.empty() ? "" : R"(, "uri": ")" + uri + '"', fmt::join(views_, ","),
        fmt::join(accessors_, ","));
    for (const auto& [key, value] : root) text += fmt::format(R"(, "{}": {})", key, value);
    return text + "}";
}

std::string Gltf::glb() const {
    return glb_file(json(), buffer);
}

}  // namespace gnomon::test
