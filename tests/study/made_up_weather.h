#pragma once

#include <string>

namespace gnomon::test {

/// The same on every day, for as long as the sun is up at the middle of the hour.
struct MadeUpWeather {
    double latitude = 48;
    double longitude = 11;
    double header_zone = 1;
    double rows_zone = 1;  ///< the clock that its rows really go by
    double beam = 600;
    double diffuse = 100;
    int days = 365;  ///< from the 1st of January
    std::string source = "Made up,000000";
    std::string comment;

    std::string epw() const;
};

}  // namespace gnomon::test
