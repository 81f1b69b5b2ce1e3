// The rules of docs/architecture.md that a search of the sources can hold.
#include <fmt/format.h>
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

/// From the bottom up. A folder may include what comes before it, and itself.
const Names layers{
    "engine/platform/", "engine/support/",  "engine/user_kernel/", "engine/scene/",       "engine/study/",
    "kernels/",         "engine/settings/", "engine/formats/",     "engine/study/files/", "engine/document/",
    "engine/compute/",  "engine/bvh/",      "engine/render/",      "engine/options/",     "engine/results/",
    "python/",          "app/picture/",     "app/report/",         "app/desktop/",        "app/present/",
    "app/viewport/",    "app/ui/",          "app/viewer/",         "app/commands/",       "app/main.cpp"};

/// These lie side by side.
const std::vector<std::pair<std::string, std::string>> strangers{
    {"kernels/", "engine/platform/"},           {"kernels/", "engine/support/"},
    {"engine/compute/", "engine/formats/"},     {"engine/bvh/", "engine/formats/"},
    {"engine/render/", "engine/formats/"},      {"engine/render/", "engine/study/files/"},
    {"engine/render/", "engine/document/"},     {"app/", "python/"},
    {"app/present/", "engine/document/"},       {"app/viewport/", "engine/document/"},
    {"app/ui/", "engine/document/editor.h"},    {"app/ui/", "app/viewport/live_view.h"},
    {"app/ui/", "app/viewport/render_thread.h"}};

/// The last layer that holds the file, since a subfolder may be a higher layer than its parent.
size_t layer_of(const std::string& file) {
    size_t found = layers.size();
    for (size_t layer = 0; layer < layers.size(); ++layer) {
        if (file.starts_with(layers[layer])) found = layer;
    }
    return found;
}

bool may_include(const std::string& file, const std::string& header, bool is_ours) {
    static const std::regex of_a_window("imgui|GLFW|glad|GL/|vulkan");
    if (!is_ours)
        return file.starts_with("app/") || file.starts_with("engine/platform/") ||
               !std::regex_search(header, of_a_window);
    const auto forbids = [&](const auto& pair) {
        return file.starts_with(pair.first) && header.starts_with(pair.second);
    };
    return layer_of(header) <= layer_of(file) && layer_of(file) < layers.size() &&
           std::none_of(strangers.begin(), strangers.end(), forbids);
}

using Graph = std::map<std::string, std::set<std::string>>;

/// What is left after taking away, again and again, each folder that includes no other.
Graph cycles_in(Graph graph) {
    const auto is_free = [&](const auto& folder) {
        return std::none_of(folder.second.begin(), folder.second.end(),
                            [&](const std::string& other) { return other != folder.first && graph.contains(other); });
    };
    while (std::erase_if(graph, is_free) > 0) {
    }
    return graph;
}

std::map<std::string, std::string> sources() {
    std::map<std::string, std::string> all;
    for (const char* folder : {"app", "engine", "kernels", "python"}) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(fs::path(GNOMON_SOURCES) / folder)) {
            if (entry.is_regular_file())
                all[fs::relative(entry.path(), GNOMON_SOURCES).generic_string()] = read_file(entry.path());
        }
    }
    return all;
}

struct Include {
    std::string header;
    bool is_ours;
};

std::vector<Include> includes_in(const std::string& text) {
    constexpr std::string_view start = "#include ";
    std::vector<Include> includes;
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
        if (!line.starts_with(start)) continue;
        const size_t first = start.size() + 1;
        includes.push_back({line.substr(first, line.find_first_of("\">", first) - first), line[start.size()] == '"'});
    }
    return includes;
}

/// The chain of includes by which the file reaches one of OpenCL's headers, or an empty string if it reaches none.
std::string chain_to_opencl(const std::string& file, const std::map<std::string, std::string>& all,
                            std::set<std::string>& visited) {
    if (file.starts_with("CL/") || file.starts_with("OpenCL/")) return file;
    if (!all.contains(file) || !visited.insert(file).second) return "";
    for (const Include& include : includes_in(all.at(file))) {
        const std::string chain = chain_to_opencl(include.header, all, visited);
        if (!chain.empty()) return fmt::format("{} -> {}", file, chain);
    }
    return "";
}

TEST(Design, TheInterfaceReachesNoHeaderOfOpenCl) {
    const std::map<std::string, std::string> all = sources();
    const auto chain_from = [&](const std::string& file) {
        std::set<std::string> visited;
        return chain_to_opencl(file, all, visited);
    };
    size_t checked = 0;
    for (const auto& [file, text] : all) {
        if (!file.starts_with("app/ui/")) continue;
        EXPECT_EQ(chain_from(file), "");
        ++checked;
    }
    EXPECT_GT(checked, 50U);
    EXPECT_THAT(chain_from("app/viewport/render_thread.h"), testing::HasSubstr("engine/platform/opencl.h -> "));
}

TEST(Design, IncludesRunOneWay) {
    size_t checked = 0;
    Graph folders;
    for (const auto& [file, text] : sources()) {
        for (const auto& [header, is_ours] : includes_in(text)) {
            EXPECT_TRUE(may_include(file, header, is_ours)) << file << ": " << header;
            if (is_ours) folders[fs::path(file).parent_path()].insert(fs::path(header).parent_path());
            ++checked;
        }
    }
    EXPECT_GT(checked, 500U);
    EXPECT_THAT(cycles_in(folders), testing::IsEmpty());
    EXPECT_EQ(cycles_in({{"a", {"b"}}, {"b", {"a", "c"}}, {"c", {"c"}}}).size(), 2);
    EXPECT_FALSE(may_include("engine/bvh/a.h", "engine/render/b.h", true));
    EXPECT_FALSE(may_include("app/present/a.h", "app/ui/b.h", true));
    EXPECT_FALSE(may_include("python/core/a.h", "app/commands/b.h", true));
    EXPECT_FALSE(may_include("engine/document/a.h", "engine/render/b.h", true));
    EXPECT_FALSE(may_include("engine/render/a.h", "imgui.h", false));
}

TEST(Design, OnlyTheLauncherEnqueuesKernels) {
    Names callers;
    for (const auto& [file, text] : sources()) {
        if (text.find("clEnqueueNDRangeKernel") != std::string::npos) callers.push_back(file);
    }
    EXPECT_THAT(callers, testing::ElementsAre("engine/compute/local_backend.cpp"));
}

TEST(Design, OnlyOneFolderKnowsTheOperatingSystem) {
    const std::regex of_a_system(
        R"(_WIN32|__APPLE__|__linux__|__GLIBC__|<(sys/|unistd|dlfcn|fcntl|windows)|"/(etc|proc|sys)/)");
    std::set<std::string> folders;
    for (const auto& [file, text] : sources()) {
        if (std::regex_search(text, of_a_system)) folders.insert(fs::path(file).parent_path());
    }
    EXPECT_THAT(folders, testing::ElementsAre("engine/platform"));
}

}  // namespace
}  // namespace gnomon::test
