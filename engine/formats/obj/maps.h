#pragma once

#include <map>

#include "engine/formats/model.h"
#include "engine/formats/text/text_reader.h"

namespace gnomon::obj {

/// A texture statement of an MTL file.
struct Map {
    std::string file;
    /// With no texture yet.
    TextureSlot slot;
    float bump_scale = 1;
    /// From -imfchan: 0 to 3 for R, G, B and alpha.
    std::optional<size_t> channel;
};

/// Reads the options and the file name that follow the keyword. Nothing if there is no name.
std::optional<Map> read_map(TextReader& reader);

// What follows also serves the formats that assimp reads, whose materials are of the same kind.

/// From a scale and an offset for which V runs upward.
void set_mapping(TextureSlot& slot, const vec2& scale, const vec2& offset);

float roughness_of_phong(float exponent);

/// How a texture is made. Without a source, there is none.
struct Recipe {
    std::string key;
    TextureSource source;
    TextureSlot slot;
};

/// `base`, or white if that is empty, with one channel replaced by a single-valued map. `from` is the map's channel to
/// read; by default its alpha if it has any and `into` is alpha, and otherwise its brightness.
Recipe merged(const Recipe& base, size_t into, const Recipe& map, std::optional<size_t> from = {});

/// A bump map holds either normals or, if it is grey, heights. This gives normals for both.
Recipe as_normals(const Recipe& bumps);

/// Adds textures to a model. Recipes with one key share one texture.
class Recipes {
public:
    explicit Recipes(Model& model) : model_(model) {}

    TextureSlot slot(Recipe recipe);

private:
    Model& model_;
    std::map<std::string, int> textures_;
};

}  // namespace gnomon::obj
