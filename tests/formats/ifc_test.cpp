#include <fmt/format.h>

#include "engine/formats/save.h"
#include "engine/settings/settings.h"
#include "tests/formats/buildings.h"

namespace gnomon::test {
namespace {

/// A product whose body is the item #`id`. It takes the three IDs after that.
std::string ifc_product(int id, const std::string& type = "IFCWALL", int placement = 3) {
    return fmt::format(
        "#{1}=IFCSHAPEREPRESENTATION(#4,'Body','Tessellation',(#{0}));\n#{2}=IFCPRODUCTDEFINITIONSHAPE($,$,(#{1}));\n"
        "#{3}={4}('id',$,'K\\X2\\00FC\\X0\\che; ''a''',$,$,#{5},#{2},$,$);\n",
        id, id + 1, id + 2, id + 3, type, placement);
}

/// The corners of a wall of 4 by 3 metres, and of a hole of 1 by 1 in it.
const std::string ifc_points = R"(#10=IFCCARTESIANPOINTLIST3D(((0.,0.,0.),(4000.,0.,0.),(4000.,0.,3000.),(0.,0.,3000.),
    (1000.,0.,1000.),(2000.,0.,1000.),(2000.,0.,2000.),(1000.,0.,2000.)));
)";
const std::string wall = ifc_points + "#20=IFCTRIANGULATEDFACESET(#10,$,$,((1,2,3),(1,3,4)),$);\n";
/// A slab of 4 by 2 by 0.5 metres, with none of the positions that IFC2x3 asks for.
const std::string slab =
    "#29=IFCRECTANGLEPROFILEDEF(.AREA.,$,$,4000.,2000.);\n#30=IFCEXTRUDEDAREASOLID(#29,$,#5,500.);\n";

class Ifc : public Loading {
protected:
    Scene open(const std::string& entities, const std::string& schema = "IFC4") {
        return load("a.ifc", ifc_file(entities, schema));
    }
};

TEST_F(Ifc, ReadsFaceSetsBesideSweptSolidsInMetresWithZUp) {
    const Scene scene = open(wall + ifc_product(20, "IFCWALLSTANDARDCASE") + slab + ifc_product(30, "IFCSLAB"));
    EXPECT_EQ(primitive_count(scene), 14U);
    EXPECT_NEAR(area_of(scene), 12 + 2 * 8 + 12 * 0.5, 1e-5);
    EXPECT_THAT(corner_of(scene, 0, 2), near(4, 0, 3));
    EXPECT_THAT(scene.objects[1].bounds.max, near(2, 1, 0.5));
    EXPECT_EQ(scene.stated->zenith, dvec3(0, 0, 1));
    EXPECT_THAT(object_names(scene), ElementsAre("IfcWallStandardCase_Küche; 'a'_id", "IfcSlab_Küche; 'a'_id"));
    EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST_F(Ifc, ReadsPolygonsWithHolesThroughAnIndexOfPoints) {
    const Scene scene = open(ifc_points +
                             "#11=IFCINDEXEDPOLYGONALFACEWITHVOIDS((5,6,7,8),((1,2,3,4)));\n"
                             "#20 = IfcPolygonalFaceSet(#10, $, (#11), /* a; comment */ (5,6,7,8,1,2,3,4));\n" +
                             ifc_product(20));
    EXPECT_NEAR(area_of(scene), 11, 1e-6);
    EXPECT_THAT(area_vector(scene), near(0, -11, 0));
}

TEST_F(Ifc, MappedItemsAndPlacementsKeepMapCoordinatesInEitherEdition) {
    const std::string entities = wall + R"(#21=IFCSHAPEREPRESENTATION(#4,'Body','Tessellation',(#20));
#22=IFCREPRESENTATIONMAP(#2,#21);
#23=IFCDIRECTION((0.,1.,0.));
#24=IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#1,0.5,$);
#25=IFCCARTESIANPOINT((691234560.,5334567890.,0.));
#26=IFCAXIS2PLACEMENT3D(#25,#5,#23);
#27=IFCLOCALPLACEMENT(#3,#26);
#30=IFCMAPPEDITEM(#22,#24);
)" + ifc_product(30, "IFCFURNITURE", 27);
    for (const char* schema : {"IFC4X3_ADD2", "IFC2X3"})
        EXPECT_THAT(corner_of(open(entities, schema), 0, 2), near(691234.56, 5334569.89, 1.5)) << schema;
}

