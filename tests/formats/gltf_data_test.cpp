#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <fmt/format.h>
#include <meshoptimizer.h>

#include "tests/formats/gltf_file.h"

namespace gnomon::test {
namespace {

TEST_F(Gltf, ReadsItsBufferFromAChunkAFileOrADataUri) {
    folder.write("my données.bin", buffer);
    const std::string data = "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAQAAAAAAAAAAAAAAAAAAAQEAAAAAA";
    const Scene beside = load("a.gltf", "\xEF\xBB\xBF" + json("my%20donn%C3%A9es.bin"));
    for (const Scene& scene : {open(), beside, load("b.GLTF", json(data))}) {
        EXPECT_EQ(area_vector(scene), dvec3(0, 0, 3));
        EXPECT_THAT(scene.geometry->normals, IsEmpty());
        EXPECT_FALSE(scene.stated->lights);
    }
    EXPECT_THAT(beside.sources, ElementsAre(folder / "a.gltf", folder / "my données.bin"));
}

TEST_F(Gltf, ReadsInterleavedAndQuantisedAccessors) {
    add_view(packed<int16_t>({0, 0, 0, 0, -1, 0, 32767, 0, 0, 0, 0, -1, 0, -32768, 0, 0, 0, 0}),
             R"(, "byteStride": 12)");
    add_accessor(R"("bufferView": 1, "componentType": 5122, "normalized": true, "type": "VEC3", "count": 3)");
    add_accessor(
        R"("bufferView": 1, "byteOffset": 8, "componentType": 5123, "normalized": true, "type": "VEC2", "count": 3)");
    add_accessor(
        R"("bufferView": 1, "byteOffset": 8, "componentType": 5121, "normalized": true, "type": "VEC3", "count": 3)");
    set_primitive(R"("attributes": {"POSITION": 1, "TEXCOORD_1": 2, "COLOR_0": 3})");
    const Scene scene = open();
    EXPECT_EQ(area_vector(scene), dvec3(0, 0, -0.5));
    EXPECT_EQ(uv_of(scene, 0, 1, 1), vec2(0, 1));
    EXPECT_EQ(scene.geometry->colors.at(0), vec4(1, 1, 0, 1));
}

TEST_F(Gltf, SparseValuesReplaceThoseOfAViewOrZeros) {
    add_view("\1\2");
    add_view(packed<float>({4, 0, 0, 0, 5, 0}));
    const std::string sparse =
        R"("componentType": 5126, "type": "VEC3", "count": 3, "sparse": {"values": {"bufferView": 2},
        "indices": {"bufferView": 1, "componentType": 5121}, "count": )";
    add_accessor(sparse + R"(1}, "bufferView": 0)");
    add_accessor(sparse + "2}");
    set_primitive(R"("attributes": {"POSITION": 1})");
    EXPECT_EQ(area_of(open()), 4 * 3 / 2);
    set_primitive(R"("attributes": {"POSITION": 2})");
    EXPECT_EQ(area_of(open()), 4 * 5 / 2);
}

TEST_F(Gltf, StripsFansAndIndicesKeepTheirWinding) {
    add_floats("VEC3", 5, {0, 0, 0, 2, 0, 0, 0, 3, 0, 2, 3, 0, 0, 6, 0});
    add_view(packed<uint16_t>({0, 1, 3, 2}));
    add_accessor(R"("bufferView": 2, "componentType": 5123, "type": "SCALAR", "count": 4)");
    set_primitive(R"("attributes": {"POSITION": 1}, "mode": 5)");
    EXPECT_EQ(area_vector(open()), dvec3(0, 0, 9));
    set_primitive(R"("attributes": {"POSITION": 1}, "mode": 6, "indices": 2)");
    EXPECT_EQ(area_vector(open()), dvec3(0, 0, 6));
}

TEST_F(Gltf, DecodesMeshoptWithoutItsFallbackBuffer) {
    // A mantissa with an exponent of 1 in the top byte: 3 x 2 and 5 x 2.
    const std::vector<uint32_t> positions{0, 0, 0, 0x01000003, 0, 0, 0, 0x01000005, 0};
    const std::vector<uint32_t> indices{0, 2, 1};
    const auto add_compressed = [&](const std::vector<uint8_t>& bytes, size_t size, const char* members) {
        add_view("", fmt::format(R"(, "buffer": 1, "extensions": {{"EXT_meshopt_compression": {{"buffer": 0,
            "byteOffset": {}, "byteLength": {}, "count": 3, {}}}}})",
                                 buffer.size(), size, members));
        buffer += packed(bytes);
    };
    std::vector<uint8_t> bytes(256);
    add_compressed(bytes, meshopt_encodeVertexBuffer(bytes.data(), bytes.size(), positions.data(), 3, 12),
                   R"("byteStride": 12, "mode": "ATTRIBUTES", "filter": "EXPONENTIAL")");
    add_compressed(bytes, meshopt_encodeIndexBuffer(bytes.data(), bytes.size(), indices.data(), 3),
                   R"("byteStride": 2, "mode": "TRIANGLES")");
    add_accessor(R"("bufferView": 1, "componentType": 5126, "type": "VEC3", "count": 3)");
    add_accessor(R"("bufferView": 2, "componentType": 5123, "type": "SCALAR", "count": 3)");
    set_primitive(R"("attributes": {"POSITION": 1}, "indices": 2)");
    root["extensionsRequired"] = R"(["EXT_meshopt_compression"])";
    EXPECT_EQ(area_vector(open()), dvec3(0, 0, -30));
    buffer[36] = 0;
    EXPECT_THAT(refusal_of_glb(), HasSubstr("bufferViews[1].extensions.EXT_meshopt_compression: the compressed data"));
}

