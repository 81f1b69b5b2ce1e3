#include "tests/formats/fbx_file.h"

#include <fmt/ranges.h>
#include <zlib.h>

#include <bit>
#include <glm/gtc/type_ptr.hpp>

namespace gnomon::test {
namespace {

template <class... Functions>
struct Overloaded : Functions... {
    using Functions::operator()...;
};
template <class... Functions>
Overloaded(Functions...) -> Overloaded<Functions...>;

FbxRecord properties_record(const FbxProperties& properties) {
    FbxRecord list{"Properties70"};
    for (const auto& [key, value] : properties) {
        using Values = std::vector<FbxRecord::Value>;
        const std::string& name = key;
        const Overloaded values_of{
            [&](int32_t each) {
                return Values{name, "enum", "", "", each};
            },
            [&](int64_t each) {
                return Values{name, "KTime", "", "", each};
            },
            [&](double each) {
                return Values{name, "Number", "", "", each};
            },
            [&](const dvec3& each) { return Values{name, "Vector3D", "", "", each.x, each.y, each.z}; }};
        list.children.push_back({"P", std::visit(values_of, value)});
    }
    return list;
}

std::vector<double> flattened(const std::vector<dvec3>& points) {
    std::vector<double> numbers;
    for (const dvec3& point : points) numbers.insert(numbers.end(), {point.x, point.y, point.z});
    return numbers;
}

void write_fbx_text(const FbxRecord& record, std::string& text) {
    std::vector<std::string> words;
    const Overloaded word_of{
        [](const std::string& each) { return '"' + each + '"'; },
        [&]<class T>(const std::vector<T>& array) {
            std::vector<std::string> numbers;
            for (const T each : array) {
                numbers.push_back(record.name == "KeyAttrDataFloat"
                                      ? fmt::format("{}", std::bit_cast<int32_t>(static_cast<float>(each)))
                                      : fmt::format("{}", each));
            }
            return fmt::format("*{} {{\n a: {}\n}}", array.size(), fmt::join(numbers, ",\n"));
        },
        [](const auto& each) { return fmt::format("{}", each); }};
    for (const FbxRecord::Value& value : record.values) words.push_back(std::visit(word_of, value));
    text += fmt::format("{}: {}", record.name, fmt::join(words, ", "));
    if (!record.children.empty() || record.values.empty()) {
        text += " {\n; a comment\n";
        for (const FbxRecord& child : record.children) write_fbx_text(child, text);
        text += "}";
    }
    text += "\n";
}

template <class T>
constexpr char fbx_type = std::is_integral_v<T> ? (sizeof(T) == 4 ? 'I' : 'L') : (sizeof(T) == 4 ? 'F' : 'D');

struct FbxBinaryWriter {
    std::string bytes;
    size_t offset_size;
    bool deflates = false;

    std::string offset(uint64_t number) const { return packed<uint64_t>({number}).substr(0, offset_size); }
    static std::string sized(const std::string& data) {
        return packed<uint32_t>({static_cast<uint32_t>(data.size())}) + data;
    }

    template <class T>
    std::string encode(const T& number) {
        return fbx_type<T> + packed<T>({number});
    }
    std::string encode(const std::string& text) {
        const size_t colons = text.find("::");
        if (colons == std::string::npos) return 'S' + sized(text);
        return 'S' + sized(text.substr(colons + 2) + '\0' + '\1' + text.substr(0, colons));
    }
    template <class T>
    std::string encode(const std::vector<T>& array) {
        std::string data = packed(array);
        deflates = !deflates;
        if (deflates) {
            std::vector<Bytef> deflated(compressBound(data.size()));
            uLongf size = deflated.size();
            compress(deflated.data(), &size, reinterpret_cast<const Bytef*>(data.data()), data.size());
            data = packed(deflated).substr(0, size);
        }
        return static_cast<char>(fbx_type<T> - 'A' + 'a') +
               packed<uint32_t>({static_cast<uint32_t>(array.size()), deflates}) + sized(data);
    }

