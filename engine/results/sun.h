#pragma once

#include "engine/render/device/frame_setup.h"
#include "engine/results/json.h"
#include "engine/scene/calendar.h"

namespace gnomon {

/// A sun's place, date, time and time zone. Null unless the sun has a place.
inline Json place_as_json(const Light* sun) {
    if (sun == nullptr || !sun->place) return {};
    const SunPlace& place = *sun->place;
    return Json::object({{"latitude", place.latitude},
                         {"longitude", place.longitude},
                         {"north", place.north},
                         {"date", date_text(place)},
                         {"time", time_text(place.hour)},
                         {"zone", place.zone.empty() ? Json() : Json(place.zone)},
                         {"utc_offset", place.utc_offset}});
}

struct StudyResult;
struct SunPath;
struct Totals;

Json json_of(const StudyResult& result, const Totals& totals, const Settings& settings, const std::string& device);
Json json_of(const SunPath& path);
void print_sun_path(const SunPath& path);

}  // namespace gnomon
