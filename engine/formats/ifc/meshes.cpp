#include "engine/formats/ifc/meshes.h"

#include <atomic>

#include "engine/formats/ifc/booleans.h"
#include "engine/formats/ifc/solids.h"
#include "engine/formats/ifc/triangles.h"
#include "engine/formats/parallel.h"

namespace gnomon::ifc {
namespace {

/// Runs `work(index)` in parallel, for pieces of work that may take long.
void for_each_job(size_t count, const Progress& progress, std::string_view stage,
                  const std::function<void(size_t)>& work) {
    std::atomic<size_t> started = 0;
    for_each_block(count, 1, [&](size_t index, size_t) {
        progress.report(static_cast<double>(started++) / static_cast<double>(count), stage);
        work(index);
    });
}

Solids moved(Solids solids, const dmat4& matrix) {
    for (Polyhedron& solid : solids) transform(solid, matrix);
    return solids;
}

class Mesher {
public:
    Mesher(const std::vector<Product>& products, const Units& units) : products_(products), units_(units) {}

    /// Reads each item once, however many products show it.
    void read_items(const Styles& styles, const Progress& progress) {
        std::vector<Item*> jobs;
        for (const Product& product : products_) {
            for (const Piece& piece : product.pieces) {
                const auto [entry, is_new] = items_.try_emplace(piece.item.id(), Item{piece.item});
                if (is_new) jobs.push_back(&entry->second);
                if (product.is_opening || !product.openings.empty()) entry->second.is_operand = true;
            }
        }
        for_each_job(jobs.size(), progress, "Reading IFC", [&](size_t job) {
            Item& item = *jobs[job];
            fill(item.mesh, [&](Context& context) {
                Solids solids = read_solids(item.entity, styles.color_map_of(item.entity), context);
                if (item.is_operand) item.solids = solids;
                item.bounds = bounds_of(solids);
                return solids;
            });
        });
    }

    std::vector<std::vector<PieceMesh>> cut_openings(const Progress& progress) {
        std::vector<std::vector<PieceMesh>> meshes(products_.size());
        for_each_job(products_.size(), progress, "Cutting openings", [&](size_t index) {
            const Product& product = products_[index];
            const std::vector<Tool> tools = tools_for(product);
            for (const Piece& piece : product.pieces) meshes[index].push_back(cut(piece, tools));
        });
        return meshes;
    }

private:
    struct Item {
        Value entity;
        bool is_operand = false;
        Solids solids;  ///< kept only for an operand
        Bounds bounds;
        PieceMesh mesh;
    };

    /// A piece of an opening, in the coordinates of the product that it cuts.
    struct Tool {
        const Item* item;
        dmat4 local;
        Bounds bounds;
    };

    /// Makes a mesh of the solids that `make` returns, or notes why there is none.
    void fill(PieceMesh& mesh, const std::function<Solids(Context&)>& make) {
        try {
            Context context(units_);
            context.booleans = &booleans_;
            Model model = mesh_of(make(context));
            mesh.prototype = model.triangles.empty() ? nullptr : std::make_shared<Model>(std::move(model));
            mesh.has_failed_cuts = mesh.has_failed_cuts || context.failed_cuts > 0;
        } catch (const MissingKernel&) {
            throw;
        } catch (const Error& error) {
            mesh = {.fault = error.what()};
        }
    }

    std::vector<Tool> tools_for(const Product& product) const {
        std::vector<Tool> tools;
        for (const size_t index : product.openings) {
            const Product& opening = products_[index];
            const dmat4 relative = glm::inverse(product.world) * opening.world;
            for (const Piece& piece : opening.pieces) {
                const Item& item = items_.at(piece.item.id());
                tools.push_back({&item, relative * piece.local, transformed(item.bounds, relative * piece.local)});
            }
        }
        return tools;
    }

    PieceMesh cut(const Piece& piece, const std::vector<Tool>& tools) {
        const Item& item = items_.at(piece.item.id());
        PieceMesh mesh = item.mesh;
        mesh.local = piece.local;
        const Bounds bounds = transformed(item.bounds, piece.local);
        Solids near;
        for (const Tool& tool : tools) {
            if (overlap(bounds, tool.bounds, -touching_distance / units_.metres))
                move_into(near, moved(tool.item->solids, tool.local));
        }
        if (near.empty() || !mesh.prototype) return mesh;
        mesh.local = dmat4(1);
        fill(mesh, [&](Context& context) {
            return combine(Operation::subtract, moved(item.solids, piece.local), std::move(near), context);
        });
        return mesh;
    }

    const std::vector<Product>& products_;
    Units units_;
    std::unordered_map<uint64_t, Item> items_;
    BooleanCache booleans_;
};

}  // namespace

std::vector<std::vector<PieceMesh>> make_meshes(const std::vector<Product>& products, const Styles& styles,
                                                const Units& units, const Progress& progress) {
    Mesher mesher(products, units);
    mesher.read_items(styles, progress.slice(0, 0.5));
    return mesher.cut_openings(progress.slice(0.5, 1));
}

}  // namespace gnomon::ifc
