#include "tests/fuzz/seeds.h"

#include <fmt/format.h>
#include <meshoptimizer.h>

#include "tests/formats/mesh_files.h"
#include "tests/study/made_up_weather.h"

namespace gnomon::test {
namespace {

constexpr const char* obj = R"(mtllib sound.mtl
o first
v 0 0 0 1 0 0
v 4 0 0 0 1 0
v 4 4 0
v 2 1 0.5
v 0 4 \
 0 # a comment
vt 0 0
vt 1 0.5
vn 0 0 1
usemtl paint
s 1
f 1/1/1 2/2/1 3/1/1 4/2/1 5/1/1
g second
usemtl glass
s off
f -1/-1 -2/-2 -3/1
f 1//1 2//1 4//1 4//1
f 1 3 2
l 1 2
)";

constexpr const char* mtl = R"(newmtl paint
Kd 0.5 0.25 1
Ks 1 1 1
Ns 100
Ke 0 0 1
illum 3
map_Kd -s 2 2 1 -o 0.5 0 -clamp on image.ppm
map_d -imfchan r image.ppm
bump -bm 0.5 image.ppm
map_Ke C:\maps\IMAGE.PPM
newmtl glass
d 0.5
Tr 0.5
Ni 1.5
Pr 0.5
Pm 1
map_Pr image.ppm -s 1 1
map_Pm missing.png
)";

constexpr const char* rich_ply = R"(ply
format ascii 1.0
comment TextureFile image.ppm
element vertex 4
property double x
property float y
property short z
property uchar red
property uchar green
property uchar blue
property float s
property float t
element face 2
property list uchar int vertex_indices
property list uchar float texcoord
property int texnumber
element edge 1
property list int uint others
end_header
0 0 0 255 0 0 0 0
4 0 0 0 255 0 1 0
1 1 0 0 0 255 1 1
0 4 1 9 9 9 0 1
4 0 1 2 3 8 0 0 1 0 1 1 0 1 0
3 0 1 3 6 0 0 1 0 1 1 0
2 0 1
)";

constexpr const char* strip_ply =
    "ply\nformat ascii 1.0\nelement vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
    "element tristrips 1\nproperty list int int vertex_indices\nend_header\n"
    "0 0 0\n1 0 0\n0 1 0\n1 1 0\n8 0 1 2 3 -1 0 1 3\n";

constexpr const char* toml = R"(format = 1
camera = { eye = [0, 2, 6], target = [0, 0, 0], up = [0, 1, 0], fov = 60 }
environment = { kind = "uniform", color = [1, 1, 1], intensity = 2 }
zenith = [0, 1, 0]
exposure = 1
[[model]]
file = "sound.obj"
translate = [0, 1, 0]
rotate = [90, 10, 0]
scale = [1, -2, 1]
[[sphere]]
center = [2, 1, 0]
radius = 1
color = [0.8, 0.2, 0.2]
metallic = 1
emission = 2
[[light]]
kind = "sun"
direction = [1, 2, 1]
angle = 1
[[light]]
kind = "spot"
position = [1, 5, 1]
inner_angle = 10
outer_angle = 20
)";

