#include "engine/support/nearest_word.h"

#include <algorithm>
#include <numeric>
#include <vector>

namespace gnomon {
namespace {

/// The Levenshtein distance.
size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        size_t diagonal = row[0]++;
        for (size_t i = 1; i < row.size(); ++i) {
            const size_t replaced = diagonal + (letter == b[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

}  // namespace

std::string_view nearest_word(std::string_view typed, std::span<const std::string_view> known) {
    std::string_view nearest;
    size_t min_edits = typed.size() / 3 + 2;
    for (const std::string_view word : known) {
        const bool is_prefix = typed.size() >= 4 && word.starts_with(typed);
        const size_t edits = is_prefix ? 1 : edit_distance(typed, word);
        if (edits >= min_edits) continue;
        min_edits = edits;
        nearest = word;
    }
    return nearest;
}

}  // namespace gnomon
