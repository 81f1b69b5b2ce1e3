// In each source, "<-" marks the line that the check must name.
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "engine/support/files.h"
#include "tests/app/user.h"
#include "tests/support/process.h"

namespace gnomon::test {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;

const std::filesystem::path example_kernels = std::filesystem::path(GNOMON_KERNELS).parent_path() / "assets/kernels";

struct Planted {
    std::string name;
    std::string kind;  ///< empty for a sound kernel
    std::string words;
    std::string body;
    std::string helpers;
    std::string options = "--size 44x27";
};

void PrintTo(const Planted& planted, std::ostream* out) {
    *out << planted.name;
}

std::string source_of(const Planted& planted) {
    const bool has_scene = planted.body.find("scene") != std::string::npos;
    const bool shares = planted.body.find("shared") != std::string::npos;
    return fmt::format(
        "{}{}\n"
        "kernel void planted(global float4* image, uint2 size, uint sample{}{}) {{\n"
        "    const uint x = get_global_id(0), y = get_global_id(1), at = y * size.x + x;\n"
        "    const uint own = get_local_id(1) * get_local_size(0) + get_local_id(0);\n"
        "    const bool inside = x < size.x && y < size.y;\n"
        "{}\n}}\n",
        has_scene ? "#include \"gnomon.h\"\n" : "", planted.helpers, shares ? ", local float* shared" : "",
        has_scene ? ", SCENE" : "", planted.body);
}

int marked_line(std::string_view source) {
    const std::string_view before = source.substr(0, source.find("// <-"));
    return 1 + static_cast<int>(std::count(before.begin(), before.end(), '\n'));
}

class Check : public User {
protected:
    json check(const std::string& arguments, int status, bool hides_oclgrind = false) const {
        // A driver may need the system's linker, so the PATH keeps that.
        const std::string prefix =
            hides_oclgrind ? "mkdir -p bin; ln -sf $(command -v gnomon) $(command -v ld) bin; PATH=$PWD/bin " : "";
        const Answer answer = type(prefix + "gnomon check --json " + arguments);
        EXPECT_EQ(answer.status, status) << answer.output << answer.messages;
        return json::parse(answer.output);
    }

    static void expect_one(const json& report, const Planted& planted, const std::string& file, const json& line) {
        ASSERT_EQ(report["findings"].size(), 1U) << report.dump(1);
        const json& finding = report["findings"][0];
        EXPECT_EQ(finding["kind"], planted.kind) << finding.dump(1);
        EXPECT_EQ(finding["line"], line) << finding.dump(1);
        EXPECT_EQ(finding["file"], line.is_null() ? json() : json(file));
        EXPECT_THAT(finding["explanation"].get<std::string>(), HasSubstr(planted.words));
    }

