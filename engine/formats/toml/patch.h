#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/formats/toml/table_text.h"

namespace gnomon::scene_file {

/// What becomes of one key.
struct Change {
    std::string key;
    std::optional<std::string> text;  ///< its value as TOML; without one the key goes
    bool only_if_absent = false;
    /// If the key holds a table, these are made in that instead.
    std::optional<std::vector<Change>> inner;
};

using Changes = std::vector<Change>;

/// A key that a file leaves out may take its value from others. Those in `pinned` are spelled out, so that they keep
/// it.
Changes changes_between(const TableText& before, const TableText& after,
                        const std::vector<std::string_view>& pinned = {});

/// Changes some values of a TOML text, and leaves the rest as it is written, comments and all.
class Patch {
public:
    /// Throws if the text is not TOML.
    explicit Patch(std::string_view text);
    ~Patch();
    Patch(const Patch&) = delete;
    Patch& operator=(const Patch&) = delete;

    bool has(std::string_view key) const;
    /// For each table of [[key]], or the one of [key], its `name` or else nothing.
    std::vector<std::string> names_in(std::string_view key) const;

    // A key or a table may be changed only once. Indices are those of the first text.
    void change(const Changes& changes);
    void change(std::string_view key, size_t index, const Changes& changes);
    /// A list that loses all its tables stays as `key = []`.
    void remove(std::string_view key, size_t index);
    /// Adds a table with these keys to [[key]].
    void append(std::string_view key, const Changes& keys) { insert(key, SIZE_MAX, keys); }
    /// The same, but before the table with that index, if there is one.
    void insert(std::string_view key, size_t index, const Changes& keys);
    /// Adds [key], which the text must lack, at the end.
    void add_table(std::string_view key, const Changes& keys);

    std::string result();

private:
    /// Keeps the TOML library out of this header.
    class Editor;

    std::unique_ptr<Editor> editor_;
};

}  // namespace gnomon::scene_file
