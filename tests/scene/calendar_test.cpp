#include "engine/scene/calendar.h"

#include <gmock/gmock.h>

#include "engine/scene/time_zones.h"
#include "tests/support/process.h"

namespace gnomon::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

std::string date_in(std::string_view text) {
    SunPlace place{.year = 2030};
    parse_date(text, place);
    return date_text(place);
}

TEST(Calendar, TakesADateInAnySpellingThatHasOneMeaning) {
    for (const char* text :
         {"2026-06-21", "2026/6/21", "2026.06.21", " 21.06.2026 ", "21. 6. 2026", "21/06/2026", "6/21/2026",
          "21-06-2026", "20260621", "21 June 2026", "June 21, 2026", "21st of JUNE 2026", "21-Jun-2026", "2026 Jun 21"})
        EXPECT_EQ(date_in(text), "2026-06-21") << text;
    EXPECT_EQ(date_in("01.02.2026"), "2026-02-01");
    EXPECT_EQ(date_in("3/3/2026"), "2026-03-03");
    EXPECT_EQ(date_in("21 Dec"), "2030-12-21");
    EXPECT_THAT(error_of([] { date_in("01/02/2026"); }), AllOf(HasSubstr("2026-02-01"), HasSubstr("2026-01-02")));
    EXPECT_THAT(error_of([] { date_in("21.06.26"); }), HasSubstr("four digits"));
    for (const char* text : {"2026-02-29", "31.04.2026", "21 Juin 2026", "2026-13-01", "13/13/2026"})
        EXPECT_THAT(error_of([&] { date_in(text); }), HasSubstr("not a day of the calendar")) << text;
    EXPECT_THAT(error_of([] { date_in(std::string(100'000, '1')); }), HasSubstr("not a date"));
}

TEST(Calendar, TakesATimeAndAnOffsetLikewise) {
    for (const char* text : {"14:30", "14:30:00", "2:30pm", "2.30 P.M.", "14h30", "1430", "14.5", "14,5"})
        EXPECT_EQ(parse_time(text), 14.5) << text;
    for (const auto& [text, hour] :
         {std::pair{"3pm", 15.0}, {"12am", 0}, {"12 pm", 12}, {"noon", 12}, {"24:00", 24}, {"9", 9}, {"8.75", 8.75}})
        EXPECT_EQ(parse_time(text), hour) << text;
    EXPECT_THAT(error_of([] { parse_time("14.30"); }), HasSubstr("write 14:30 or 14:18"));
    for (const char* text : {"", "25:00", "14:60", "13pm", "-1", "soon"})
        EXPECT_THAT(error_of([&] { parse_time(text); }), HasSubstr("not a time")) << text;

    for (const char* text : {"+05:30", "5.5", "+0530", "UTC+5:30", "gmt +5,5"})
        EXPECT_EQ(parse_utc_offset(text), 5.5) << text;
    EXPECT_EQ(parse_utc_offset("−03:30"), -3.5);
    EXPECT_EQ(parse_utc_offset("-10"), -10);
    EXPECT_THAT(error_of([] { parse_utc_offset("5.30"); }), HasSubstr("5:30"));
    EXPECT_THAT(error_of([] { parse_utc_offset("25"); }), HasSubstr("24 hours"));
}

TEST(Calendar, TakesAPlaceLikewise) {
    for (const char* text : {"48.85,-2.35", "48.85, -2.35", "48.85 -2.35", "48.85 N, 2.35 W", "48.85°N 2.35°W",
                             "48.85N2.35W", "N48.85 W2.35", "2.35 W, 48.85 N", "48,85; -2,35", "48,85 -2,35",
                             "48,85, -2,35", "48°51′N 2°21′W", "48°51'0\"N, 2°21'0\"W", "(48.85, -2.35)"})
        EXPECT_LT(glm::distance(parse_place(text), {48.85, -2.35}), 1e-12) << text;
    EXPECT_EQ(parse_place("48,11"), dvec2(48, 11));
    EXPECT_EQ(parse_place("48 11"), dvec2(48, 11));
    EXPECT_EQ(parse_latitude("33.9 s"), -33.9);
    EXPECT_THAT(error_of([] { parse_place("48,5,11"); }), HasSubstr("may mean 48,5.11 or 48.5,11"));
    for (const char* text : {"91,0", "0,181", "48 N, 2 N", "-48 S, 2 E", "48", "Paris"})
        EXPECT_THAT(error_of([&] { parse_place(text); }), HasSubstr("not degrees north")) << text;
}

struct Town {
    double latitude;
    double longitude;
    std::string zone;
};

// Few of them give their zone its name, and many lie nearer to a city of another zone than to their own.
const std::vector<Town> towns{{40.42, -3.70, "Europe/Madrid"},        {42.24, -8.72, "Europe/Madrid"},
                              {41.15, -8.61, "Europe/Lisbon"},        {55.95, -3.19, "Europe/London"},
                              {48.14, 11.58, "Europe/Berlin"},        {49.84, 24.03, "Europe/Kyiv"},
                              {64.15, -21.94, "Atlantic/Reykjavik"},  {51.53, 46.03, "Europe/Saratov"},
                              {40.71, -74.01, "America/New_York"},    {29.76, -95.37, "America/Chicago"},
                              {32.22, -110.97, "America/Phoenix"},    {47.61, -122.33, "America/Los_Angeles"},
                              {47.56, -52.71, "America/St_Johns"},    {20.67, -103.35, "America/Mexico_City"},
                              {-22.91, -43.17, "America/Sao_Paulo"},  {-33.05, -71.62, "America/Santiago"},
                              {-13.53, -71.97, "America/Lima"},       {31.20, 29.92, "Africa/Cairo"},
                              {31.63, -8.01, "Africa/Casablanca"},    {-33.92, 18.42, "Africa/Johannesburg"},
                              {12.00, 8.52, "Africa/Lagos"},          {-4.04, 39.67, "Africa/Nairobi"},
                              {28.61, 77.21, "Asia/Kolkata"},         {28.21, 83.99, "Asia/Kathmandu"},
                              {30.57, 104.07, "Asia/Shanghai"},       {33.59, 130.40, "Asia/Tokyo"},
                              {32.65, 51.67, "Asia/Tehran"},          {32.79, 34.99, "Asia/Jerusalem"},
                              {-35.28, 149.13, "Australia/Sydney"},   {-34.93, 138.60, "Australia/Adelaide"},
                              {-16.92, 145.77, "Australia/Brisbane"}, {-43.53, 172.64, "Pacific/Auckland"}};

TEST(TimeZones, GiveEachTownTheOffsetThatTheSystemsDateDoes) {
    for (const Town& town : towns) {
        for (const int month : {1, 7}) {
            SunPlace place{.latitude = town.latitude,
                           .longitude = town.longitude,
                           .month = month,
                           .day = 15,
                           .clock = Clock::of_place};
            set_clock(place);
            Process date({"date", "--date", date_text(place) + " 12:00", "+%:z"}, {"TZ=" + town.zone});
            ASSERT_EQ(date.status(), 0);
            EXPECT_EQ(offset_text(place.utc_offset) + '\n', date.output()) << town.zone << " in month " << month;
            EXPECT_EQ(place.zone, town.zone);
        }
    }
}

TEST(TimeZones, ChangeOnTheHourKeepAFixedOffsetAndFollowTheLongitudeAtSea) {
    const auto offset_of = [](SunPlace place) {
        set_clock(place);
        return place.utc_offset;
    };
    for (const auto& [hour, offset] : {std::pair{1.5, 1}, {2.5, 1}, {3, 2}})
        EXPECT_EQ(offset_of({.month = 3, .day = 29, .hour = hour, .clock = Clock::named_zone, .zone = "Europe/Madrid"}),
                  offset);
    EXPECT_EQ(offset_of({.year = 2080, .clock = Clock::named_zone, .zone = "Europe/Madrid"}), 2);
    EXPECT_EQ(offset_of({.latitude = 40.4, .longitude = -3.7, .utc_offset = -7}), -7);
    EXPECT_EQ(offset_of({.latitude = -40, .longitude = -120, .clock = Clock::of_place}), -8);
}

TEST(TimeZones, AreNamedInAnyLetterCaseAndAreNeverPaths) {
    EXPECT_EQ(parse_zone("america/new york"), "America/New_York");
    EXPECT_EQ(parse_zone("utc"), "UTC");
    EXPECT_THAT(error_of([] { parse_zone("Madrid"); }), HasSubstr("Did you mean Europe/Madrid?"));
    for (const char* text : {"", "/usr/share/zoneinfo/UTC", "../zoneinfo/UTC"})
        EXPECT_THAT(error_of([&] { parse_zone(text); }), HasSubstr("no time zone"));
}

}  // namespace
}  // namespace gnomon::test