    void expect_verdict(const Planted& planted, bool hides_oclgrind) const {
        const std::string source = source_of(planted);
        folder.write("my kernel.cl", source);
        const json report =
            check("--kernel 'my kernel.cl' " + planted.options, planted.kind.empty() ? 0 : 1, hides_oclgrind);
        EXPECT_EQ(report["oclgrind"], !hides_oclgrind);
        if (hides_oclgrind) {
            EXPECT_THAT(report["note"].get<std::string>(), HasSubstr("Oclgrind is not installed"));
        }
        if (planted.kind.empty()) {
            EXPECT_EQ(report["findings"], json::array());
            EXPECT_THAT(report["note"].dump(), testing::Not(HasSubstr("cannot run")));
        } else {
            expect_one(report, planted, "my kernel.cl",
                       hides_oclgrind && planted.kind == "race" ? json() : json(marked_line(source)));
        }
    }
};

const std::string sync_line = "\nbarrier(CLK_LOCAL_MEM_FENCE);\n";

// clang-format off
/// The check must find these with Oclgrind and without.
const std::vector<Planted> plain_faults{
    {"NoBoundsTest", "out-of-bounds", "has only 1188 elements", "image[at] = 1; // <-"},
    {"FarWriteAtOnePixel", "out-of-bounds", "pixel 77,33 writes element 100000000 of image",
     "if (inside) image[at] = 1;\nif (x == 77 && y == 33) image[100000000] = 0; // <-", "", "--size 400x300"},
    {"StackAtOnePixel", "out-of-bounds", "element 4 of stack",
     "int stack[4] = {0}, top = 0;\nfor (int i = 0; i < (x == 77 && y == 33 ? 5 : 3); ++i)\nstack[top++] = i; // <-\n"
     "if (inside) image[at] = stack[x % 4];", "", "--size 400x300"},
    {"EveryItemWritesALocal", "race", "work-item",
     "local float value;\nvalue = x + y; // <-" + sync_line + "if (inside) image[at] = value;"},
    {"NoBarrier", "race", "barrier", "shared[own] = x + 1; // <-\nif (inside) image[at] = shared[(own + 1) % 64];"},
    {"AddsToTheImage", "uninitialized", "before the kernel ran", "if (inside) image[at] += 0.5f; // <-"},
    {"SumWithNoStart", "uninitialized", "sum",
     "float sum;\nif (inside) image[at] = sum + x; // <-"},
    {"EarlyReturn", "unwritten", "the first at 31,0",
     "if (!inside) return;\nif (x > 30) return; // <-\nimage[at] = 1;"},
    {"RootOfANegative", "not-finite", "root is NaN",
     "const float root = sqrt(20.0f - x); // <-\nconst float3 color = root * 2;\nif (inside) image[at] = (float4)(color, 1);"},
    {"CounterNeverReachesItsEnd", "endless", "still running",
     "float sum = 0;\nfor (int i = 0; i < 3; ++i) sum += i;\nfor (uint i = 2 * x; i != 1; i += 2) // <-\nsum = sin(sum + i);\n"
     "if (inside) image[at] = sum;", "", "--size 44x27 --time-limit 0.5"},
};

const std::vector<Planted> simulated_faults{
    {"OffByOneTest", "out-of-bounds", "outside the 44x27 picture", "if (x <= size.x && y <= size.y)\nimage[at] = 1; // <-"},
    {"WriteBeforeTheImage", "out-of-bounds", "element -1 of image", "if (inside) image[at - 1] = 1; // <-"},
    {"ReadPastTheImage", "out-of-bounds", "reads element", "if (inside) image[at] = image[at + size.x * size.y]; // <-"},
    {"LocalArgumentTooSmall", "out-of-bounds", "shared has only 64 elements",
     "shared[2 * own] = x; // <-" + sync_line + "if (inside) image[at] = shared[2 * own];"},
    {"LocalArrayForAnotherGroup", "out-of-bounds", "16x16, which is 256 work-items",
     "local float tile[64];\ntile[own] = x; // <-" + sync_line + "if (inside) image[at] = tile[own];", "", "--size 44x27 --work-group 16x16"},
    {"RowOfATile", "out-of-bounds", "element 8 of tile[",
     "local float tile[9][8];\ntile[get_local_id(1)][get_local_id(0) + 1] = x; // <-" + sync_line + "if (inside) image[at] = tile[1][1];"},
    {"StackInAHelper", "out-of-bounds", "declares only entries[3]",
     "int entries[3], top = 0;\nfor (int i = 0; i < 4; ++i) push(entries, &top, i);\nif (inside) image[at] = entries[x % 3];",
     "void push(int* stack, int* top, int value) {\nstack[(*top)++] = value; // <-\n}"},
    {"StackInAStruct", "out-of-bounds", "element 4 of s.items",
     "Stack s = {{0}, 0};\nfor (uint i = 0; i < 5; ++i)\ns.items[i] = i; // <-\nif (inside) image[at] = s.items[x % 4];",
     "typedef struct { int items[4]; int top; } Stack;"},
    {"ConstantTable", "out-of-bounds", "reads element 3 of table", "if (inside) image[at] = table[x % 4]; // <-",
     "constant float table[3] = {1, 2, 3};"},
    {"TableOfObjects", "out-of-bounds", "shades has only 3",
     "const float shades[3] = {0.2f, 0.5f, 1};\nconst Hit hit = closest_hit(scene, camera_ray(scene, (uint2)(x, y)));\n"
     "const float shade = shades[3 + hit.found]; // <-\nif (inside) image[at] = shade;", "", "--size 8x8"},

    {"CountWithoutAtomics", "race", "count",
     "local int count;\nif (own == 0) count = 0;" + sync_line + "count += 1; // <-" + sync_line + "if (inside) image[at] = count;"},
    {"ReductionWithoutBarrier", "race", "an element of shared",
     "shared[own] = x;" + sync_line + "for (uint step = 32; step > 0; step /= 2)\nif (own < step) shared[own] += shared[own + step]; // <-" +
     sync_line + "if (inside) image[at] = shared[0];"},
    {"WrongFence", "race", "CLK_LOCAL_MEM_FENCE",
     "shared[own] = x; // <-\nbarrier(CLK_GLOBAL_MEM_FENCE);\nif (inside) image[at] = shared[63 - own];"},
    {"TwoItemsOnePixel", "race", "an element of image", "if (inside) image[at / 2] = x; // <-", "", "--size 640x360"},
    {"RaceBetweenGroups", "race", "an element of image",
     "if (inside && at > 0) image[at] = 1;\nif (own == 0) image[0] = x + y; // <-"},
    {"RaceInOneGroup", "race", "pixel 73,32 writes an element of shared on line 8 of my kernel.cl, and the work-item of pixel 72,32",
     "shared[own] = 0;" + sync_line + "if (x / 2 == 36 && y == 32) shared[0] = x; // <-" + sync_line + "if (inside) image[at] = shared[0];",
     "", "--size 400x300"},

    {"ReturnBeforeBarrier", "barrier", "Only 12 of a work-group's 64",
     "if (!inside) return;\nshared[own] = x;\nbarrier(CLK_LOCAL_MEM_FENCE); // <-\nimage[at] = shared[0];"},
    {"BarrierInABranch", "barrier", "Only 32",
     "shared[own] = x;\nif (own < 32)\nbarrier(CLK_LOCAL_MEM_FENCE); // <-\nif (inside) image[at] = shared[own];"},
    {"BarrierInAnUnevenLoop", "barrier", "equally often",
     "shared[own] = x;\nfor (uint i = 0; i <= own % 2; ++i)\nbarrier(CLK_LOCAL_MEM_FENCE); // <-\nif (inside) image[at] = shared[own];"},
    {"TwoBarriers", "barrier", "others of its work-group",
     "if (own == 0) barrier(CLK_LOCAL_MEM_FENCE);\nelse barrier(CLK_LOCAL_MEM_FENCE); // <-\nif (inside) image[at] = 1;"},

    {"SetOnOnePath", "uninitialized", "shade (line 6)", "float shade;\nif (x > 5) shade = 1;\nif (inside) image[at] = shade; // <-"},
    {"LocalNeverWritten", "uninitialized", "shared",
     "if (own < 32) shared[own] = x;" + sync_line + "if (inside) image[at] = shared[63 - own]; // <-"},
    {"HalfAVector", "uninitialized", "half_set", "float2 half_set;\nhalf_set.x = x;\nif (inside) image[at] = (float4)(1, half_set, 1); // <-"},
    {"BranchOnGarbage", "uninitialized", "flags", "int flags[4];\nflags[0] = 1;\nfloat v = 0;\nif (flags[x % 4]) // <-\nv = sin(1.0f + x);\nif (inside) image[at] = v;"},

    {"BranchSkipsTheStore", "unwritten", "skip the store", "if (inside) {\nif (x != y) // <-\nimage[at] = 1;\n}"},
    {"NoAlpha", "unwritten", "leaves out a channel", "if (inside)\nimage[at].xyz = (float3)(1); // <-"},
    {"LastColumn", "unwritten", "27 pixels", "if (x >= size.x - 1 || y >= size.y) return; // <-\nimage[at] = 1;"},

    {"NanInAHelper", "not-finite", "the result of height",
     "float harmless = sqrt(-1.0f - x);\nfloat h = height(x * 0.1f);\nif (harmless > 0) h = 0;\nif (inside) image[at] = h;",
     "float height(float r) {\nreturn sqrt(1 - r * r); // <-\n}"},
    {"NanInAnArgument", "not-finite", "acos",
     "const float a = twice(1);\nconst float b = twice(acos(x * 0.1f)); // <-\nif (inside) image[at] = a + b;",
     "float twice(float v) {\nconst float sum = v + v;\nreturn sum;\n}"},
    {"DivisionByZero", "not-finite", "the first at 10,0", "float glow = 0;\nglow += 1 / fabs(x - 10.0f); // <-\nif (inside) image[at] = glow;"},
    {"IntegerDivisionByZero", "not-finite", "pixel 10,",
     "const float2 v = (float2)(x) / (float2)(y + 1.0f) / (float)size.x;\nif (inside) image[at] = v.x + 100 / (x - 10); // <-"},
    {"IndexInAMacro", "out-of-bounds", "element 4 of row", "int row[4] = {0};\nif (inside) image[at] = AT(row, x == 33 && y == 9 ? 4 : x % 4); // <-",
     "#define AT(array, i) array[i]"},
    {"LoopInAMacro", "endless", "was still running", "float v = 0;\nFOR(i, 2) v += 1;\nFOR(i, x) v += sin(v); // <-\nif (inside) image[at] = v;",
     "#define FOR(i, n) \\\n for (uint i = 0; i != (n); i += 2)", "--size 44x27 --time-limit 0.5"},
    {"NanInALaterSample", "not-finite", "is NaN", "const float v = log(1.5f - sample); // <-\nif (inside) image[at] = v;"},
    {"NanFromANeighbour", "not-finite", "is NaN",
     "shared[own] = sqrt(own - 0.5f); // <-" + sync_line + "const float other = shared[63 - own];\nif (inside) image[at] = other;"},

    {"EndlessAtOnePixel", "endless", "pixel 21,13",
     "const float v = settle(x == 21 && y == 13 ? 2 : 0.5f);\nif (inside) image[at] = v;",
     "float settle(float v) {\ndo { // <-\nfor (int i = 0; i < 2; ++i) v *= v;\n} while (v > 0.1f);\nreturn v;\n}", "--size 44x27 --time-limit 0.5"},
};

const std::vector<Planted> sound_kernels{
    {"ReductionOfStructs", "", "",
     "local Entry entries[64];\nEntry e;\ne.color = (float3)(x, y, 1);\ne.count = 1;\nentries[own] = e;\n"
     "for (uint step = 32; step > 0; step /= 2) {" + sync_line + "if (own < step) entries[own].color += entries[own + step].color;\n}" + sync_line +
     "if (!inside) return;\nimage[at].xyz = entries[0].color;\nimage[at].w = entries[1].count;\nimage[at] *= 0.5f;",
     "typedef struct { float3 color; char count; } Entry;"},
    {"TiledBlurWithClampedPadding", "", "",
     "local float tile[10][10];\nconst int2 corner = (int2)(get_group_id(0), get_group_id(1)) * 8 - 1;\n"
     "for (uint i = own; i < 100; i += 64) tile[i / 10][i % 10] = sin((float)(corner.x + i % 10)) * (corner.y + (int)i / 10);" + sync_line +
     "const uint cx = min(x, size.x - 1), cy = min(y, size.y - 1);\nfloat sum = 0;\nEACH (v) EACH (u) sum += tile[cy % 8 + v][cx % 8 + u];\n"
     "image[cy * size.x + cx] = sum / 9;", "#define EACH(i) for (int i = 0; i < 3; ++i)"},
    {"Atomics", "", "",
     "local uint next;\nif (own == 0) next = 0;" + sync_line + "const uint turn = atomic_inc(&next);\nif (inside) image[at] = turn;"},
    {"MarcherWithHarmlessInfinities", "", "",
     "if (!inside) return;\nconst float3 d = normalize((float3)(x - 22.0f, y - 13.0f, 30));\nfloat nearest = INFINITY, t = 0, whole;\n"
     "#pragma unroll 2\nfor (int i = 0; i < 8; ++i) {\nnearest = fmin(nearest, fmin(ball(t * d), fabs(1 / d.x)));\nt += ball(t * d);\n}\n"
     "switch (x % 2) {\ncase 0: t = fract(t, &whole); break;\ndefault: t = 0;\n}\nimage[(size.y - 1 - y) * size.x + x] = (float4)(t, d * nearest) + (float4)(d.xy, (float3)(1, d.xy).xy);",
     "float ball(float3 p) { return length(p - (float3)(0, 0, 3)) - 1; }"},
};
// clang-format on

std::string name_of_case(const testing::TestParamInfo<Planted>& info) {
    return info.param.name;
}

class CheckWithOclgrind : public Check, public testing::WithParamInterface<Planted> {};
class CheckWithoutOclgrind : public CheckWithOclgrind {};

TEST_P(CheckWithOclgrind, NamesTheOneFaultAndItsLine) {
    if (!is_installed("oclgrind")) GTEST_SKIP() << "needs oclgrind";
    expect_verdict(GetParam(), false);
}

TEST_P(CheckWithoutOclgrind, NamesTheOneFault) {
    expect_verdict(GetParam(), true);
}

INSTANTIATE_TEST_SUITE_P(Plain, CheckWithOclgrind, testing::ValuesIn(plain_faults), name_of_case);
INSTANTIATE_TEST_SUITE_P(Simulated, CheckWithOclgrind, testing::ValuesIn(simulated_faults), name_of_case);
INSTANTIATE_TEST_SUITE_P(Sound, CheckWithOclgrind, testing::ValuesIn(sound_kernels), name_of_case);
INSTANTIATE_TEST_SUITE_P(Plain, CheckWithoutOclgrind, testing::ValuesIn(plain_faults), name_of_case);
INSTANTIATE_TEST_SUITE_P(Sound, CheckWithoutOclgrind, testing::ValuesIn(sound_kernels), name_of_case);

TEST_F(Check, EachBrokenLessonHasItsFaultAndNoOtherExampleHasAny) {
    if (!is_installed("oclgrind")) GTEST_SKIP() << "needs oclgrind";
    const std::map<char, std::string> kinds{
        {'1', "out-of-bounds"}, {'2', "out-of-bounds"}, {'3', "out-of-bounds"}, {'4', "endless"}, {'5', "race"}};
    size_t broken = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(example_kernels)) {
        if (entry.path().extension() != ".cl") continue;
        const std::string name = entry.path().stem().string();
        SCOPED_TRACE(name);
        folder.write("example.cl", read_file(entry.path()));
        if (!name.ends_with("-broken")) {
            const json report = check("--kernel example.cl --size 7x5 --samples 2", 0);
            EXPECT_EQ(report["findings"], json::array());
            EXPECT_THAT(report["note"].dump(), testing::Not(HasSubstr("cannot run")));
            continue;
        }
        const json findings = check("--kernel example.cl --time-limit 0.5", 1)["findings"];
        ASSERT_EQ(findings.size(), 1U) << findings.dump(1);
        EXPECT_EQ(findings[0]["kind"], kinds.at(name.front()));
        EXPECT_TRUE(findings[0]["line"].is_number());
        ++broken;
    }
    EXPECT_EQ(broken, kinds.size());
}

