#include "engine/formats/ifc/solids.h"

#include <fmt/ranges.h>
#include <glm/matrix.hpp>

#include "engine/formats/assimp/import.h"
#include "engine/formats/ifc/curves.h"
#include "engine/formats/limits.h"

namespace gnomon::ifc {
namespace {

/// The entities that assimp builds solids from, and how many attributes each has in IFC2x3.
const std::map<std::string_view, size_t>& known_entities() {
    static const std::map<std::string_view, size_t> known{{"IFCAXIS1PLACEMENT", 2},
                                                          {"IFCAXIS2PLACEMENT3D", 3},
                                                          {"IFCBOOLEANCLIPPINGRESULT", 3},
                                                          {"IFCBOOLEANRESULT", 3},
                                                          {"IFCCARTESIANPOINT", 1},
                                                          {"IFCDIRECTION", 1},
                                                          {"IFCEXTRUDEDAREASOLID", 4},
                                                          {"IFCHALFSPACESOLID", 2},
                                                          {"IFCPLANE", 1},
                                                          {"IFCPOLYGONALBOUNDEDHALFSPACE", 4},
                                                          {"IFCREVOLVEDAREASOLID", 4},
                                                          {"IFCSWEPTDISKSOLID", 5}};
    return known;
}

constexpr std::string_view preamble = R"(ISO-10303-21;
HEADER;
FILE_SCHEMA(('IFC2X3'));
ENDSEC;
DATA;
#1=IFCCARTESIANPOINT((0.,0.,0.));
#2=IFCAXIS2PLACEMENT3D(#1,$,$);
#5=IFCOWNERHISTORY($,$,$,$,$,$,$,0);
#6=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#2,$);
#7=IFCSIUNIT(*,.PLANEANGLEUNIT.,$,.RADIAN.);
#8=IFCCONVERSIONBASEDUNIT(#9,.PLANEANGLEUNIT.,'',#20);
#9=IFCDIMENSIONALEXPONENTS(0,0,0,0,0,0,0);
#10=IFCUNITASSIGNMENT((#8));
#11=IFCPROJECT('project',#5,$,$,$,$,$,(#6),#10);
#12=IFCLOCALPLACEMENT($,#2);
#13=IFCSITE('site',#5,$,$,$,#12,$,$,.ELEMENT.,$,$,$,$,$);
#14=IFCRELAGGREGATES('sites',#5,$,$,#11,(#13));
)";

/// Fills in the attributes that IFC4 may leave out and IFC2x3 requires.
void complete(const Value& entity, double radians_per_unit, std::vector<std::string>& attributes) {
    const std::string_view type = entity.type();
    if (type.ends_with("AREASOLID") && attributes[1] == "$") attributes[1] = "#2";
    if (type != "IFCSWEPTDISKSOLID") return;
    // The path has become a polyline, whose parameter is a point's index. Sweep along all of it.
    attributes[3] = "0.";
    attributes[4] =
        fmt::format("{}.", sample_curve(entity[0], radians_per_unit).value_or(std::vector<dvec3>(1)).size() - 1);
}

}  // namespace

Solids::Solids(double radians_per_unit)
    : radians_per_unit_(radians_per_unit),
      text_(fmt::format("{}#20=IFCMEASUREWITHUNIT(IFCPLANEANGLEMEASURE({:.16E}),#7);\n", preamble, radians_per_unit)) {}

template <class... Args>
std::string Solids::write(fmt::format_string<Args...> format, Args&&... args) {
    std::string reference = fmt::format("#{}", ++last_id_);
    text_ += reference + '=' + fmt::format(format, std::forward<Args>(args)...) + ";\n";
    return reference;
}

std::string Solids::write_point(const dvec3& point) {
    return write("IFCCARTESIANPOINT(({:.16E},{:.16E},{:.16E}))", point.x, point.y, point.z);
}

std::string Solids::write_polyline(const std::vector<dvec3>& points) {
    std::vector<std::string> references;
    references.reserve(points.size());
    for (const dvec3& point : points) references.push_back(write_point(point));
    return write("IFCPOLYLINE(({}))", fmt::join(references, ","));
}

