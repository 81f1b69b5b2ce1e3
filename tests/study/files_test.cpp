#include <gmock/gmock.h>

#include <algorithm>

#include "engine/formats/epw/epw.h"
#include "engine/formats/load.h"
#include "engine/study/files/readings_file.h"
#include "engine/study/files/sensor_file.h"
#include "engine/study/files/tile_files.h"
#include "engine/study/grid.h"
#include "tests/study/made_up_weather.h"
#include "tests/support/scratch.h"
#include "tests/support/shapes.h"

namespace gnomon::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

TEST(SensorFiles, ReadTheSameHoweverTheyWereSaved) {
    for (const std::string_view text : {
             "x,y,z,nx,ny,nz,name\n1.5,2,-3,0,2,0,\"Bench, old\"\n4,5,6,1,0,0,Door\n",
             "\xEF\xBB\xBFSurvey of 3 May 2026, 14 points\r\n\r\nName;X;Y;Z;NX;NY;NZ\r\nBench, "
             "old;1,5;2;-3;0;2;0\r\n;;;;;;\r\nDoor;4;5;6;1;0;0",
             "sep=;\nx (m);y (m);z (m);Normal X;Normal Y;Normal Z;Note;Label\n1.5;2;-3;0;2;0;\"a \"\"b\"\"\nc\";Bench, "
             "old\n4;5;6;1;0;0;;Door\n",
             "nz\tny\tnx\tz\ty\tx\tname\t\r0\t2\t0\t-3\t2\t1,5\tBench, old\t\r0\t0\t1\t6\t5\t4\tDoor\r",
             "name, x, y, z, nx, ny, nz\n, m, m, m, -, -, -\n\"Bench, old\", 1.5, 2, -3, 0, 2, 0\nDoor, 4, 5, 6, 1, 0, "
             "0\n",
             "1.5 , 2 , -3 , 0 , 2 , 0 , \"Bench, old\"\n4 , 5 , 6 , 1 , 0 , 0 , Door\n",
             "My sensors\n1.5, 2, -3, 0, 2, 0, \"Bench, old\"\n# indoors\n4, 5, 6, 1, 0, 0, Door\n",
             "\"Bench, old\"  1.5 2 -3  0 2 0\nDoor 4 5 6 1 0 0\n",
         }) {
        const Sensors sensors = parse_sensor_table(text);
        ASSERT_EQ(sensors.all.size(), 2) << text;
        EXPECT_THAT(sensors.names, testing::ElementsAre("Bench, old", "Door")) << text;
        EXPECT_EQ(sensors.all[0].position, dvec3(1.5, 2, -3)) << text;
        EXPECT_EQ(sensors.all[0].normal, vec3(0, 1, 0)) << text;
        EXPECT_EQ(sensors.all[1].normal, vec3(1, 0, 0)) << text;
    }
}

