#pragma once

#include "engine/formats/find_file.h"
#include "engine/formats/obj/materials.h"
#include "engine/formats/obj/mtl.h"

namespace gnomon::obj {

/// The MTL files of one OBJ file.
class Libraries {
public:
    /// With no lines at all, the OBJ file's namesake serves. Warnings and sources go to `scene`.
    Libraries(const std::filesystem::path& file, const std::vector<LibraryLines>& runs, FileFinder& finder,
              Scene& scene);

    bool empty() const { return files_.empty(); }
    /// Null if there is none. Faces with no usemtl get the only material that there is.
    const MtlMaterial* find(const MaterialUse& use) const;

private:
    struct Index {
        std::map<std::string, const MtlMaterial*> exact;
        /// Without comments, and in lower case. Null where that leaves several.
        std::map<std::string, const MtlMaterial*> loose;

        void add(const Library& library);
    };

    std::map<std::filesystem::path, Library> files_;
    std::vector<Index> runs_;
    Index all_;
};

}  // namespace gnomon::obj
