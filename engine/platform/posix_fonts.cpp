#include <fontconfig/fontconfig.h>

#include <memory>

#include "engine/platform/fonts.h"

namespace gnomon::platform {

std::vector<FontFile> system_fonts(bool bold) {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> wanted(
        FcNameParse(reinterpret_cast<const FcChar8*>(bold ? "sans-serif:semibold" : "sans-serif")), FcPatternDestroy);
    FcConfigSubstitute(nullptr, wanted.get(), FcMatchPattern);
    FcDefaultSubstitute(wanted.get());
    // Trimming leaves out each font that adds no character to those before it.
    FcResult result = FcResultMatch;
    const std::unique_ptr<FcFontSet, void (*)(FcFontSet*)> sorted(
        FcFontSort(nullptr, wanted.get(), FcTrue, nullptr, &result), FcFontSetDestroy);
    std::vector<FontFile> files;
    for (int i = 0; sorted != nullptr && i < sorted->nfont; ++i) {
        FcChar8* path = nullptr;
        int face = 0;
        FcPatternGetInteger(sorted->fonts[i], FC_INDEX, 0, &face);
        if (FcPatternGetString(sorted->fonts[i], FC_FILE, 0, &path) == FcResultMatch)
            files.push_back({reinterpret_cast<const char*>(path), face});
    }
    return files;
}

}  // namespace gnomon::platform