TEST(SensorFiles, HeadersOfNumPyAndPandasAndTotalsAreNoSensors) {
    const std::string spaced = "1.5 2 -3 0 1 0\n4 5 6 1 0 0\n";
    const std::string plain = "1.5,2,-3,0,1,0\n4,5,6,1,0,0\n";
    const std::string named = "name,x,y,z,nx,ny,nz\nA,1.5,2,-3,0,1,0\nB,4,5,6,1,0,0\n";
    for (const std::string& text : std::vector<std::string>{
             "# x y z nx ny nz area\n1.5 2 -3 0 1 0 0.25\n4 5 6 1 0 0 0.25\n",
             "# x (m) y (m) z (m) nx ny nz\n" + spaced + "# written by a script of my own making\n",
             "# run 3 of 12\n# nx,ny,nz,x,y,z\n0 1 0 1.5 2 -3\n1 0 0 4 5 6\n",
             "nx, ny, nz, x, y, z\n0 1 0 1.5 2 -3\n1 0 0 4 5 6\n",
             "# nx ny nz x y z\n0,1,0,1.5,2,-3\n1,0,0,4,5,6\n",
             "# x\ty\tz\tnx\tny\tnz\n1.5e+00\t2\t-3\t0\t1\t0\n4\t5\t6\t1\t0\t0\n",
             "#,x,y,z,nx,ny,nz\n1,1.5,2,-3,0,1,0\n2,4,5,6,1,0,0\n",
             "0,1,2,3,4,5\n" + plain,
             "0 1 2 3 4 5\n" + spaced,
             ",0,1,2,3,4,5\n0,1.5,2,-3,0,1,0\n1,4,5,6,1,0,0\n",
             ",0,1,2,3,4,5,6\n0,A,1.5,2,-3,0,1,0\n1,B,4,5,6,1,0,0\n",
             "0,1,2,3,4,5,6\n1.5,2,-3,0,1,0,A\n4,5,6,1,0,0,B\n",
             ",x,y,z,nx,ny,nz\n0,1.5,2,-3,0,1,0\n1,4,5,6,1,0,0\nTotal,5.5,7,3,1,1,0\n",
             named + "Total,5.5,7,3,1,1,0\n",
             named + "Summe:,5.5,7,3,1,1,0\nAverage,2.75,3.5,1.5,0.5,0.5,0\n",
             named + "TOTAL,2\n",
             plain + "Total: 2 sensors\n",
         }) {
        const Sensors sensors = parse_sensor_table(text);
        ASSERT_EQ(sensors.all.size(), 2) << text;
        EXPECT_EQ(std::tie(sensors.all[0].position, sensors.all[0].normal, sensors.all[1].position),
                  std::tuple(dvec3(1.5, 2, -3), vec3(0, 1, 0), dvec3(4, 5, 6)))
            << text;
    }
    EXPECT_THAT(parse_sensor_table(named + "Total,9,0,9,0,1,0\n").names, testing::ElementsAre("A", "B", "Total"));
    EXPECT_EQ(parse_sensor_table("0,0,0,1,0,0\n0,0,0,0,0,1\n0,0,0,1,0,1\n").all.size(), 3);
}

TEST(SensorFiles, WhatIsWrongOrInDoubtIsRefusedWithItsLine) {
    const Scratch folder;
    for (const auto& [text, cause] : std::vector<std::pair<std::string, std::string>>{
             {"x,y,z\n1,2,3\n", "line 1: there is no column nx"},
             {"x,y,z,nx,ny,nz\n\n1,5,2,3,0,1,0\n", "line 3: it has 7 cells"},
             {"1,2,3,0,1,0\n1,two,3,0,1,0\n", "line 2: its y is \"two\""},
             {"1,two,3,0,1,0\n1,2,3,0,1,0\n", "line 1: its y is \"two\""},
             {"1,2,3,0,0,0\n", "line 1: the normal"},
             {"1,nan,3,0,1,0\n", "line 1: the position"},
             {"1.5;2;3;0;1;0\n1,234;2;3;0;1;0\n", "line 2: \"1,234\" has another decimal mark"},
             {"x,y,z,nx,ny,nz\n\"12,000\",0,\"8,500\",0,1,0\n", "the comma in \"12,000\" may be"},
             {"nx ny nz px py pz\n0 1 0 1 2 3\n", "line 1: the header must name"},
             {"7,1,2,3,0,1,0\n", "seven numbers"},
             {"east,north,up,i,j,k\n1,2,3,0,1,0\n", "line 1: the header must name"},
             {"x,y,z,nx,ny,nz,name\n1,2,3,0,1,0,\"open\n", "line 2: a quotation mark"},
             {"1,2,3,0,1,0,\"A\n1,2,4,0,1,0,B\n1,2,5,0,1,0,\"C\"\n", "line 1: a quotation mark"},
             {"1,2,3,0,1,0,A\n1,2,4,0,1,0,\"B\n1,2,5,0,1,0,C\"\n", "line 2: a quotation mark"},
             {"\"A,1,2,3,0,1,0\n\"B\",1,2,4,0,1,0\n", "line 1: a quotation mark"},
             {"1,2,3,0,1,0\n2,2,3,0,1,0\n3,4,6,0,2,0\n", "line 3 holds the sums"},
             {"0,1,2,3,4,5,6\n7,1,2,3,0,1,0\n", "line 1: the header must name"},
             {"x,y,z,nx,ny,nz\n", "no sensors"}}) {
        const std::filesystem::path file = folder.write("points.csv", text);
        EXPECT_THAT(error_of([&] { load_sensors(file); }), AllOf(HasSubstr("points.csv"), HasSubstr(cause)));
    }
}

