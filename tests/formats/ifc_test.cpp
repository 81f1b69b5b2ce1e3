#include <fmt/format.h>

#include <numbers>

#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

/// A product whose body is the item #`id`. It takes the three IDs after that.
std::string product(int id, const std::string& type = "IFCWALL", int placement = 3) {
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

TEST_F(Ifc, ReadsFaceSetsBesideSweptSolidsInMetresWithYUp) {
    const Scene scene = open(wall + product(20, "IFCWALLSTANDARDCASE") + slab + product(30, "IFCSLAB"));
    EXPECT_EQ(primitive_count(scene), 14U);
    EXPECT_NEAR(area_of(scene), 12 + 2 * 8 + 12 * 0.5, 1e-5);
    EXPECT_THAT(corner_of(scene, 0, 2), near(4, 3, 0));
    EXPECT_THAT(scene.objects[1].bounds.max, near(2, 0.5, 1));
    EXPECT_THAT(object_names(scene), ElementsAre("IfcWallStandardCase_Küche; 'a'_id", "IfcSlab_Küche; 'a'_id"));
    EXPECT_THAT(scene.warnings, IsEmpty());
}

TEST_F(Ifc, ReadsPolygonsWithHolesThroughAnIndexOfPoints) {
    const Scene scene = open(ifc_points +
                             "#11=IFCINDEXEDPOLYGONALFACEWITHVOIDS((5,6,7,8),((1,2,3,4)));\n"
                             "#20 = IfcPolygonalFaceSet(#10, $, (#11), /* a; comment */ (5,6,7,8,1,2,3,4));\n" +
                             product(20));
    EXPECT_NEAR(area_of(scene), 11, 1e-6);
    EXPECT_THAT(area_vector(scene), near(0, 0, 11));
}

TEST_F(Ifc, ReadsAProfileOfLinesAndArcs) {
    const Scene scene = open(
        "#27=IFCCARTESIANPOINTLIST2D(((1000.,0.),(0.,1000.),(-1000.,0.)));\n"
        "#28=IFCINDEXEDPOLYCURVE(#27,(IFCARCINDEX((1,2,3)),IFCLINEINDEX((3,1))),$);\n"
        "#29=IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,#28);\n#30=IFCEXTRUDEDAREASOLID(#29,$,#5,1000.);\n" +
        product(30));
    EXPECT_NEAR(area_of(scene), 2 * std::numbers::pi + 2, 0.03);
    EXPECT_THAT(scene.objects[0].bounds.min, near(-1, 0, -1, 0.01));
}

TEST_F(Ifc, SteelSectionsStandAroundTheirMiddlesAndFaceOutward) {
    for (const auto& [profile, section] : std::vector<std::pair<std::string, double>>{
             {"IFCISHAPEPROFILEDEF(.AREA.,$,$,2000.,4000.,200.,500.)", 2.6},
             {"IFCUSHAPEPROFILEDEF(.AREA.,$,$,4000.,2000.,200.,500.)", 2.6},
             {"IFCTSHAPEPROFILEDEF(.AREA.,$,$,4000.,2000.,200.,500.)", 1.7},
             {"IFCLSHAPEPROFILEDEF(.AREA.,$,$,4000.,2000.,200.)", 1.16},
             {"IFCRECTANGLEHOLLOWPROFILEDEF(.AREA.,$,$,2000.,4000.,500.)", 5}}) {
        const Scene scene = open("#29=" + profile + ";#30=IFCEXTRUDEDAREASOLID(#29,$,#5,3000.);\n" + product(30));
        EXPECT_THAT(scene.objects[0].bounds.max, near(1, 3, 2)) << profile;
        double volume = 0;
        for (size_t at = 0; at < primitive_count(scene); ++at)
            volume +=
                glm::dot(corner_of(scene, at, 0), glm::cross(corner_of(scene, at, 1), corner_of(scene, at, 2))) / 6;
        EXPECT_NEAR(volume, 3 * section, 1e-5) << profile;
    }
}

TEST_F(Ifc, AnOpeningIsCutOutAndNotShown) {
    const Scene scene = open(slab + product(30, "IFCSLAB") +
                             "#39=IFCRECTANGLEPROFILEDEF(.AREA.,$,$,1000.,1000.);\n"
                             "#40=IFCEXTRUDEDAREASOLID(#39,$,#5,500.);\n" +
                             product(40, "IFCOPENINGELEMENT") + "#50=IFCRELVOIDSELEMENT('v',$,$,$,#33,#43);\n");
    EXPECT_EQ(scene.objects.size(), 1U);
    EXPECT_NEAR(area_of(scene), 2 * 7 + 16 * 0.5, 1e-3);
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
)" + product(30, "IFCFURNITURE", 27);
    for (const char* schema : {"IFC4X3_ADD2", "IFC2X3"})
        EXPECT_THAT(corner_of(open(entities, schema), 0, 2), near(691234.56, 1.5, -5334569.89)) << schema;
}

TEST_F(Ifc, ColoursComeFromStylesMaterialsAndColourMaps) {
    const std::string walls = wall + product(20) + R"(#60=IFCCOLOURRGB($,1.,0.5,0.);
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

TEST_F(Ifc, SaysWhatItLeavesOutAndWhatIsWrong) {
    const std::string curved = "#40=IFCADVANCEDBREP($);\n" + product(40);
    EXPECT_THAT(open(wall + product(20) + curved).warnings, ElementsAre(HasSubstr("1 with IfcAdvancedBrep")));
    for (const auto& [entities, cause] : std::vector<std::pair<std::string, std::string>>{
             {curved, "export them tessellated"},
             {product(20), "entity #21: it names \"#20\", which is missing"},
             {ifc_points + "#20=IFCTRIANGULATEDFACESET(#10,$,$,((1,2,9)),$);" + product(20),
              "entity #20: the index 9 is out of range"},
             {wall + "#15=IFCLOCALPLACEMENT(#15,#2);" + product(20, "IFCWALL", 15), "cycle"}}) {
        EXPECT_THAT(refusal("a.ifc", ifc_file(entities)), HasSubstr(cause));
    }
    EXPECT_THAT(refusal("a.ifc", ifc_file(wall).substr(0, 400)), HasSubstr("cut short"));
}

}  // namespace
}  // namespace gnomon::test
