// gnomon._core. The package around it checks shapes and types, and owns the arrays. The module uses only the buffer
// protocol, so it does not depend on a version of NumPy.
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <deque>
#include "engine/formats/png.h"
#include "engine/results/devices.h"
#include "engine/scene/measures.h"
#include "engine/support/encoding.h"
#include "kernels/common/frame_types.h"
#include "python/core/interpreter.h"
#include "python/core/tracer.h"

namespace gnomon::python {
namespace {

namespace py = pybind11;

/// A scene as it was at one time.
struct Snapshot {
    SharedScene scene;
};

/// Memory that a NumPy array wraps without a copy.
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

/// Keeps Python buffers pinned for as long as it exists.
class PinnedBuffers {
public:
    const py::buffer_info& operator()(const py::buffer& array) { return arrays_.emplace_back(array.request()); }

    RayArrays rays(const std::array<py::buffer, 4>& arrays, bool hit_ground) {
        return {rows_of("origins", (*this)(arrays[0])), rows_of("directions", (*this)(arrays[1])),
                rows_of("t_min", (*this)(arrays[2])), rows_of("t_max", (*this)(arrays[3])), hit_ground};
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
             [](const Snapshot& self) {
                 std::vector<std::string> names;
                 for (const Object& object : self.scene->objects) names.push_back(readable(object.name));
                 return names;
             })
        .def(
            "bounds",
            [](const Snapshot& self) {
                const Bounds box = bounds_in(*self.scene, Pose(*self.scene));
                return std::array{box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z};
            },
            py::call_guard<EngineScope>())
        .def("object_count", [](const Snapshot& self) { return self.scene->objects.size(); })
        .def("triangles", [](const Snapshot& self) { return placed_triangles(*self.scene->geometry); })
        .def("has_instances", [](const Snapshot& self) { return !self.scene->geometry->instances.empty(); })
        .def("warnings", [](const Snapshot& self) { return all_readable(self.scene->warnings); })
        .def("repairs", [](const Snapshot& self) { return all_readable(self.scene->repairs); })
        .def("describe",
             [](const Snapshot& self, const std::array<py::buffer, 4>& arrays, HitField field, const py::buffer& out) {
                 PinnedBuffers pinned;
                 const HitArrays hits = pinned.hits(arrays);
                 const auto count = static_cast<size_t>(pinned(arrays[2]).size);
                 void* start = pinned(out).ptr;
                 const EngineScope engine_scope;
                 describe_hits(*self.scene, hits, count, field, start);
             });
}

void bind_builder(py::module_& module) {
    py::class_<SceneBuilder>(module, "SceneBuilder")
        .def(py::init<const std::filesystem::path&, const Words&>())
        .def("add_mesh",
             [](SceneBuilder& self, const py::buffer& vertices, const py::buffer& faces,
                const std::array<float, 3>& color) {
                 PinnedBuffers pinned;
                 const Rows positions = rows_of("vertices", pinned(vertices));
                 const Rows triangles = rows_of("faces", pinned(faces));
                 const EngineScope engine_scope;
                 return self.add_mesh(positions, triangles, {color[0], color[1], color[2]});
             })
        .def("add_objects",
             [](SceneBuilder& self, size_t mesh, const std::string& name, const py::buffer& transforms) {
                 PinnedBuffers pinned;
                 const Rows columns = rows_of("transform", pinned(transforms));
                 const EngineScope engine_scope;
                 return self.add_objects(mesh, name, columns);
             })
        .def("room", &SceneBuilder::room, py::call_guard<EngineScope>())
        .def("mesh_of", &SceneBuilder::mesh_of, py::call_guard<EngineScope>())
        .def("copy", &SceneBuilder::copy, py::call_guard<EngineScope>())
        .def("snapshot", [](SceneBuilder& self, const py::object& progress) {
            return Snapshot{run_interruptibly(
                progress, [&](Control& control) { return self.scene(control); }, self.is_built())};
        });
}

void bind_edits(py::module_& module) {
    py::enum_<ObjectField>(module, "ObjectField")
        .value("offset", ObjectField::offset)
        .value("rotate", ObjectField::rotate)
        .value("scale", ObjectField::scale)
        .value("hidden", ObjectField::hidden);
    py::class_<ObjectEdits>(module, "ObjectEdits")
        .def(py::init())
        .def(
            "objects_named",
            [](ObjectEdits& self, const Snapshot& snapshot, const std::string& pattern) {
                return self.objects_named(snapshot.scene, pattern);
            },
            py::call_guard<EngineScope>())
        .def("set",
             [](ObjectEdits& self, const Snapshot& snapshot, const py::buffer& objects, ObjectField field,
                const py::buffer& values) {
                 PinnedBuffers pinned;
                 const Rows indices = rows_of("objects", pinned(objects));
                 const Rows rows = rows_of("values", pinned(values));
                 const EngineScope engine_scope;
                 self.set(snapshot.scene, indices, field, rows);
             })
        .def(
            "applied_to",
            [](ObjectEdits& self, const Snapshot& snapshot) { return Snapshot{self.applied_to(snapshot.scene)}; },
            py::call_guard<EngineScope>());
}

/// The array is contiguous, and H x W x 4 bytes.
py::bytes png_of(const py::buffer& picture) {
    const py::buffer_info array = picture.request();
    const Size size{static_cast<uint32_t>(array.shape.at(1)), static_cast<uint32_t>(array.shape.at(0))};
    return encode_png(size, {static_cast<const uint8_t*>(array.ptr), static_cast<size_t>(array.size)});
}

py::tuple study(Tracer& self, const Snapshot& snapshot, const Words& words,
                const std::optional<std::array<py::buffer, 2>>& points, const py::object& progress) {
    PinnedBuffers pinned;
    std::optional<std::array<Rows, 2>> given;
    if (points) given = {rows_of("points", pinned((*points)[0])), rows_of("normals", pinned((*points)[1]))};
    const auto [result, json] = run_interruptibly(progress, [&](Control& control) {
        return self.study(snapshot.scene, words,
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
            return run_interruptibly(py::none(),
                                     [&](Control&) { return std::make_unique<Tracer>(snapshot.scene, words); });
        }))
        .def("device_name", &Tracer::device_name, py::call_guard<EngineScope>())
        .def("abandon", &Tracer::abandon)
        .def("take_warnings", [](Tracer& self) { return all_readable(self.take_warnings()); })
        .def("cast",
             [](Tracer& self, const Snapshot& snapshot, const Arrays& in, bool hit_ground, const Arrays& out,
                const py::object& progress) {
                 PinnedBuffers pinned;
                 const RayArrays rays = pinned.rays(in, hit_ground);
                 const HitArrays hits = pinned.hits(out);
                 run_interruptibly(
                     progress, [&](Control& control) { self.cast(snapshot.scene, rays, hits, control); },
                     is_brief(self, rays));
             })
        .def("occluded",
             [](Tracer& self, const Snapshot& snapshot, const Arrays& in, bool hit_ground, const py::buffer& out,
                const py::object& progress) {
                 PinnedBuffers pinned;
                 const RayArrays rays = pinned.rays(in, hit_ground);
                 auto* answers = static_cast<bool*>(pinned(out).ptr);
                 run_interruptibly(
                     progress, [&](Control& control) { self.occluded(snapshot.scene, rays, answers, control); },
                     is_brief(self, rays));
             })
        .def("render",
             [](Tracer& self, const Snapshot& snapshot, const Words& words, bool for_eye, const py::object& progress) {
                 const StillForm form = for_eye ? StillForm::for_eye : StillForm::linear;
                 Still still = run_interruptibly(
                     progress, [&](Control& control) { return self.render(snapshot.scene, words, form, control); });
                 return py::make_tuple(for_eye ? Block(std::move(still.rgba)) : Block(std::move(still.values)),
                                       still.size.height, still.size.width);
             })
        .def("probe",
             [](Tracer& self, const Snapshot& snapshot, const Words& words) {
                 return run_interruptibly(py::none(),
                                          [&](Control& control) { return self.probe(snapshot.scene, words, control); });
             })
        .def("study", study);
}

}  // namespace

PYBIND11_MODULE(_core, module) {
    module.attr("version") = GNOMON_VERSION;
    module.attr("ground") = GROUND;
    static const py::handle failure = py::exception<Error>(module, "Error", PyExc_RuntimeError).release();
    py::register_local_exception_translator([](std::exception_ptr thrown) {
        // A message may contain a file's bytes, which need not be valid UTF-8.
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
    py::class_<Block>(module, "Block", py::buffer_protocol()).def_buffer([](Block& self) {
        return py::buffer_info(static_cast<uint8_t*>(self.owner.get()), self.bytes);
    });
    py::module_::import("atexit").attr("register")(py::cpp_function(EngineScope::prepare_exit));
    if (const py::module_ os = py::module_::import("os"); py::hasattr(os, "register_at_fork"))
        os.attr("register_at_fork")(py::arg("after_in_child") = py::cpp_function(EngineScope::forget_threads));
    bind_snapshot(module);
    bind_builder(module);
    bind_edits(module);
    bind_tracer(module);
    module.def("encode_png", png_of);
    module.def("set_worker_command", set_worker_command);
    module.def("serve_as_worker", [] { serve_as_worker(); });
    module.def(
        "devices", [] { return text_of(json_of(list_devices())); }, py::call_guard<EngineScope>());
}

}  // namespace gnomon::python