TEST_F(Ifc, ColoursComeFromStylesMaterialsAndColourMaps) {
    const std::string walls = wall + ifc_product(20) + R"(#60=IFCCOLOURRGB($,1.,0.5,0.);
#61=IFCSURFACESTYLERENDERING(#60,0.25,$,$,$,$,$,$,.NOTDEFINED.);
#62=IFCSURFACESTYLE('Amber',.BOTH.,(#61));
)";
    const std::string by_material = R"(#63=IFCSTYLEDITEM($,(#62),$);#64=IFCSTYLEDREPRESENTATION(#4,$,$,(#63));
#65=IFCMATERIAL('m',$,$);#66=IFCMATERIALDEFINITIONREPRESENTATION($,$,(#64),#65);
#67=IFCRELASSOCIATESMATERIAL('r',$,$,$,(#23),#65);)";
    for (const std::string& link : std::vector<std::string>{
             "#63=IFCSTYLEDITEM(#20,(#62),$);",
             "#63=IFCSTYLEDITEM(#20,(#64),$);#64=IFCPRESENTATIONSTYLEASSIGNMENT((#62));", by_material}) {
        const Material material = material_of(open(walls + link), 0);
        EXPECT_EQ(vec4(material.color, material.alpha), vec4(1, 0.5, 0, 0.75)) << link;
        EXPECT_EQ(material.alpha_mode, AlphaMode::blend);
        EXPECT_EQ(material.name, "Amber");
    }
    const Scene mapped =
        open(walls + "#70=IFCCOLOURRGBLIST(((1.,0.,0.),(0.,0.,1.)));#71=IFCINDEXEDCOLOURMAP(#20,$,#70,(2,1));");
    EXPECT_EQ(color_of(mapped, 0, 0), vec3(0, 0, 1));
    EXPECT_EQ(color_of(mapped, 1, 0), vec3(1, 0, 0));
}

TEST_F(Ifc, ABadElementIsLeftOutByNameAndTheBuildingOpens) {
    for (const auto& [bad, cause] : std::vector<std::pair<std::string, std::string>>{
             {"#40=IFCSECTIONEDSOLIDHORIZONTAL($);", "does not read IfcSectionedSolidHorizontal"},
             {"", "entity #41: it names \"#40\", which is missing"},
             {"#40=IFCTRIANGULATEDFACESET(#10,$,$,((1,2,9)),$);", "entity #40: the index 9 is out of range"},
             {"#40=IFCEXTRUDEDAREASOLID(#39,$,#5,'deep');#39=IFCCIRCLEPROFILEDEF($,$,$,1.);", "where a number belongs"},
             {"#40=IFCBOOLEANRESULT(.DIFFERENCE.,#40,#20);", "part of itself"},
             {"#40=IFCBOOLEANRESULT(.UNION.,#20,#40);", "part of itself"},
             {"#40=IFCMAPPEDITEM(#39,$);#39=IFCREPRESENTATIONMAP(#2,#41);", "cycle"}}) {
        const std::string element = bad + ifc_product(40, "IFCROOF");
        const Scene scene = open(wall + ifc_product(20) + element);
        EXPECT_NEAR(area_of(scene), 12, 1e-5);
        EXPECT_THAT(scene.warnings,
                    ElementsAre(AllOf(HasSubstr("IfcRoof_Küche; 'a'_id is left out"), HasSubstr(cause))));
        EXPECT_THAT(refusal("a.ifc", ifc_file(wall + element)), HasSubstr(cause));
    }
    EXPECT_THAT(refusal("a.ifc", ifc_file(wall + "#15=IFCLOCALPLACEMENT(#15,#2);" + ifc_product(20, "IFCWALL", 15))),
                HasSubstr("cycle"));
    EXPECT_THAT(refusal("a.ifc", ifc_file(wall).substr(0, 400)), HasSubstr("cut short"));
}