TEST_F(Check, NamesAHeaderThePixelAndASizeThatHidesAFault) {
    folder.write("parts/shade.h", "float shade(uint x) {\n    return 1.0f / (x - 3);\n}\n");
    folder.write("a.cl", source_of({.body = "image[at] = shade(x);", .helpers = "#include \"parts/shade.h\""}));
    const Answer answer = type("gnomon check --kernel a.cl --size 8x8");
    EXPECT_EQ(answer.status, 1);
    EXPECT_THAT(answer.output, AllOf(HasSubstr("parts/shade.h:2: not-finite\n"), HasSubstr("the first at 3,0")));
    EXPECT_EQ(check("--kernel a.cl --size 8x8", 1)["findings"][0]["pixel"], json({3, 0}));

    folder.write("a.cl", source_of(plain_faults.front()));
    EXPECT_THAT(check("--kernel a.cl --size 16x8", 0)["note"].dump(), HasSubstr("--size 15x7"));
}

TEST_F(Check, WhatCannotRunIsAnErrorAndNoFinding) {
    EXPECT_EQ(type("gnomon check").status, 2);
    folder.write("a.cl", source_of({.body = "image[at] = nothing;"}));
    const Answer broken = type("gnomon check --kernel a.cl --json");
    EXPECT_EQ(broken.status, 1);
    EXPECT_EQ(broken.output, "");
    EXPECT_THAT(broken.messages, AllOf(HasSubstr("a.cl:6"), HasSubstr("nothing")));
    folder.write("a.cl", source_of(plain_faults.front()));
    EXPECT_THAT(type("gnomon check --kernel a.cl --work-group 512x512").messages, HasSubstr("cannot run 512x512"));
    EXPECT_EQ(type("gnomon check --kernel a.cl --size 8x8 --pixel 8,0").status, 2);
}

