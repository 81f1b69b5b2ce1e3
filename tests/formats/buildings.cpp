#include "tests/formats/buildings.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <utility>

namespace gnomon::test {

std::string Building::point(const dvec3& at) {
    return add("IFCCARTESIANPOINT(({:#},{:#},{:#}))", 1000 * at.x, 1000 * at.y, 1000 * at.z);
}

std::string Building::direction(const dvec3& toward) {
    return add("IFCDIRECTION(({:#},{:#},{:#}))", toward.x, toward.y, toward.z);
}

std::string Building::axes(const dvec3& origin, const dvec3& z, const dvec3& x) {
    return add("IFCAXIS2PLACEMENT3D({},{},{})", point(origin), direction(z), direction(x));
}

std::string Building::polyline(const std::vector<dvec3>& points) {
    std::vector<std::string> references;
    references.reserve(points.size());
    for (const dvec3& each : points) references.push_back(point(each));
    return add("IFCPOLYLINE(({}))", fmt::join(references, ","));
}

std::string Building::extruded(const std::string& profile, double height) {
    return add("IFCEXTRUDEDAREASOLID({},$,#5,{:#})", profile, 1000 * height);
}

std::string Building::block(const dvec3& low, const dvec3& high) {
    const dvec3 size = 1000.0 * (high - low);
    return add("IFCEXTRUDEDAREASOLID({},{},#5,{:#})",
               add("IFCRECTANGLEPROFILEDEF(.AREA.,$,$,{:#},{:#})", size.x, size.y),
               axes({dvec2(low + high) / 2.0, low.z}), size.z);
}

std::string Building::faceted_block(const dvec3& low, const dvec3& high, int inverted) {
    std::vector<std::string> faces;
    for (int face = 0; face < 6; ++face) {
        const int axis = face / 2;
        std::vector<std::string> corners;
        for (int turn = 0; turn < 4; ++turn) {
            glm::bvec3 is_high;
            is_high[axis] = face % 2 == 1;
            is_high[(axis + 1) % 3] = turn == 1 || turn == 2;
            is_high[(axis + 2) % 3] = turn > 1;
            corners.push_back(point(glm::mix(low, high, is_high)));
        }
        const std::string loop = add("IFCPOLYLOOP(({}))", fmt::join(corners, ","));
        const char* sense = (face % 2 == 1) != (face < inverted) ? ".T." : ".F.";
        faces.push_back(add("IFCFACE(({}))", add("IFCFACEOUTERBOUND({},{})", loop, sense)));
    }
    return add("IFCFACETEDBREP({})", add("IFCCLOSEDSHELL(({}))", fmt::join(faces, ",")));
}

std::string Building::half_space(const dvec3& origin, const dvec3& outward) {
    return add("IFCHALFSPACESOLID({},.T.)", add("IFCPLANE({})", axes(origin, outward)));
}

std::string Building::product(const std::string& type, const std::string& name, const std::string& items,
                              const std::string& placement) {
    const std::string shape = items.empty() ? "$"
                                            : add("IFCPRODUCTDEFINITIONSHAPE($,$,({}))",
                                                  add("IFCSHAPEREPRESENTATION(#4,'Body','SolidModel',({}))", items));
    return add("{}('{:0>22}',$,'{}',$,$,{},{},$,$)", type, name, name, placement, shape);
}

std::string Building::opening(const std::string& host, const std::string& item) {
    std::string hole = product("IFCOPENINGELEMENT", "Hole", item);
    add("IFCRELVOIDSELEMENT('v',$,$,$,{},{})", host, hole);
    return hole;
}

void Building::aggregate(const std::string& whole, const std::string& parts) {
    add("IFCRELAGGREGATES('a',$,$,$,{},({}))", whole, parts);
}

Scene Building::open(const std::string& schema) {
    return load("a.ifc", ifc_file(std::exchange(entities, ""), schema));
}

Scene Building::open_item(const std::string& item) {
    product("IFCWALL", "Wall", item);
    return open();
}

double volume_of(const Scene& scene) {
    double volume = 0;
    for (size_t at = 0; at < primitive_count(scene); ++at)
        volume += glm::dot(corner_of(scene, at, 0), glm::cross(corner_of(scene, at, 1), corner_of(scene, at, 2))) / 6;
    return volume;
}

bool is_watertight(const Scene& scene) {
    std::map<std::array<double, 6>, int> balance;
    for (size_t at = 0; at < primitive_count(scene); ++at) {
        for (int corner = 0; corner < 3; ++corner) {
            const dvec3 a = corner_of(scene, at, corner);
            const dvec3 b = corner_of(scene, at, (corner + 1) % 3);
            ++balance[{a.x, a.y, a.z, b.x, b.y, b.z}];
            --balance[{b.x, b.y, b.z, a.x, a.y, a.z}];
        }
    }
    return std::all_of(balance.begin(), balance.end(), [](const auto& edge) { return edge.second == 0; });
}

testing::Matcher<Scene> is_solid(double volume, double area, double tolerance) {
    using testing::DoubleNear;
    using testing::ResultOf;
    return AllOf(testing::Field("warnings", &Scene::warnings, IsEmpty()),
                 ResultOf("volume", volume_of, DoubleNear(volume, tolerance * volume)),
                 ResultOf("area", area_of, DoubleNear(area, tolerance * area)),
                 ResultOf("watertight", is_watertight, true));
}

}  // namespace gnomon::test