TEST_F(Ifc, FaultsOutsideTheElementsCostNothing) {
    const Scene scene = open(wall + ifc_product(20) + R"(
// a comment of another language
#50=IFCSPACE('s',$,'Room',$,$,#3,#999,$);
#51=IFCRELAGGREGATES('a',$,$,$,#23,(#50,#998));#52=IFCRELAGGREGATES('a',$,$,$,#50,(#23));
#53=IFCSTYLEDITEM(#20,(#997),$);#54=IFCRELVOIDSELEMENT('v',$,$,$,#23,#996);
#55=IFCRELASSOCIATESMATERIAL('r',$,$,$,(#23,#995),#994);)");
    EXPECT_NEAR(area_of(scene), 12, 1e-5);
    EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST_F(Ifc, FeetAndInchesBecomeMetres) {
    const std::string units = R"(#70=IFCMEASUREWITHUNIT(IFCLENGTHMEASURE(25.4),#6);
#71=IFCCONVERSIONBASEDUNIT($,.LENGTHUNIT.,'INCH',#70);#72=IFCMEASUREWITHUNIT(IFCRATIOMEASURE(12.),#71);
#73=IFCCONVERSIONBASEDUNIT($,.LENGTHUNIT.,'FOOT',#72);)";
    for (const auto& [unit, metres] : {std::pair("(#71)", 0.0254), std::pair("(#73)", 0.3048)}) {
        std::string file = ifc_file(units + wall + ifc_product(20), "IFC2X3");
        file.replace(file.find("(#6)"), 4, unit);
        EXPECT_THAT(load("a.ifc", file).objects[0].bounds.max, near(4000 * metres, 0, 3000 * metres, 1e-3));
    }
}

TEST_F(Ifc, AZippedFileOpens) {
    const std::string file = ifc_file(wall + ifc_product(20));
    EXPECT_NEAR(area_of(load("a.ifcZIP", zip_file({{"x/B.IFC", file}, {"__MACOSX/x/._B.IFC", "?"}, {"c.png", ""}}))),
                12, 1e-5);
    EXPECT_THAT(refusal("a.ifczip", zip_file({{"a.ifc", file}, {"b.ifc", file}})), HasSubstr("holds 2 .ifc files"));
    EXPECT_THAT(refusal("a.ifczip", file), HasSubstr("not a ZIP archive"));
}

TEST_F(Building, ElementsHaveTheirOwnNamesAndGroupByStorey) {
    const std::string map =
        add("IFCREPRESENTATIONMAP(#2,{})",
            add("IFCSHAPEREPRESENTATION(#4,'Body','SweptSolid',({}))", block({0, 0, 0}, {1, 1, 1})));
    const std::string item = add("IFCMAPPEDITEM({},$)", map);
    const std::string lamp = product("IFCLIGHTFIXTURE", "Lamp", item);
    const std::string roof = product("IFCROOF", "Roof", item);
    const std::string stair = product("IFCSTAIR", "Stair");
    aggregate(stair, fmt::format("{},{}", product("IFCSTAIRFLIGHT", "Up", item), product("IFCRAILING", "Rail", item)));
    const std::string ground = product("IFCBUILDINGSTOREY", "Ground floor");
    const std::string attic = product("IFCBUILDINGSTOREY", "Attic");
    const std::string room = product("IFCSPACE", "Hall", item);
    aggregate("#8", ground + ',' + attic);
    aggregate(ground, room);
    for (const auto& [element, place] : {std::pair(lamp, room), std::pair(roof, attic), std::pair(stair, ground)})
        add("IFCRELCONTAINEDINSPATIALSTRUCTURE('c',$,$,$,({}),{})", element, place);
    const Scene scene = open("IFC2X3");
    using testing::FieldsAre;
    using testing::StartsWith;
    EXPECT_THAT(object_names(scene),
                ElementsAre("IfcLightFixture_Lamp_000000000000000000Lamp", StartsWith("IfcStairFlight_Up_"),
                            StartsWith("IfcRailing_Rail_"), StartsWith("IfcRoof_Roof_")));
    EXPECT_THAT(scene.geometry->groups,
                ElementsAre(FieldsAre("Ground floor", 0, 3, true),
                            FieldsAre(StartsWith("IfcStair_Stair_"), 1, 2, false), FieldsAre("Attic", 3, 1, true)));
}

class IfcSite : public Ifc {
protected:
    /// A wall at a site in Buenos Aires, whose true north is +X.
    static std::string building(const std::string& more = "") {
        std::string file = ifc_file(wall + ifc_product(20) + more + R"(#80=IFCDIRECTION((1.,0.));
#81=IFCSITE('s',$,$,$,$,#3,$,$,.ELEMENT.,(-34,-36,0),(-58,22,48,360000),$,$,$);)");
        return file.replace(file.find("1.E-05,#2,$"), 11, "1.E-05,#2,#80");
    }
};

TEST_F(IfcSite, GivesThePlaceAndTheNorth) {
    const Settings settings = settings_for(load("a.ifc", building()), 1);
    EXPECT_EQ(settings.north, 90);
    EXPECT_THAT(dvec3(settings.site.value().place.value(), 0), near(-34.6, -58.3801, 0));
    EXPECT_EQ(settings_for(open(wall + ifc_product(20)), 1).site.value().place, std::nullopt);
}

// The CN Tower is at 43° 38′ 33.24″ N, 79° 23′ 13.7″ W, and at 630,084 m east and 4,833,438 m north in zone 17.
TEST_F(IfcSite, TheMapConversionTakesPrecedence) {
    for (const char* conversion : {"#82=IFCPROJECTEDCRS('EPSG:32617',$,$,$,$,$,$);#83=IFCMAPCONVERSION(#4,#82,"
                                   "630084000.,4833438000.,0.,1.,-1.,$);",
                                   "#82=IFCPROPERTYSET('p',$,'ePSet_MapConversion',$,(#83,#84,#85,#86));"
                                   "#83=IFCPROPERTYSINGLEVALUE('Eastings',$,IFCLENGTHMEASURE(630084.),$);"
                                   "#84=IFCPROPERTYSINGLEVALUE('Northings',$,IFCLENGTHMEASURE(4833438.),$);"
                                   "#85=IFCPROPERTYSINGLEVALUE('XAxisAbscissa',$,IFCREAL(1.),$);"
                                   "#86=IFCPROPERTYSINGLEVALUE('XAxisOrdinate',$,IFCREAL(-1.),$);"
                                   "#87=IFCPROPERTYSET('p',$,'ePSet_ProjectedCRS',$,(#88));"
                                   "#88=IFCPROPERTYSINGLEVALUE('Name',$,IFCLABEL('EPSG:32617'),$);"}) {
        const Settings settings = settings_for(load("a.ifc", building(conversion)), 1);
        EXPECT_EQ(settings.north, -45);
        EXPECT_THAT(dvec3(settings.site.value().place.value(), 0), near(43.642567, -79.387139, 0, 2e-5));
    }
}

TEST_F(IfcSite, ASceneFileTurnsNorthWithTheBuildingAndItsSunsFollow) {
    folder.write("a.ifc", building());
    const std::string rest =
        "camera = { eye = [9, 9, 9] }\n[[model]]\nfile = 'a.ifc'\nrotate = [0, 0, 30]\n"
        "[[light]]\nkind = 'sun'\nplace = { latitude = 48, longitude = 11 }\n";
    const Settings turned = settings_for(load("s.toml", "format = 2\n" + rest), 1);
    EXPECT_EQ(std::tuple(turned.north, north_of(turned), turned.camera.up), std::tuple(60, 60, dvec3(0, 0, 1)));
    EXPECT_EQ(north_of(settings_for(load("s.toml", "format = 2\npicture = { north = 5 }\n" + rest), 1)), 5);
}

TEST_F(IfcSite, ANorthOfZeroIsSavedWhereTheBuildingHasAnother) {
    const Scene scene = load("a.ifc", building());
    Settings settings = settings_for(scene, 1);
    settings.north = 0;
    save_scene(folder / "s.toml", scene, settings);
    EXPECT_EQ(settings_for(load_scene(folder / "s.toml"), 1).north, 0);
}

}  // namespace
}  // namespace gnomon::test
