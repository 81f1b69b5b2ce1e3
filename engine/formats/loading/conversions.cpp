#include "engine/formats/loading/conversions.h"

#include <array>

#include "engine/formats/text/text_reader.h"
#include "engine/support/error.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon {
namespace {

struct Conversion {
    std::string_view endings;  ///< of the file's name, with blanks between them
    std::string_view files;
    std::string_view advice;
};

constexpr std::string_view by_freecad = "open it in FreeCAD or your CAD program, and export it as glTF or STL";
constexpr std::string_view by_blender = "import it into Blender, and export it as glTF";
constexpr std::string_view as_ifc = "export the model as IFC";
constexpr std::string_view as_fbx = "export the model as FBX";

constexpr auto conversions = std::to_array<Conversion>({
    {".step .stp .stpz .p21", "STEP files", by_freecad},
    {".iges .igs", "IGES files", by_freecad},
    {".fcstd .brep", "FreeCAD's files", "export the model as glTF or STL"},
    {".sldprt .sldasm .ipt .iam .catpart .catproduct .f3d .prt .x_t .x_b .sat .jt .scad", "a CAD program's own files",
     "export the model as STL, 3MF or OBJ"},
    {".usd .usda .usdc .usdz", "USD files", by_blender},
    {".abc", "Alembic files", by_blender},
    {".wrl .vrml", "VRML files", "open it in MeshLab, and export it as OBJ or PLY"},
    {".3dm", "Rhino's 3DM files", "export the model as glTF or OBJ"},
    {".skp", "SketchUp's files", "export the model as COLLADA (.dae) or glTF"},
    {".rvt .rfa", "Revit's files", as_ifc},
    {".pln .pla", "Archicad's files", as_ifc},
    {".vwx", "Vectorworks files", as_ifc},
    {".dgn", "MicroStation's files", as_fbx},
    {".nwd .nwc .nwf", "Navisworks files", as_fbx},
    {".max", "3ds Max files", as_fbx},
    {".ma .mb", "Maya's files", as_fbx},
    {".c4d", "Cinema 4D files", as_fbx},
    {".dwg", "DWG files", "export its solids as STL, or save it as DXF if it holds meshes"},
    {".ifcxml", "ifcXML files", "export the model as a plain .ifc file"},
    {".gml .citygml", "CityGML files", "convert it to CityJSON with citygml-tools, and that to OBJ with cjio"},
    {".cityjson .city.json .city.jsonl", "CityJSON files", "convert it to OBJ with cjio"},
    {".kmz", "KMZ files", "unzip it, and open the .dae file inside"},
    {".zip .7z .rar .tar .gz", "archives", "unpack it, and open the model inside"},
    {".las .laz .e57 .pcd .pts", "point clouds", "make a mesh of it in CloudCompare, and save that as PLY"},
    {".mtl", "material libraries by themselves", "open the .obj file that uses it"},
});

}  // namespace

void refuse_format(const std::filesystem::path& file) {
    const std::string name = lower_case(file.filename().string());
    for (const Conversion& conversion : conversions) {
        for (TextReader endings(conversion.endings); endings.has_word();) {
            if (name.ends_with(endings.word()))
                fail("Gnomon does not read {}; {}", conversion.files, conversion.advice);
        }
    }
    const std::string extension = lower_extension(file);
    fail("Gnomon does not read {}; it reads glTF (.glb), OBJ, PLY, STL, 3MF, IFC, FBX and other mesh formats",
         extension.empty() ? "files without an extension" : extension + " files");
}

}  // namespace gnomon
