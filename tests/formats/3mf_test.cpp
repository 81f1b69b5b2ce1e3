#include <fmt/format.h>

#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

/// A rectangle of 2 by 3, whose two triangles have those attributes.
std::string sheet(const std::string& of_object, const std::string& first = "", const std::string& second = "") {
    return fmt::format(R"(<object {}><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="2" y="0" z="0"/>
        <vertex x="2" y="3" z="0"/><vertex x="0" y="3" z="0"/></vertices><triangles><triangle v1="0" v2="1" v3="2" {}/>
        <triangle v1="0" v2="2" v3="3" {}/></triangles></mesh></object>)",
                       of_object, first, second);
}

const std::string bases = R"(<basematerials id="1"><base name="orange" displaycolor="#FF8000FF"/>
    <base name="blue" displaycolor="#0000ff"/></basematerials>)";
const std::string colors =
    R"(<m:colorgroup id="2"><m:color color="#FF0000"/><m:color color="#00FF0000"/></m:colorgroup>)";

class ThreeMf : public Loading {
protected:
    std::string package(const std::string& resources, const std::string& build = R"(<item objectid="9"/>)") {
        files["3D/main.model"] = model_3mf(resources, build);
        return zip_file(files);
    }
    Scene open(const std::string& resources) { return load("a.3mf", package(resources)); }

    std::map<std::string, std::string> files{{"_rels/.rels", R"(<Relationships><Relationship Target="/3d/Main.model"
        Type="http://schemas.microsoft.com/3dmanufacturing/2013/01/3dmodel"/></Relationships>)"}};
};

TEST_F(ThreeMf, PlacesObjectsInItsOwnUnitsWithZUp) {
    const Scene scene =
        load("a.3mf", package(sheet(R"(id="3")") + R"(<object id="9"><components>
        <component objectid="3" transform="0 1 0 -1 0 0 0 0 1 0 0 0"/></components></object>)",
                              R"(<item objectid="9" transform="1 0 0 0 1 0 0 0 1 10 0 7"/><item objectid="3"/>)"));
    EXPECT_EQ(corner_of(scene, 0, 1), dvec3(10, 2, 7));
    EXPECT_EQ(corner_of(scene, 2, 1), dvec3(2, 0, 0));
    EXPECT_EQ(scene.stated->zenith, dvec3(0, 0, 1));
    EXPECT_THAT(object_names(scene), ElementsAre("Object_3", "Object_3"));
}

TEST_F(ThreeMf, SetsASceneFilesUpOnlyIfEveryModelAgrees) {
    folder.write("part.3mf", package(sheet(R"(id="9")")));
    folder.write("slab.obj", obj_text({box({0, 0, 0}, {9, 1, 9})}));
    const std::string part = "[[model]]\nfile = 'part.3mf'\n";
    const std::string slab = "[[model]]\nfile = 'slab.obj'\n";
    const std::string y_to_z = "rotate = [90, 0, 0]\n";
    const std::string z_to_y = "rotate = [-90, 0, 0]\n";
    const dvec3 y(0, 1, 0);
    const dvec3 z(0, 0, 1);
    for (const auto& [text, up, warnings] :
         std::vector<std::tuple<std::string, dvec3, size_t>>{{part, z, 0},
                                                             {part + part + "[[sphere]]", z, 0},
                                                             {part + y_to_z + part, z, 0},
                                                             {slab + y_to_z + part, z, 0},
                                                             {"zenith = [0, 0, 1]\n" + slab + part, z, 0},
                                                             {slab + z_to_y, y, 0},
                                                             {slab + part + z_to_y, y, 0},
                                                             {slab + z_to_y + part + z_to_y, y, 0},
                                                             {slab + part, y, 1},
                                                             {part + slab, y, 1},
                                                             {part + part + "[[model]]\nbuiltin = true", y, 1}}) {
        const Scene scene = load("a.toml", text);
        EXPECT_EQ(scene.stated->zenith.value_or(y), up) << text;
        EXPECT_EQ(scene.warnings.size(), warnings) << text;
    }
    EXPECT_THAT(load("a.toml", slab + part).warnings,
                ElementsAre(HasSubstr("part says that [0, 0, 1] is up and slab does not")));
    EXPECT_NEAR(load("a.toml", "ground = true\n" + part + "translate = [0, 7, 2]").stated->ground.value().height, 2,
                0.01);
}

