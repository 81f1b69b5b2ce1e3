#include "engine/formats/ifc/project.h"

#include <map>

#include "engine/formats/ifc/axes.h"
#include "engine/formats/ifc/utm.h"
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

struct MapConversion {
    dvec2 origin{0};  ///< in metres east and north
    dvec2 x_axis{0};  ///< the project's, as east and north; zero if it is not given
    std::string system;
};

/// IFC2x3 lacks the entities for a map conversion, and has their attributes in sets of properties.
std::map<std::string, Value> properties_in(const StepFile& file, std::string_view set_name) {
    std::map<std::string, Value> properties;
    for (const Value& set : file.all("IFCPROPERTYSET")) {
        if (lower_case(set[2].string()) != set_name) continue;
        for (const Value& property : set[4].items()) properties[lower_case(property[0].string())] = property[2];
    }
    return properties;
}

MapConversion read_map_conversion(const StepFile& file, const Units& units) {
    const auto pair_of = [](const Value& x, const Value& y) {
        return dvec2(x.optional_number().value_or(0), y.optional_number().value_or(0));
    };
    for (const char* type : {"IFCMAPCONVERSION", "IFCMAPCONVERSIONSCALED"}) {
        if (file.all(type).empty()) continue;
        const Value& conversion = file.all(type).front();
        const Value unit = conversion[1][6];
        return {pair_of(conversion[2], conversion[3]) * (unit ? size_of(unit) : units.metres),
                pair_of(conversion[5], conversion[6]), conversion[1][0].string()};
    }
    std::map<std::string, Value> values = properties_in(file, "epset_mapconversion");
    return {pair_of(values["eastings"], values["northings"]), pair_of(values["xaxisabscissa"], values["xaxisordinate"]),
            properties_in(file, "epset_projectedcrs")["name"][0].string()};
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

Site read_site(const StepFile& file, const Units& units, const dvec3& near) {
    Site site;
    for (const Value& entity : file.all("IFCSITE")) {
        const dvec2 place(degrees_of(entity[9]), degrees_of(entity[10]));
        // Exporters write zeros for a place that was never set.
        if (!site.place && place != dvec2(0) && std::abs(place.x) <= 90 && std::abs(place.y) <= 180) site.place = place;
    }
    const MapConversion map = read_map_conversion(file, units);
    const dvec2 x = map.x_axis == dvec2(0) ? dvec2(1, 0) : glm::normalize(map.x_axis);
    const std::optional<dvec2> mapped = place_in_utm(map.system, map.origin + near.x * x + near.y * dvec2(-x.y, x.x));
    // Within a few kilometres the two agree, and the site's own figures are those that its author knows.
    if (mapped && (!site.place || glm::distance(*mapped, *site.place) > 0.05)) site.place = mapped;
    const dvec3 north =
        map.x_axis != dvec2(0) ? dvec3(x.y, x.x, 0) : direction_or(model_context(file)[5], {0, 1, 0}) * dvec3(1, 1, 0);
    site.north = north == dvec3(0) ? dvec3(0, 1, 0) : glm::normalize(north);
    return site;
}

}  // namespace gnomon::ifc