/// `helpers` names the file, and `body` goes in after the text `options`.
// clang-format off
const std::vector<Planted> edited_kernels{
    {"WritePastTheBuffer", "out-of-bounds", "of target", "\ntarget[index + 100000000] = 0; // <-", "film/develop.cl", "const float4 sum = film[index];"},
    {"RaceOnALocal", "race", "writes last", "\nlocal uint last;\nlast = ITEM.x; // <-", "film/develop.cl", "own_alpha, TARGET_PARAMETER) {"},
    {"LocalTooSmall", "out-of-bounds", "slots has only 16", "\nlocal uint slots[16];\nslots[index_in_group()] = 1; // <-", "film/develop.cl", "own_alpha, TARGET_PARAMETER) {"},
    {"EarlyReturn", "barrier", "return", "\nif (ITEM.x % 2 == 1) return; // <-", "film/develop.cl", "own_alpha, TARGET_PARAMETER) {"},
    {"EndlessLoop", "endless", "loop", "\nwhile (alpha > -1) // <-\nalpha = sin(alpha);", "film/develop.cl", "float alpha = look.is_transparent ? mean.w : 1;"},
    {"Nan", "not-finite", "root is NaN", "\nconst float root = sqrt(4.5f - pixel.x); // <-\nlight *= root;", "integrators/shade.cl", "bool sees_unlit_sun = frame->unlit_sun == NO_LIGHT;"},
};
// clang-format on

