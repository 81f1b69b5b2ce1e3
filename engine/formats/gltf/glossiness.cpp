#include "engine/formats/gltf/glossiness.h"

#include "engine/formats/colors.h"
#include "engine/formats/images.h"

namespace gnomon::gltf {
namespace {

/// The reflectance of a dielectric at normal incidence (F0).
constexpr float dielectric_f0 = 0.04F;

/// Fits the base colour, with the metalness in alpha, that reflects as the given diffuse and specular colours do.
vec4 fit_metalness(const vec3& color, const vec3& specular) {
    const float strength = largest_channel(specular);
    if (strength <= dielectric_f0) return {color, 0};
    // With m the metalness: diffuse (1 - strength) = colour (1 - F0) (1 - m), and strength = F0 (1 - m) + colour m.
    // This is a quadratic equation in m.
    const vec3 diffuse = color * (1 - strength) / (1 - dielectric_f0);
    const float half_b = (largest_channel(diffuse) + strength - 2 * dielectric_f0) / 2;
    const float root = std::sqrt(half_b * half_b + dielectric_f0 * (strength - dielectric_f0));
    const float metallic = std::clamp((root - half_b) / dielectric_f0, 0.0F, 1.0F);
    return {glm::clamp(diffuse + specular - dielectric_f0 * (1 - metallic), 0.0F, 1.0F), metallic};
}

uint8_t byte_of(float fraction) {
    return static_cast<uint8_t>(std::lround(UINT8_MAX * fraction));
}

/// Bakes the converted maps texel by texel. An absent image counts as white.
struct Baker {
    TextureSource diffuse_image;
    TextureSource gloss_image;
    vec3 diffuse;
    SpecularGlossiness gloss;
    /// Whether to bake the base colour map; otherwise the metallic-roughness map is baked.
    bool makes_color;

    Texture operator()(Warnings& warnings) const {
        const Texture white{"", {1, 1}, std::vector<uint8_t>(4, UINT8_MAX)};
        // The fallback for an image that cannot be read: a half-glossy dielectric.
        const Texture fallback_gloss{"", {1, 1}, {56, 56, 56, 128}};
        const Texture colors = diffuse_image ? try_to_decode(diffuse_image, warnings).value_or(white) : white;
        const Texture gloss_texture =
            gloss_image ? try_to_decode(gloss_image, warnings).value_or(fallback_gloss) : white;
        std::array<float, 256> linear{};
        for (size_t code = 0; code < linear.size(); ++code) linear[code] = from_srgb(static_cast<double>(code) / 255);
        const auto color_of = [&](const uint8_t* rgb) { return vec3(linear[rgb[0]], linear[rgb[1]], linear[rgb[2]]); };
        const auto code_of = [&](float value) {
            // Pick the nearer of the two sRGB codes around the value.
            const auto above = std::lower_bound(linear.begin() + 1, linear.end() - 1, value);
            return static_cast<uint8_t>(above - linear.begin() - (*above - value > value - above[-1] ? 1 : 0));
        };
        return combined(colors, gloss_texture, [&](const uint8_t* color, const uint8_t* specular) {
            const vec4 fit = fit_metalness(diffuse * color_of(color), gloss.specular * color_of(specular));
            if (makes_color) return Texel{code_of(fit.r), code_of(fit.g), code_of(fit.b), color[3]};
            const float glossiness = gloss.glossiness * static_cast<float>(specular[3]) / UINT8_MAX;
            return Texel{0, byte_of(1 - glossiness), byte_of(fit.a), UINT8_MAX};
        });
    }
};

bool have_same_mapping(TextureSlot a, const TextureSlot& b) {
    a.texture = b.texture;
    return a == b;
}

}  // namespace

void convert_glossiness(const SpecularGlossiness& gloss, Material& material, Model& model) {
    TextureSlot& color_map = material.color_map;
    const float strength = largest_channel(gloss.specular);
    material.specular = std::min(strength / dielectric_f0, 1.0F);
    if (gloss.map.texture < 0 && (color_map.texture < 0 || strength <= dielectric_f0)) {
        const vec4 fit = fit_metalness(material.color, gloss.specular);
        material.color = fit;
        material.metallic = fit.a;
        material.roughness = 1 - gloss.glossiness;
        return;
    }
    const auto image = [&](const TextureSlot& slot) {
        return slot.texture < 0 ? nullptr : model.textures[slot.texture];
    };
    // Images with different UV mappings cannot be combined, and then the material is treated as a dielectric.
    const bool combine = color_map.texture < 0 || gloss.map.texture < 0 || have_same_mapping(color_map, gloss.map);
    Baker baker{combine ? image(color_map) : nullptr, image(gloss.map), material.color, gloss, false};
    const TextureSlot layout = gloss.map.texture < 0 ? color_map : gloss.map;
    material.metallic_roughness_map = layout;
    material.metallic_roughness_map.texture = add_texture(model, baker);
    material.metallic = combine ? 1 : 0;
    if (!combine) return;
    baker.makes_color = true;
    color_map = layout;
    color_map.texture = add_texture(model, baker);
    material.color = vec3(1);
}

}  // namespace gnomon::gltf
