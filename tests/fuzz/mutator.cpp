#include "tests/fuzz/mutator.h"

#include <algorithm>
#include <array>
#include <cstring>

namespace gnomon::test {
namespace {

constexpr auto awkward_numbers = std::to_array<const char*>({"0",
                                                             "-0",
                                                             "-1",
                                                             "255",
                                                             "256",
                                                             "65535",
                                                             "65536",
                                                             "30000000",
                                                             "2147483647",
                                                             "2147483648",
                                                             "-2147483649",
                                                             "4294967295",
                                                             "4294967296",
                                                             "9007199254740993",
                                                             "9223372036854775807",
                                                             "-9223372036854775808",
                                                             "18446744073709551616",
                                                             "0.5",
                                                             "1e38",
                                                             "-3.5e38",
                                                             "1e308",
                                                             "1e999",
                                                             "1e-45",
                                                             "5e-324",
                                                             "nan",
                                                             "inf",
                                                             "1,5",
                                                             "0x10",
                                                             "",
                                                             "null",
                                                             "[]",
                                                             "{}",
                                                             "\"\""});

/// Read as floats, these words include infinity, NaN, and the largest and smallest values.
constexpr auto awkward_words = std::to_array<uint32_t>(
    {0, 1, 3, 0xFF, 0xFFFF, 0x1000000, 0x7F7FFFFF, 0x7F800000, 0x7FFFFFFF, 0x80000000, 0xFF7FFFFF, 0xFFFFFFFF});

constexpr std::string_view awkward_bytes("\0\r\n\t \\/#\"'-,.[]{}()=%\x80\xC2\xFE\xFF", 25);

}  // namespace

Mutator::Piece Mutator::number_at(const std::string& bytes, size_t near) {
    constexpr std::string_view letters = "0123456789.-";
    const size_t digit = bytes.find_first_of(letters.substr(0, 10), near);
    if (digit == std::string::npos) return {};
    const size_t start = bytes.find_last_not_of(letters, digit) + 1;
    return {start, std::min(bytes.find_first_not_of(letters, digit), bytes.size()) - start};
}

Mutator::Piece Mutator::word_at(const std::string& bytes, size_t near) {
    constexpr std::string_view gaps = " \n\",:[]{}";
    const size_t letter = bytes.find_first_not_of(gaps, near);
    if (letter == std::string::npos) return {};
    const size_t start = bytes.find_last_of(gaps, letter) + 1;
    return {start, std::min(bytes.find_first_of(gaps, letter), bytes.size()) - start};
}

Mutator::Piece Mutator::line_at(const std::string& bytes, size_t near) {
    const size_t start = bytes.rfind('\n', near) + 1;
    return {start, std::min(bytes.find('\n', start), bytes.size() - 1) + 1 - start};
}

Mutator::Piece Mutator::brackets_at(const std::string& bytes, size_t near) {
    const size_t start = bytes.find_first_of("[{(", near);
    int depth = 0;
    for (size_t at = start; at < bytes.size(); ++at) {
        if (std::string_view("[{(").find(bytes[at]) != std::string_view::npos) ++depth;
        if (std::string_view("]})").find(bytes[at]) != std::string_view::npos) --depth;
        if (depth == 0) return {start, at + 1 - start};
    }
    return {};
}

Mutator::Piece Mutator::member_at(const std::string& bytes, size_t near) {
    const size_t start = bytes.find_first_of(",{", near);
    const size_t end = start == std::string::npos ? start : bytes.find_first_of(",[]{}", start + 1);
    return end == std::string::npos || bytes[end] != ',' ? number_at(bytes, near) : Piece{start + 1, end - start};
}

void Mutator::change_number(std::string& bytes) {
    const Piece piece = number_at(bytes, below(bytes.size()));
    const bool small = below(2) == 0;
    bytes.replace(piece.start, piece.length,
                  small ? std::to_string(below(12)) : awkward_numbers[below(awkward_numbers.size())]);
}

/// Removes a piece, repeats it, or puts another of its kind in its place.
void Mutator::rearrange(std::string& bytes, Finder find) {
    const Piece piece = find(bytes, below(bytes.size()));
    const Piece other = find(bytes, below(bytes.size()));
    const size_t choice = below(4);
    std::string replacement = choice < 2 ? bytes.substr(other.start, other.length) : "";
    if (choice == 2) {
        for (size_t copies = 2 + below(3) * below(40); copies > 0; --copies) {
            replacement += bytes.substr(piece.start, std::min<size_t>(piece.length, 400));
            if (find == brackets_at && copies > 1) replacement += ',';
        }
    }
    bytes.replace(piece.start, piece.length, replacement);
}

void Mutator::change_binary(std::string& bytes) {
    const size_t at = below(bytes.size());
    const size_t choice = below(8);
    if (choice == 0) {
        bytes.resize(at);
    } else if (choice == 1) {
        bytes.insert(at, 1, awkward_bytes[below(awkward_bytes.size())]);
    } else if (choice < 4) {
        bytes[at] = static_cast<char>(static_cast<uint8_t>(bytes[at]) ^ (1U << below(8)));
    } else {
        const size_t start = choice < 6 ? at - at % 4 : at;
        const uint32_t word = awkward_words[below(awkward_words.size())];
        std::memcpy(&bytes[start], &word, std::min(size_t{1} << below(3), bytes.size() - start));
    }
}

void Mutator::mutate(std::string& bytes) {
    if (bytes.empty()) return;
    constexpr std::array<Finder, 4> finders{word_at, line_at, brackets_at, member_at};
    const bool binary = bytes.find('\0') != std::string::npos;
    const size_t choice = below(binary ? 20 : 10);
    if (choice < 5) {
        change_number(bytes);
    } else if (choice < 9) {
        rearrange(bytes, finders[choice - 5]);
    } else {
        change_binary(bytes);
    }
}

}  // namespace gnomon::test
