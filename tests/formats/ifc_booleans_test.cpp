// Openings, clipping and CSG, against sums by hand and against counting cells.
#include <numbers>

#include "tests/formats/buildings.h"
#include "tests/support/shapes.h"

namespace gnomon::test {
namespace {

class IfcBooleans : public Building {
protected:
    /// A wall of 4 by 0.3 by 3, whose area is 28.2.
    std::string wall_block() { return block({0, 0, 0}, {4, 0.3, 3}); }
    /// A window of 2 by 1, between those depths.
    std::string window_block(double front = -0.1, double back = 0.4) { return block({1, front, 1}, {3, back, 2}); }
    std::string boolean(const char* operation, const std::string& first, const std::string& second) {
        return add("IFCBOOLEANRESULT(.{}.,{},{})", operation, first, second);
    }

    testing::Matcher<Scene> has_window = is_solid(3, 26);
};

TEST_F(IfcBooleans, AnOpeningIsCutWhateverTheWallAndTheOpeningAreMadeOf) {
    // No face, one face and all faces are wound the wrong way.
    for (const int inverted : {0, 1, 6}) {
        opening(product("IFCWALL", "Faceted", faceted_block({0, 0, 0}, {4, 0.3, 3}, inverted)), window_block());
        EXPECT_THAT(open("IFC2X3"), has_window) << inverted;
        opening(product("IFCWALL", "Swept", wall_block()), faceted_block({1, -0.1, 1}, {3, 0.4, 2}, inverted));
        EXPECT_THAT(open(), has_window) << inverted;
    }
    EXPECT_THAT(open_item(boolean("DIFFERENCE", wall_block(), window_block())), has_window);
}

TEST_F(IfcBooleans, AFlushOpeningLeavesNoSkinAndAShallowOneIsANiche) {
    for (const double short_by : {0.0, 1e-7, 2e-5}) {
        opening(product("IFCWALL", "Wall", wall_block()), window_block(short_by, 0.3 - short_by));
        EXPECT_THAT(open(), is_solid(3, 26, 1e-3)) << short_by;
    }
    opening(product("IFCWALL", "Wall", wall_block()), window_block(-0.1, 0.1));
    EXPECT_THAT(open(), is_solid(3.4, 28.8));
}

TEST_F(IfcBooleans, AnOpeningGoesThroughEveryPartButTheWindowThatFillsIt) {
    const std::string whole = product("IFCWALL", "Wall");
    const std::string pane = product("IFCWINDOW", "Pane", window_block(-0.05, -0.04));
    aggregate(whole, fmt::format("{},{},{}", product("IFCBUILDINGELEMENTPART", "Outer", block({0, 0, 0}, {4, 0.15, 3})),
                                 product("IFCBUILDINGELEMENTPART", "Inner", block({0, 0.15, 0}, {4, 0.3, 3})), pane));
    add("IFCRELFILLSELEMENT('f',$,$,$,{},{})", opening(whole, window_block()), pane);
    EXPECT_THAT(open(), is_solid(3.02, 46 + 4.06));
}

TEST_F(IfcBooleans, AnOpeningCutsOnlyItsOwnCopyOfAMappedShapeFarFromTheOrigin) {
    const std::string map =
        add("IFCREPRESENTATIONMAP(#2,{})", add("IFCSHAPEREPRESENTATION(#4,'Body','SweptSolid',({}))", wall_block()));
    const std::string item = add("IFCMAPPEDITEM({},{})", map, add("IFCCARTESIANTRANSFORMATIONOPERATOR3D($,$,#1,$,$)"));
    const std::string far = add("IFCLOCALPLACEMENT($,{})", axes({691234, 5334567, 0}, {0, 0, 1}, {3, 4, 0}));
    product("IFCWALL", "Whole", item, far);
    add("IFCRELVOIDSELEMENT('v',$,$,$,{},{})", product("IFCWALL", "Cut", item, far),
        product("IFCOPENINGELEMENT", "Hole", window_block(0, 0.3), far));
    EXPECT_NEAR(area_of(open()), 28.2 + 26, 1e-4);
}

TEST_F(IfcBooleans, ASheetGetsAHoleAndACavityStaysEmpty) {
    const std::string points =
        add("IFCCARTESIANPOINTLIST3D(((0.,0.,0.),(4000.,0.,0.),(4000.,0.,3000.),(0.,0.,3000.)))");
    opening(product("IFCWALL", "Sheet", add("IFCTRIANGULATEDFACESET({},$,$,((1,2,3),(1,3,4)),$)", points)),
            window_block());
    EXPECT_NEAR(area_of(open()), 10, 1e-5);
    const std::string hollow = boolean("DIFFERENCE", block({0, 0, 0}, {3, 3, 3}), block({1, 1, 1}, {2, 2, 2}));
    opening(product("IFCWALL", "Tank", hollow), block({-1, -1, 1.5}, {4, 4, 4}));
    EXPECT_THAT(open(), is_solid(13, 38));
}

TEST_F(IfcBooleans, AWallThatIsNotClosedKeepsTheRevealsThatItHas) {
    const std::string points =
        add("IFCCARTESIANPOINTLIST3D(((1000.,0.,0.),(1000.,0.,1000.),(3000.,0.,1000.),(3000.,0.,0.),"
            "(1000.,300.,1000.),(3000.,300.,1000.)))");
    const std::string front_and_sill =
        add("IFCTRIANGULATEDFACESET({},$,$,((1,4,3),(1,3,2),(2,3,6),(2,6,5)),$)", points);
    opening(product("IFCWALL", "Sheet", front_and_sill), window_block());
    EXPECT_NEAR(area_of(open()), 2.6, 1e-5);
}

TEST_F(IfcBooleans, ClippedSolidsAreClosed) {
    const std::string left =
        add("IFCBOOLEANCLIPPINGRESULT(.DIFFERENCE.,{},{})", wall_block(), half_space({2, 0, 3}, {1, 0, -1}));
    const std::string gable =
        add("IFCBOOLEANCLIPPINGRESULT(.DIFFERENCE.,{},{})", left, half_space({2, 0, 3}, {-1, 0, -1}));
    EXPECT_THAT(open_item(gable), is_solid(2.4, 16 + 0.3 * (6 + 4 * std::numbers::sqrt2)));
    const std::string bounded = add("IFCPOLYGONALBOUNDEDHALFSPACE({},.F.,#2,{})", add("IFCPLANE({})", axes({0, 0, 2})),
                                    polyline({{3, 0, 0}, {4, 0, 0}, {4, 0.3, 0}, {3, 0.3, 0}, {3, 0, 0}}));
    EXPECT_THAT(open_item(boolean("DIFFERENCE", wall_block(), bounded)), is_solid(3.3, 26.2));
}

TEST_F(IfcBooleans, UnionsAndIntersections) {
    EXPECT_THAT(open_item(boolean("UNION", block({0, 0, 0}, {2, 2, 2}), block({1, 1, 1}, {3, 3, 3}))),
                is_solid(15, 42));
    EXPECT_THAT(open_item(boolean("INTERSECTION", block({0, 0, 0}, {2, 2, 2}), block({1, 1, 1}, {3, 3, 3}))),
                is_solid(1, 6));
}

TEST_F(IfcBooleans, AWallWithManyOpeningsHasNoFacesInside) {
    constexpr int columns = 30;
    const std::string host = product("IFCWALL", "Wall", block({0, 0, 0}, {2 * columns + 1, 0.5, 7}));
    for (int column = 0; column < columns; ++column) {
        for (const int z : {1, 3}) opening(host, block({2 * column + 1, 0, z}, {2 * column + 2, 0.5, z + 1}));
    }
    opening(host, block({1, 0, 5}, {2 * columns, 0.5, 6}));
    const double face = 61 * 7 - 60 - 59;
    EXPECT_THAT(open(), is_solid(face / 2, 2 * face + (136 + 240 + 120) / 2.0));
}

// With whole coordinates, faces coincide in every way, and the answer is a count of cells.
TEST_F(IfcBooleans, RandomOpeningsLeaveTheCellsThatNoneCovers) {
    Dice dice(1);
    const auto below = [&](int end) { return static_cast<int>(dice.unit() * end); };
    for (int round = 0; round < 12; ++round) {
        std::set<std::array<int, 3>> cells;
        for (int cell = 0; cell < 216; ++cell) cells.insert({cell % 6, cell / 6 % 6, cell / 36});
        const dvec3 x(1, round % 3, 0);
        const std::string turned = add("IFCLOCALPLACEMENT($,{})", axes({0, 0, 0}, {0, 0, 1}, x));
        const std::string host = product("IFCSLAB", "Cube", block({0, 0, 0}, {6, 6, 6}), turned);
        for (int count = 0; count < 6; ++count) {
            const glm::ivec3 low{below(6) - 1, below(6) - 1, below(6) - 1};
            const glm::ivec3 high = low + glm::ivec3{1 + below(4), 1 + below(4), 1 + below(4)};
            add("IFCRELVOIDSELEMENT('v',$,$,$,{},{})", host,
                product("IFCOPENINGELEMENT", "Hole", block(low, high), turned));
            std::erase_if(cells, [&](const std::array<int, 3>& cell) {
                const glm::ivec3 at(cell[0], cell[1], cell[2]);
                return glm::clamp(at, low, high - 1) == at;
            });
        }
        int faces = 0;
        for (const std::array<int, 3>& cell : cells) {
            for (size_t side = 0; side < 6; ++side) {
                std::array<int, 3> next = cell;
                next[side / 2] += side % 2 == 0 ? -1 : 1;
                faces += static_cast<int>(!cells.contains(next));
            }
        }
        EXPECT_THAT(open(), is_solid(static_cast<double>(cells.size()), faces)) << round;
    }
}

}  // namespace
}  // namespace gnomon::test
