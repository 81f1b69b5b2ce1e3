// gnomon._core. The package around it checks shapes and types, and owns the arrays. It uses only the buffer protocol,
// so it is bound to no version of NumPy.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <deque>
#include "engine/formats/text/encoding.h"
#include "engine/results/devices.h"
#include "engine/scene/measures.h"
#include "python/core/interpreter.h"
#include "python/core/tracer.h"

namespace gnomon::python {
namespace {

namespace py = pybind11;

/// A scene as it was at one time.
struct Snapshot {
    SharedScene scene;
};

/// Memory that an array is made over, with no copy.
struct Block {
    template <class Element>
    explicit Block(std::vector<Element> elements) {
        const auto kept = std::make_shared<std::vector<Element>>(std::move(elements));
        owner = std::shared_ptr<void>(kept, kept->data());
        bytes = static_cast<py::ssize_t>(kept->size() * sizeof(Element));
    }

    std::shared_ptr<void> owner;
    py::ssize_t bytes;
};

Rows rows_of(const char* name, const py::buffer_info& array) {
    std::vector<Rows::Axis> axes;
    for (size_t axis = 0; axis < array.shape.size(); ++axis)
        axes.push_back({static_cast<size_t>(array.shape[axis]), array.strides[axis]});
    return {name, array.ptr, array.itemsize == sizeof(double), std::move(axes)};
}

/// Holds arrays in place for as long as it lives.
class Held {
public:
    const py::buffer_info& operator()(const py::buffer& array) { return arrays_.emplace_back(array.request()); }

