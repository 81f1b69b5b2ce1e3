#include "engine/scene/time_zones.h"

#include <absl/time/time.h>

#include <algorithm>
#include <set>
#include <sstream>

#include "engine/support/embedded.h"
#include "engine/support/error.h"
#include "engine/support/nearest_word.h"
#include "engine/support/text.h"

namespace gnomon {

/// From tools/zone_points.py.
std::span<const EmbeddedFile> zone_points();

namespace {

dvec3 on_globe(double latitude, double longitude) {
    const dvec2 angles = glm::radians(dvec2(latitude, longitude));
    return {std::cos(angles.x) * std::cos(angles.y), std::cos(angles.x) * std::sin(angles.y), std::sin(angles.x)};
}

struct Atlas {
    struct Point {
        dvec3 direction;
        const std::string* zone;
    };

    Atlas() {
        std::istringstream lines(std::string(zone_points().front().bytes));
        lines.imbue(std::locale::classic());
        dvec2 place(0);
        for (std::string zone; lines >> place.x >> place.y >> zone;)
            points.push_back({on_globe(place.x, place.y), &*zones.insert(zone).first});
    }

    std::set<std::string> zones{"UTC"};
    std::vector<Point> points;
};

const Atlas& atlas() {
    static const Atlas only;
    return only;
}

/// The library would take any path.
bool load(const std::string& name, absl::TimeZone& zone) {
    return name.find_first_of(".:") == std::string::npos && !name.starts_with('/') && name != "localtime" &&
           absl::LoadTimeZone(name, &zone);
}

}  // namespace

std::string zone_at(double latitude, double longitude) {
    constexpr double reach_in_radii = 800 / 6371.0;
    const dvec3 here = on_globe(latitude, longitude);
    const std::vector<Atlas::Point>& points = atlas().points;
    const auto nearest = std::max_element(points.begin(), points.end(), [&](const auto& a, const auto& b) {
        return glm::dot(a.direction, here) < glm::dot(b.direction, here);
    });
    if (glm::dot(nearest->direction, here) > std::cos(reach_in_radii)) return *nearest->zone;
    // These names count westward.
    return fmt::format("Etc/GMT{:+}", std::lround(-longitude / 15));
}

std::string parse_zone(std::string_view text) {
    std::string wanted = lower_case(trimmed(text));
    std::replace(wanted.begin(), wanted.end(), ' ', '_');
    const std::vector<std::string_view> known(atlas().zones.begin(), atlas().zones.end());
    std::string_view hint = nearest_word(text, known);
    for (const std::string_view zone : known) {
        if (lower_case(zone) == wanted) return std::string(zone);
        if (lower_case(zone).ends_with('/' + wanted)) hint = zone;
    }
    if (absl::TimeZone zone; !wanted.empty() && load(std::string(trimmed(text)), zone)) return zone.name();
    fail("there is no time zone \"{}\". {}", text,
         hint.empty() ? "A zone is named like Europe/Madrid" : fmt::format("Did you mean {}?", hint));
}

void set_clock(SunPlace& place) {
    if (place.clock == Clock::fixed_offset) return place.zone.clear();
    if (place.clock == Clock::of_place) place.zone = zone_at(place.latitude, place.longitude);
    absl::TimeZone zone;
    if (!load(place.zone, zone))
        fail("the rules of the time zone {} are not installed. Install tzdata, or give the UTC offset", place.zone);
    const absl::CivilSecond local =
        absl::CivilSecond(place.year, place.month, place.day) + std::lround(place.hour * 3600);
    // A time that the clocks skip or repeat takes the offset from before the change.
    const absl::Time moment = zone.At(local).pre;
    place.utc_offset = static_cast<double>(local - absl::ToCivilSecond(moment, absl::UTCTimeZone())) / 3600;
}

}  // namespace gnomon
