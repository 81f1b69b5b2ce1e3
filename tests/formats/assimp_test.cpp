#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

// Each file holds the triangle (0, 0, 0), (2, 0, 0), (0, 3, 0).
class Assimp : public Loading {
protected:
    static std::string collada(const std::string& nodes, const std::string& diffuse = "<color>1 0.5 0 1</color>") {
        return R"(<?xml version="1.0"?><COLLADA version="1.4.1">
<asset><unit meter="0.0254" name="inch"/><up_axis>Z_UP</up_axis></asset>
<library_images><image id="image"><init_from>C:/elsewhere/WOOD.png</init_from></image></library_images>
<library_effects><effect id="effect"><profile_COMMON><technique sid="t"><lambert><diffuse>)" +
               diffuse + R"(</diffuse></lambert></technique></profile_COMMON></effect></library_effects>
<library_materials><material id="paint"><instance_effect url="#effect"/></material></library_materials>
<library_cameras><camera id="eye" name="eye"><optics><technique_common><perspective><xfov>90</xfov><aspect_ratio>1</aspect_ratio>
</perspective></technique_common></optics></camera></library_cameras>
<library_lights><light id="sun"><technique_common><directional><color>1 1 0</color></directional></technique_common>
</light></library_lights>
<library_geometries><geometry id="shape"><mesh><source id="points"><float_array id="numbers" count="9">0 0 0 2 0 0 0 3 0
</float_array><technique_common><accessor source="#numbers" count="3" stride="3"><param name="X" type="float"/>
<param name="Y" type="float"/><param name="Z" type="float"/></accessor></technique_common></source>
<vertices id="corners"><input semantic="POSITION" source="#points"/></vertices><triangles count="1" material="m">
<input semantic="VERTEX" source="#corners" offset="0"/><p>0 1 2</p></triangles></mesh></geometry></library_geometries>
<library_visual_scenes><visual_scene id="scene">)" +
               nodes + R"(</visual_scene></library_visual_scenes>
<scene><instance_visual_scene url="#scene"/></scene></COLLADA>)";
    }

    const std::string shape = R"(<instance_geometry url="#shape"><bind_material><technique_common>
<instance_material symbol="m" target="#paint"/></technique_common></bind_material></instance_geometry>)";
};

TEST_F(Assimp, ColladaKeepsItsUnitsAndSaysWhichWayIsUp) {
    const Scene scene = load("Häuschen.DAE", collada(R"(<node><translate>1000000000 0 0</translate>
        <node name="roof"><translate>0.25 0 0</translate><scale>-1 1 1</scale>)" +
                                                     shape + "</node></node>"));
    EXPECT_THAT(object_names(scene), ElementsAre("roof"));
    EXPECT_EQ(corner_of(scene, 0, 0), dvec3(1000000000.25, 0, 0));
    EXPECT_EQ(area_vector(scene), dvec3(0, 0, 3));
    EXPECT_EQ(scene.stated->zenith, dvec3(0, 0, 1));
    EXPECT_EQ(material_of(scene, 0).color, vec3(1, 0.5, 0));
}

TEST_F(Assimp, AColladaColorMayStartWithWhiteSpace) {
    const Scene scene = load("a.dae", collada("<node>" + shape + "</node>", "<color>\n 1 0.5 0 1 </color>"));
    EXPECT_EQ(material_of(scene, 0).color, vec3(1, 0.5, 0));
}

class ColladaTransparency : public Assimp {
protected:
    static std::string transparency(const std::string& value, const std::string& color = "1 1 1 1",
                                    const std::string& mode = "") {
        const std::string opening = mode.empty() ? "<transparent>" : "<transparent opaque='" + mode + "'>";
        return (color.empty() ? "" : opening + "<color>" + color + "</color></transparent>") + "<transparency><float>" +
               value + "</float></transparency>";
    }

