#include "engine/formats/gltf/document.h"

#include "engine/formats/gltf/compression.h"
#include "engine/formats/gltf/extensions.h"
#include "engine/formats/gltf/uri.h"
#include "engine/formats/scalars.h"
#include "engine/support/encoding.h"
#include "engine/support/files.h"

namespace gnomon::gltf {
namespace {

[[noreturn]] void refuse_version(std::string_view version) {
    const std::string message = fmt::format("it is glTF version {}; export it again as glTF 2.0", readable(version));
    if (version.starts_with('1')) throw FirstVersion(message);
    throw Error(message);
}

}  // namespace

Document::Document(const Input& input)
    : file_(input.file), chunks_(chunks_of(input.bytes)), root_(Json::parse(chunks_.json)) {
    check_requirements();
}

Document::Chunks Document::chunks_of(std::string_view bytes) {
    if (!bytes.starts_with("glTF")) return {bytes, {}};
    if (bytes.size() < 20) fail("it is cut short within its header");
    if (const auto version = read_as<uint32_t>(&bytes[4]); version != 2) refuse_version(std::to_string(version));
    const size_t length = read_as<uint32_t>(&bytes[8]);
    if (length > bytes.size())
        fail("it is cut short: its header promises {} bytes, and it has {}", length, bytes.size());
    Chunks chunks;
    for (size_t at = 12; at + 8 <= length;) {
        const size_t size = read_as<uint32_t>(&bytes[at]);
        if (size > bytes.size() - at - 8) fail("byte {}: a chunk of {} bytes runs past the end of the file", at, size);
        const std::string_view type = bytes.substr(at + 4, 4);
        if (type == "JSON" && chunks.json.empty()) chunks.json = bytes.substr(at + 8, size);
        if (type.starts_with("BIN") && chunks.binary.empty()) chunks.binary = bytes.substr(at + 8, size);
        at += 8 + size;
    }
    if (chunks.json.empty()) fail("it has no JSON chunk");
    return chunks;
}

void Document::check_requirements() {
    if (!root_["asset"] && !root_["meshes"]) fail("it is JSON, but not glTF: it has no \"asset\"");
    const Json given = root_["asset"]["version"];
    const std::string version = given.is_number() ? fmt::format("{}", given.number()) : std::string(given.text());
    if (!version.empty() && !version.starts_with('2')) refuse_version(version);
    require_known_extensions(root_);
}

std::string_view Document::buffer(const Json& index) {
    const Json uri = item("buffers", index)["uri"];
    if (!uri && (index.whole() != 0 || chunks_.binary.empty())) uri.refuse("it is missing, so the buffer has no data");
    if (!uri) return chunks_.binary;
    const auto [entry, is_new] = buffers_.try_emplace(index.whole());
    if (is_new && is_data_uri(uri)) {
        entry->second = bytes_of_data_uri(uri);
    } else if (is_new) {
        const std::string name = file_name_in(uri, file_, finder_);
        const std::optional<std::filesystem::path> file = finder_.find(file_, name);
        if (!file) uri.refuse("the file {} is missing; it belongs beside the model", excerpt(name));
        sources.push_back(*file);
        entry->second = read_file(*file);
    }
    return entry->second;
}

std::string_view Document::slice(const Json& range) {
    const std::string_view bytes = buffer(range["buffer"]);
    const size_t offset = range["byteOffset"].whole(0);
    const size_t length = range["byteLength"].whole();
    if (offset + length > bytes.size()) {
        range.refuse("it ends at byte {}, but buffer {} has only {}; it may have been cut short", offset + length,
                     range["buffer"].whole(), bytes.size());
    }
    return bytes.substr(offset, length);
}

std::string_view Document::view(const Json& index) {
    const Json range = item("bufferViews", index);
    const Json meshopt = range.extension("EXT_meshopt_compression");
    if (!meshopt) return slice(range);
    auto entry = decompressed_views_.find(index.whole());
    if (entry == decompressed_views_.end()) {
        entry = decompressed_views_.emplace(index.whole(), decode_meshopt(meshopt, slice(meshopt))).first;
    }
    return entry->second;
}

}  // namespace gnomon::gltf