    RayArrays rays(const std::array<py::buffer, 4>& arrays) {
        return {rows_of("origins", (*this)(arrays[0])), rows_of("directions", (*this)(arrays[1])),
                rows_of("t_min", (*this)(arrays[2])), rows_of("t_max", (*this)(arrays[3]))};
    }
    HitArrays hits(const std::array<py::buffer, 4>& arrays) {
        void* t = (*this)(arrays[0]).ptr;
        auto* uv = static_cast<vec2*>((*this)(arrays[1]).ptr);
        auto* stored = static_cast<int32_t*>((*this)(arrays[2]).ptr);
        const py::buffer_info& instance = (*this)(arrays[3]);
        return {t, uv, stored, instance.size > 0 ? static_cast<int32_t*>(instance.ptr) : nullptr};
    }

private:
    std::deque<py::buffer_info> arrays_;
};

bool is_brief(const Tracer& tracer, const RayArrays& rays) {
    return rays.origins.count() <= 4096 && !tracer.is_busy();
}

std::vector<std::string> all_readable(std::vector<std::string> texts) {
    for (std::string& text : texts) text = readable(text);
    return texts;
}

void bind_snapshot(py::module_& module) {
    py::enum_<HitField>(module, "HitField")
        .value("object", HitField::object)
        .value("primitive", HitField::primitive)
        .value("normal", HitField::normal)
        .value("position", HitField::position);
    py::class_<Snapshot>(module, "Snapshot")
        .def("names",
             [](const Snapshot& own) {
                 std::vector<std::string> names;
                 for (const Object& object : own.scene->objects) names.push_back(readable(object.name));
                 return names;
             })
        .def(
            "bounds",
            [](const Snapshot& own) {
                const Bounds box = bounds_in(*own.scene, Pose(*own.scene));
                return std::array{box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
            },
            py::call_guard<InEngine>())
        .def("triangles", [](const Snapshot& own) { return placed_triangles(*own.scene->geometry); })
        .def("has_instances", [](const Snapshot& own) { return !own.scene->geometry->instances.empty(); })
        .def("warnings", [](const Snapshot& own) { return all_readable(own.scene->warnings); })
        .def("repairs", [](const Snapshot& own) { return all_readable(own.scene->repairs); })
        .def("describe",
             [](const Snapshot& own, const std::array<py::buffer, 4>& arrays, HitField field, const py::buffer& out) {
                 Held held;
                 const HitArrays hits = held.hits(arrays);
                 const auto count = static_cast<size_t>(held(arrays[2]).size);
                 void* start = held(out).ptr;
                 const InEngine in_engine;
                 describe_hits(*own.scene, hits, count, field, start);
             });
}

void bind_builder(py::module_& module) {
    py::class_<SceneBuilder>(module, "SceneBuilder")
        .def(py::init<const std::filesystem::path&, const Words&>())
        .def("add_mesh",
             [](SceneBuilder& own, const py::buffer& vertices, const py::buffer& faces,
                const std::array<float, 3>& color) {
                 Held held;
                 const Rows positions = rows_of("vertices", held(vertices));
                 const Rows triangles = rows_of("faces", held(faces));
                 const InEngine in_engine;
                 return own.add_mesh(positions, triangles, {color[0], color[1], color[2]});
             })
        .def("add_objects",
             [](SceneBuilder& own, size_t mesh, const std::string& name, const py::buffer& transforms) {
                 Held held;
                 const Rows columns = rows_of("transform", held(transforms));
                 const InEngine in_engine;
                 return own.add_objects(mesh, name, columns);
             })
        .def("mesh_of", &SceneBuilder::mesh_of, py::call_guard<InEngine>())
        .def("copy", &SceneBuilder::copy, py::call_guard<InEngine>())
        .def("snapshot", [](SceneBuilder& own, const py::object& progress) {
            return Snapshot{attend(
                progress, [&](Control& control) { return own.scene(control); }, own.is_built())};
        });
}

py::tuple study(Tracer& own, const Snapshot& snapshot, const Words& words,
                const std::optional<std::array<py::buffer, 2>>& points, const py::object& progress) {
    Held held;
    std::optional<std::array<Rows, 2>> given;
    if (points) given = {rows_of("points", held((*points)[0])), rows_of("normals", held((*points)[1]))};
    const auto [result, json] = attend(progress, [&](Control& control) {
        return own.study(snapshot.scene, words,
                         given ? std::optional(sensors_at((*given)[0], (*given)[1])) : std::nullopt, control);
    });
    const std::vector<Sensor>& sensors = result.sensors.all;
    py::dict arrays;
    const auto add = [&](const std::string& name, const auto& value_of) {
        std::vector<decltype(value_of(0))> values(sensors.size());
        for (size_t i = 0; i < values.size(); ++i) values[i] = value_of(i);
        arrays[name.c_str()] = Block(std::move(values));
    };
    add("position", [&](size_t i) { return sensors[i].position; });
    add("normal", [&](size_t i) { return dvec3(sensors[i].normal); });
    add("area", [&](size_t i) { return double{sensors[i].area}; });
    add("name", [&](size_t i) { return static_cast<double>(sensors[i].name); });
    for (const Column& column : result.columns())
        add(column.name(), [&, &found = result](size_t i) { return found.value(column, i); });
    return py::make_tuple(arrays, all_readable(result.sensors.names), json);
}

void bind_tracer(py::module_& module) {
    using Arrays = std::array<py::buffer, 4>;
    py::class_<Tracer>(module, "Tracer")
        .def(py::init([](const Snapshot& snapshot, const Words& words) {
            return attend(py::none(), [&](Control&) { return std::make_unique<Tracer>(snapshot.scene, words); });
        }))
        .def("device_name", &Tracer::device_name, py::call_guard<InEngine>())
        .def("abandon", &Tracer::abandon)
        .def("take_warnings", [](Tracer& own) { return all_readable(own.take_warnings()); })
        .def(
            "cast",
            [](Tracer& own, const Snapshot& snapshot, const Arrays& in, const Arrays& out, const py::object& progress) {
                Held held;
                const RayArrays rays = held.rays(in);
                const HitArrays hits = held.hits(out);
                attend(
                    progress, [&](Control& control) { own.cast(snapshot.scene, rays, hits, control); },
                    is_brief(own, rays));
            })
        .def("occluded",
             [](Tracer& own, const Snapshot& snapshot, const Arrays& in, const py::buffer& out,
                const py::object& progress) {
                 Held held;
                 const RayArrays rays = held.rays(in);
                 auto* answers = static_cast<bool*>(held(out).ptr);
                 attend(
                     progress, [&](Control& control) { own.occluded(snapshot.scene, rays, answers, control); },
                     is_brief(own, rays));
             })
        .def("render",
             [](Tracer& own, const Snapshot& snapshot, const Words& words, bool for_eye, const py::object& progress) {
                 const StillForm form = for_eye ? StillForm::for_eye : StillForm::linear;
                 Still still = attend(
                     progress, [&](Control& control) { return own.render(snapshot.scene, words, form, control); });
                 return py::make_tuple(for_eye ? Block(std::move(still.rgba)) : Block(std::move(still.values)),
                                       still.size.height, still.size.width);
             })
        .def("probe",
             [](Tracer& own, const Snapshot& snapshot, const Words& words) {
                 return attend(py::none(), [&](Control& control) { return own.probe(snapshot.scene, words, control); });
             })
        .def("study", study);
}

}  // namespace

PYBIND11_MODULE(_core, module) {
    module.attr("version") = GNOMON_VERSION;
    static const py::handle failure = py::exception<Error>(module, "Error", PyExc_RuntimeError).release();
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        // A message may hold a file's bytes.
        const auto raise = [](py::handle kind, const std::string& text) {
            PyErr_SetObject(kind.ptr(), py::bytes(text).attr("decode")("utf-8", "replace").ptr());
        };
        try {
            std::rethrow_exception(std::move(thrown));
        } catch (const UsageError& error) {
            raise(PyExc_ValueError, error.what());
        } catch (const Error& error) {
            raise(failure, error.what());
        }
    });
    py::class_<Block>(module, "Block", py::buffer_protocol()).def_buffer([](Block& own) {
        return py::buffer_info(static_cast<uint8_t*>(own.owner.get()), own.bytes);
    });
    py::module_::import("atexit").attr("register")(py::cpp_function(InEngine::prepare_exit));
    if (const py::module_ os = py::module_::import("os"); py::hasattr(os, "register_at_fork"))
        os.attr("register_at_fork")(py::arg("after_in_child") = py::cpp_function(InEngine::forget_threads));
    bind_snapshot(module);
    bind_builder(module);
    bind_tracer(module);
    module.def(
        "devices", [] { return text_of(json_of(list_devices())); }, py::call_guard<InEngine>());
}

}  // namespace gnomon::python
