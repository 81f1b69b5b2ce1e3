#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

class Mtl : public Loading {
protected:
    /// One triangle for each of the materials that `uses` names.
    Scene load_with(const std::string& library, const std::vector<std::string>& uses = {"a"},
                    const std::string& mtllib = "my lib.mtl") const {
        folder.write("my lib.mtl", library);
        std::string text = "mtllib " + mtllib + "\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";
        for (const std::string& name : uses) text += "usemtl " + name + "\nf 1/1 2/1 3/1\n";
        return load("model.obj", text);
    }
};

TEST_F(Mtl, ASurfaceIsDiffuseUnlessItSaysOtherwise) {
    const Scene scene = load_with(
        "newmtl a\r\nKd 0,25 .5 1 # blue\r\nnewmtl b\nkd .5\nKs .5 .5 .5\nNs 30\nKe 2 0 0\nnewmtl c\nKs 1 1 1\nillum "
        "1\n"
        "newmtl d\nPm 1\nPr 0.25",
        {"a", "b", "c", "d"});
    EXPECT_EQ(material_of(scene, 0), (Material{"a", {0.25, 0.5, 1}}));
    EXPECT_EQ(material_of(scene, 1),
              (Material{.name = "b", .color = vec3(0.5), .roughness = 0.5, .specular = 1, .emission = {2, 0, 0}}));
    EXPECT_EQ(material_of(scene, 2).specular, 0);
    EXPECT_EQ(material_of(scene, 3).metallic, 1);
    EXPECT_EQ(material_of(scene, 3).roughness, 0.25);
}

TEST_F(Mtl, NamesMayHoldSpacesAndHashes) {
    const Scene scene = load_with("newmtl Material #1\nKd .25\nnewmtl Material #2\nKd .5\nnewmtl red\nKd .75",
                                  {"Material #2", "Material #1 # note", "red #note"});
    EXPECT_EQ(material_of(scene, 0).color.r, 0.5);
    EXPECT_EQ(material_of(scene, 1).color.r, 0.25);
    EXPECT_EQ(material_of(scene, 2).color.r, 0.75);
}

TEST_F(Mtl, FindsFilesNamedOnAnotherMachine) {
    write_row("Textures/old wood.png", {10, 20, 30, 255});
    for (const std::string name : {"Textures/old wood.png", R"(.\textures\OLD WOOD.PNG)", "\"old wood.png\"",
                                   R"(C:\Users\me\old wood.png)", "/home/me/Textures/old wood.png #oak"}) {
        const Scene scene = load_with("newmtl a\nKd 0 0 0\nmap_Kd " + name, {"a"}, R"(D:\work\MY LIB.mtl)");
        EXPECT_THAT(texture_in(scene, material_of(scene, 0).color_map).rgba, ElementsAre(10, 20, 30, 255)) << name;
        EXPECT_EQ(material_of(scene, 0).color, vec3(1));
        const auto is_file = [&](const char* file) {
            return testing::Truly([=, this](const auto& path) { return equivalent(path, folder / file); });
        };
        EXPECT_THAT(scene.sources,
                    ElementsAre(is_file("model.obj"), is_file("my lib.mtl"), is_file("Textures/old wood.png")));
    }
}

TEST_F(Mtl, ReadsTextureOptions) {
    write_row("2 b.png", {128, 128, 255, 255});
    const Scene scene =
        load_with("newmtl a\nmap_Kd -blendu on -s 2 4 1 -o .5 .25 0 -clamp on 2 b.png\nbump 2 b.png -bm 0.5");
    const Material& material = material_of(scene, 0);
    // The file's v = 1/4 maps to 4/4 + 1/4. Measured from the top, that is from 3/4 to -1/4.
    EXPECT_EQ(glm::dot(material.color_map.v_row, vec3(0, 0.75, 1)), -0.25);
    EXPECT_EQ(material.color_map.u_row, vec3(2, 0, 0.5));
    EXPECT_EQ(material.color_map.wrap_v, Wrap::clamp);
    EXPECT_EQ(material.normal_scale, 0.5);
    EXPECT_THAT(texture_in(scene, material.normal_map).rgba, ElementsAre(128, 128, 255, 255));
}

TEST_F(Mtl, HeightsBecomeNormalsThatLeanDownhill) {
    write_row("ramp.png", {0, 0, 0, 255, 50, 50, 50, 255, 100, 100, 100, 255});
    const Scene scene = load_with("newmtl a\nmap_Bump ramp.png");
    const std::vector<uint8_t>& texels = texture_in(scene, material_of(scene, 0).normal_map).rgba;
    EXPECT_LT(texels[4], 100);
    EXPECT_EQ(texels[5], 128);
}

