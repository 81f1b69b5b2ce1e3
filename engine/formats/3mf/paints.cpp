#include "engine/formats/3mf/paints.h"

#include "engine/formats/colors.h"
#include "engine/formats/images.h"
#include "engine/support/encoding.h"
#include "engine/support/error.h"
#include "engine/support/text.h"

namespace gnomon::three_mf {
namespace {

vec4 color_of(pugi::xml_node element, std::string_view attribute) {
    const std::optional<vec4> color = parse_color(text(element, attribute));
    if (!color) fail("{} is not a colour of the form #RRGGBB", excerpt(text(element, attribute)));
    return *color;
}

Wrap wrap_of(std::string_view style) {
    if (style == "clamp" || style == "none") return Wrap::clamp;
    return style == "mirror" ? Wrap::mirror : Wrap::repeat;
}

uint32_t index_at(const std::vector<double>& list, size_t at) {
    return at < list.size() ? static_cast<uint32_t>(std::clamp<double>(list[at], 0, INT32_MAX)) : 0;
}

}  // namespace

Paints::Paints(const Package& package, pugi::xml_node resources, Model& model) : package_(package), model_(model) {
    // A resource is defined before everything that uses it.
    for (const pugi::xml_node element : resources.children()) {
        if (text(element, "id").empty() || kind_of(element) == "object") continue;
        elements_[index(element, "id")] = element;
        groups_[index(element, "id")] = kind_of(element) == "multiproperties" ? layered(element) : read_group(element);
    }
}

const Paint& Paints::at(uint32_t group, uint32_t index) const {
    const auto found = groups_.find(group);
    if (found == groups_.end()) fail("the group of properties {} is missing", group);
    if (index >= found->second.size())
        fail("the index {} is out of range: group {} has {} properties", index, group, found->second.size());
    return found->second[index];
}

Paints::Group Paints::read_group(pugi::xml_node group) {
    Group paints;
    const uint32_t texture_material = kind_of(group) == "texture2dgroup" ? textured(index(group, "texid"), vec3(1)) : 0;
    for (const pugi::xml_node entry : group.children()) {
        const std::string_view kind = kind_of(entry);
        if (kind == "base") {
            const vec4 color = color_of(entry, "displaycolor");
            const std::string name = fmt::format("id{}_{}", index(group, "id"), text(entry, "name"));
            paints.push_back({Paint::Kind::material, add_material(model_, {name, color}), color});
        }
        if (kind == "color") paints.push_back(colored(color_of(entry, "color")));
        if (kind == "composite") paints.push_back(mixed(group, entry));
        if (kind == "tex2coord")
            paints.push_back(
                {Paint::Kind::texture, texture_material, vec4(1), vec2(number(entry, "u"), 1 - number(entry, "v"))});
    }
    if (!text(group, "displaypropertiesid").empty())
        model_.scene.warnings.emplace_back("display properties are ignored, so metal and translucent parts look matt");
    return paints;
}

Paint Paints::colored(const vec4& color) {
    if (!vertex_color_material_) vertex_color_material_ = add_material(model_, {"Vertex colours", vec3(1)});
    return {Paint::Kind::color, *vertex_color_material_, color};
}

Paint Paints::mixed(pugi::xml_node group, pugi::xml_node composite) {
    const std::vector<double> bases = numbers(group, "matindices");
    std::vector<double> weights = numbers(composite, "values");
    weights.resize(bases.size());
    vec4 sum(0);
    for (size_t each = 0; each < bases.size(); ++each) {
        const vec3 color = at(index(group, "matid"), index_at(bases, each)).color;
        sum += vec4(color, 1) * static_cast<float>(std::clamp(weights[each], 1e-9, 1.0));
    }
    return colored(sum.a > 0 ? sum / sum.a : vec4(1));
}

Paints::Group Paints::layered(pugi::xml_node group) {
    const std::vector<double> layers = numbers(group, "pids");
    const std::vector<std::string_view> methods = split(text(group, "blendmethods"), ' ');
    std::map<size_t, uint32_t> textures;  // by layer
    Group paints;
    for (const pugi::xml_node entry : group.children()) {
        if (kind_of(entry) != "multi") continue;
        const std::vector<double> indices = numbers(entry, "pindices");
        Paint paint = colored(vec4(1));
        for (size_t layer = 0; layer < layers.size(); ++layer) {
            const Paint& above = at(index_at(layers, layer), index_at(indices, layer));
            const bool multiplies = layer > 0 && layer <= methods.size() && methods[layer - 1] == "multiply";
            if (above.kind != Paint::Kind::texture) {
                paint.color = multiplies ? paint.color * above.color
                                         : glm::mix(paint.color, above.color, layer == 0 ? 1 : above.color.a);
                continue;
            }
            if (!textures.contains(layer)) {
                const uint32_t image = index(elements_.at(index_at(layers, layer)), "texid");
                textures[layer] = multiplies ? above.material : textured(image, paint.color);
            }
            paint = {above.kind, textures[layer], multiplies ? paint.color : vec4(1), above.uv};
        }
        paints.push_back(paint);
    }
    if (textures.size() > 1)
        model_.scene.warnings.emplace_back("of textures that lie in layers, only the top one is shown");
    return paints;
}

uint32_t Paints::textured(uint32_t image, const vec3& under) {
    const auto found = elements_.find(image);
    if (found == elements_.end()) fail("the texture {} is missing", image);
    const pugi::xml_node element = found->second;
    const std::string path(text(element, "path"));
    const auto bytes = package_.has(path) ? std::make_shared<std::string>(package_.read(path)) : nullptr;
    Material material{path.substr(path.rfind('/') + 1), vec3(1)};
    material.color_map.texture = add_texture(model_, [bytes, name = material.name, under](Warnings&) {
        if (!bytes) fail("the texture {} is missing from the archive", readable(name));
        Texture texture = decode_image(name, *bytes);
        const vec4 behind = 255.0F * vec4(to_srgb(under.r), to_srgb(under.g), to_srgb(under.b), 1);
        for (size_t at = 0; at < texture.rgba.size(); at += 4) {
            uint8_t* texel = &texture.rgba[at];
            const vec4 seen =
                glm::mix(behind, vec4(texel[0], texel[1], texel[2], 255), static_cast<float>(texel[3]) / 255);
            for (int channel = 0; channel < 4; ++channel)
                texel[channel] = static_cast<uint8_t>(std::lround(seen[channel]));
        }
        return texture;
    });
    material.color_map.wrap_u = wrap_of(text(element, "tilestyleu"));
    material.color_map.wrap_v = wrap_of(text(element, "tilestylev"));
    material.color_map.nearest = text(element, "filter") == "nearest";
    return add_material(model_, material);
}

}  // namespace gnomon::three_mf