TEST_F(ThreeMf, SetsASceneFilesUnitOnlyIfEveryModelAgrees) {
    folder.write("part.3mf", package(sheet(R"(id="9")")));
    folder.write("slab.obj", obj_text({box({0, 0, 0}, {9, 1, 9})}));
    const auto unit_with = [&](const std::string& other) {
        return load("a.toml", "[[model]]\nfile = 'part.3mf'\n[[model]]\n" + other).unit;
    };
    EXPECT_EQ(unit_with("file = 'part.3mf'\nscale = 2"), Unit::inch);
    EXPECT_EQ(unit_with("file = 'slab.obj'\nscale = 39.37"), Unit::inch);
    EXPECT_EQ(unit_with("file = 'slab.obj'"), Unit::unknown);
}

TEST_F(ThreeMf, ATriangleTakesItsOwnMaterialOrElseItsObjects) {
    const Scene scene = open(bases + sheet(R"(id="9" pid="1" pindex="0")", "", R"(p1="1")"));
    EXPECT_THAT(material_of(scene, 0).color, near(1, 0.2159, 0, 1e-3));
    EXPECT_EQ(material_of(scene, 0).name, "id1_orange");
    EXPECT_EQ(material_of(scene, 1).color, vec3(0, 0, 1));
}

TEST_F(ThreeMf, AColourGroupPaintsCorners) {
    const Scene scene =
        open(bases + colors + sheet(R"(id="9" pid="2" pindex="0")", R"(p1="0" p2="1" p3="0")", R"(pid="1" p1="1")"));
    EXPECT_EQ(color_of(scene, 0, 0) * material_of(scene, 0).color, vec3(1, 0, 0));
    EXPECT_EQ(color_of(scene, 0, 1) * material_of(scene, 0).color, vec3(0, 1, 0));
    EXPECT_EQ(color_of(scene, 1, 0) * material_of(scene, 1).color, vec3(0, 0, 1));
}

TEST_F(ThreeMf, MixesCompositesAndLayers) {
    const Scene scene = open(bases + colors + R"(<m:compositematerials id="3" matid="1" matindices="0 1">
        <m:composite values="0.25 0.75"/></m:compositematerials>
        <m:multiproperties id="4" pids="1 2"><m:multi pindices="1 1"/></m:multiproperties>)" +
                             sheet(R"(id="9")", R"(pid="3" p1="0")", R"(pid="4" p1="0")"));
    EXPECT_THAT(color_of(scene, 0, 0), near(0.25, 0.054, 0.75, 1e-3));
    EXPECT_EQ(color_of(scene, 1, 0), vec3(0, 0, 1));
}

TEST_F(ThreeMf, ATextureShowsTheLayerUnderItWhereItIsClear) {
    files["3D/Textures/my logo.png"] = write_row("x.png", {10, 20, 30, 255, 10, 20, 30, 0});
    const Scene scene = open(bases + R"(<m:texture2d id="5" path="/3D/Textures/my%20logo.png" tilestyleu="mirror"/>
        <m:texture2dgroup id="6" texid="5"><m:tex2coord u="0" v="0"/><m:tex2coord u="1" v="0.25"/></m:texture2dgroup>
        <m:multiproperties id="7" pids="1 6"><m:multi pindices="1"/></m:multiproperties>)" +
                             sheet(R"(id="9")", R"(pid="6" p1="0" p2="1" p3="0")", R"(pid="7" p1="0")"));
    EXPECT_EQ(uv_of(scene, 0, 1), vec2(1, 0.75));
    EXPECT_EQ(material_of(scene, 0).color_map.wrap_u, Wrap::mirror);
    EXPECT_THAT(texture_in(scene, material_of(scene, 1).color_map).rgba, ElementsAre(10, 20, 30, 255, 0, 0, 255, 255));
}

