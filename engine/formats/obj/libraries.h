#pragma once

#include "engine/formats/find_file.h"
#include "engine/formats/obj/materials.h"
#include "engine/formats/obj/mtl.h"

namespace gnomon::obj {

/// The MTL files of one OBJ file.
class Libraries {
public:
    /// Without any mtllib line, the MTL file with the OBJ file's name is used. Warnings and sources go to `scene`.
    Libraries(const std::filesystem::path& file, const std::vector<LibraryLines>& runs, FileFinder& finder,
              Scene& scene);

    bool empty() const { return files_.empty(); }
    /// Returns null if there is no such material. Faces without usemtl get the libraries' material if there is only
    /// one.
    const MtlMaterial* find(const MaterialUse& use) const;

private:
    struct Index {
        std::map<std::string, const MtlMaterial*> exact;
        /// Keyed by the name without comments, in lower case. Null where several materials have the same key.
        std::map<std::string, const MtlMaterial*> loose;

        void add(const Library& library);
    };

    std::map<std::filesystem::path, Library> files_;
    std::vector<Index> runs_;
    Index all_;
};

}  // namespace gnomon::obj
