// The sun's place and time, as the options and the scene file give them.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "tests/app/user.h"

namespace gnomon::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

class SunClock : public User {
protected:
    /// With those keys in the sun's place.
    std::string render(const std::string& keys, const std::string& options = "") {
        folder.write("yard.toml", "[[sphere]]\n[[light]]\nkind = 'sun'\nplace = { " + keys + " }\n");
        return "gnomon render yard.toml -o a.png --size 4x4 --samples 1 " + options;
    }

    std::string moment(const std::string& keys, const std::string& options = "") {
        const json place = json::parse(run(render(keys, options) + " --json").output)["place"];
        return fmt::format("{} {} {} {}", place["date"].get<std::string>(), place["time"].get<std::string>(),
                           place["zone"].dump(), place["utc_offset"].get<double>());
    }

    const std::string madrid = "latitude = 40.4, longitude = -3.7";
};

TEST_F(SunClock, IsThePlacesOwnUnlessAZoneOrAnOffsetIsGiven) {
    EXPECT_EQ(moment(madrid), R"(2026-06-21 12:00 "Europe/Madrid" 2)");
    EXPECT_EQ(moment(madrid, "--date 21.12.2026 --time 3pm"), R"(2026-12-21 15:00 "Europe/Madrid" 1)");
    EXPECT_EQ(moment(madrid + ", utc_offset = 0"), "2026-06-21 12:00 null 0");
    EXPECT_EQ(moment(madrid + ", utc_offset = 0", "--zone europe/london"), R"(2026-06-21 12:00 "Europe/London" 1)");
    EXPECT_EQ(moment(madrid + ", zone = 'Asia/Tokyo'", "--utc-offset +05:30"), "2026-06-21 12:00 null 5.5");
    EXPECT_THAT(run(render(madrid)).messages, HasSubstr("2026-06-21 12:00 (Europe/Madrid, UTC+02:00)"));
    EXPECT_EQ(type(render(madrid, "--zone UTC --utc-offset 1")).status, 2);
}

TEST_F(SunClock, AnotherPlaceKeepsTheScenesDateAndTime) {
    EXPECT_EQ(
        moment("latitude = '40.4 N', longitude = '3°42′W', date = '1 March 2026', time = 09:15:00, utc_offset = 1",
               "--place '40.71 N, 74.01 W'"),
        R"(2026-03-01 09:15 "America/New_York" -5)");
}

TEST_F(SunClock, ATimeThatMayBeAClockOrANumberIsNeverTakenInSilence) {
    EXPECT_EQ(moment(madrid + ", time = 14.5"), R"(2026-06-21 14:30 "Europe/Madrid" 2)");
    EXPECT_THAT(run(render(madrid + ", time = 14.25")).messages,
                AllOf(HasSubstr("warning"), HasSubstr("14:25 or 14:15")));
    const Answer refused = type(render("latitude = '40.4°', longitude = 0, time = 14.30"));
    EXPECT_EQ(refused.status, 1);
    EXPECT_THAT(refused.messages, AllOf(HasSubstr("yard.toml: line 4"), HasSubstr("14:30 or 14:18")));
    EXPECT_EQ(type(render(madrid, "--time 14.30")).status, 2);
    EXPECT_THAT(type(render(madrid, "--date 01/02/2026")).messages, HasSubstr("day or the month first"));
}

}  // namespace
}  // namespace gnomon::test
