#include "app/picture/lettering.h"

#include <gmock/gmock.h>

namespace gnomon::test {
namespace {

constexpr TextStyle style{false, 40};

uint32_t width_of(std::string_view text) {
    return measure_text(text, style).width;
}

std::vector<uint8_t> pixels_of(std::string_view text) {
    return rasterize_text(text, style).coverage;
}

/// The ink in that many columns from the text's left end.
int ink_at_start(std::string_view text, uint32_t columns) {
    const TextBitmap bitmap = rasterize_text(text, style);
    int ink = 0;
    for (size_t at = 0; at < bitmap.coverage.size(); ++at)
        ink += at % bitmap.size.width < bitmap.margin + columns ? bitmap.coverage[at] : 0;
    return ink;
}

bool has_font_for(std::string_view one, std::string_view another) {
    return pixels_of(one) != pixels_of(another);
}

TEST(Lettering, ChineseCharactersAreSquaresOfTheFontsSize) {
    if (!has_font_for("一", "國")) GTEST_SKIP() << "no Chinese font is installed";
    EXPECT_NEAR(width_of("中文模型"), 4 * width_of("國"), 4);
    EXPECT_NEAR(width_of("國"), 0.83 * style.height, 2);
    EXPECT_GT(ink_at_start("國", 99), 3 * ink_at_start("一", 99));
}

TEST(Lettering, HebrewRunsFromTheRightAndArabicJoins) {
    if (!has_font_for("ש", "י") || !has_font_for("ب", "م")) GTEST_SKIP() << "no font has these scripts";
    const uint32_t narrow = width_of("י") - 1;
    EXPECT_EQ(ink_at_start("שי", narrow), ink_at_start("י", narrow));
    EXPECT_LT(width_of("ببب"), 2 * width_of("ب"));
}

TEST(Lettering, LinesBreakAtSpacesOrElseAnywhere) {
    const auto room = static_cast<int>(width_of("hour line")) + 2;
    EXPECT_EQ(rasterize_text("hour line dial", {false, style.height, room}).coverage, pixels_of("hour line\ndial"));
    const Size unbroken = measure_text(std::string(40, 'n'), {false, style.height, static_cast<int>(width_of("nnnn"))});
    EXPECT_EQ(unbroken, (Size{width_of("nnnn"), 10 * style.height}));
    EXPECT_EQ(measure_text("abc", {false, style.height, 1}).height, 3U * style.height);
}

TEST(Lettering, BytesThatAreNotTextAreShownAsSuch) {
    EXPECT_EQ(pixels_of("a\xFF"), pixels_of("a\uFFFD"));
    EXPECT_EQ(width_of(""), 0U);
}

}  // namespace
}  // namespace gnomon::test
