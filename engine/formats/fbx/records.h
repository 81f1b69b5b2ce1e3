#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

/// Reads how an FBX file poses its meshes: the nodes' transforms, the skins, the blend shapes and the clips. The meshes
/// and materials themselves come from assimp. FBX has no public specification, and the facts here follow what ufbx
/// (github.com/ufbx/ufbx) and Blender's importer have found out.
namespace gnomon::fbx {

/// A number, a string or an array. It points into the file's bytes, and is decoded only on demand.
struct Value {
    /// The type's letter in a binary file. A text file has only 'S' for a string, 'W' for a word and 'A' for an array.
    char type = 'W';
    std::string_view bytes;

    // These two give 0 for anything but a number.
    double number() const;
    int64_t integer() const;
};

/// A node of the tree that both the text and the binary form of FBX encode.
struct Record {
    std::string_view name;
    std::vector<Value> values;
    std::vector<Record> children;

    explicit operator bool() const { return !name.empty(); }
    /// The first child of that name, or an empty record.
    const Record& operator[](std::string_view child) const;
    /// An empty value if there are too few.
    Value value(size_t index = 0) const { return index < values.size() ? values[index] : Value(); }

    // These two decode the record's array, which is empty if it has none.
    std::vector<double> numbers() const;
    std::vector<int64_t> integers() const;
};

bool is_binary(std::string_view bytes);

/// Returns a nameless record whose children are the file's sections.
Record parse_records(std::string_view bytes);

}  // namespace gnomon::fbx
