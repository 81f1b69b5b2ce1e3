// The rules of docs/architecture.md that a search of the sources can hold.
#include <gmock/gmock.h>

#include <map>
#include <regex>
#include <set>
#include <sstream>

#include "engine/support/files.h"

namespace gnomon::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

/// Each folder may include itself, and these.
const std::map<std::string, Names> below{
    {"platform/", {}},
    {"engine/support/", {}},
    {"engine/scene/", {"engine/support/"}},
    {"kernels/", {"engine/scene/math.h"}},
    {"engine/formats/", {"engine/support/", "engine/scene/", "kernels/common/ray_types.h"}},
    {"engine/compute/", {"engine/support/", "engine/scene/", "kernels/"}},
    {"engine/bvh/", {"engine/support/", "engine/scene/", "kernels/", "engine/compute/"}},
    {"engine/render/", {"engine/support/", "engine/scene/", "kernels/", "engine/compute/", "engine/bvh/"}},
    {"engine/document/", {"engine/support/", "engine/scene/", "engine/formats/", "engine/render/settings.h"}},
    {"app/present/", {"engine/support/", "engine/compute/", "engine/render/film/target.h"}},
    {"app/", {"engine/", "kernels/"}},
};

bool may_include(const std::string& file, const std::string& header, bool is_ours) {
    static const std::regex of_a_window("imgui|GLFW|epoxy|GL/|vulkan");
    if (!is_ours)
        return file.starts_with("app/") || file.starts_with("platform/") || !std::regex_search(header, of_a_window);
    if (header.starts_with("platform/")) return !file.starts_with("kernels/");
    // Backwards, so that a folder comes before the one that holds it.
    const auto rule =
        std::find_if(below.rbegin(), below.rend(), [&](const auto& each) { return file.starts_with(each.first); });
    const auto holds_it = [&](const std::string& folder) { return header.starts_with(folder); };
    return rule != below.rend() &&
           (holds_it(rule->first) || std::any_of(rule->second.begin(), rule->second.end(), holds_it));
}

std::map<std::string, std::string> sources() {
    std::map<std::string, std::string> all;
    for (const char* folder : {"app", "engine", "kernels", "platform"}) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(fs::path(GNOMON_SOURCES) / folder)) {
            if (entry.is_regular_file())
                all[fs::relative(entry.path(), GNOMON_SOURCES).generic_string()] = read_file(entry.path());
        }
    }
    return all;
}

TEST(Design, IncludesRunOneWay) {
    constexpr std::string_view start = "#include ";
    size_t checked = 0;
    for (const auto& [file, text] : sources()) {
        std::istringstream lines(text);
        for (std::string line; std::getline(lines, line);) {
            if (!line.starts_with(start)) continue;
            EXPECT_TRUE(may_include(file, line.substr(start.size() + 1), line[start.size()] == '"'))
                << file << ": " << line;
            ++checked;
        }
    }
    EXPECT_GT(checked, 500U);
    EXPECT_FALSE(may_include("engine/bvh/a.h", "engine/render/b.h", true));
    EXPECT_FALSE(may_include("app/present/a.h", "app/window/b.h", true));
    EXPECT_FALSE(may_include("engine/render/a.h", "imgui.h", false));
}

TEST(Design, OnlyTheLauncherEnqueuesKernels) {
    Names callers;
    for (const auto& [file, text] : sources()) {
        if (text.find("clEnqueueNDRangeKernel") != std::string::npos) callers.push_back(file);
    }
    EXPECT_THAT(callers, testing::ElementsAre("engine/compute/launcher.cpp"));
}

TEST(Design, OnlyOneFolderKnowsTheOperatingSystem) {
    const std::regex of_a_system(
        R"(_WIN32|__APPLE__|__linux__|__GLIBC__|<(sys/|unistd|dlfcn|fcntl|windows)|"/(etc|proc|sys)/)");
    std::set<std::string> folders;
    for (const auto& [file, text] : sources()) {
        if (std::regex_search(text, of_a_system)) folders.insert(fs::path(file).parent_path());
    }
    EXPECT_THAT(folders, testing::ElementsAre("platform"));
}

}  // namespace
}  // namespace gnomon::test