    /// The opacities of a wall and a pane whose effects hold those elements, in a file from that tool.
    std::vector<float> opacities(const std::string& tool, const std::string& wall, const std::string& pane) const {
        std::string other = shape;
        other.replace(other.find("#paint"), 6, "#pane");
        std::string file = collada("<node>" + shape + "</node><node><translate>0 0 1</translate>" + other + "</node>");
        file.insert(file.find("<unit"), "<contributor><authoring_tool>" + tool + "</authoring_tool></contributor>");
        file.insert(file.find("</lambert>"), wall);
        file.insert(file.find("</library_effects>"), "<effect id='clear'><profile_COMMON><technique sid='t'><phong>" +
                                                         pane + "</phong></technique></profile_COMMON></effect>");
        file.insert(file.find("</library_materials>"),
                    "<material id='pane'><instance_effect url='#clear'/></material>");
        const Scene scene = load("a.dae", file);
        EXPECT_THAT(scene.warnings, IsEmpty()) << tool;
        return {material_of(scene, 0).alpha, material_of(scene, 1).alpha};
    }

    static auto wall_and_pane(float pane) { return ElementsAre(1, testing::FloatNear(pane, 1e-6F)); }
};

TEST_F(ColladaTransparency, OlderExportersWriteZeroForOpaque) {
    for (const std::string tool : {"Google SketchUp", "Google SketchUp Pro 6.0.4", "Google SketchUp 7.0.10247",
                                   "FBX COLLADA exporter", "Blender v:248 - Illusoft Collada Exporter v:0.3.162"}) {
        EXPECT_THAT(opacities(tool, transparency("0"), transparency("0.75")), wall_and_pane(0.25)) << tool;
        EXPECT_THAT(opacities(tool, "", transparency("0.75")), wall_and_pane(0.25)) << tool;
        EXPECT_THAT(opacities(tool, transparency("0"), transparency("1")), wall_and_pane(0)) << tool;
    }
    EXPECT_THAT(opacities("FBX COLLADA exporter", transparency("1", "0 0 0 1"), transparency("1", "0.75 0.75 0.75 1")),
                wall_and_pane(0.25));
}

TEST_F(ColladaTransparency, AnUnknownExporterMeansZeroForOpaqueIfNothingElseIsOpaque) {
    EXPECT_THAT(opacities("", transparency("0"), transparency("0.75")), wall_and_pane(0.25));
    EXPECT_THAT(opacities("Scanner", transparency("0", ""), transparency("0.75", "")), wall_and_pane(0.25));
}

TEST_F(ColladaTransparency, OtherFilesFollowTheSpecification) {
    for (const std::string tool : {"Google SketchUp 7.1.6860", "Google SketchUp 8.0.4811", "SketchUp 16.1", "Maya"}) {
        EXPECT_THAT(opacities(tool, transparency("1"), transparency("0.75")), wall_and_pane(0.75)) << tool;
        EXPECT_THAT(opacities(tool, "", transparency("0")), wall_and_pane(0)) << tool;
    }
    for (const std::string tool : {"Google SketchUp 6", "FBX COLLADA exporter", "Maya"}) {
        EXPECT_THAT(opacities(tool, transparency("0", "1 1 1 1", "RGB_ZERO"), transparency("1", "1 1 1 0.25", "A_ONE")),
                    wall_and_pane(0.25))
            << tool;
    }
}

TEST_F(Assimp, ColladaMayBeUtf16) {
    std::string utf16 = "\xFF\xFE";
    for (const char letter : collada("<node>" + shape + "</node>")) utf16 += std::string{letter, '\0'};
    EXPECT_EQ(area_of(load("a.dae", utf16)), 3);
}

TEST_F(Assimp, ReadsTheFirstVersionOfGltf) {
    folder.write("a.bin", packed<float>({0, 0, 0, 2, 0, 0, 0, 3, 0}));
    EXPECT_EQ(area_of(load("a.gltf", R"({"asset": {"version": "1.0"}, "scene": "s", "scenes": {"s": {"nodes": ["n"]}},
        "nodes": {"n": {"meshes": ["m"]}}, "meshes": {"m": {"primitives": [{"attributes": {"POSITION": "a"}}]}},
        "accessors": {"a": {"bufferView": "v", "componentType": 5126, "type": "VEC3", "count": 3}},
        "bufferViews": {"v": {"buffer": "b", "byteLength": 36}}, "buffers": {"b": {"uri": "a.bin", "byteLength": 36}}})")),
              3);
}

