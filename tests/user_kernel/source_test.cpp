// Reading a user's kernel: its arguments, sliders, headers and watches. Nothing is compiled.
#include <gmock/gmock.h>

#include <random>

#include "engine/user_kernel/program_text.h"
#include "tests/user_kernel/kernels.h"

namespace gnomon::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

auto numbers_of(const Slider& slider) {
    return std::tuple(slider.initial, slider.min, slider.max);
}

std::string refusal_of(std::string_view text) {
    return error_of([&] { kernel_of(text); });
}

TEST(KernelSource, ArgumentsComeInAnyOrderAndSpelling) {
    const Signature signature = kernel_of(R"(#include <gnomon.h>
        // kernel void commented_out(void) {}
        #if 0
        kernel void disabled(int a) {}
        #endif
        constant char text[] = "kernel void quoted(";
        __kernel __attribute__((reqd_work_group_size(4, 4, 1))) void draw(
            const unsigned int sample, __local struct Pair * restrict pairs, SCENE, const uint2 size,
            float4 __global* const restrict picture, int steps, local float rows[]) {})")
                                    ->signature;
    EXPECT_EQ(signature.name, "draw");
    EXPECT_EQ(signature.where, (SourceLine{"own.cl", 7}));
    std::vector<std::tuple<ArgumentKind, std::string, std::string>> found;
    for (const KernelArgument& each : signature.arguments) found.emplace_back(each.kind, each.name, each.type);
    using enum ArgumentKind;
    EXPECT_THAT(found, ElementsAre(std::tuple(sample, "sample", "uint"),
                                   std::tuple(local_array, "pairs", "struct Pair"), std::tuple(scene, "SCENE", ""),
                                   std::tuple(size, "size", "uint2"), std::tuple(image, "picture", "float4"),
                                   std::tuple(slider, "steps", "int"), std::tuple(local_array, "rows", "float")));
}

TEST(KernelSource, TypedefsAndMacrosMayStandForAnArgumentsType) {
    const Signature signature =
        kernel_of(
            "typedef float4 vec4;\n#define G __global\n#define REAL real\ntypedef float real;\n#define loop loop\n"
            "typedef unsigned int u32; typedef struct { vec4 a; } Cell; typedef G vec4* Picture;\n"
            "kernel void draw(Picture image, const real a, u32 sample, local Cell* cells, int loop) {}")
            ->signature;
    std::vector<std::string> types;
    for (const KernelArgument& each : signature.arguments) types.push_back(each.type);
    EXPECT_THAT(types, ElementsAre("float4", "float", "uint", "Cell", "int"));
    EXPECT_TRUE(signature.takes(ArgumentKind::sample));
}

TEST(KernelSource, ASlidersCommentMayBeTypedInManyWays) {
    for (const char* comment : {"8, from 1 to 64", "8 from 1 to 64", "8.0f, From 1.f To 6.4e1", "default 8; 1..64",
                                "Default: 8, 1 to 64", "+8,from 1 to 64: the pitch", "8,\r\n from 1 to 64"})
        EXPECT_EQ(numbers_of(parse_slider("pitch", "float", comment)), std::tuple(8, 1, 64)) << comment;
    EXPECT_EQ(numbers_of(parse_slider("a", "float", "-.5, from -2 to -0.25")), std::tuple(-0.5, -2, -0.25));
    EXPECT_EQ(numbers_of(parse_slider("a", "int", "from 3 to 9")), std::tuple(3, 3, 9));
    EXPECT_EQ(numbers_of(parse_slider("a", "float", "40")), std::tuple(40, 0, 80));
    EXPECT_EQ(numbers_of(parse_slider("a", "float", "from the left")), std::tuple(1, 0, 2));
    EXPECT_EQ(parse_slider("a", "float", " 1, from 0 to 2: how 100% {far} ").help, "how 100% {far}");
}

TEST(KernelSource, ASliderWhoseNumbersMakeNoSenseIsRefused) {
    const auto refusal = [](const char* type, const char* comment) {
        return error_of([&] { parse_slider("pitch", type, comment); });
    };
    EXPECT_THAT(refusal("float", "0,5, from 0 to 1"), HasSubstr("must read like"));
    EXPECT_THAT(refusal("float", "8, from 1 - 64"), HasSubstr("must read like"));
    EXPECT_THAT(refusal("float", "8 [1, 64]"), HasSubstr("must read like"));
    EXPECT_THAT(refusal("float", "80, from 1 to 64"), HasSubstr("not in its range"));
    EXPECT_THAT(refusal("float", "8, from 64 to 1"), HasSubstr("backward"));
    EXPECT_THAT(refusal("int", "1.5, from 1 to 2"), HasSubstr("cannot hold 1.5"));
    EXPECT_THAT(refusal("uint", "1, from -1 to 2"), HasSubstr("cannot hold -1"));
}