TEST_F(Mtl, DissolveMapBecomesTheAlphaOfTheColourMap) {
    write_row("green.png", {0, 200, 0, 255});
    write_row("grey.png", {0, 0, 0, 255, 90, 90, 90, 255});
    write_row("leaf.png", {1, 2, 3, 40});
    const Scene scene = load_with(
        "newmtl a\nmap_Kd green.png\nmap_d grey.png\nnewmtl b\nd 0\nmap_Kd leaf.png\nmap_d leaf.png\n"
        "newmtl c\nmap_Kd green.png\nmap_d gone.png",
        {"a", "b", "c"});
    EXPECT_THAT(texture_in(scene, material_of(scene, 0).color_map).rgba, ElementsAre(0, 200, 0, 0, 0, 200, 0, 90));
    EXPECT_THAT(texture_in(scene, material_of(scene, 1).color_map).rgba, ElementsAre(1, 2, 3, 40));
    EXPECT_THAT(texture_in(scene, material_of(scene, 2).color_map).rgba, ElementsAre(0, 200, 0, 255));
    EXPECT_EQ(material_of(scene, 1).alpha_mode, AlphaMode::mask);
    EXPECT_EQ(material_of(scene, 1).alpha, 1);
}

TEST_F(Mtl, TransparencyHidesPartsButNeverTheWholeModel) {
    const Scene some = load_with("newmtl a\nd 0\nnewmtl b\nTr .25\nnewmtl c\nd 1\nTr 1", {"a", "b", "c"});
    EXPECT_EQ(material_of(some, 0).alpha, 0);
    EXPECT_EQ(material_of(some, 1).alpha, 0.75);
    EXPECT_EQ(material_of(some, 1).alpha_mode, AlphaMode::blend);
    EXPECT_EQ(material_of(some, 2).alpha_mode, AlphaMode::opaque);
    const Scene all = load_with("newmtl a\nd 0\nnewmtl b\nTr 1", {"a", "b"});
    EXPECT_EQ(material_of(all, 0), Material{"a"});
    EXPECT_EQ(material_of(all, 1), Material{"b"});
    EXPECT_THAT(all.warnings, ElementsAre(HasSubstr("d 0")));
}

TEST_F(Mtl, WhatIsMissingOrBrokenIsAWarningThatNamesIt) {
    folder.write("broken.png", "not a picture");
    const Scene scene = load_with("newmtl a\nKd red\nmap_Kd gone.png\nnorm broken.png\nnewmtl unused\nmap_Kd nor.png",
                                  {"a", "other"}, "my lib.mtl lost.mtl");
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("lost.mtl"), HasSubstr("my lib.mtl: line 2"), HasSubstr("other"),
                                            HasSubstr("gone.png"), HasSubstr("broken.png")));
    EXPECT_EQ(material_of(scene, 0).color_map.texture, -1);
}

TEST_F(Mtl, OnlyTexturesInUseAreDecodedAndEachOnce) {
    write_row("x.png", {1, 1, 1, 255});
    write_row("y.png", {2, 2, 2, 255});
    const Scene scene = load_with("newmtl a\nmap_Kd x.png\nnewmtl b\nmap_Kd x.png\nnewmtl c\nmap_Kd y.png", {"a", "b"});
    EXPECT_EQ(scene.geometry->textures.size(), 1);
}

using MaterialNames = Loading;

const std::string unit_corners = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

TEST_F(MaterialNames, ANumberAfterAHashIsPartOfTheName) {
    folder.write("a.mtl",
                 "newmtl Brick # 1\nKd 1 0 0\nnewmtl Brick # 2\nKd 0 1 0\nnewmtl Material #24\nKd 0 0 1\nnewmtl Oak # "
                 "of the door\nKd 1 1 0\n");
    const Scene scene = load("a.obj", "mtllib a.mtl\n" + unit_corners +
                                          "usemtl Brick # 1\nf 1 2 3\nusemtl Brick # 2\nf 1 2 3\nusemtl Material "
                                          "#25\nf 1 2 3\nusemtl Oak\nf 1 2 3\n");
    EXPECT_EQ(material_of(scene, 0).color, vec3(1, 0, 0));
    EXPECT_EQ(material_of(scene, 1).color, vec3(0, 1, 0));
    EXPECT_EQ(material_of(scene, 2).color, Material{}.color);
    EXPECT_EQ(material_of(scene, 3).color, vec3(1, 1, 0));
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("Material #25")));
}

TEST_F(MaterialNames, ANameInTwoLibrariesMeansThatOfTheLatestMtllibLineAndTheFirstOnIt) {
    folder.write("red.mtl", "newmtl paint\nKd 1 0 0\n");
    folder.write("blue.mtl", "newmtl paint\nKd 0 0 1\n");
    const std::string face = "usemtl paint\nf 1 2 3\n";
    const Scene joined = load("a.obj", "mtllib red.mtl\n" + unit_corners + face + "mtllib blue.mtl\n" + face);
    EXPECT_EQ(material_of(joined, 0).color, vec3(1, 0, 0));
    EXPECT_EQ(material_of(joined, 1).color, vec3(0, 0, 1));
    EXPECT_EQ(material_of(load("a.obj", "mtllib red.mtl blue.mtl\n" + unit_corners + face), 0).color, vec3(1, 0, 0));
}

}  // namespace
}  // namespace gnomon::test