TEST(StudyFiles, NamesStayTextInASpreadsheet) {
    for (const std::string name :
         {"=1+1", "+49", "-x", "@SUM(A1)", " =A1", "007", "1-2", "1E5", "3.10", "MAR1", "12:30", "TRUE"})
        EXPECT_EQ(csv_text(name), "\"'" + name + '"');
    for (const std::string name : {"Garden", "3rd floor", "101", "Market", "a,b;c", "", "庭"})
        EXPECT_EQ(csv_text(name), '"' + name + '"');
    EXPECT_EQ(csv_text("\t=a \"b\"\n"), "\"' =a \"\"b\"\" \"");
}

TEST(StudyFiles, ColouredMeshesOpenWhereTheModelIs) {
    const Scratch folder;
    const Scene scene = scene_of({quad({100, 200, 7}, {4, 0, 0}, {0, 3, 0})});
    const Sensors sensors = grid_over(scene, std::array{0U}, 1, {0, 0, 1}, true);
    const std::vector<vec3> colors(sensors.all.size(), {1, 0, 0});
    write_tiles_ply(folder / "a.ply", sensors, colors);
    write_tiles_glb(folder / "a.glb", sensors, colors, {0, 0, 1});
    for (const auto& [name, middle] : {std::pair("a.ply", dvec3(102, 201.5, 7.01)), {"a.glb", {102, 7.01, -201.5}}}) {
        const Scene opened = load_scene(folder / name);
        EXPECT_NEAR(triangle_area(*opened.geometry), 12, 1e-4) << name;
        EXPECT_LT(glm::distance(bounds_of(opened).center(), middle), 1e-4) << name;
        EXPECT_EQ(opened.geometry->colors.at(0), vec4(1, 0, 0, 1)) << name;
    }
}

class WeatherFiles : public testing::Test {
protected:
    std::shared_ptr<const Weather> load(const std::string& text, std::optional<double> shift = {}) const {
        return load_weather(folder.write("town.epw", text), shift);
    }
    std::string refusal(const std::string& text) const {
        return error_of([&] { load(text); });
    }

    Scratch folder;
    const Day new_year = std::chrono::year(2031) / 1 / 1;
};

TEST_F(WeatherFiles, ARowsHourEndsItsIntervalHoweverItWasSaved) {
    std::string text = MadeUpWeather{.days = 3}.epw();
    for (int round = 0; round < 2; ++round) {
        // The sun rises at 8:10, and so the row of hour 9 is the first with light.
        const Weather::Hours hours = load(text)->hours_of(new_year);
        EXPECT_EQ(hours[7].beam, 0);
        EXPECT_EQ(hours[8].beam, 600);
        EXPECT_EQ(hours[8].diffuse, 100);
        std::replace(text.begin(), text.end(), ',', ';');
        std::replace(text.begin(), text.end(), '.', ',');
        text = "\xEF\xBB\xBFSent by the architect\r\n\r\nlocation" + text.substr(8) + ";;;\n";
    }
}