TEST(KernelSource, ACommentBelongsToTheArgumentBesideIt) {
    const Signature signature = kernel_of(
                                    "kernel void draw(global float4* image, // 99\n"
                                    "    float a, // 1, from 0 to 9\r\n"
                                    "    float b /* 2, from 0 to 9 */, /* 3, from 0 to 9 */ float c,\n"
                                    "    // 98\n"
                                    "    int d, int e) { // 5, from 0 to 9\n}")
                                    ->signature;
    std::vector<double> defaults;
    for (const Slider& slider : signature.sliders) defaults.push_back(slider.initial);
    EXPECT_THAT(defaults, ElementsAre(1, 2, 3, 1, 5));
    EXPECT_EQ(signature.sliders[4].value_among({{"e", 2.6}}), 3);
    EXPECT_EQ(signature.sliders[0].value_among({{"a", 50}}), 9);
}

TEST(KernelSource, WhatBreaksTheContractIsNamedWithItsLine) {
    EXPECT_THAT(refusal_of(""), AllOf(HasSubstr("own.cl"), HasSubstr("has no kernel")));
    EXPECT_THAT(refusal_of("\nkernel void a(void) {}"),
                HasSubstr("own.cl:2: a needs the argument global float4* image"));
    EXPECT_THAT(refusal_of("kernel void a(global float4* image) {}\nkernel void b(global float4* image) {}"),
                HasSubstr("own.cl:2: b is a second kernel"));
    EXPECT_THAT(refusal_of("kernel void a(global float4* image,\n float3 tint) {}"),
                HasSubstr("own.cl:2: Gnomon has no value for \"float3 tint\""));
    EXPECT_THAT(refusal_of("kernel void a(global float* image) {}"), HasSubstr("no buffer for image"));
    EXPECT_THAT(refusal_of("kernel void a(global float4* image, global float4* more) {}"), HasSubstr("second image"));
    EXPECT_THAT(refusal_of("kernel void a(global float4* image, SCENE) {}"), HasSubstr("#include \"gnomon.h\""));
    EXPECT_THAT(refusal_of("kernel void a(global float4* image {}"), HasSubstr("own.cl:1: this kernel cannot be read"));
    EXPECT_THAT(refusal_of(std::string_view("kernel\0void", 11)), HasSubstr("not a text file"));
}

TEST(KernelSource, HeadersAreInlinedAndKeepTheirNamesAndLines) {
    const Scratch scratch;
    scratch.write("lib/a \"b\" ??.h", "#pragma once\n#include \"../math.h\"\nfloat a(void) { return WATCH(1.0f); }");
    scratch.write("math.h", "#include \"math.h\"\n\n\nfloat b(void) { return WATCH( (2 +  3) /* five */ ); }\n");
    scratch.write("lib/all.h", "#include <a \"b\" ??.h>\n#include <a \"b\" ??.h>\n// #include \"../math.h\"\n");
    const auto kernel = read_user_kernel(scratch.write(
        "own.cl", "\xEF\xBB\xBF#include \"lib/all.h\" // two\r\n#define TWICE(x) \\\r\n WATCH(2 * x)\r\n" +
                      pixel_kernel("", "printf(\"a\");")));
    std::vector<std::string> calls;
    for (const WatchedCall& call : kernel->calls) calls.push_back(call.where.text() + " " + call.text);
    EXPECT_THAT(calls, ElementsAre("math.h:4 (2 + 3)", "lib/a \"b\" ??.h:3 1.0f", "own.cl:3 2 * x", "own.cl:4 printf"));
    EXPECT_EQ(kernel->source.files.size(), 4);
}

TEST(KernelSource, UTF16IsReadLikeUTF8) {
    const std::string text = pixel_kernel("float a /* 3, from 2 to 4 */", "");
    std::string wide = "\xFF\xFE";
    for (const char letter : text) wide += {letter, '\0'};
    EXPECT_EQ(kernel_of(wide)->source.text, kernel_of(text)->source.text);
}

// The window reads the file at every save, however unfinished it is.
TEST(KernelSource, AnyDamagedTextIsReadOrRefusedAndKeepsItsLines) {
    const std::string whole =
        "#include \"gnomon.h\"\n#define A(x) \\\n WATCH(x)\n#if 0\n'\n#else\n"
        "float f(void) { return printf(\"%d\\n\", 1); } /* c */\n#endif\n" +
        pixel_kernel("SCENE, local int* a, float b /* 1, from 0 to 2 */", "A(f());");
    const Scratch scratch;
    std::mt19937 random(1);
    size_t read = 0;
    for (int round = 0; round < 600; ++round) {
        std::string text = whole;
        text.erase(random() % text.size(), round % 3 == 0 ? std::string::npos : random() % 6);
        text.insert(random() % (text.size() + 1), 1, std::string_view("(){}[]\"'\\#/*,;\n")[random() % 15]);
        error_of([&] {
            const auto kernel = read_user_kernel(scratch.write("own.cl", text));
            const std::string launchable = launchable_text(*kernel, "renamed", true, true);
            const std::string users_part =
                launchable.substr(0, launchable.rfind("#line", launchable.find(local_sizes_kernel)));
            if (kernel->signature.takes(ArgumentKind::local_array)) {
                EXPECT_EQ(std::count(users_part.begin(), users_part.end(), '\n'),
                          std::count(kernel->source.text.begin(), kernel->source.text.end(), '\n'));
            }
            ++read;
        });
    }
    EXPECT_GT(read, 100);
}

}  // namespace
}  // namespace gnomon::test