    void write_list(const std::vector<FbxRecord>& records) {
        for (const FbxRecord& record : records) {
            std::string values;
            for (const auto& value : record.values)
                values += std::visit([&](const auto& each) { return encode(each); }, value);
            const size_t start = bytes.size();
            bytes += offset(0) + offset(record.values.size()) + offset(values.size()) +
                     static_cast<char>(record.name.size()) + record.name + values;
            if (!record.children.empty() || record.values.empty()) write_list(record.children);
            bytes.replace(start, offset_size, offset(bytes.size()));
        }
        bytes.append(3 * offset_size + 1, '\0');
    }
};

}  // namespace

int64_t FbxFile::add(const std::string& type, const std::string& subtype, std::optional<int64_t> parent,
                     const FbxProperties& properties, std::vector<FbxRecord> children, const std::string& name) {
    const auto id = static_cast<int64_t>(5'000'000'000 + objects_.size());
    children.push_back(properties_record(properties));
    objects_.push_back({type, {id, type + "::" + name, subtype}, std::move(children)});
    if (parent) connect(id, *parent);
    return id;
}

void FbxFile::connect(int64_t source, int64_t destination, const std::string& property) {
    connections_.push_back({"C", {property.empty() ? "OO" : "OP", source, destination}});
    if (!property.empty()) connections_.back().values.emplace_back(property);
}

int64_t FbxFile::node(int64_t parent, const FbxProperties& properties, const std::string& name) {
    return add("Model", "Mesh", parent, properties, {}, name);
}

int64_t FbxFile::geometry(int64_t node, const std::vector<dvec3>& points, const std::vector<int32_t>& polygons,
                          const std::vector<int32_t>& materials) {
    std::vector<FbxRecord> records{{"Vertices", {flattened(points)}}, {"PolygonVertexIndex", {polygons}}};
    if (!materials.empty()) {
        records.push_back({"LayerElementMaterial",
                           {0},
                           {{"MappingInformationType", {"ByPolygon"}},
                            {"ReferenceInformationType", {"IndexToDirect"}},
                            {"Materials", {materials}}}});
        records.push_back(
            {"Layer", {0}, {{"LayerElement", {}, {{"Type", {"LayerElementMaterial"}}, {"TypedIndex", {0}}}}}});
    }
    return add("Geometry", "Mesh", node, {}, records);
}

int64_t FbxFile::cluster(int64_t skin, int64_t bone, const glm::dmat4& inverse_bind, const std::vector<int32_t>& points,
                         const std::vector<double>& weights) {
    const auto numbers = [](const glm::dmat4& matrix) {
        return std::vector(glm::value_ptr(matrix), glm::value_ptr(matrix) + 16);
    };
    const int64_t id = add("Deformer", "Cluster", skin, {},
                           {{"Indexes", {points}},
                            {"Weights", {weights}},
                            {"Transform", {numbers(inverse_bind)}},
                            {"TransformLink", {numbers(glm::inverse(inverse_bind))}}});
    connect(bone, id);
    return id;
}

int64_t FbxFile::blend_channel(int64_t geometry, double percent, const std::vector<double>& full_weights) {
    return add("Deformer", "BlendShapeChannel", add("Deformer", "BlendShape", geometry), {},
               {{"DeformPercent", {percent}}, {"FullWeights", {full_weights}}});
}

int64_t FbxFile::shape(int64_t channel, const std::vector<int32_t>& points, const std::vector<dvec3>& deltas) {
    return add("Geometry", "Shape", channel, {},
               {{"Indexes", {points}},
                {"Vertices", {flattened(deltas)}},
                {"Normals", {std::vector<double>(3 * deltas.size())}}});
}

int64_t FbxFile::clip(const std::string& name, const FbxProperties& properties) {
    return add("AnimationLayer", "", add("AnimationStack", "", {}, properties, {}, name));
}

void FbxFile::animate(int64_t layer, int64_t object, const std::string& property,
                      const std::map<std::string, std::vector<FbxKey>>& channels, const std::vector<FbxRecord>& more) {
    const int64_t curve_node = add("AnimationCurveNode", "", layer);
    connect(curve_node, object, property);
    for (const auto& [channel, keys] : channels) {
        std::vector<int64_t> times;
        std::vector<float> values;
        std::vector<int32_t> flags;
        std::vector<float> attributes;
        std::vector<int32_t> runs;
        for (size_t at = 0; at < keys.size(); ++at) {
            const FbxKey& key = keys[at];
            times.push_back(std::llround(key.seconds * second));
            values.push_back(key.value);
            if (at == 0 || key.flags != keys[at - 1].flags || key.attributes != keys[at - 1].attributes) {
                flags.push_back(key.flags);
                attributes.insert(attributes.end(), key.attributes.begin(), key.attributes.end());
                runs.push_back(0);
            }
            ++runs.back();
        }
        std::vector<FbxRecord> records{{"KeyTime", {times}},
                                       {"KeyValueFloat", {values}},
                                       {"KeyAttrFlags", {flags}},
                                       {"KeyAttrDataFloat", {attributes}},
                                       {"KeyAttrRefCount", {runs}}};
        records.insert(records.end(), more.begin(), more.end());
        connect(add("AnimationCurve", "", {}, {}, records), curve_node, "d|" + channel);
    }
}

std::string FbxFile::bytes(Form form, int32_t version) const {
    const FbxRecord defaults{"PropertyTemplate", {"FbxNode"}, {properties_record(node_template)}};
    const std::vector<FbxRecord> sections{{"FBXHeaderExtension", {}, {{"FBXVersion", {version}}}},
                                          {"GlobalSettings", {}, {properties_record({{"UpAxis", 1}})}},
                                          {"Definitions", {}, {{"ObjectType", {"Model"}, {defaults}}}},
                                          {"Objects", {}, objects_},
                                          {"Connections", {}, connections_}};
    if (form == Form::text) {
        std::string text = "; FBX project file\n";
        for (const FbxRecord& section : sections) write_fbx_text(section, text);
        return text;
    }
    FbxBinaryWriter writer{"Kaydara FBX Binary  " + packed<char>({0, 0x1A, 0}) + packed<int32_t>({version}),
                           version >= 7500 ? sizeof(uint64_t) : sizeof(uint32_t)};
    writer.write_list(sections);
    return writer.bytes;
}

}  // namespace gnomon::test