TEST_F(Gltf, DecodesDraco) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const std::array<float, 9> points{0, 0, 0, 4, 0, 0, 0, 5, 0};
    const int position = builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32);
    builder.SetAttributeValuesForFace(position, draco::FaceIndex(0), &points[0], &points[3], &points[6]);
    draco::EncoderBuffer encoded;
    ASSERT_TRUE(draco::Encoder().EncodeMeshToBuffer(*builder.Finalize(), &encoded).ok());
    add_view({encoded.data(), encoded.size()});
    add_accessor(R"("componentType": 5126, "type": "VEC3", "count": 3)");
    set_primitive(R"("attributes": {"POSITION": 1},
        "extensions": {"KHR_draco_mesh_compression": {"bufferView": 1, "attributes": {"POSITION": 0}}})");
    EXPECT_EQ(area_vector(open()), dvec3(0, 0, 10));
}

TEST_F(Gltf, BadAccessorsAreRefusedWithTheirPlace) {
    for (const auto& [members, cause] : std::vector<std::pair<std::string, std::string>>{
             {R"("bufferView": 0, "count": 4)", "elements end at byte 48, but its buffer view has only 36"},
             {R"("bufferView": 0, "count": 3, "byteOffset": 4)", "end at byte 40"},
             {R"("bufferView": 7, "count": 3)", "bufferView: the index 7 is out of range"},
             {R"("bufferView": 0, "count": -3)", "count: expected a count or an index, but found -3"},
             {R"("bufferView": 0, "count": "3")", "count: expected a number"},
             {R"("count": 900000000)", "no buffer view"},
         }) {
        const size_t index = add_accessor(R"("componentType": 5126, "type": "VEC3", )" + members);
        set_primitive(fmt::format(R"("attributes": {{"POSITION": {}}})", index));
        EXPECT_THAT(refusal_of_glb(), AllOf(HasSubstr(fmt::format("accessors[{}]", index)), HasSubstr(cause)));
    }
}

TEST_F(Gltf, IndicesAndAttributesMustFitThePositions) {
    add_floats("VEC3", 2, {0, 0, 1, 0, 0, 1});
    add_view("\1\2\3");
    add_accessor(R"("bufferView": 2, "componentType": 5121, "type": "SCALAR", "count": 3)");
    set_primitive(R"("attributes": {"POSITION": 0, "NORMAL": 1})");
    EXPECT_THAT(refusal_of_glb(), HasSubstr("attributes.NORMAL: it has 2 elements, and 3 are needed"));
    set_primitive(R"("attributes": {"POSITION": 0}, "indices": 2)");
    EXPECT_THAT(refusal_of_glb(), HasSubstr("meshes[0].primitives[0].indices: the index 3 is out of range"));
}

TEST_F(Gltf, FilesThatCannotBeReadSayWhy) {
    const std::string whole = glb();
    for (size_t length = 0; length < whole.size(); ++length) refusal("cut.glb", whole.substr(0, length));
    EXPECT_THAT(refusal("a.gltf", json("gone.bin")), HasSubstr("gone.bin"));
    EXPECT_THAT(refusal("a.gltf", "{\n\"asset\": ?}"), HasSubstr("line 2"));
    EXPECT_THAT(refusal("a.gltf", R"({"asset": {"version": "1.0"}})"), HasSubstr("version 1.0"));
    EXPECT_THAT(refusal("a.gltf", std::string(300, '[')), HasSubstr("nested"));
    root["extensionsUsed"] = R"(["ACME_holograms"])";
    EXPECT_EQ(area_of(open()), 3);
    root["extensionsRequired"] = root["extensionsUsed"];
    EXPECT_THAT(refusal_of_glb(), HasSubstr("ACME_holograms"));
}

}  // namespace
}  // namespace gnomon::test
