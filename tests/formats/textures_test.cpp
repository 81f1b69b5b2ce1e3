#include <tiffio.h>

#include "engine/formats/picture_files.h"

#include "tests/formats/loading.h"

namespace gnomon::test {
namespace {

class Textures : public Loading {
protected:
    /// A triangle for each of these statements, which has a material of its own.
    Scene open(const std::vector<std::string>& statements) {
        std::string obj = "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n";
        std::string mtl;
        for (size_t at = 0; at < statements.size(); ++at) {
            obj += "usemtl m" + std::to_string(at) + "\nf 1/1 2/1 3/1\n";
            mtl += "newmtl m" + std::to_string(at) + "\n" + statements[at] + "\n";
        }
        folder.write("a.mtl", mtl);
        return load("a.obj", obj);
    }

    /// One texel wide, top row first.
    template <class Sample>
    void write_tiff(const std::string& name, int channels, int compression, std::vector<Sample> samples) {
        TIFF* file = TIFFOpen((folder / name).string().c_str(), "w");
        const int rows = static_cast<int>(samples.size()) / channels;
        const std::array<uint16_t, 1> alpha{EXTRASAMPLE_UNASSALPHA};
        TIFFSetField(file, TIFFTAG_IMAGEWIDTH, 1);
        TIFFSetField(file, TIFFTAG_IMAGELENGTH, rows);
        TIFFSetField(file, TIFFTAG_SAMPLESPERPIXEL, channels);
        TIFFSetField(file, TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * sizeof(Sample)));
        TIFFSetField(file, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
        TIFFSetField(file, TIFFTAG_PHOTOMETRIC, channels == 1 ? PHOTOMETRIC_MINISBLACK : PHOTOMETRIC_RGB);
        TIFFSetField(file, TIFFTAG_COMPRESSION, compression);
        if (channels == 4) TIFFSetField(file, TIFFTAG_EXTRASAMPLES, 1, alpha.data());
        for (int row = 0; row < rows; ++row)
            TIFFWriteScanline(file, &samples[static_cast<size_t>(row) * channels], row, 0);
        TIFFClose(file);
    }
};

std::vector<uint8_t> colors_of(const Scene& scene, uint32_t triangle) {
    return texture_in(scene, material_of(scene, triangle).color_map).rgba;
}

TEST_F(Textures, TiffIsReadTopRowFirstAtAnyDepth) {
    write_tiff<uint8_t>("rgb.tif", 3, COMPRESSION_LZW, {255, 0, 0, 1, 2, 3});
    write_tiff<uint16_t>("grey.tiff", 1, COMPRESSION_NONE, {65535, 0x4040});
    write_tiff<uint8_t>("rgba.tif", 4, COMPRESSION_ADOBE_DEFLATE, {255, 0, 0, 128});
    folder.write("short.tif", std::string("II*\0\x10\0\0\0", 8));
    const Scene scene = open({"map_Kd rgb.tif", "map_Kd grey.tiff", "map_Kd rgba.tif", "map_Kd short.tif"});
    EXPECT_THAT(colors_of(scene, 0), ElementsAre(255, 0, 0, 255, 1, 2, 3, 255));
    EXPECT_THAT(colors_of(scene, 1), ElementsAre(255, 255, 255, 255, 64, 64, 64, 255));
    EXPECT_THAT(colors_of(scene, 2), ElementsAre(255, 0, 0, 128));
    EXPECT_THAT(scene.warnings, ElementsAre(HasSubstr("short.tif is left out")));
}

TEST_F(Textures, AnExrIsLinearSoOnlyItsColoursAreEncoded) {
    write_exr(folder / "a.exr", {1, 1}, 3, std::vector{0.5F, 0.5F, 7.0F});
    const Scene scene = open({"map_Kd a.exr", "norm a.exr"});
    EXPECT_THAT(colors_of(scene, 0), ElementsAre(188, 188, 255, 255));
    EXPECT_THAT(texture_in(scene, material_of(scene, 1).normal_map).rgba, ElementsAre(128, 128, 255, 255));
}

TEST_F(Textures, AColourMapsAlphaCountsWithoutBeingNamed) {
    write_row("leaf.png", {9, 9, 9, 0, 9, 9, 9, 255});
    write_row("veil.png", {9, 9, 9, 100, 9, 9, 9, 120});
    write_row("never set.png", {9, 9, 9, 0, 9, 9, 9, 0});
    const Scene scene = open({"map_Kd leaf.png", "map_Kd veil.png", "map_Kd never set.png"});
    EXPECT_EQ(material_of(scene, 0).alpha_mode, AlphaMode::mask);
    EXPECT_EQ(material_of(scene, 1).alpha_mode, AlphaMode::blend);
    EXPECT_EQ(material_of(scene, 2).alpha_mode, AlphaMode::opaque);
}

TEST_F(Textures, AMissingImageDoesNotSilentlyTakeItsNamesake) {
    write_row("diffuse.png", {1, 2, 3, 255});
    const Scene both = open({"map_Kd diffuse.png", "map_Kd roof/diffuse.png"});
    EXPECT_LT(material_of(both, 1).color_map.texture, 0);
    EXPECT_THAT(both.warnings, ElementsAre(HasSubstr("roof/diffuse.png is missing")));
    EXPECT_THAT(open({"map_Kd roof/diffuse.png"}).warnings, ElementsAre(HasSubstr("is used instead")));
    EXPECT_THAT(open({R"(map_Kd C:\Users\me\DIFFUSE.PNG)"}).warnings, IsEmpty());
}

}  // namespace
}  // namespace gnomon::test
