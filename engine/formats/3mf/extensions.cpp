#include "engine/formats/3mf/extensions.h"

#include <algorithm>
#include <array>

#include "engine/formats/text/text_reader.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"

namespace gnomon::three_mf {
namespace {

constexpr auto readable_namespaces = std::to_array<std::string_view>({
    "http://schemas.microsoft.com/3dmanufacturing/core/2015/02",
    "http://schemas.microsoft.com/3dmanufacturing/material/2015/02",
    "http://schemas.microsoft.com/3dmanufacturing/production/2015/06",
    // Triangle sets only name a mesh's triangles.
    "http://schemas.microsoft.com/3dmanufacturing/trianglesets/2021/07",
    // Slices repeat the mesh, unless the object says that its mesh is a stand-in.
    "http://schemas.microsoft.com/3dmanufacturing/slice/2015/07",
    // A lattice is left out with a warning, and the solid parts are still worth showing.
    "http://schemas.microsoft.com/3dmanufacturing/beamlattice/2017/02",
    "http://schemas.microsoft.com/3dmanufacturing/beamlattice/balls/2020/07",
});

constexpr std::string_view way_out = "which Gnomon does not read; export it as plain meshes";

}  // namespace

void require_readable_extensions(pugi::xml_node model) {
    for (TextReader prefixes(text(model, "requiredextensions")); prefixes.has_word();) {
        const std::string prefix(prefixes.word());
        const std::string_view name = model.attribute(("xmlns:" + prefix).c_str()).as_string(prefix.c_str());
        if (std::count(readable_namespaces.begin(), readable_namespaces.end(), name) == 0)
            fail("it requires the extension {}, {}", readable(name), way_out);
    }
}

void require_core_shape(pugi::xml_node object) {
    if (text(object, "meshresolution") == "lowres") {
        fail("the mesh of object {} is only a stand-in for its shape in the slice extension, {}", index(object, "id"),
             way_out);
    }
    if (!child(object, "mesh").empty() || !child(object, "components").empty()) return;
    for (const pugi::xml_node shape : object.children()) {
        if (shape.type() == pugi::node_element && kind_of(shape) != "metadatagroup")
            fail("object {} is an extension's <{}>, {}", index(object, "id"), readable(kind_of(shape)), way_out);
    }
}

}  // namespace gnomon::three_mf