constexpr const char* gltf = R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 3]}],
"nodes": [{"children": [1, 2], "scale": [1, -2, 1], "rotation": [0, 0, 0, 1]}, {"mesh": 0, "skin": 0, "weights": [1]},
{"mesh": 0, "extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 0, "ROTATION": 4}}}},
{"camera": 0, "matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,9,1], "extensions": {"KHR_lights_punctual": {"light": 0}}}],
"animations": [{"channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}},
{"sampler": 1, "target": {"node": 1, "path": "weights"}}, {"sampler": 2, "target": {"node": 3, "path": "translation"}}],
"samplers": [{"input": 6, "output": 4}, {"input": 6, "output": 6, "interpolation": "STEP"}, {"input": 6, "output": 0}]}],
"skins": [{"joints": [0, 3]}], "cameras": [{"perspective": {"yfov": 1}}],
"extensions": {"KHR_lights_punctual": {"lights": [{"type": "spot", "intensity": 2, "spot": {"outerConeAngle": 1}}]}},
"meshes": [{"weights": [0.5], "primitives": [
{"attributes": {"POSITION": 0, "NORMAL": 0, "TEXCOORD_0": 4, "COLOR_0": 4, "JOINTS_0": 3, "WEIGHTS_0": 4},
 "indices": 1, "material": 0, "targets": [{"POSITION": 2}]},
{"attributes": {"POSITION": 5}, "mode": 5, "material": 1}, {"attributes": {"POSITION": 2}, "mode": 6}]}],
"materials": [{"alphaMode": "MASK", "pbrMetallicRoughness": {"baseColorFactor": [1, 1, 1, 1], "baseColorTexture":
{"index": 0, "extensions": {"KHR_texture_transform": {"scale": [2, 2], "rotation": 1, "texCoord": 0}}}}},
{"emissiveFactor": [1, 0, 0], "normalTexture": {"index": 1, "scale": 1}, "extensions":
{"KHR_materials_pbrSpecularGlossiness": {"glossinessFactor": 1, "specularGlossinessTexture": {"index": 1}}}}],
"textures": [{"source": 0, "sampler": 0}, {"source": 1}], "samplers": [{"wrapS": 33071}],
"images": [{"uri": "im%61ge.ppm"}, {"uri": "data:;base64,UDUgMSAxIDI1NQpB"}],
"accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 4},
{"bufferView": 1, "byteOffset": 0, "componentType": 5123, "type": "SCALAR", "count": 6},
{"componentType": 5126, "type": "VEC3", "count": 4, "sparse":
 {"count": 3, "indices": {"bufferView": 1, "componentType": 5123}, "values": {"bufferView": 0}}},
{"bufferView": 2, "componentType": 5121, "type": "VEC4", "count": 4},
{"bufferView": 2, "componentType": 5121, "normalized": true, "type": "VEC4", "count": 4},
{"bufferView": 3, "componentType": 5126, "type": "VEC3", "count": 4}, {"componentType": 5126, "type": "SCALAR", "count": 4}],
"buffers": [{"byteLength": 76}],
"bufferViews": [{"buffer": 0, "byteLength": 48, "byteStride": 12}, {"buffer": 0, "byteOffset": 48, "byteLength": 12},
{"buffer": 0, "byteOffset": 60, "byteLength": 16}, {"extensions": {"EXT_meshopt_compression":
{"buffer": 0, "byteOffset": 76, "mode": "ATTRIBUTES", "filter": "NONE", "count": 4, "byteStride": 12, "byteLength": )";

Seed rich_glb() {
    const std::vector<float> positions{0, 0, 0, 2, 0, 0, 0, 3, 0, 2, 3, 1};
    std::vector<uint8_t> compressed(meshopt_encodeVertexBufferBound(4, 12));
    compressed.resize(meshopt_encodeVertexBuffer(compressed.data(), compressed.size(), positions.data(), 4, 12));
    const std::string buffer = packed(positions) + packed<uint16_t>({0, 1, 2, 2, 1, 3}) +
                               packed<uint32_t>({1, 0x100, 0x101, 0x1000001}) + packed(compressed);
    return {"case.glb",
            {gltf + std::to_string(compressed.size()) + "}}}]}", buffer},
            [](const std::vector<std::string>& parts) { return glb_file(parts[0], parts[1]); }};
}

Seed rich_3mf() {
    const std::string resources = R"(<basematerials id="1"><base name="a" displaycolor="#FF8000"/></basematerials>
<m:colorgroup id="2"><m:color color="#00FF0080"/></m:colorgroup><m:texture2d id="3" path="/image.ppm"/>
<m:texture2dgroup id="4" texid="3"><m:tex2coord u="0" v="1"/></m:texture2dgroup>
<m:compositematerials id="5" matid="1" matindices="0 0"><m:composite values="0.5 0.5"/></m:compositematerials>
<m:multiproperties id="6" pids="5 2 4" blendmethods="multiply mix"><m:multi pindices="0 0 0"/></m:multiproperties>
<object id="7" pid="1" pindex="0"><mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="1" y="0" z="0"/>
<vertex x="0" y="1" z="2"/></vertices><triangles><triangle v1="0" v2="1" v3="2"/>
<triangle v1="2" v2="1" v3="0" pid="6" p1="0" p2="0" p3="0"/></triangles></mesh></object>
<object id="8"><components><component objectid="7" transform="1 0 0 0 1 0 0 0 1 0 0 7"/></components></object>)";
    return {"case.3mf", {model_3mf(resources, R"(<item objectid="8"/>)")}, [](const std::vector<std::string>& parts) {
                return zip_file({{"3D/3dmodel.model", parts[0]}, {"image.ppm", "P6 1 1 255\nabc"}});
            }};
}

// This file has none of the solids that are left to assimp to tessellate.
constexpr const char* ifc = R"(
#10=IFCCARTESIANPOINTLIST3D(((0.,0.,0.),(9.,0.,0.),(9.,0.,9.),(5.,0.,1.),(7.,0.,1.),(7.,0.,3.)));
#11=IFCINDEXEDPOLYGONALFACEWITHVOIDS((1,2,3),((4,5,6)));
#12=IFCPOLYGONALFACESET(#10,$,(#11),$);
#13=IFCTRIANGULATEDFACESET(#10,$,$,((1,2,3)),(3,2,1));
#14=IFCCOLOURRGBLIST(((1.,0.,0.)));
#15=IFCINDEXEDCOLOURMAP(#13,0.5,#14,(1));
#16=IFCSHAPEREPRESENTATION(#4,'Body','Tessellation',(#12,#13,#36));
#17=IFCREPRESENTATIONMAP(#2,#16);
#18=IFCCARTESIANTRANSFORMATIONOPERATOR3D(#5,$,#1,2.,$);
#19=IFCMAPPEDITEM(#17,#18);
#20=IFCSHAPEREPRESENTATION(#4,'Body','MappedRepresentation',(#19));
#21=IFCPRODUCTDEFINITIONSHAPE($,$,(#20));
#22=IFCWALL('id',$,'\X2\00FC\X0\ \S\d \X\E4',$,$,#3,#21,$,$);
#23=IFCCOLOURRGB($,1.,0.5,0.);
#24=IFCSURFACESTYLESHADING(#23,0.25);
#25=IFCSURFACESTYLE('a',.BOTH.,(#24));
#26=IFCSTYLEDITEM(#12,(#25),$);
#30=IFCCIRCLE(#2,30.);
#31=IFCTRIMMEDCURVE(#30,(IFCPARAMETERVALUE(0.)),(IFCPARAMETERVALUE(5.)),.T.,.PARAMETER.);
#32=IFCCOMPOSITECURVESEGMENT(.CONTINUOUS.,.T.,#31);
#33=IFCCOMPOSITECURVE((#32),.F.);
#34=IFCINDEXEDPOLYCURVE(#10,(IFCARCINDEX((1,2,3)),IFCLINEINDEX((3,1))),$);
#35=IFCARBITRARYPROFILEDEFWITHVOIDS(.AREA.,$,#33,(#34));
#36=IFCEXTRUDEDAREASOLID(#35,$,#5,5.);
#40=IFCBLOCK(#2,90.,20.,30.);#41=IFCCARTESIANPOINT((9.,1.,20.));#42=IFCCARTESIANPOINT((30.,40.,7.));
#43=IFCAXIS2PLACEMENT3D(#41,$,$);#44=IFCPLANE(#43);#45=IFCPOLYLINE((#1,#41,#42));
#46=IFCPOLYGONALBOUNDEDHALFSPACE(#44,.F.,#2,#45);#47=IFCBOOLEANCLIPPINGRESULT(.DIFFERENCE.,#40,#46);
#48=IFCISHAPEPROFILEDEF(.AREA.,$,$,8.,9.,1.,2.,1.,$,0.1);#49=IFCREVOLVEDAREASOLID(#48,$,#43,1.);
#50=IFCBSPLINECURVEWITHKNOTS(2,(#1,#41,#42),.UNSPECIFIED.,.F.,.F.,(3,3),(0.,1.),.UNSPECIFIED.);
#51=IFCSWEPTDISKSOLID(#50,2.,1.,0.2,0.9);#52=IFCCENTERLINEPROFILEDEF(.AREA.,$,#45,1.);
#53=IFCFIXEDREFERENCESWEPTAREASOLID(#52,$,#45,$,$,#5);
#54=IFCSHAPEREPRESENTATION(#4,'Body','CSG',(#47,#49,#51,#53));#55=IFCPRODUCTDEFINITIONSHAPE($,$,(#54));
#56=IFCGRIDAXIS('A',#45,.T.);#57=IFCGRIDAXIS('1',#31,.F.);#58=IFCGRID('g',$,$,$,$,#3,$,(#56),(#57),$,$);
#59=IFCVIRTUALGRIDINTERSECTION((#56,#57),(1.,2.));#60=IFCGRIDPLACEMENT(#59,$);
#61=IFCBEAM('b',$,$,$,$,#60,#55,$,$);#62=IFCSITE('s',$,$,$,$,#3,$,$,.ELEMENT.,(48,8,24),(11,34,48),$,$,$);
#63=IFCRELAGGREGATES('a',$,$,$,#62,(#22,#61));
)";

constexpr const char* off = R"(COFF
4 2 0
4 0 0 1 0 0 1
1 1 0 0 1 0 1
0 4 0 0 0 1 1
0 0 0 1 1 1 1
4 0 1 2 3
3 2 1 0 9 9 9
)";

Seed rays(std::string_view type, std::string_view fortran_order, const std::string& values) {
    return {"case.npy",
            {fmt::format("{{'descr': '{}', 'fortran_order': {}, 'shape': (2, 8), }}\n", type, fortran_order), values},
            [](const std::vector<std::string>& parts) {
                const std::string length = packed<uint16_t>({static_cast<uint16_t>(parts[0].size())});
                return std::string("\x93NUMPY\1") + '\0' + length + parts[0] + parts[1];
            }};
}

}  // namespace

