#include <algorithm>

#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

using Ply = Loading;

const std::string xyz = "property float x\nproperty float y\nproperty float z\n";
const std::string one_face = "element face 1\nproperty list uchar int vertex_indices\n";
const std::string text_start = "ply\nformat ascii 1.0\nelement vertex 3\n" + xyz;
const std::string ply_corners = "0 0 0\n2 0 0\n0 3 0\n";

std::string with_line_ends(const std::string& text, const std::string& end) {
    std::string result;
    for (const char letter : text) result += letter == '\n' ? end : std::string(1, letter);
    return result;
}

template <class T>
std::string ordered(std::vector<T> values, bool big_endian) {
    if (big_endian) std::reverse(values.begin(), values.end());
    std::string bytes = packed(values);
    if (big_endian) std::reverse(bytes.begin(), bytes.end());
    return bytes;
}

/// Its body starts with a line feed.
std::string binary_file(bool big, const std::string& line_end) {
    std::string file = with_line_ends(std::string("ply\nformat binary_") + (big ? "big" : "little") +
                                          "_endian 1.0\nelement vertex 3\nproperty uint8 flags\nproperty float64 x\n"
                                          "property float32 y\nproperty short z\n" +
                                          one_face + "end_header\n",
                                      line_end);
    for (const dvec2 point : {dvec2(0, 0), dvec2(2, 0), dvec2(0, 3)}) {
        file += '\n' + ordered<double>({point.x}, big) + ordered<float>({float(point.y)}, big) +
                ordered<int16_t>({-1}, big);
    }
    return file + '\3' + ordered<int32_t>({0, 1, 2}, big);
}

TEST_F(Ply, ReadsEveryEncodingWithEveryLineEnding) {
    for (const std::string end : {"\n", "\r\n", "\r"}) {
        const std::string text = text_start + one_face + "end_header\n0 0 -1\n\n2,0 0 -1\n0 3 -1\n3 0 1 2";
        for (const std::string& file : {with_line_ends(text, end), binary_file(false, end), binary_file(true, end)}) {
            const Scene scene = load("scan.PLY", file);
            EXPECT_EQ(area_vector(scene), dvec3(0, 0, 3));
            EXPECT_EQ(corner_of(scene, 0, 1), dvec3(2, 0, -1));
            EXPECT_EQ(material_of(scene, 0).specular, 0);
        }
    }
}

TEST_F(Ply, RowsUnderAHeaderThatCountsNoneAreRefused) {
    const std::string header =
        "ply\nformat ascii 1.0\nelement vertex 0\nproperty float x\nproperty float y\nproperty float z\n";
    EXPECT_THAT(refusal("a.ply", header + "element face 0\nproperty list uchar int vertex_indices\nelement edge "
                                          "0\nproperty int a\nend_header\n0 0 0\n"),
                HasSubstr("more rows follow"));
}

TEST_F(Ply, SkipsWhatItDoesNotKnowAndTakesElementsInAnyOrder) {
    const Scene scene =
        load("a.ply",
             "ply\nformat ascii 1.0\ncomment end_header \\\nobj_info x\nelement edge 1\nproperty int a\n"
             "element face 1\nproperty list uchar float other\nproperty list int uint vertex_index\n"
             "element vertex 4\nproperty float quality\n" +
                 xyz + "end_header\n7\n1 .5 4 0 1 2 3\n9 4 0 0\n9 1 1 0\n9 0 4 0\n9 0 0 0\n");
    EXPECT_EQ(area_of(scene), 4);  // a dart, which a fan would cover with 12
}

