#pragma once

#include <map>

#include "engine/formats/model.h"
#include "engine/formats/text/text_reader.h"

namespace gnomon::obj {

/// A texture statement of an MTL file.
struct Map {
    std::string file;
    /// The wrap modes and the UV transform. The texture is not set yet.
    TextureSlot slot;
    float bump_scale = 1;
    /// From -imfchan: 0 to 3 for R, G, B and alpha.
    std::optional<size_t> channel;
};

/// Reads the options and the file name that follow the keyword. Returns nothing if there is no name.
std::optional<Map> read_map(TextReader& reader);

// The rest of this header also serves the formats that assimp reads, whose materials are of the same kind.

/// Sets the slot's UV transform from a scale and an offset for which V runs upward.
void set_mapping(TextureSlot& slot, const vec2& scale, const vec2& offset);

float roughness_of_phong(float exponent);
/// Leaves the material matte unless both values are positive.
void set_phong_highlight(Material& material, float strength, float exponent);

/// How to produce a texture. Without a source there is no texture.
struct TextureRecipe {
    std::string key;
    TextureSource source;
    TextureSlot slot;
};

/// Channel packing: `base`, or white if that is empty, with the channel `into` replaced by a scalar map. `from` is the
/// map's channel to read. By default that is its alpha, if it has any and `into` is alpha, and otherwise its
/// brightness.
TextureRecipe merged(const TextureRecipe& base, size_t into, const TextureRecipe& map, std::optional<size_t> from = {});

/// A bump map is either a normal map or a height map. This gives a normal map for both.
TextureRecipe as_normals(const TextureRecipe& bumps);

/// Adds textures to a model. Recipes with the same key share one texture.
class TextureRecipes {
public:
    explicit TextureRecipes(Model& model) : model_(model) {}

    TextureSlot slot(TextureRecipe recipe);

private:
    Model& model_;
    std::map<std::string, int> textures_;
};

}  // namespace gnomon::obj