TEST_F(Assimp, AModelThatASceneFileSetsUprightTakesItsUpAlong) {
    folder.write("a.dae", collada("<node>" + shape + "</node>"));
    EXPECT_EQ(load("a.toml", "[[model]]\nfile = 'a.dae'\nrotate = [-90, 0, 0]").stated->zenith, dvec3(0, 1, 0));
    EXPECT_EQ(load("a.toml", "[[model]]\nfile = 'a.dae'\nrotate = [10, 0, 0]").stated->zenith, dvec3(0, 0, 1));
}

TEST_F(Assimp, TexturesAreFoundAsForObjOrElseNamedInAWarning) {
    const std::string file = collada("<node>" + shape + "</node>", R"(<texture texture="image" texcoord="uv"/>)");
    EXPECT_THAT(load("a.dae", file).warnings, ElementsAre(HasSubstr("WOOD.png is missing")));
    write_row("textures/wood.png", {1, 2, 3, 255});
    const Scene scene = load("a.dae", file);
    EXPECT_THAT(texture_in(scene, material_of(scene, 0).color_map).rgba, ElementsAre(1, 2, 3, 255));
    EXPECT_EQ(material_of(scene, 0).color, vec3(1));
}

TEST_F(Assimp, TakesLightsAndOnlyACameraThatSeesTheModel) {
    const auto from = [&](const std::string& place) {
        return load("a.dae",
                    collada("<node>" + shape + R"(</node><node name="view"><translate>)" + place +
                            R"(</translate><instance_camera url="#eye"/><instance_light url="#sun"/></node>)"));
    };
    const Scene scene = from("0 1 5");
    EXPECT_THAT(scene.stated->camera.value().target, near(0, 1, 0));
    EXPECT_NEAR(scene.stated->camera.value().fov, 90, 1e-4);
    EXPECT_THAT(scene.stated->lights.value().at(0).direction, near(0, 0, 1));
    EXPECT_EQ(scene.stated->lights.value().at(0).color, vec3(1, 1, 0));
    EXPECT_FALSE(from("0 1 -5").stated->camera);
}

TEST_F(Assimp, ItsRefusalsAndCrashesBecomeErrors) {
    EXPECT_THAT(refusal("a.dae", collada("").substr(0, 500)), HasSubstr("assimp cannot read it"));
    EXPECT_THAT(refusal("a.dae", collada(R"(<node id="a">)" + shape + R"(<instance_node url="#a"/></node>)")),
                testing::AnyOf(HasSubstr("cycle"), HasSubstr("assimp cannot read it")));
}

TEST_F(Assimp, ReadsFbxWithItsUpAxisAndAnEmbeddedTexture) {
    const Scene scene = load("a.fbx", R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
 FBXVersion: 7400
}
GlobalSettings: {
 Properties70: {
  P: "UpAxis", "int", "Integer", "",2
  P: "UnitScaleFactor", "double", "Number", "",100
 }
}
Objects: {
 Geometry: 1, "Geometry::", "Mesh" {
  Vertices: *9 {
   a: 0,0,0,2,0,0,0,3,0
  }
  PolygonVertexIndex: *3 {
   a: 0,1,-3
  }
  LayerElementMaterial: 0 {
   MappingInformationType: "AllSame"
   ReferenceInformationType: "IndexToDirect"
   Materials: *1 {
    a: 0
   }
  }
  Layer: 0 {
   LayerElement: {
    Type: "LayerElementMaterial"
    TypedIndex: 0
   }
  }
 }
 Model: 2, "Model::sail", "Mesh" {
  Properties70: {
   P: "Lcl Translation", "Lcl Translation", "", "A",1,0,0
  }
 }
 Material: 3, "Material::cloth", "" {
  ShadingModel: "lambert"
 }
 Texture: 4, "Texture::", "" {
  RelativeFilename: "grey.pgm"
 }
 Video: 5, "Video::", "Clip" {
  RelativeFilename: "grey.pgm"
  Content: , "UDUgMSAxIDI1NQpB"
 }
}
Connections: {
 C: "OO",2,0
 C: "OO",1,2
 C: "OO",3,2
 C: "OP",4,3, "DiffuseColor"
 C: "OO",5,4
}
)");
    EXPECT_THAT(object_names(scene), ElementsAre("sail"));
    EXPECT_EQ(corner_of(scene, 0, 1), dvec3(3, 0, 0));
    EXPECT_EQ(scene.stated->zenith, dvec3(0, 0, 1));
    EXPECT_THAT(texture_in(scene, material_of(scene, 0).color_map).rgba, ElementsAre(65, 65, 65, 255));
}

TEST_F(Assimp, Reads3dsInItsOwnCoordinates) {
    const auto chunk = [](uint16_t kind, const std::string& body) {
        return packed<uint16_t>({kind}) + packed<uint32_t>({static_cast<uint32_t>(6 + body.size())}) + body;
    };
    const std::string mesh = chunk(0x4110, packed<uint16_t>({3}) + packed<float>({0, 0, 0, 2, 0, 0, 0, 3, 0})) +
                             chunk(0x4120, packed<uint16_t>({1, 0, 1, 2, 0}));
    const Scene scene =
        load("a.3ds", chunk(0x4D4D, chunk(0x3D3D, chunk(0x4000, std::string("sail") + '\0' + chunk(0x4100, mesh)))));
    EXPECT_EQ(area_vector(scene), dvec3(0, 0, 3));
    EXPECT_EQ(scene.stated->zenith, dvec3(0, 0, 1));
}

TEST_F(Assimp, ColladaKeepsMapCoordinatesInItsPointsAndInItsNodes) {
    std::string far = collada("<node>" + shape + "</node>");
    far.replace(far.find("0 0 0 2 0 0 0 3 0"), 17,
                "691234.56 5334567.89 500 691234.86 5334567.89 500 691234.56 5334568.09 500");
    EXPECT_NEAR(area_of(load("a.dae", far)), 0.03, 1e-7);
    EXPECT_THAT(corner_of(load("a.dae", far), 0, 1), near(691234.86, 5334567.89, 500));

    const Scene placed = load(
        "a.dae", collada(R"(<node name="one"><translate>691234.56 5334567.89 0</translate>)" + shape +
                         R"(</node><node id="two"><matrix>0 -1 0 691240.01 1 0 0 5334567.77 0 0 1 0 0 0 0 1</matrix>)" +
                         shape + "</node>"));
    EXPECT_THAT(object_names(placed), ElementsAre("one", "a"));
    EXPECT_THAT(corner_of(placed, 0, 1), near(691236.56, 5334567.89, 0));
    EXPECT_THAT(corner_of(placed, 1, 1), near(691240.01, 5334569.77, 0));
}

TEST_F(Assimp, WhatItWouldSnapIsRefused) {
    const std::string turned =
        "<node><rotate>0 0 1 90</rotate><translate>691234.56 5334567.89 0</translate>" + shape + "</node>";
    EXPECT_THAT(refusal("a.dae", collada(turned + turned)), HasSubstr("snap them to steps of 0.5"));
    // By itself it is only moved.
    EXPECT_NEAR(area_of(load("a.dae", collada(turned))), 3, 1e-5);
}

TEST_F(Assimp, AColourMapsAlphaCutsHoles) {
    write_row("wood.png", {9, 9, 9, 0, 9, 9, 9, 255});
    const Scene scene =
        load("a.dae", collada("<node>" + shape + "</node>", R"(<texture texture="image" texcoord="uv"/>)"));
    EXPECT_EQ(material_of(scene, 0).alpha_mode, AlphaMode::mask);
}

}  // namespace
}  // namespace gnomon::test
