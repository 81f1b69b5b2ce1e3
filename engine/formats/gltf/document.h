#pragma once

#include <map>

#include "engine/formats/find_file.h"
#include "engine/formats/formats.h"
#include "engine/formats/gltf/json.h"

namespace gnomon::gltf {

/// The error for a glTF 1 file, a format that has little in common with glTF 2.
class FirstVersion : public Error {
public:
    using Error::Error;
};

/// The JSON of a .gltf or .glb file, and the bytes that it points to. Buffers are read when they are first needed.
class Document {
public:
    /// Throws if the file has a version or a required extension that Gnomon cannot read.
    explicit Document(const Input& input);

    const std::filesystem::path& file() const { return file_; }
    const Json& root() const { return root_; }
    /// The item of a top-level list, such as "meshes", that `index` refers to.
    Json item(std::string_view list, const Json& index) const { return root_[list].at(index.index_into(root_[list])); }
    /// The bytes of the buffer view that `index` refers to, decompressed. They last as long as the document.
    std::string_view view(const Json& index);

    // Collected while reading, and later added to the model.
    std::vector<std::filesystem::path> sources;
    Warnings warnings;

private:
    struct Chunks {
        std::string_view json;
        std::string_view binary;
    };
    static Chunks chunks_of(std::string_view bytes);
    void check_requirements();
    std::string_view buffer(const Json& index);
    /// The bytes of `range`, an object with a buffer, a byteOffset and a byteLength.
    std::string_view slice(const Json& range);

    std::filesystem::path file_;
    Chunks chunks_;
    Json root_;
    std::map<size_t, std::string> buffers_;
    std::map<size_t, std::string> decompressed_views_;
    FileFinder finder_;
};

}  // namespace gnomon::gltf