TEST_F(ThreeMf, ASlicersProjectHasItsMeshesInOtherFilesWithTheirNamesAndFilaments) {
    files["3D/Objects/object_1.model"] = model_3mf(sheet(R"(id="1")") + sheet(R"(id="9")"), "");
    files["Metadata/project_settings.config"] = R"({"filament_colour": ["#FFFFFF", "#FF0000"]})";
    files["Metadata/model_settings.config"] = R"(<config><object id="9"><metadata key="extruder" value="2"/>
        <part id="1" subtype="normal_part"><metadata key="name" value="Hull"/></part>
        <part id="9" subtype="modifier_part"/></object></config>)";
    const Scene scene = open(R"(<object id="9"><components><component p:path="/3D/Objects/object_1.model" objectid="1"/>
        <component p:path="/3D/Objects/object_1.model" objectid="9"/></components></object>)");
    EXPECT_THAT(object_names(scene), ElementsAre("Hull"));
    EXPECT_EQ(area_of(scene), 6);
    EXPECT_EQ(material_of(scene, 0).color, vec3(1, 0, 0));
}

/// Makes a model file require the extension with that namespace.
std::string requiring(const std::string& name, std::string model) {
    const std::string attributes = fmt::format(
        R"( xmlns:q="http://schemas.microsoft.com/3dmanufacturing/production/2015/06"
        xmlns:x="{}" requiredextensions="q x")",
        name);
    return model.insert(model.find(" unit="), attributes);
}

TEST_F(ThreeMf, ARequiredExtensionIsReadOrRefusedByName) {
    const std::string model = model_3mf(sheet(R"(id="9" s:meshresolution="fullres")"), R"(<item objectid="9"/>)");
    for (const std::string known : {"material/2015/02", "slice/2015/07", "trianglesets/2021/07"}) {
        files["3D/main.model"] = requiring("http://schemas.microsoft.com/3dmanufacturing/" + known, model);
        EXPECT_EQ(area_of(load("a.3mf", zip_file(files))), 6) << known;
    }
    const std::string booleans = "http://schemas.3mf.io/3dmanufacturing/booleanoperations/2023/07";
    files["3D/part.model"] = files["3D/main.model"] = requiring(booleans, model);
    EXPECT_THAT(refusal("a.3mf", zip_file(files)), HasSubstr("requires the extension " + booleans));
    EXPECT_THAT(refusal("a.3mf", package("", R"(<item objectid="9" p:path="/3D/part.model"/>)")), HasSubstr(booleans));
}

TEST_F(ThreeMf, AnObjectWhoseShapeIsInAnExtensionIsRefusedIfItIsBuilt) {
    const std::string objects = sheet(R"(id="9")") + sheet(R"(id="1" s:slicestackid="5" s:meshresolution="lowres")") +
                                R"(<object id="2"><metadatagroup/><b:booleanshape objectid="9"/></object>)";
    EXPECT_EQ(area_of(open(objects)), 6);
    EXPECT_THAT(refusal("a.3mf", package(objects, R"(<item objectid="9"/><item objectid="1"/>)")),
                AllOf(HasSubstr("object 1 is only a stand-in"), HasSubstr("slice extension")));
    EXPECT_THAT(refusal("a.3mf", package(objects, R"(<item objectid="9"/><item objectid="2"/>)")),
                HasSubstr("object 2 is an extension's <booleanshape>"));
}

TEST_F(ThreeMf, SaysWhatIsWrong) {
    const auto made_of = [](int id, const std::string& components) {
        return fmt::format(R"(<object id="{}"><components>{}</components></object>)", id, components);
    };
    std::string doubling = sheet(R"(id="60")");
    for (int id = 9; id < 60; ++id)
        doubling += made_of(id, fmt::format(R"(<component objectid="{0}"/><component objectid="{0}"/>)", id + 1));
    for (const auto& [resources, cause] : std::vector<std::pair<std::string, std::string>>{
             {"", "object 9 is missing"},
             {"<object", "3d/Main.model, byte"},
             {made_of(9, R"(<component objectid="9"/>)"), "cycle"},
             {made_of(9, R"(<component objectid="1" p:path="/gone.model"/>)"), "/gone.model is missing"},
             {doubling, "limit"},
             {sheet(R"(id="9" pid="4" pindex="0")"), "properties 4 is missing"},
             {bases + sheet(R"(id="9" pid="1" pindex="2")"), "the index 2 is out of range"}}) {
        EXPECT_THAT(refusal("a.3mf", package(resources)), HasSubstr(cause));
    }
    EXPECT_THAT(refusal("a.3mf", package("").substr(0, 200)), HasSubstr("cut short"));
}

}  // namespace
}  // namespace gnomon::test
