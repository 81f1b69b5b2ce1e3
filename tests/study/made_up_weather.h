#pragma once

#include <string>

namespace gnomon::test {

/// Synthetic weather, with the same irradiance in every hour at whose middle the sun is up.
struct MadeUpWeather {
    double latitude = 48;
    double longitude = 11;
    double header_zone = 1;
    double rows_zone = 1;  ///< the UTC offset that the rows really use
    double beam = 600;
    double diffuse = 100;
    int days = 365;  ///< counted from the 1st of January
    std::string source = "Made up,000000";
    std::string comment;

    std::string epw() const;
};

}  // namespace gnomon::test
