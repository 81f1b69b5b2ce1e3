#include "tests/study/made_up_weather.h"

#include <fmt/format.h>

#include "engine/scene/sun.h"
#include "engine/study/days.h"

namespace gnomon::test {

std::string MadeUpWeather::epw() const {
    std::string text = fmt::format(
        "LOCATION,Town,-,XXX,{},{},{},{},500\nDESIGN CONDITIONS,0\nCOMMENTS 1,\"Made up, all of it\"\nCOMMENTS 2,{}\n"
        "DATA PERIODS,1,1,Data,Thursday, 1/ 1,12/31\n",
        source, latitude, longitude, header_zone, comment);
    for (int day = 0; day < days; ++day) {
        SunPlace place = on_day({.latitude = latitude, .longitude = longitude, .utc_offset = rows_zone},
                                Day(std::chrono::year(2026) / 1 / 1) + std::chrono::days(day));
        for (int hour = 1; hour <= 24; ++hour) {
            place.hour = hour - 0.5;
            const double height = std::sin(glm::radians(sun_position(place).elevation));
            const double up = height > 0 ? 1 : 0;
            text += fmt::format("1999,{},{},{},60,?9?9,5.5,1.8,79,100100,0,1415,288,{:.1f},{:.1f},{:.1f},0,0\n",
                                place.month, place.day, hour, up * (diffuse + beam * height), up * beam, up * diffuse);
        }
    }
    return text;
}

}  // namespace gnomon::test
