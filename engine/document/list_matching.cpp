#include "engine/document/list_matching.h"

#include <algorithm>
#include <map>

namespace gnomon {
namespace {

/// Equal records have equal sums, and few others do.
double checksum_of(const Record& record) {
    double sum = 0;
    for (const FieldValue& value : record) {
        sum *= 0.9;
        if (const auto* number = std::get_if<double>(&value)) sum += *number;
        if (const auto* vector = std::get_if<dvec3>(&value)) sum += glm::dot(*vector, dvec3(0.31, 0.71, 1.13));
        if (const auto* text = std::get_if<std::string>(&value))
            sum += static_cast<double>(std::hash<std::string>()(*text) % 65521);
    }
    return sum;
}

/// Lower for a closer match. None if the two are taken for different items.
std::optional<size_t> distance_between(const Record& a, const Record& b, uint32_t name_row) {
    size_t differences = 0;
    for (size_t row = 0; row < a.size(); ++row) differences += a[row] != b[row] ? 1 : 0;
    const bool has_same_name = a[name_row] == b[name_row];
    if (has_same_name && a[name_row] != FieldValue(std::string())) return differences;
    // The first row is a light's kind. An item that was renamed may have been changed in one more field.
    const bool is_plausible = has_same_name ? a.front() == b.front() : differences <= 2;
    return is_plausible ? std::optional(a.size() + differences) : std::nullopt;
}

struct Candidate {
    size_t distance;
    size_t shift;  ///< among the items that are left, which breaks ties in favour of the order of the file
    size_t before;
    size_t after;

    auto operator<=>(const Candidate&) const = default;
};

}  // namespace

std::vector<std::optional<size_t>> match_items(OwnerKind kind, const std::vector<Record>& before,
                                               const std::vector<Record>& after) {
    std::multimap<double, size_t> by_checksum;
    for (size_t index = 0; index < after.size(); ++index) by_checksum.emplace(checksum_of(after[index]), index);
    std::vector<std::optional<size_t>> matches(before.size());
    std::vector<size_t> changed;
    for (size_t index = 0; index < before.size(); ++index) {
        const auto [first, last] = by_checksum.equal_range(checksum_of(before[index]));
        const auto same =
            std::find_if(first, last, [&](const auto& each) { return after[each.second] == before[index]; });
        if (same == last) {
            changed.push_back(index);
        } else {
            matches[index] = same->second;
            by_checksum.erase(same);
        }
    }
    std::vector<size_t> unclaimed;
    for (const auto& [checksum, index] : by_checksum) unclaimed.push_back(index);
    std::sort(unclaimed.begin(), unclaimed.end());

    // Only neighbours are compared, so that a script which rewrites thousands of lamps does not stall the window.
    constexpr size_t max_shift = 16;
    const uint32_t name_row = find_row(kind, "name").value();
    std::vector<Candidate> candidates;
    for (size_t i = 0; i < changed.size(); ++i) {
        for (size_t j = i - std::min(i, max_shift); j < std::min(unclaimed.size(), i + max_shift + 1); ++j) {
            if (const auto distance = distance_between(before[changed[i]], after[unclaimed[j]], name_row))
                candidates.push_back({*distance, std::max(i, j) - std::min(i, j), changed[i], unclaimed[j]});
        }
    }
    std::sort(candidates.begin(), candidates.end());
    std::vector<bool> is_claimed(after.size());
    for (const Candidate& candidate : candidates) {
        if (matches[candidate.before] || is_claimed[candidate.after]) continue;
        matches[candidate.before] = candidate.after;
        is_claimed[candidate.after] = true;
    }
    return matches;
}

std::vector<Record> records_of(const Content& content, OwnerKind kind, const std::vector<uint32_t>& ids) {
    std::vector<Record> records;
    records.reserve(ids.size());
    for (const uint32_t id : ids) records.push_back(content.record({kind, id}));
    return records;
}

}  // namespace gnomon