class CheckOfEditedKernels : public CheckWithOclgrind {};

TEST_P(CheckOfEditedKernels, NamesTheFileAndTheLine) {
    if (!is_installed("oclgrind")) GTEST_SKIP() << "needs oclgrind";
    const Planted& planted = GetParam();
    const std::filesystem::path file = planted.helpers;
    std::string source = read_file(GNOMON_KERNELS / file);
    ASSERT_THAT(source, HasSubstr(planted.options));
    source.insert(source.find(planted.options) + planted.options.size(), planted.body);
    folder.write("mine" / file, source);
    expect_one(check("--kernels mine --size 8x4 --work-group 8x4 --time-limit 0.5", 1), planted,
               file.filename().string(), marked_line(source));
}

INSTANTIATE_TEST_SUITE_P(Planted, CheckOfEditedKernels, testing::ValuesIn(edited_kernels), name_of_case);

TEST_F(Check, AShortStackInTheTraversalIsNamedWithItsEdit) {
    if (!is_installed("oclgrind")) GTEST_SKIP() << "needs oclgrind";
    std::string source = read_file(std::filesystem::path(GNOMON_KERNELS) / "traversal/stack.h");
    const std::string entries = "name[STACK_ENTRIES]";
    source.replace(source.find(entries), entries.size(), "name[1] // <-");
    folder.write("mine/stack.h", source);
    const json findings = check("--kernels mine --size 8x4 --walk plain", 1)["findings"];
    ASSERT_EQ(findings.size(), 1U) << findings.dump(1);
    EXPECT_EQ(findings[0]["kind"], "out-of-bounds");
    EXPECT_EQ(findings[0]["file"], "stack.h");
    EXPECT_THAT(findings[0]["explanation"].dump(), HasSubstr(fmt::format("line {} of stack.h", marked_line(source))));
}

TEST_F(Check, OurOwnKernelsHaveNoFaultAndAnUnusedEditIsNamed) {
    folder.write("mine/paths.cl",
                 read_file(std::filesystem::path(GNOMON_KERNELS) / "integrators/paths.cl") + "// edited\n");
    const json report = check("--kernels mine --size 9x5", 0);
    EXPECT_EQ(report["findings"], json::array());
    EXPECT_THAT(report["note"].dump(),
                AllOf(HasSubstr("does not use paths.cl"), testing::Not(HasSubstr("cannot run"))));
}

}  // namespace
}  // namespace gnomon::test
