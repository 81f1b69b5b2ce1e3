// The kernels and commands of docs/kernels.md, run as they stand there.
#include <regex>

#include "engine/support/files.h"
#include "engine/support/text.h"
#include "tests/app/user.h"

namespace gnomon::test {
namespace {

using Tutorial = User;

std::vector<std::string> blocks_in(const std::string& page, const std::string& language) {
    std::vector<std::string> blocks;
    const std::string fence = "```" + language + "\n";
    for (size_t at = page.find(fence); at != std::string::npos; at = page.find(fence, at)) {
        at += fence.size();
        blocks.push_back(page.substr(at, page.find("```", at) - at));
    }
    return blocks;
}

TEST_F(Tutorial, ItsCommandsDoWhatItSays) {
    const std::string page = read_file(GNOMON_KERNELS "/../docs/kernels.md");
    for (const std::string& source : blocks_in(page, "c")) {
        std::smatch name;
        ASSERT_TRUE(std::regex_search(source, name, std::regex("kernel void (\\w+)")));
        folder.write(name.str(1) + ".cl", source);
    }
    EXPECT_THAT(read_file(GNOMON_KERNELS "/../assets/kernels/occlusion.cl"),
                testing::EndsWith(read_file(folder / "occlusion.cl")));

    std::string said;
    for (const std::string& block : blocks_in(page, "sh")) {
        for (const std::string_view line : split(block, '\n')) {
            // The window has tests of its own.
            if (line.empty() || line.starts_with("gnomon model.glb")) continue;
            const size_t comment = line.find("# ");
            const Answer answer = type(std::string(line.substr(0, comment)) + " --size 128x64");
            EXPECT_EQ(answer.status, comment == std::string_view::npos ? 0 : 1) << line << answer.messages;
            if (comment != std::string_view::npos) {
                EXPECT_THAT(answer.output, testing::HasSubstr(line.substr(comment + 2)));
            }
            said += answer.output + answer.messages;
        }
    }
    EXPECT_THAT(said, testing::AllOf(testing::HasSubstr("occlusion.cl:11"), testing::HasSubstr("Line 10")));
    // The rings are brightest in the middle, and darkest half a pitch from there.
    const std::vector<uint8_t> rings = pixels_in("rings.png");
    EXPECT_EQ(rings.at(size_t{4} * (32 * 128 + 64)), 255);
    EXPECT_EQ(rings.at(size_t{4} * (32 * 128 + 94)), 0);
}

}  // namespace
}  // namespace gnomon::test
