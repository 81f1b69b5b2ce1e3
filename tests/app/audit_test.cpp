#include <nlohmann/json.hpp>

#include "tests/app/user.h"

namespace gnomon::test {
namespace {

using nlohmann::json;
using testing::HasSubstr;

class AuditCommand : public User {
protected:
    static std::string example(const std::string& name) {
        return "'" + (std::filesystem::path(GNOMON_KERNELS).parent_path() / "assets/faults" / name).string() + "'";
    }

    json only_finding(const std::string& arguments) const {
        const Answer answer = type("gnomon audit --json " + arguments);
        EXPECT_EQ(answer.status, 1) << answer.messages;
        const json findings = json::parse(answer.output)["findings"];
        EXPECT_EQ(findings.size(), 1U) << findings;
        return findings.at(0);
    }
};

TEST_F(AuditCommand, FindsTheManualsThreeFaultsAndNothingOnceTheyAreMended) {
    const json stray = only_finding(example("leftover.toml"));
    EXPECT_EQ(stray["kind"], "stray-blocker");
    EXPECT_EQ(stray["hide"], json{"Cube.001"});
    EXPECT_NEAR(stray["position"][1].get<double>(), 8, 1e-3);
    EXPECT_THAT(run("gnomon audit --hide Cube.001 " + example("leftover.toml")).output, HasSubstr("No fault found"));

    const json globe = only_finding(example("globe.toml"));
    EXPECT_EQ(globe["kind"], "enclosed-light");
    EXPECT_EQ(globe["light"], "Bulb");
    EXPECT_EQ(globe["objects"], json{"Lamp globe"});
    EXPECT_EQ(
        json::parse(run("gnomon audit --json --no-shadow 'Lamp globe' " + example("globe.toml")).output)["findings"],
        json::array());

    const json crate = only_finding(example("crate.toml"));
    EXPECT_EQ(crate["kind"], "smoothed-edge");
    EXPECT_TRUE(crate["light"].is_null());
}

TEST_F(AuditCommand, PrintsNamesAsTheyAreAndAViewInWhichTheProbeNamesTheSameFault) {
    const std::string crate = "v 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nf -4 -3 -2 -1\n";
    folder.write("twice.obj", "o {0} %s\n" + crate + "o 表\n" + crate);
    const Answer answer = type("gnomon audit twice.obj");
    EXPECT_EQ(answer.status, 1);
    EXPECT_THAT(answer.output, HasSubstr("\"表\" lies exactly on \"{0} %s\""));
    const size_t start = answer.output.find("--eye");
    const std::string view = answer.output.substr(start, answer.output.find('\n', start) - start);
    const json probe = json::parse(run("gnomon probe twice.obj --json --size 1x1 --pixel 0,0 " + view).output);
    EXPECT_THAT((std::array{probe["hit"]["name"], probe["doubled_face"]["twin"]["name"]}),
                testing::UnorderedElementsAre(json("表"), json("{0} %s")));
}

}  // namespace
}  // namespace gnomon::test