TEST_F(Ply, ReadsTheUsualSpellingsOfColoursNormalsAndUvs) {
    for (const auto& [names, color] : std::vector<std::pair<std::vector<std::string>, std::string>>{
             {{"uchar red", "uchar green", "uchar blue", "float nx", "float ny", "float nz", "float s", "float t"},
              "255 128 0"},
             {{"float R", "float G", "float B", "float NX", "float NY", "float NZ", "float u", "float v"},
              "1 .50196078 0"},
             {{"ushort diffuse_red", "ushort diffuse_green", "ushort diffuse_blue", "float normal_x", "float normal_y",
               "float normal_z", "float texture_u", "float texture_v"},
              "65535 32896 0"}}) {
        std::string text = text_start;
        for (const std::string& name : names) text += "property " + name + "\n";
        text += one_face + "end_header\n";
        for (const char* corner : {"0 0 0 ", "1 0 0 ", "0 1 0 "}) text += corner + color + " 0 2 0 .5 .25\n";
        const Scene scene = load("a.ply", text + "3 0 1 2\n");
        EXPECT_THAT(color_of(scene, 0, 2), near(1, 0.2158605, 0));
        EXPECT_EQ(normal_of(scene, 0, 2), vec3(0, 1, 0));
        EXPECT_EQ(uv_of(scene, 0, 2), vec2(0.5, 0.75));
    }
}

TEST_F(Ply, FacesMayCarryColoursAndTextureCoordinates) {
    const Scene colored = load(
        "a.ply", text_start + one_face + "property uchar red\nproperty uchar green\nproperty uchar blue\nend_header\n" +
                     ply_corners + "3 0 1 2 0 255 0");
    EXPECT_EQ(color_of(colored, 0, 1), vec3(0, 1, 0));
    write_row("skin.png", {1, 2, 3, 255});
    const Scene textured =
        load("a.ply", text_start + "comment TextureFile skin.png\n" + one_face +
                          "property list uchar float texcoord\nend_header\n" + ply_corners + "3 2 0 1 6 0 0 1 .25 0 1");
    EXPECT_EQ(corner_of(textured, 0, 0), dvec3(0, 3, 0));
    EXPECT_EQ(uv_of(textured, 0, 1), vec2(1, 0.75));
    EXPECT_EQ(texture_in(textured, material_of(textured, 0).color_map).name, "skin.png");
}

TEST_F(Ply, StripsKeepOneWinding) {
    const Scene scene = load("a.ply", "ply\nformat ascii 1.0\nelement vertex 4\n" + xyz +
                                          "element tristrips 1\nproperty list int int vertex_indices\nend_header\n" +
                                          ply_corners + "2 3 0\n8 0 1 2 3 -1 0 1 2");
    EXPECT_EQ(area_vector(scene), dvec3(0, 0, 9));
}

TEST_F(Ply, ErrorsGiveThePlaceAndTheCause) {
    const std::string start = text_start + one_face + "end_header\n" + ply_corners;
    EXPECT_THAT(refusal("a.ply", start + "3 0 1 3"), HasSubstr("line 13, face 1 of 1: the index 3 is out of range"));
    EXPECT_THAT(refusal("a.ply", start + "3 0 1 -1"), HasSubstr("index -1"));
    EXPECT_THAT(refusal("a.ply", text_start + "end_header\n" + ply_corners), HasSubstr("point cloud: 3 points"));
    EXPECT_THAT(refusal("a.ply", text_start + "end_header\n0 0"), HasSubstr("point cloud: 3 points"));
    EXPECT_THAT(refusal("a.ply", "ply\nformat ascii 1.0\nelement vertex 900000000\n" + xyz + one_face + "end_header\n"),
                HasSubstr("promises 900000000"));
    EXPECT_THAT(refusal("a.ply", text_start + "property half w\n"), HasSubstr("line 7: \"half\""));
    EXPECT_THAT(refusal("a.ply", "solid"), HasSubstr("not a PLY file"));
}

TEST_F(Ply, AFileCutAtAnyByteIsRefused) {
    for (const std::string& whole :
         {binary_file(false, "\n"), text_start + one_face + "end_header\n" + ply_corners + "3 0 1 2"}) {
        for (size_t length = 0; length < whole.size(); ++length) refusal("cut.ply", whole.substr(0, length));
    }
}

TEST_F(Ply, FacesPastTheHeadersCountAreRead) {
    std::string text = ply_file(box({0, 0, 0}, {1, 1, 1}), Form::text);
    text.replace(text.find("face 12"), 7, "face 5");
    const Scene scene = load("a.ply", text);
    EXPECT_EQ(area_of(scene), 6);
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("counts 5 faces, and there are 12")));
}

}  // namespace
}  // namespace gnomon::test
