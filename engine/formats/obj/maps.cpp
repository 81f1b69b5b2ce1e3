#include "engine/formats/obj/maps.h"

#include <algorithm>

#include "engine/formats/images.h"
#include "engine/support/text.h"

namespace gnomon::obj {
namespace {

constexpr size_t alpha = 3;

/// Reads up to three numbers, of which the first two matter. A file's name may start with a number too, so the last
/// word of a line is never taken.
vec2 read_numbers(TextReader& reader, vec2 values, int max_count = 3) {
    for (int index = 0; index < max_count; ++index) {
        TextReader ahead = reader;
        const std::optional<double> value = parse_number(ahead.word());
        if (!value || !(std::abs(*value) < 1e30) || !ahead.has_word()) break;
        if (index < 2) values[index] = static_cast<float>(*value);
        reader = ahead;
    }
    return values;
}

/// Returns false, and leaves the reader where it is, if the next word is not an option.
bool read_option(TextReader& reader, Map& map, vec2& scale, vec2& offset) {
    constexpr std::array<std::string_view, 7> one_word{"-blendu", "-blendv", "-boost",     "-cc",
                                                       "-texres", "-type",   "-colorspace"};
    const TextReader before = reader;
    const std::string option = lower_case(reader.word());
    if (option == "-s") {
        scale = read_numbers(reader, scale);
    } else if (option == "-o") {
        offset = read_numbers(reader, offset);
    } else if (option == "-t" || option == "-mm") {
        read_numbers(reader, {}, option == "-t" ? 3 : 2);
    } else if (option == "-bm") {
        map.bump_scale = read_numbers(reader, vec2(1), 1).x;
    } else if (option == "-clamp") {
        map.slot.wrap_u = map.slot.wrap_v = lower_case(reader.word()) == "on" ? Wrap::clamp : Wrap::repeat;
    } else if (option == "-imfchan") {
        const size_t channel = std::string_view("rgbm").find(reader.word());
        if (channel <= alpha) map.channel = channel;
    } else if (std::find(one_word.begin(), one_word.end(), option) != one_word.end()) {
        reader.word();
    } else {
        reader = before;
        return false;
    }
    return true;
}

template <class Test>
bool any_texel(const Texture& texture, const Test& test) {
    for (size_t at = 0; at < texture.rgba.size(); at += 4) {
        if (test(&texture.rgba[at])) return true;
    }
    return false;
}

Texture merge(const Texture& base, size_t into, const Texture& map, std::optional<size_t> from) {
    if (!from && into == alpha && any_texel(map, [](const uint8_t* texel) { return texel[alpha] < UINT8_MAX; })) {
        from = alpha;
    }
    return combined(base, map, [&](const uint8_t* under, const uint8_t* value) {
        Texel texel{under[0], under[1], under[2], under[alpha]};
        texel[into] = from ? value[*from] : static_cast<uint8_t>((value[0] + value[1] + value[2]) / 3);
        return texel;
    });
}

/// Converts a height map to a normal map. MTL gives heights no unit, so white is taken to be four texels above black.
Texture normal_map_from_heights(const Texture& heights) {
    const size_t width = heights.size.width;
    const size_t height = heights.size.height;
    const auto height_at = [&](size_t x, size_t y) {
        return 4.0F / UINT8_MAX * static_cast<float>(heights.rgba[4 * (y % height * width + x % width)]);
    };
    Texture normals = heights;
    for (size_t y = 0; y < height; ++y) {
        for (size_t x = 0; x < width; ++x) {
            // Green points to the top of the image.
            const vec3 normal = glm::normalize(vec3(height_at(x + width - 1, y) - height_at(x + 1, y),
                                                    height_at(x, y + 1) - height_at(x, y + height - 1), 2));
            for (int axis = 0; axis < 3; ++axis) {
                normals.rgba[4 * (y * width + x) + axis] = static_cast<uint8_t>(128 + 127.5F * normal[axis]);
            }
        }
    }
    return normals;
}

TextureSource with_channel(TextureSource base, size_t into, TextureSource map, std::optional<size_t> from) {
    return [base = std::move(base), into, map = std::move(map), from](Warnings& warnings) {
        const Texture white{"", {1, 1}, std::vector<uint8_t>(4, UINT8_MAX)};
        // If one image cannot be read, the other must still be used.
        std::optional<Texture> under = base ? try_to_decode(base, warnings) : std::nullopt;
        if (!under) return merge(white, into, map(warnings), from);
        const std::optional<Texture> over = try_to_decode(map, warnings);
        return merge(*under, into, over ? *over : white, from);
    };
}

TextureSource as_normal_map(TextureSource bumps) {
    return [bumps = std::move(bumps)](Warnings& warnings) {
        Texture texture = bumps(warnings);
        // A normal map is mostly blue, while a height map, or a photograph that is used as one, is not.
        double blueness = 0;
        for (size_t at = 0; at < texture.rgba.size(); at += 4) blueness += texture.rgba[at + 2] - texture.rgba[at];
        return blueness > 48 * static_cast<double>(texture.size.area()) ? texture : normal_map_from_heights(texture);
    };
}

}  // namespace

std::optional<Map> read_map(TextReader& reader) {
    Map map;
    vec2 scale(1);
    vec2 offset(0);
    while (read_option(reader, map, scale, offset)) {
    }
    map.file = reader.name();
    // Some exporters put the options after the name.
    for (const char* option : {" -bm ", " -s ", " -o ", " -clamp "}) {
        const size_t start = map.file.find(option);
        if (start == std::string::npos) continue;
        const std::string tail = map.file.substr(start) + " name";
        for (TextReader options(tail); read_option(options, map, scale, offset);) {
        }
        map.file.resize(start);
    }
    set_mapping(map.slot, scale, offset);
    return map.file.empty() ? std::nullopt : std::optional(map);
}

void set_mapping(TextureSlot& slot, const vec2& scale, const vec2& offset) {
    // V runs upward in the file and downward in Gnomon, so flip it both before and after the transform.
    slot.u_row = {scale.x, 0, offset.x};
    slot.v_row = {0, scale.y, 1 - scale.y - offset.y};
}

float roughness_of_phong(float exponent) {
    // Convert the exponent to a Beckmann width (Walter et al., 2007), which is the square of the roughness.
    return std::pow(2 / (std::max(exponent, 0.0F) + 2), 0.25F);
}

void set_phong_highlight(Material& material, float strength, float exponent) {
    if (strength <= 0 || exponent <= 0) return;
    material.specular = std::min(2 * strength, 1.0F);
    material.roughness = roughness_of_phong(exponent);
}

TextureRecipe merged(const TextureRecipe& base, size_t into, const TextureRecipe& map, std::optional<size_t> from) {
    if (!map.source) return base;
    return {fmt::format("{}\n{} {} {}", base.key, into, from.value_or(4), map.key),
            with_channel(base.source, into, map.source, from), base.source ? base.slot : map.slot};
}

TextureRecipe as_normals(const TextureRecipe& bumps) {
    return bumps.source ? TextureRecipe{bumps.key + "\nbumps", as_normal_map(bumps.source), bumps.slot} : bumps;
}

TextureSlot TextureRecipes::slot(TextureRecipe recipe) {
    if (!recipe.source) return {};
    const auto [entry, is_new] = textures_.try_emplace(recipe.key);
    if (is_new) entry->second = add_texture(model_, std::move(recipe.source));
    recipe.slot.texture = entry->second;
    return recipe.slot;
}

}  // namespace gnomon::obj