TEST_F(WeatherFiles, AWrongClockIsMendedUnlessAShiftIsGiven) {
    for (const double zone : {0.0, 1.5, 0.5, 1.75, -6.0}) {
        const auto weather = load(MadeUpWeather{.rows_zone = zone, .days = 20}.epw());
        EXPECT_EQ(std::tuple(weather->utc_offset, weather->shift), std::tuple(zone, 60 * (1 - zone)));
    }
    EXPECT_EQ(shift_text(*load(MadeUpWeather{.days = 20}.epw())), "");
    const std::string early = MadeUpWeather{.rows_zone = 1.5, .days = 20}.epw();
    EXPECT_EQ(shift_text(*load(early)), "shifted by -30 min to fit the sun");
    EXPECT_EQ(load(early, 15)->utc_offset, 0.75);
    EXPECT_EQ(load(early, 0)->utc_offset, 1);
    EXPECT_EQ(shift_text(*load(early, 0)), "not shifted, though -30 min fits the sun");
}

TEST_F(WeatherFiles, AClockThatNoOneShiftMendsIsRefused) {
    // The second half of the days has another clock than the first.
    const auto with_two_clocks = [](double first, double second) {
        const std::string rest = MadeUpWeather{.rows_zone = second, .days = 20}.epw();
        return MadeUpWeather{.rows_zone = first, .days = 10}.epw() + rest.substr(rest.find("1999,1,11,"));
    };
    EXPECT_THAT(refusal(with_two_clocks(0, -0.75)),
                AllOf(HasSubstr("town.epw"), HasSubstr("no one shift clearly fits")));
    EXPECT_EQ(load(with_two_clocks(0, -0.75), 80)->shift, 80);
    EXPECT_THAT(refusal(with_two_clocks(4, -2)), HasSubstr("no other clock mends that"));
}

TEST_F(WeatherFiles, NeedNoGlobalColumnAndNoClosedQuotes) {
    for (const std::string global : {"9999", "", "0"}) {
        std::string text = "LOCATION,Town,-,-,-,0,48,11,1,0\nCOMMENTS 1,\"open\nCOMMENTS 2,\"closed\"\n";
        for (int hour = 1; hour <= 24; ++hour)
            text += "1999,1,1," + std::to_string(hour) + ",60,?,0,0,0,0,0,0,0," + global +
                    (hour == 12 ? ",600,90\n" : ",0,0\n");
        const auto weather = load(text);
        const Irradiance noon = weather->hours_of(new_year)[11];
        EXPECT_EQ(std::tuple(noon.beam, noon.diffuse, weather->shift), std::tuple(600, 90, 0)) << global;
    }
}

TEST_F(WeatherFiles, PvgisGoesByUtc) {
    EXPECT_EQ(load(MadeUpWeather{.days = 9, .comment = "Like PVGIS in 1 2 3 4 5 6 7 8"}.epw())->utc_offset, 1);
    MadeUpWeather weather{.rows_zone = 0, .days = 20, .source = "ECMWF/ERA,unknown"};
    EXPECT_EQ(load(weather.epw())->utc_offset, 0);
    weather.rows_zone = 0.25;
    weather.comment = "Irradiance Time Offset (h):-0.75";
    EXPECT_EQ(load(weather.epw())->utc_offset, 0.25);
}

TEST_F(WeatherFiles, GapsAreRefused) {
    const std::string text = MadeUpWeather{.days = 2}.epw();
    EXPECT_THAT(refusal(text.substr(0, text.rfind("1999,"))), HasSubstr("no row for hour 24 of month 1, day 2"));
    EXPECT_THAT(refusal(text + "1999,1,2,12,60,?,0,0,0,0,0,0,0,0,9999,0\n"),
                HasSubstr("line 54: its direct radiation is missing"));
    EXPECT_THAT(refusal("x,y,z\n1,2,3\n"), HasSubstr("not an EPW file"));
    const Study study{new_year, new_year + std::chrono::days(2), 0, load(text)};
    EXPECT_THAT(error_of([&] { require_weather_for(study, {48, 11}); }), HasSubstr("no weather for 2031-01-03"));
    EXPECT_THAT(error_of([&] {
                    require_weather_for({new_year, {}, 0, study.weather}, {-48, 11});
                }),
                HasSubstr("km from"));
}

}  // namespace
}  // namespace gnomon::test
