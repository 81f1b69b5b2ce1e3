#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <numbers>
#include <regex>

#include "engine/support/files.h"
#include "engine/support/text.h"
#include "tests/app/user.h"
#include "tests/formats/mesh_files.h"
#include "tests/study/made_up_weather.h"
#include "tests/support/shapes.h"

namespace gnomon::test {
namespace {

using Json = nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// On the equator, where the tower is a wall on the meridian that takes half of each day from its foot.
const std::string study = "gnomon sun site.obj --place 0,0 ";

class SunCommand : public User {
protected:
    SunCommand() {
        folder.write("site.obj",
                     "o =Garden <b>\nv -1 0 -1\nv -1 0 1\nv 0 0 1\nv 0 0 -1\nf 1 2 3 4\n"
                     "o Tower\nv 0 0 -400\nv 0 0 400\nv 0 400 400\nv 0 400 -400\nf 5 6 7 8\n");
    }

    Json json_from(const std::string& line) const { return Json::parse(run(line + " --json").output); }
    void expect_refusal(const std::string& line, int status, const std::string& cause) const {
        const Answer answer = type(line + " -o a.csv");
        EXPECT_EQ(answer.status, status) << line;
        EXPECT_THAT(answer.messages, HasSubstr(cause)) << line;
        EXPECT_FALSE(std::filesystem::exists(folder / "a.csv")) << line;
    }
};

TEST_F(SunCommand, GivesBeforeAfterAndTheDifferenceOverARangeOfDays) {
    const Json answer = json_from(study + "--from '30 Dec' --to '2 Jan' --grid 0.5 --without tow* --threshold 7");
    EXPECT_EQ(answer["to"], "2027-01-02");
    EXPECT_EQ(answer["sensors"], 8);
    const Json& garden = answer["objects"].at(0);
    EXPECT_NEAR(garden["area"].get<double>(), 2, 1e-6);
    EXPECT_NEAR(garden["hours_without"].get<double>(), 48, 0.05);
    EXPECT_NEAR(garden["hours_difference"].get<double>(), -24, 0.1);
    EXPECT_NEAR(garden["sky"].get<double>(), 0.5, 0.01);
    EXPECT_EQ(garden["share"], 0);
    EXPECT_EQ(garden["share_without"], 1);
}

TEST_F(SunCommand, ComparesTwoFilesWithTheSameSensors) {
    folder.write("before.obj", "o Lawn\nv -5 0 -5\nv -5 0 5\nv 5 0 5\nv 5 0 -5\nf 1 2 3 4\n");
    const std::string both = study + "--date 2026-03-20 --on '=G*' --grid 0.5 --versus ";
    const Json garden = json_from(both + "before.obj")["all"];
    EXPECT_NEAR(garden["hours_without"].get<double>(), 12, 0.02);
    EXPECT_NEAR(garden["hours_difference"].get<double>(), -6, 0.03);
    for (const char* ratio : {"hours_ratio", "sky_ratio", "vsc_ratio"})
        EXPECT_NEAR(garden[ratio].get<double>(), 0.5, 0.01) << ratio;
    EXPECT_THAT(run(both + "before.obj").output, HasSubstr("Before is before.obj"));
    folder.write("upright.toml", "zenith = [0, 0, 1]\n[[model]]\nfile = 'before.obj'\n");
    expect_refusal(both + "upright.toml", 1, "another up");
    expect_refusal(both + "before.obj --without Tower", 2, "give one of them");
}

TEST_F(SunCommand, ABuildingGivesItsPlaceAndItsNorth) {
    std::string building = ifc_file(R"(#10=IFCDIRECTION((1.,0.));#11=IFCBLOCK(#2,1000.,1000.,1000.);
#12=IFCSHAPEREPRESENTATION(#4,'Body','CSG',(#11));#13=IFCPRODUCTDEFINITIONSHAPE($,$,(#12));
#14=IFCSITE('s',$,$,$,$,#3,#13,$,.ELEMENT.,(48,0,0),(11,0,0),$,$,$);)");
    folder.write("a.ifc", building.replace(building.find("1.E-05,#2,$"), 11, "1.E-05,#2,#10"));
    folder.write("walls.csv", "1,0.5,0.5,1,0,0,north\n0,0.5,0.5,-1,0,0,south\n");
    const Json answer = json_from("gnomon sun a.ifc --points walls.csv --date 2026-12-21");
    EXPECT_EQ(answer["north"], 90);
    EXPECT_EQ(answer["place"]["latitude"], 48);
    EXPECT_EQ(answer["objects"][0]["hours"], 0);
    EXPECT_NEAR(answer["objects"][1]["hours"].get<double>(), 8.16, 0.03);
    const Json probe = json_from("gnomon probe a.ifc --size 2x2 --pixel 0,0 --time 9:00 --north 10");
    EXPECT_EQ(probe["place"]["north"], 10);
}

TEST_F(SunCommand, PicksFacesByDirectionAndGivesTotalsByOrientation) {
    folder.write("site.obj", obj_text({box({0, 0, 0}, {3, 4, 5})}));
    const std::string block = study + "--up 0,1,0 --date 2026-12-21 --grid 1 ";
    const Json east = json_from(block + "--facing 2,0,1")["all"];
    EXPECT_EQ(east["sensors"], 20);
    EXPECT_NEAR(east["hours"].get<double>(), 6, 0.05);
    EXPECT_EQ(east["orientations"].at(0)["name"], "east");
    EXPECT_THAT(run(block).output, testing::ContainsRegex("Sensors\n.*\nFacing south +12 +12.00 [^\n]* 12\n"));
    expect_refusal(study + "--up 0,1,0 --facing 0,1,0 --points a.npy", 2, "give one of them");
}

TEST_F(SunCommand, GroundThatOnlyTheNewDesignCoversIsALoss) {
    const Mesh old_house = box({-4, 0, -4}, {-2, 3, -2});
    folder.write("old.obj", obj_text({floor_mesh(4), old_house}));
    folder.write("site.obj", obj_text({floor_mesh(4), old_house, box({0, 0, 0}, {3, 3, 3})}));
    const Json level = json_from(study + "--up 0,1,0 --grid 1 --facing 0,1,0 --versus old.obj")["all"];
    // The ground without the old house's footprint, and both roofs.
    EXPECT_NEAR(level["area"].get<double>(), 64 - 4 + 4 + 9, 1e-3);
}

TEST_F(SunCommand, WritesARowForEachPointInItsOrder) {
    folder.write("points.csv", "Name;X;Y;Z;NX;NY;NZ\n=cmd();-0,5;0;0;0;1;0\nroof;5;401;0;0;1;0\n");
    run(study + "--date 2026-03-20 --points points.csv -o a.csv && " + study + "--points points.csv -o a.npy");
    const std::string text = read_file(folder / "a.csv");
    const std::vector<std::string_view> rows = split(text, '\n');
    EXPECT_EQ(rows.at(0), "sensor,name,x,y,z,nx,ny,nz,hours,sky,vsc,transmittance");
    EXPECT_THAT(std::string(rows.at(1)), testing::StartsWith("0,\"'=cmd()\",-0.5,0,0,0,1,0,"));
    EXPECT_NEAR(std::stod(std::string(split(rows.at(1), ',').at(8))), 6, 0.03);
    EXPECT_NEAR(std::stod(std::string(split(rows.at(2), ',').at(8))), 12, 0.03);
    EXPECT_THAT(read_file(folder / "a.npy"),
                HasSubstr("('vsc', '<f8'), ('transmittance', '<f8')], 'fortran_order': False, 'shape': (2,)"));
}

TEST_F(SunCommand, AWeatherFileGivesThePlaceAndAYear) {
    folder.write("town.epw", MadeUpWeather{.beam = 0}.epw());
    folder.write("points.csv", "5,401,0,0,1,0");
    const Json answer = json_from("gnomon sun site.obj --weather town.epw --points points.csv");
    EXPECT_EQ(answer["place"]["latitude"], 48);
    EXPECT_EQ(answer["days"], 365);
    // 100 W/m² for as long as the sun is up.
    EXPECT_NEAR(answer["all"]["irradiation"].get<double>() / answer["all"]["hours"].get<double>(), 0.1, 0.003);
}

TEST_F(SunCommand, TheReportStandsAloneKeepsNamesAsTextAndRepeatsItself) {
    run(study + "--north 30 --date 2026-12-21 --on '=Garden <b>' --grid 0.5 --without Tower --report a.html");
    const std::string page = read_file(folder / "a.html");
    EXPECT_THAT(page, AllOf(HasSubstr("<td>=Garden &lt;b&gt;</td>"), Not(HasSubstr("<b>")), HasSubstr("2026-12-21"),
                            HasSubstr("30° clockwise from −Z"), HasSubstr("against 12.00 without Tower"),
                            HasSubstr("src=\"data:image/png;base64,"), Not(HasSubstr("http")),
                            Not(HasSubstr(folder.path().string()))));
    const size_t start = page.find("<pre>") + 5;
    const std::string command = page.substr(start, page.find("</pre>") - start);
    run("rm a.html && " + std::regex_replace(command, std::regex("&lt;b&gt;"), "<b>"));
    EXPECT_TRUE(read_file(folder / "a.html") == page);
}

TEST_F(SunCommand, ASceneFileRepeatsItsStudyAndOptionsOverrideIt) {
    folder.write("town.epw", MadeUpWeather().epw());
    folder.write("site.toml",
                 "[[model]]\nfile = 'site.obj'\n[study]\nfrom = '1 Mar'\nto = '3 Mar'\nstep = 9\nweather = 'town.epw'\n"
                 "without = ['Tower']\non = ['*Garden*']\ngrid = 0.5\nfacing = [0, 1, 0]\nthreshold = 7\n");
    const std::string options = "site.obj --weather town.epw --from '1 Mar' --to '3 Mar' --without Tower";
    Json stored = json_from("gnomon sun site.toml");
    Json typed =
        json_from("gnomon sun " + options + " --step 9 --on '*Garden*' --grid 0.5 --facing 0,1,0 --threshold 7");
    stored["trace_ms"] = typed["trace_ms"];
    EXPECT_EQ(stored, typed);

    const std::string map = " --view irradiation --size 4x4 --eye -0.5,1,0.1 --target -0.5,0,0 -o ";
    run("gnomon render site.toml" + map + "a.npy && gnomon render " + options + map + "b.npy");
    EXPECT_EQ(values_in("a.npy"), values_in("b.npy"));
    EXPECT_THAT(values_in("a.npy"), testing::Each(testing::Lt(0)));

    const Json other = json_from("gnomon sun site.toml --date 2026-06-21 --grid 1");
    EXPECT_EQ(std::tie(other["to"], other["days"], other["grid"], other["step"]), std::tuple("2026-06-21", 1, 1, 9));
    const Json none = json_from("gnomon sun site.toml --no-study --place 0,0 --on '*Garden*' --grid 1")["all"];
    EXPECT_FALSE(none.contains("irradiation") || none.contains("hours_without"));
    expect_refusal("gnomon sun site.toml --hide Tower", 1, "site.toml: study.without");
}

TEST_F(SunCommand, AWallThatIsScaledFromItsFootStaysOnTheGround) {
    // At an equinox on the equator, a wall on the meridian takes the hours in which the sun is below its top.
    const double expected = 12 - 12 / std::numbers::pi * std::atan(100.0 / 50);
    const auto hours = [&](const std::string& line) {
        return json_from(line + " --place 0,0 --date 2026-03-20 --points points.csv")["all"]["hours"].get<double>();
    };
    folder.write("points.csv", "-50,0,0,0,1,0");
    EXPECT_NEAR(hours("gnomon sun site.obj --scale Tower=1,0.25,1 --pivot Tower=foot"), expected, 0.05);
    folder.write(
        "site.toml",
        "[[model]]\nfile = 'site.obj'\n[[object]]\nname = 'Tower'\nscale = [1, 0.25, 1]\npivot = [0, -1, 0]\n");
    EXPECT_NEAR(hours("gnomon sun site.toml"), expected, 0.05);
    EXPECT_NEAR(hours("gnomon sun site.toml --pivot Tower=middle"),
                12 - 12 / std::numbers::pi * (std::atan(250.0 / 50) - std::atan(150.0 / 50)), 0.05);
    // With X up, the foot is the low side in X.
    folder.write("cube.obj", obj_text({box({0, 0, 0}, {4, 4, 4})}));
    run("gnomon render cube.obj --up 1,0,0 --scale '*=0.25,1,1' --pivot '*=foot' --view depth --size 1x1 "
        "--eye 9,2,2 --target 0,2.001,2 -o a.npy");
    EXPECT_NEAR(values_in("a.npy").at(0), 8, 1e-3);
}

TEST_F(SunCommand, EnergyIsIrradiationTimesTheAreaInSquareMetres) {
    folder.write("town.epw", MadeUpWeather().epw());
    const std::string line = "gnomon sun site.obj --weather town.epw --date 2026-06-21 --on Tower --grid 200 --unit cm";
    const Json all = json_from(line)["all"];
    EXPECT_NEAR(all["energy"].get<double>() / all["irradiation"].get<double>(), 8 * 4, 1e-3);
    EXPECT_THAT(run(line).output, AllOf(HasSubstr(" 32 m²"), HasSubstr("Energy, kWh")));
}

TEST_F(SunCommand, TheReportListsAllThatChangedItsNumbers) {
    folder.write("parts/sheds.obj", "mtllib gone.mtl\no Shed\nv 9 0 0\nv 9 0 1\nv 9 1 0\nf 1 2 3\no Hut\nf 1 3 2\n");
    folder.write("site.toml", "[[model]]\nfile = 'site.obj'\n[[model]]\nfile = 'parts/sheds.obj'\nscale = 2\n");
    run("gnomon sun \"$PWD/site.toml\" --place 0,0 --unit m --on '*Garden*' --grid 1 --hide Shed --no-shadow Hut "
        "--move Tower=1,0,0 --turn Hut=0,30,0 --scale Tower=1,0.5,1 --pivot Tower=foot --report a.html");
    const std::string page = read_file(folder / "a.html");
    for (const char* fact : {"Hidden</dt><dd>Shed<", "No shadow</dt><dd>Hut<", "Tower by (1, 0, 0) m",
                             "Hut by (0, 30, 0) degrees", "Tower by (1, 0.5, 1), around its −Y side",
                             "sheds.obj, scaled by (2, 2, 2)", "gone.mtl is missing", "Up</dt><dd>+Y"})
        EXPECT_THAT(page, HasSubstr(fact));
    EXPECT_THAT(page.substr(0, page.find("<pre>")), Not(HasSubstr(folder.path().string())));
}

TEST_F(SunCommand, TheReportDrawsTheSceneWithoutTheObjectAndItsShadows) {
    // The tower lies within the garden's frame, so both reports have the same one.
    folder.write("site.obj", obj_text({box({-1, 0, -1}, {1, 3, 1})}) +
                                 "o Garden\nv -9 0 -9\nv -9 0 9\nv 9 0 9\nv 9 0 -9\nf -4 -3 -2 -1\n");
    const std::string line = "gnomon sun site.obj --place 50,0 --utc-offset 0 --date 2026-03-20 --grid 3 --on Garden ";
    run(line + "--without 'mesh 0' --report a.html && " + line + "--hide 'mesh 0' --report b.html");
    const auto picture = [&](const std::string& file, const std::string& caption) {
        const std::string page = read_file(folder / file);
        const size_t start = page.find("base64,", page.find("alt=\"" + caption)) + 7;
        folder.write("a.txt", page.substr(start, page.find('"', start) - start));
        run("base64 -d a.txt > a.png");
        return pixels_in("a.png");
    };
    EXPECT_TRUE(picture("a.html", "Hours") == picture("b.html", "Hours"));

    // The shadow of a box is its footprint, swept away from the sun. The frame is 800 pixels wide, and twice
    // as wide as the 15 that the sensors span.
    for (const auto& [time, angle] : {std::pair("09:00", -46.9), {"12:00", -1.9}, {"15:00", 43.1}}) {
        const std::vector<uint8_t> rgba = picture("a.html", std::string("2026-03-20, ") + time);
        double orange = 0;
        for (size_t i = 0; i < rgba.size(); i += 4) orange += rgba[i] > rgba[i + 2] + 50 ? 1 : 0;
        const double latitude = glm::radians(50.0);
        const double sweep = std::tan(latitude) + std::abs(std::tan(glm::radians(angle))) / std::cos(latitude);
        EXPECT_NEAR(orange * std::pow(2 * 15.0 / 800, 2), 2 * 3 * sweep, 0.3 * sweep) << time;
    }
}

TEST_F(SunCommand, TheProbeGivesTheSunPath) {
    const Json path = json_from(
        "gnomon probe site.obj --place 0,0 --date 2026-04-15 --eye -0.5,1,0 --target -0.5,0,0 --size 1x1 --pixel 0,0")
        ["sun_path"];
    EXPECT_NEAR(path["hours"].get<double>(), 6, 0.05);
    EXPECT_EQ(path["blockers"].at(0)["name"], "Tower");
    EXPECT_EQ(path["shared_hours"], 0);
    EXPECT_EQ(path["spells"].at(0)["blocker"], "Tower");
    EXPECT_EQ(path["spells"].back()["verdict"], "lit");
    EXPECT_EQ(path["spells"].back()["from"], "12:00");
}

TEST_F(SunCommand, TheProbeShowsHoursThatSeveralTakeAsShared) {
    folder.write("site.obj",
                 read_file(folder / "site.obj") +
                     "o Fence\nv -0.25 0 -99\nv -0.25 0 99\nv -0.25 0.25 99\nv -0.25 0.25 -99\nf 9 10 11 12\n");
    // The fence hides the sun until 9:00, and the tower behind it until noon.
    EXPECT_THAT(
        run("gnomon probe site.obj --place 0,0 --date 2026-03-20 --up 0,1,0 --eye -0.5,1,0.001 --target -0.5,0,0 "
            "--size 1x1 --pixel 0,0")
            .output,
        AllOf(testing::ContainsRegex("(2.9|3.0). h +are taken by \"Tower\""), Not(HasSubstr("taken by \"Fence")),
              testing::ContainsRegex("(2.9|3.0). h +are shared"), testing::ContainsRegex("(2.9|3.0). h +\"Fence\"")));
}

TEST_F(SunCommand, SaysWhatIsMissingOrWrong) {
    expect_refusal("gnomon sun site.obj", 2, "add --place");
    expect_refusal(study + "--from 2026-03-01", 2, "--from and --to go together");
    expect_refusal(study + "--from 2026-03-01 --to 2026-02-01", 2, "comes before");
    expect_refusal(study + "--without Towr", 2, "Tower");
    expect_refusal(study + "--grid 1e-4", 1, "million sensors");
    expect_refusal(study + "--points gone.csv", 1, "gone.csv");
}

TEST_F(SunCommand, RefusesToLeaveOutWhatBlocksNoLight) {
    expect_refusal(study + "--without Tower --hide Tower", 2, "\"Tower\" is hidden already");
    expect_refusal(study + "--without '=Garden <b>' --without Tower --no-shadow Tower", 2, "\"Tower\" casts no shadow");
    expect_refusal(study + "--without '*' --no-shadow '*'", 2, "and 1 more are hidden or cast no shadow");
    folder.write("points.csv", "-0.5,0,0,0,1,0");
    const Json some = json_from(study + "--points points.csv --without '*' --hide '=Garden <b>'");
    EXPECT_NEAR(some["all"]["hours_difference"].get<double>(), -6, 0.05);
}

TEST_F(SunCommand, StudiesMapsAndSunPathsAskWhichWayIsUp) {
    folder.write("site.obj", obj_text({quad({-9, -9, 0}, {18, 0, 0}, {0, 18, 0}), box({0, 0, 0}, {2, 2, 5})}));
    const std::string render = "gnomon render site.obj --size 2x2 --samples 1 -o a.png ";
    const std::string probe = "gnomon probe site.obj --size 1x1 --pixel 0,0 ";
    for (const std::string& line :
         {study, probe + "--place 0,0", render + "--view sky", render + "--place 0,0 --compare sun-hours"}) {
        const Answer answer = type(line);
        EXPECT_EQ(answer.status, 2) << line;
        EXPECT_THAT(answer.messages, HasSubstr("--up 0,0,1")) << line;
    }
    run(probe + "&& " + probe + "--place 0,0 --up 0,1,0");
    EXPECT_GT(json_from(study + "--up 0,0,1 --grid 3")["objects"].at(0)["hours"].get<double>(), 9);
}

TEST_F(SunCommand, ASunWithoutANorthOfItsOwnHasThePictures) {
    const auto north_in = [&](const std::string& start, const std::string& sun, const std::string& options) {
        folder.write("a.toml", start + "picture = { north = 90 }\n[[model]]\nfile = 'site.obj'\n" + sun);
        return json_from("gnomon sun a.toml --on '=Garden <b>' --grid 1" + options)["north"];
    };
    const std::string sun = "[[light]]\nkind = 'sun'\n[light.place]\nlatitude = 0\nlongitude = 0\n";
    for (const std::string format : {"", "format = 2\n"}) {
        EXPECT_EQ(north_in(format, sun, ""), 90);
        EXPECT_EQ(north_in(format, sun + "north = 0\n", ""), 0);
    }
    EXPECT_EQ(north_in("", sun, " --place 9,9"), 90);
    EXPECT_EQ(north_in("", "", " --place 9,9"), 90);
}

TEST_F(SunCommand, TakesTheShiftThatFitsTheWeatherAndStatesIt) {
    folder.write("late.epw", MadeUpWeather{.rows_zone = 0, .days = 9}.epw());
    folder.write("points.csv", "5,401,0,-1,0,0");
    const std::string weather = " site.obj --weather late.epw --date 2026-01-05 ";
    const std::string line = "gnomon sun" + weather + "--points points.csv ";
    const Json fitted = json_from(line);
    const Json unshifted = json_from(line + "--weather-shift 0");
    EXPECT_EQ(fitted["weather_shift"], 60);
    EXPECT_EQ(unshifted["weather_shift"], 0);
    EXPECT_EQ(fitted["all"], json_from(line + "--weather-shift 60")["all"]);
    // A wall that faces west gets less if the rows are taken too early.
    EXPECT_LT(unshifted["all"]["beam"], fitted["all"]["beam"]);
    const auto states_it = HasSubstr("shifted by +60 min to fit the sun");
    EXPECT_THAT(run(line + "--report a.html").output, states_it);
    EXPECT_THAT(read_file(folder / "a.html"), states_it);
    EXPECT_THAT(run("gnomon render" + weather + "--view irradiation --size 2x2 -o a.png").messages, states_it);
}

TEST_F(SunCommand, CtrlCStopsItAndKeepsTheOldFile) {
    folder.write("a.csv", "old");
    // Until it has set its handler, the signal ends it as it ends any program.
    const Answer answer = type("timeout --preserve-status -s INT 3 " + study +
                               "--from 2026-01-01 --to 2035-12-31 --step 1 --grid 2 -o a.csv");
    EXPECT_THAT(answer.status, testing::AnyOf(1, 130)) << answer.messages;
    EXPECT_EQ(read_file(folder / "a.csv"), "old");
}

}  // namespace
}  // namespace gnomon::test
