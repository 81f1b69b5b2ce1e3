#include "engine/formats/obj/mtl.h"

#include "engine/formats/colors.h"
#include "engine/support/encoding.h"
#include "engine/support/files.h"
#include "engine/support/text.h"

namespace gnomon::obj {
namespace {

float read_finite(TextReader& reader) {
    const double value = reader.number();
    if (!(std::abs(value) < 1e30)) reader.refuse("{} is not a finite number", value);
    return static_cast<float>(value);
}

/// One number stands for a grey.
vec3 read_color(TextReader& reader) {
    vec3 color(read_finite(reader));
    if (reader.has_word()) {
        color.g = read_finite(reader);
        color.b = read_finite(reader);
    }
    return glm::max(color, 0.0F);
}

vec3 read_reflectance(TextReader& reader) {
    const vec3 color = read_color(reader);
    if (largest_channel(color) < 2) return glm::min(color, 1.0F);
    return {from_srgb(color.r / 255.0), from_srgb(color.g / 255.0), from_srgb(color.b / 255.0)};
}

void read_statement(const std::string& keyword, TextReader& reader, MtlMaterial& material) {
    using M = MtlMaterial;
    static const std::map<std::string, std::optional<float> M::*> numbers{
        {"ns", &M::shininess}, {"d", &M::dissolve},  {"tr", &M::transparency},   {"ni", &M::ior},
        {"pr", &M::roughness}, {"pm", &M::metallic}, {"illum", &M::illumination}};
    static const std::map<std::string, std::optional<Map> M::*> maps{
        {"map_kd", &M::diffuse_map},   {"map_d", &M::dissolve_map}, {"map_ke", &M::emission_map},
        {"map_bump", &M::bump_map},    {"bump", &M::bump_map},      {"norm", &M::bump_map},
        {"map_pr", &M::roughness_map}, {"map_pm", &M::metallic_map}};
    if (keyword == "kd") material.diffuse = read_reflectance(reader);
    if (keyword == "ks") material.specular = read_reflectance(reader);
    if (keyword == "ke") material.emission = read_color(reader);
    if (keyword == "d" && TextReader(reader).word() == "-halo") reader.word();
    if (const auto number = numbers.find(keyword); number != numbers.end()) {
        material.*number->second = read_finite(reader);
    }
    if (const auto map = maps.find(keyword); map != maps.end()) material.*map->second = read_map(reader);
}

}  // namespace

void read_mtl(const std::filesystem::path& file, Library& library, Warnings& warnings) {
    constexpr int max_errors = 10;
    const std::string bytes = read_file(file);
    std::string storage;
    MtlMaterial before_any;
    MtlMaterial* material = &before_any;
    int errors = 0;
    for (TextReader reader(decode_text(bytes, storage)); !reader.at_end(); reader.next_line()) {
        const std::string keyword = lower_case(reader.word());
        try {
            if (keyword == "newmtl") material = &(library[std::string(reader.rest())] = {file});
            read_statement(keyword, reader, *material);
        } catch (const Error& error) {
            if (++errors > max_errors) fail("{}: too many faults; the rest is not read", file.string());
            warnings.push_back(fmt::format("{}: {}; the line is ignored", file.string(), error.what()));
        }
    }
}

}  // namespace gnomon::obj
