#include <gmock/gmock.h>

#include <map>

#include "engine/support/embedded.h"
#include "tests/support/process.h"

namespace gnomon {
std::span<const EmbeddedFile> embedded_kernels();
}

namespace gnomon::test {
namespace {

using testing::HasSubstr;

/// The parts of every_kernel.cpp, and the kernels that each must run.
const std::map<std::string, Words> parts{
    {"frame",
     {"trace_primary", "trace_shadows", "shade", "inspect", "trace_shares", "catch_shadows", "outline_section",
      "develop"}},
    {"own", {"add_picture", "summarize_film", "compare_pictures", "read_clock"}},
    {"glass", {"trace_and_shade", "trace_shares", "trace_blockers"}},
    {"exhaustive", {"trace_exhaustively", "list_primary_rays", "list_shadow_rays", "note_blockers"}},
    {"probe", {"list_probe_rays", "log_traversal", "trace_past"}},
    {"paths",
     {"start_paths", "trace_from_eye", "extend_paths", "scatter_paths", "connect_paths", "connect_through_glass",
      "gather_light", "finish_paths", "note_guides", "reproject", "gauge_noise", "smooth_light", "tabulate_albedo"}},
    {"instances",
     {"deform", "refit_leaves", "refit_nodes", "make_tlas_leaves", "cluster_tlas_leaves", "extend_paths",
      "trace_exhaustively"}},
    {"beams", {"trace_rays", "trace_primary", "trace_shadows"}},
    {"packets", {"trace_rays", "trace_primary", "trace_shadows"}},
    {"subgroups", {"trace_rays"}},
    {"instanced_subgroups", {"trace_rays"}},
    {"lamps", {"trace_shadows", "shade"}},
    {"sensors", {"trace_sensors", "trace_shares", "trace_occluders"}},
    {"rays", {"trace_rays", "cast_rays", "recast_rays"}},
    {"wide", {"trace_rays"}},
    {"sorts", {"sum_tiles", "scan_tiles", "count_digits", "move_by_digit"}},
    {"builder",
     {"pair_triangles", "code_leaves", "bitonic_sort", "make_leaves", "merge_clusters", "gather_clusters",
      "collapse_level"}},
};

/// Oclgrind exits with 0 whatever it finds, so its messages are the verdict. Its check for uninitialised values only
/// works on kernels that are not optimised, and not with a TLAS: when the host writes a part of a buffer, Oclgrind
/// takes all beyond that part for uninitialised, whatever kernels store there.
Process under_oclgrind(const std::string& part) {
    Words command{"oclgrind",     "--check-api", "--data-races",    "--uniform-writes",
                  "--max-errors", "5",           "--build-options", "-cl-opt-disable"};
    if (!part.starts_with("instance")) command.emplace_back("--uninitialized");
    command.insert(command.end(), {GNOMON_EVERY_KERNEL, part});
    return Process(command);
}

class Oclgrind : public testing::TestWithParam<std::pair<const std::string, Words>> {};

TEST_P(Oclgrind, FindsNoRaceBadAccessOrUninitialisedRead) {
    if (!is_installed("oclgrind")) GTEST_SKIP() << "needs oclgrind";
    Process run = under_oclgrind(GetParam().first);
    EXPECT_EQ(run.status(), 0);
    EXPECT_EQ(run.messages(), "");
    for (const std::string& kernel : GetParam().second)
        EXPECT_THAT(run.output(), HasSubstr(kernel + " ran on Oclgrind"));
}

INSTANTIATE_TEST_SUITE_P(Kernels, Oclgrind, testing::ValuesIn(parts),
                         [](const auto& part) { return part.param.first; });

TEST(OclgrindCheck, SeesAPlantedFault) {
    if (!is_installed("oclgrind")) GTEST_SKIP() << "needs oclgrind";
    Process run = under_oclgrind("broken");
    run.status();
    EXPECT_THAT(run.messages(), testing::AnyOf(HasSubstr("data race"), HasSubstr("Uninitialized")));
}

TEST(OclgrindCheck, CoversEveryKernel) {
    Words covered;
    for (const auto& [part, kernels] : parts) covered.insert(covered.end(), kernels.begin(), kernels.end());
    constexpr std::string_view start = "\nkernel void ";
    for (const EmbeddedFile& file : embedded_kernels()) {
        for (size_t at = file.bytes.find(start); at != std::string_view::npos; at = file.bytes.find(start, at)) {
            at += start.size();
            EXPECT_THAT(covered, testing::Contains(file.bytes.substr(at, file.bytes.find('(', at) - at)));
        }
    }
}

}  // namespace
}  // namespace gnomon::test