std::string Solids::write_profile(Profile profile) {
    std::vector<std::string> curves;
    for (std::vector<dvec3>& ring : profile) {
        ring.push_back(dvec3(ring.front()));
        curves.push_back(write_polyline(ring));
    }
    if (curves.size() == 1) return write("IFCARBITRARYCLOSEDPROFILEDEF(.AREA.,$,{})", curves[0]);
    return write("IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$,{},({}))", curves[0],
                 fmt::join(curves.begin() + 1, curves.end(), ","));
}

std::string Solids::write_element(std::string_view type, const std::string& name, const std::string& item,
                                  const dmat4& place) {
    const auto direction = [&](int axis) {
        return write("IFCDIRECTION(({:.16E},{:.16E},{:.16E}))", place[axis].x, place[axis].y, place[axis].z);
    };
    const std::string axes = write("IFCAXIS2PLACEMENT3D({},{},{})", write_point(place[3]), direction(2), direction(0));
    const std::string body = write("IFCSHAPEREPRESENTATION(#6,'Body','SweptSolid',({}))", item);
    const std::string placement = write("IFCLOCALPLACEMENT($,{})", axes);
    return write("{}('{}',#5,'',$,$,{},{},$,$)", type, name, placement,
                 write("IFCPRODUCTDEFINITIONSHAPE($,$,({}))", body));
}

Solids::Copy Solids::copy(const Value& value, size_t depth) {
    if (!value.is_entity() && !value.is_list()) return {std::string(value.text()), {}};
    if (value.is_entity() && copies_.contains(value.id())) return copies_[value.id()];
    if (depth > limits::nesting) value.refuse("it is part of itself, or lies more than {} deep", limits::nesting);
    if (const auto points = sample_curve(value, radians_per_unit_))
        return copies_[value.id()] = {write_polyline(*points), {}};
    if (const auto profile = read_profile(value, radians_per_unit_))
        return copies_[value.id()] = {write_profile(*profile), {}};
    const auto known = known_entities().find(value.type());
    if (value.is_entity() && known == known_entities().end()) return copies_[value.id()] = {"", value.type()};
    std::vector<std::string> attributes;
    for (const Value& item : value.items()) {
        Copy inner = copy(item, depth + 1);
        if (!inner.unsupported.empty()) return value.is_entity() ? copies_[value.id()] = inner : inner;
        attributes.push_back(item.text().starts_with('\'') ? "''" : std::move(inner.reference));
    }
    if (value.is_list()) return {fmt::format("({})", fmt::join(attributes, ",")), {}};
    attributes.resize(known->second, "$");
    complete(value, radians_per_unit_, attributes);
    return copies_[value.id()] = {write("{}({})", value.type(), fmt::join(attributes, ",")), {}};
}

std::string Solids::add(const Piece& piece, const std::vector<Piece>& openings) {
    const Copy solid = copy(piece.item, 0);
    if (!solid.unsupported.empty() || !piece.item.is_entity()) return "";
    if (openings.empty() && without_openings_.contains(piece.item.id())) return without_openings_[piece.item.id()];
    const std::string number = std::to_string(elements_.size());
    elements_.push_back(write_element("IFCBUILDINGELEMENTPROXY", number, solid.reference, dmat4(1)));
    for (const Piece& opening : openings) {
        const Copy hole = copy(opening.item, 0);
        if (!hole.unsupported.empty()) continue;
        const std::string element =
            write_element("IFCOPENINGELEMENT", "", hole.reference, glm::inverse(piece.world) * opening.world);
        write("IFCRELVOIDSELEMENT('',#5,$,$,{},{})", elements_.back(), element);
    }
    std::string name = "IfcBuildingElementProxy__" + number;
    if (openings.empty()) without_openings_[piece.item.id()] = name;
    return name;
}

std::map<std::string, Model> Solids::tessellate(const Progress& progress) {
    if (elements_.empty()) return {};
    write("IFCRELCONTAINEDINSPATIALSTRUCTURE('',#5,$,$,({}),#13)", fmt::join(elements_, ","));
    return imported::tessellate_ifc(text_ + "ENDSEC;\nEND-ISO-10303-21;\n", progress);
}

std::string_view Solids::unsupported_type_in(const Value& item) const {
    const auto found = copies_.find(item.id());
    return found == copies_.end() ? "" : found->second.unsupported;
}

}  // namespace gnomon::ifc