std::map<std::string, std::vector<Seed>> make_seeds() {
    const Mesh mesh = box({0, 0, 0}, {1, 2, 3});
    const Seed floats = rays("<f4", "False", packed(std::vector<float>(16, 1)));
    const auto plain = [](const char* name, const std::string& bytes) { return Seed{name, {bytes}}; };
    return {
        {"obj", {plain("case.obj", obj)}},
        {"mtl", {{"case.mtl", {mtl}, {}, "uses_case.obj"}}},
        {"ply",
         {plain("case.ply", rich_ply), plain("case.ply", strip_ply), plain("case.ply", ply_file(mesh, Form::binary))}},
        {"stl", {plain("case.stl", stl_file(mesh, Form::text)), plain("case.stl", stl_file(mesh, Form::binary))}},
        {"gltf", {rich_glb(), rich_glb(), plain("case.glb", glb_file(mesh))}},
        {"toml", {plain("case.toml", toml)}},
        {"off", {plain("case.off", off)}},
        {"3mf", {rich_3mf()}},
        {"ifc", {plain("case.ifc", ifc_file(ifc))}},
        {"csv",
         {plain("case.csv", "Title\nName;X;Y;Z;NX;NY;NZ\n\"a \"\"b\"\"\";1,5;2;3;0;1;0\n"),
          plain("case.csv", "1 2 3 0 1 0\n4 5 6 1 0 0 c\n")}},
        {"epw",
         {plain("case.epw",
                MadeUpWeather{.rows_zone = 0, .days = 1, .comment = "Irradiance Time Offset (h):-0.5"}.epw())}},
        {"npy",
         {floats, rays("<f8", "True", packed(std::vector<double>(16, 1))),
          plain("case.npy", floats.join(floats.parts))}},
    };
}

std::map<std::string, std::string> make_neighbours() {
    return {{"sound.obj", obj},
            {"sound.mtl", mtl},
            {"uses_case.obj", "mtllib case.mtl" + std::string(obj).substr(std::string_view(obj).find('\n'))},
            {"image.ppm", "P6 2 2 255\nabcdefghijkl"}};
}

}  // namespace gnomon::test
