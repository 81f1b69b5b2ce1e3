// IFC's profiles, sweeps and primitives, against the formulas for their volumes and areas.
#include <numbers>

#include "tests/formats/buildings.h"

namespace gnomon::test {
namespace {

class IfcShapes : public Building {
protected:
    static constexpr double pi = std::numbers::pi;
    /// Chords lie up to a millimetre inside their arcs.
    static constexpr double curved = 0.007;

    std::string square(double side) { return add("IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{0:#},{0:#})", 1000 * side); }

    std::string quarter_circle(double radius) {
        return add("IFCTRIMMEDCURVE({},(IFCPARAMETERVALUE(0.)),(IFCPARAMETERVALUE({})),.T.,.PARAMETER.)",
                   add("IFCCIRCLE(#2,{:#})", 1000 * radius), pi / 2);
    }
};

TEST_F(IfcShapes, EveryParametricProfileHasItsAreaAndItsPerimeterAroundItsMiddle) {
    const double fillet = (1 - pi / 4) * 0.04;
    const double shortcut = (2 - pi / 2) * 0.2;
    for (const auto& [profile, area, perimeter] : std::vector<std::tuple<std::string, double, double>>{
             {"ISHAPEPROFILEDEF(.AREA.,$,$,2000.,4000.,200.,500.)", 2.6, 15.6},
             {"ISHAPEPROFILEDEF(.AREA.,$,$,2000.,4000.,200.,500.,200.)", 2.6 + 4 * fillet, 15.6 - 4 * shortcut},
             {"ASYMMETRICISHAPEPROFILEDEF(.AREA.,$,$,2000.,4000.,200.,500.,$,1000.,400.)", 2.02, 13.6},
             {"USHAPEPROFILEDEF(.AREA.,$,$,4000.,2000.,200.,500.)", 2.6, 15.6},
             {"TSHAPEPROFILEDEF(.AREA.,$,$,4000.,2000.,200.,500.)", 1.7, 12},
             {"LSHAPEPROFILEDEF(.AREA.,$,$,4000.,2000.,200.,200.)", 1.16 + fillet, 12 - shortcut},
             {"CSHAPEPROFILEDEF(.AREA.,$,$,4000.,2000.,200.,500.)", 1.64, 16.8},
             {"ZSHAPEPROFILEDEF(.AREA.,$,$,4000.,1100.,200.,500.)", 1.7, 12},
             {"TRAPEZIUMPROFILEDEF(.AREA.,$,$,2000.,1000.,4000.,0.)", 6, 7 + std::sqrt(17)},
             {"ROUNDEDRECTANGLEPROFILEDEF(.AREA.,$,$,2000.,4000.,1000.)", 4 + pi, 4 + 2 * pi},
             {"RECTANGLEHOLLOWPROFILEDEF(.AREA.,$,$,2000.,4000.,500.)", 5, 20},
             {"ELLIPSEPROFILEDEF(.AREA.,$,$,1000.,2000.)", 2 * pi, 9.68845}}) {
        const Scene scene = open_item(extruded(add("IFC{}", profile), 3));
        EXPECT_THAT(scene, is_solid(3 * area, 2 * area + 3 * perimeter, 0.001)) << profile;
        EXPECT_THAT(scene.objects[0].bounds.max, near(1, 2, 3)) << profile;
    }
    EXPECT_THAT(open_item(extruded(add("IFCCIRCLEHOLLOWPROFILEDEF(.AREA.,$,$,1000.,500.)"), 2)),
                is_solid(1.5 * pi, 7.5 * pi, curved));
}

TEST_F(IfcShapes, AProfileKeepsItsVoidsWhicheverWayTheyWind) {
    for (const char* schema : {"IFC2X3", "IFC4", "IFC4X3_ADD2"}) {
        const std::string outline = polyline({{0, 0, 0}, {0, 3, 0}, {5, 3, 0}, {5, 0, 0}, {0, 0, 0}});
        const std::string left = polyline({{1, 1, 0}, {2, 1, 0}, {2, 2, 0}, {1, 2, 0}, {1, 1, 0}});
        const std::string right = polyline({{3, 1, 0}, {3, 2, 0}, {4, 2, 0}, {4, 1, 0}});
        product("IFCWINDOW", "Frame",
                extruded(add("IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$,{},({},{}))", outline, left, right), 2));
        EXPECT_THAT(open(schema), is_solid(26, 26 + 2 * 24)) << schema;
    }
}

TEST_F(IfcShapes, ProfilesAreComposedDerivedMirroredAndThickened) {
    const std::string moved = add("IFCCARTESIANTRANSFORMATIONOPERATOR2D($,$,{},2.)", point({5, 0, 0}));
    const std::string derived = add("IFCDERIVEDPROFILEDEF(.AREA.,$,{},{},$)", square(1), moved);
    const std::string mirrored = add("IFCMIRROREDPROFILEDEF(.AREA.,$,{},*,$)", derived);
    const Scene scene = open_item(extruded(add("IFCCOMPOSITEPROFILEDEF(.AREA.,$,({},{}),$)", square(1), mirrored), 1));
    EXPECT_THAT(scene, is_solid(5, 22));
    EXPECT_THAT(scene.objects[0].bounds.min, near(-6, -1, 0));
    const std::string line = polyline({{0, 0, 0}, {2, 0, 0}, {2, 2, 0}});
    EXPECT_THAT(open_item(extruded(add("IFCCENTERLINEPROFILEDEF(.AREA.,$,{},500.)", line), 1)), is_solid(2, 13));
}

TEST_F(IfcShapes, ArcsAndSplinesBoundTheSameQuarterDisc) {
    const auto arc_as_spline = [&] {
        return add(
            "IFCRATIONALBSPLINECURVEWITHKNOTS(2,({},{},{}),.UNSPECIFIED.,.F.,.F.,(3,3),(0.,1.),.UNSPECIFIED.,(1.,{},1.)"
            ")",
            point({2, 0, 0}), point({2, 2, 0}), point({0, 2, 0}), std::sqrt(0.5));
    };
    const auto indexed_arc = [&] {
        return add("IFCINDEXEDPOLYCURVE({},(IFCARCINDEX((1,2,3))),$)",
                   add("IFCCARTESIANPOINTLIST2D(((2000.,0.),(1200.,1600.),(0.,2000.)))"));
    };
    // A segment's sense is often wrong, so both are tried.
    for (int kind = 0; kind < 6; ++kind) {
        const std::string arc = kind / 2 == 0 ? quarter_circle(2) : kind / 2 == 1 ? arc_as_spline() : indexed_arc();
        const std::string curve =
            add("IFCCOMPOSITECURVE(({},{}),.F.)",
                add("IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,{})", polyline({{0, 2, 0}, {0, 0, 0}, {2, 0, 0}})),
                add("IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,{},{})", kind % 2 == 0 ? ".T." : ".F.", arc));
        EXPECT_THAT(open_item(extruded(add("IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,{})", curve), 1)),
                    is_solid(pi, 3 * pi + 4, curved))
            << kind;
    }
}

TEST_F(IfcShapes, CsgPrimitives) {
    EXPECT_THAT(open_item(add("IFCCSGSOLID({})", add("IFCBLOCK(#2,1000.,2000.,3000.)"))), is_solid(6, 22));
    EXPECT_THAT(open_item(add("IFCRECTANGULARPYRAMID(#2,6000.,6000.,4000.)")), is_solid(48, 96));
    EXPECT_THAT(open_item(add("IFCRIGHTCIRCULARCYLINDER(#2,3000.,1000.)")), is_solid(3 * pi, 8 * pi, curved));
    EXPECT_THAT(open_item(add("IFCRIGHTCIRCULARCONE(#2,4000.,3000.)")), is_solid(12 * pi, 24 * pi, curved));
    EXPECT_THAT(open_item(add("IFCSPHERE(#2,500.)")), is_solid(pi / 6, pi, curved));
}

// By Pappus's theorems, a sweep's volume and side are its profile's area and perimeter times its centroid's path.
TEST_F(IfcShapes, RevolvedAndSweptSolidsFollowPappus) {
    for (const double turns : {0.25, 1.0}) {
        const std::string axis = add("IFCAXIS1PLACEMENT({},{})", point({3, 0, 0}), direction({0, 1, 0}));
        EXPECT_THAT(open_item(add("IFCREVOLVEDAREASOLID({},$,{},{})", square(1), axis, 2 * pi * turns)),
                    is_solid(6 * pi * turns, 24 * pi * turns + (turns < 1 ? 2 : 0), curved));
    }
    EXPECT_THAT(open_item(add("IFCSURFACECURVESWEPTAREASOLID({},$,{},$,$,{})", square(1), quarter_circle(3),
                              add("IFCPLANE(#2)"))),
                is_solid(1.5 * pi, 6 * pi + 2, curved));
    const std::string flat = add("IFCRECTANGLEPROFILEDEF(.AREA.,$,$,200.,1000.)");
    const Scene mitred = open_item(
        add("IFCFIXEDREFERENCESWEPTAREASOLID({},$,{},$,$,#5)", flat, polyline({{0, 0, 0}, {4, 0, 0}, {4, 6, 0}})));
    EXPECT_THAT(mitred, is_solid(2, 24.4));
    EXPECT_THAT(mitred.objects[0].bounds.max, near(4.5, 6, 0.1));
    // Exporters write 0 and 1 for all of a polyline.
    for (const auto& [ends, length] : {std::pair("$,$", 12), std::pair("0.,1.", 12), std::pair("0.5,2.", 6)}) {
        const std::string path = polyline({{0, 0, 0}, {4, 0, 0}, {4, 4, 0}, {4, 4, 4}});
        EXPECT_THAT(open_item(add("IFCSWEPTDISKSOLID({},1000.,500.,{})", path, ends)),
                    is_solid(0.75 * pi * length, 3 * pi * length + 1.5 * pi, curved))
            << ends;
    }
    EXPECT_THAT(open_item(add("IFCSWEPTDISKSOLID({},500.,$,$,$)", add("IFCCIRCLE(#2,1000.)"))),
                is_solid(pi * pi / 2, 2 * pi * pi, curved));
}

TEST_F(IfcShapes, TaperedAndSectionedSolidsAreFrusta) {
    const auto frustum = is_solid(4 * (64 + 16 + 4) / 3.0, 68 + 4 * 5 * 5);
    EXPECT_THAT(open_item(add("IFCEXTRUDEDAREASOLIDTAPERED({},$,#5,4000.,{})", square(8), square(2))), frustum);
    EXPECT_THAT(open_item(add("IFCSECTIONEDSPINE($,({},{}),(#2,{}))", square(8), square(2), axes({0, 0, 4}))), frustum);
}

TEST_F(IfcShapes, AnAdvancedBrepHasItsCurvedFacesFacingOutward) {
    std::array<std::string, 2> vertices;
    std::array<std::string, 2> rims;
    for (size_t end = 0; end < 2; ++end) {
        const dvec3 center(0, 0, 3 * end);
        vertices[end] = add("IFCVERTEXPOINT({})", point(center + dvec3(1, 0, 0)));
        rims[end] = add("IFCEDGECURVE({0},{0},{1},.T.)", vertices[end], add("IFCCIRCLE({},1000.)", axes(center)));
    }
    const std::string seam =
        add("IFCEDGECURVE({},{},{},.T.)", vertices[0], vertices[1], polyline({{1, 0, 0}, {1, 0, 3}}));
    const auto use = [&](const std::string& edge, char sense) {
        return add("IFCORIENTEDEDGE(*,*,{},.{}.)", edge, sense);
    };
    const auto face = [&](const std::string& edges, const std::string& surface) {
        return add("IFCADVANCEDFACE(({}),{},.T.)", add("IFCFACEOUTERBOUND({},.T.)", add("IFCEDGELOOP(({}))", edges)),
                   surface);
    };
    const std::string side =
        face(fmt::format("{},{},{},{}", use(rims[0], 'T'), use(seam, 'T'), use(rims[1], 'F'), use(seam, 'F')),
             add("IFCCYLINDRICALSURFACE(#2,1000.)"));
    const std::string shell = add("IFCCLOSEDSHELL(({},{},{}))", side, face(use(rims[0], 'F'), add("IFCPLANE(#2)")),
                                  face(use(rims[1], 'T'), add("IFCPLANE({})", axes({0, 0, 3}))));
    const Scene scene = open_item(add("IFCADVANCEDBREP({})", shell));
    EXPECT_NEAR(volume_of(scene), 3 * pi, 0.03);
    EXPECT_NEAR(area_of(scene), 8 * pi, 0.05);
}

TEST_F(IfcShapes, AnElementStandsWhereGridAxesCross) {
    const std::string u = add("IFCGRIDAXIS('A',{},.T.)", polyline({{0, 2, 0}, {1, 2, 0}}));
    const std::string v = add("IFCGRIDAXIS('1',{},.F.)", polyline({{5, 0, 0}, {5, 9, 0}}));
    add("IFCGRID('g',$,$,$,$,{},$,({}),({}),$,$)", add("IFCLOCALPLACEMENT($,{})", axes({100, 0, 0})), u, v);
    // Offsets go to the left of each axis, and the second runs backward.
    const std::string crossing = add("IFCVIRTUALGRIDINTERSECTION(({},{}),(500.,1000.,3000.))", u, v);
    const std::string bar = block({0, 0, 0}, {2, 1, 1});
    product("IFCBEAM", "Plain", bar, add("IFCGRIDPLACEMENT({},$)", crossing));
    product("IFCBEAM", "Turned", bar, add("IFCGRIDPLACEMENT($,{},{})", crossing, direction({0, 1, 0})));
    const Scene scene = open();
    EXPECT_THAT(scene.objects.at(0).bounds.max, near(108, 3.5, 4));
    EXPECT_THAT(scene.objects.at(1).bounds.max, near(106, 4.5, 4));
}

}  // namespace
}  // namespace gnomon::test
