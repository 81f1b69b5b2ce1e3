#include "engine/formats/ifc/project.h"

#include <map>

#include "engine/formats/ifc/axes.h"
#include "engine/support/text.h"

namespace gnomon::ifc {
namespace {

/// In metres or radians. A unit may be defined by another, as feet are by inches.
double size_of(Value unit) {
    static const std::map<std::string_view, double> prefixes{{".KILO.", 1e3},   {".HECTO.", 1e2},  {".DECA.", 1e1},
                                                             {".DECI.", 1e-1},  {".CENTI.", 1e-2}, {".MILLI.", 1e-3},
                                                             {".MICRO.", 1e-6}, {".NANO.", 1e-9}};
    double size = 1;
    for (size_t depth = 0; unit.type().starts_with("IFCCONVERSIONBASEDUNIT"); unit = unit[3][1]) {
        if (++depth > limits::nesting) unit.refuse("the unit is defined by itself");
        size *= unit[3][0].number();
    }
    if (const auto prefix = prefixes.find(unit[2].text()); prefix != prefixes.end()) size *= prefix->second;
    if (!(size > 1e-12 && size < 1e12)) unit.refuse("a unit has the size {}", size);
    return size;
}

/// Reads degrees, minutes, seconds and millionths of a second. Some exporters give only the first of them its sign.
double degrees_of(const Value& angle) {
    constexpr std::array<double, 4> divisors{1, 60, 3600, 3600e6};
    double degrees = 0;
    for (size_t part = 0; part < divisors.size(); ++part)
        degrees += std::abs(angle[part].number_or(0)) / divisors[part];
    return angle.text().find('-') == std::string_view::npos ? degrees : -degrees;
}

/// The attributes of the IfcMapConversion. IFC2x3 lacks that entity, and has them in a set of properties.
std::map<std::string, Value> map_conversion_of(const StepFile& file) {
    for (const char* type : {"IFCMAPCONVERSION", "IFCMAPCONVERSIONSCALED"}) {
        for (const Value& conversion : file.all(type))
            return {{"xaxisabscissa", conversion[5]}, {"xaxisordinate", conversion[6]}};
    }
    std::map<std::string, Value> properties;
    for (const Value& set : file.all("IFCPROPERTYSET")) {
        if (lower_case(set[2].string()) != "epset_mapconversion") continue;
        for (const Value& property : set[4].items()) properties[lower_case(property[0].string())] = property[2];
    }
    return properties;
}

}  // namespace

Units read_units(const StepFile& file) {
    Units units;
    for (const Value& project : file.all("IFCPROJECT")) {
        for (const Value& unit : project[8][0].items()) {
            if (unit[1].text() == ".LENGTHUNIT.") units.metres = size_of(unit);
            if (unit[1].text() == ".PLANEANGLEUNIT.") units.radians = size_of(unit);
        }
    }
    return units;
}

Value model_context(const StepFile& file) {
    Value found;
    for (const Value& context : file.all("IFCGEOMETRICREPRESENTATIONCONTEXT")) {
        if (lower_case(context[1].string()) == "model") return context;
        if (!found || context[2].text() == "3") found = context;
    }
    return found;
}

Site read_site(const StepFile& file) {
    Site site;
    for (const Value& entity : file.all("IFCSITE")) {
        const dvec2 place(degrees_of(entity[9]), degrees_of(entity[10]));
        // Exporters write zeros for a place that was never set.
        if (!site.place && place != dvec2(0) && std::abs(place.x) <= 90 && std::abs(place.y) <= 180) site.place = place;
    }
    std::map<std::string, Value> conversion = map_conversion_of(file);
    // The conversion gives the project's X axis on the map, as east and north.
    dvec3 north(conversion["xaxisordinate"].number_or(0), conversion["xaxisabscissa"].number_or(0), 0);
    if (north == dvec3(0)) north = direction_or(model_context(file)[5], north) * dvec3(1, 1, 0);
    site.north = north == dvec3(0) ? dvec3(0, 1, 0) : glm::normalize(north);
    return site;
}

}  // namespace gnomon::ifc
