#pragma once

#include <random>
#include <string>

namespace gnomon::test {

/// Damages files in ways that get past a parser's first checks: mostly by whole numbers, words, lines and bracketed
/// values, and in binary data by whole integers and floats.
class Mutator {
public:
    explicit Mutator(uint32_t seed) : engine_(seed) {}

    /// A random number in [0, count), or 0 if `count` is 0.
    size_t below(size_t count) { return count == 0 ? 0 : engine_() % count; }
    /// Makes one change.
    void mutate(std::string& bytes);

private:
    struct Piece {
        size_t start = 0;
        size_t length = 0;
    };
    using Finder = Piece (*)(const std::string& bytes, size_t near);

    static Piece number_at(const std::string& bytes, size_t near);
    static Piece word_at(const std::string& bytes, size_t near);
    static Piece line_at(const std::string& bytes, size_t near);
    static Piece brackets_at(const std::string& bytes, size_t near);
    static Piece member_at(const std::string& bytes, size_t near);

    void change_number(std::string& bytes);
    void rearrange(std::string& bytes, Finder find);
    void change_binary(std::string& bytes);

    std::mt19937 engine_;
};

}  // namespace gnomon::test
