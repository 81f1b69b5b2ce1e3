#include "app/report/study_files.h"

#include "engine/study/files/readings_file.h"
#include "engine/study/files/tile_files.h"
#include "engine/study/grid.h"
#include "engine/support/files.h"

namespace gnomon {

bool needs_tiles(const std::filesystem::path& file) {
    const std::string extension = lower_extension(file);
    return !file.empty() && extension != ".csv" && extension != ".npy";
}

Bands bands_for(const StudyResult& result, const Column& column) {
    const bool is_change = column.map == StudyMap::difference;
    double max_magnitude = 0;
    for (const StudyMap map : is_change ? std::vector{column.map} : std::vector{StudyMap::with, StudyMap::without}) {
        for (size_t i = 0; i < result.with.size(); ++i)
            max_magnitude = std::max(max_magnitude, std::abs(result.value({column.quantity, map}, i)));
    }
    return {column, max_magnitude};
}

Column mesh_column(const StudyResult& result) {
    return {result.study.weather ? Quantity::irradiation : Quantity::hours,
            result.compares() ? result.study.map : StudyMap::with};
}

void write_study(const std::filesystem::path& file, const StudyResult& result, double scene_size) {
    const std::string extension = lower_extension(file);
    if (extension == ".csv") return write_readings_csv(file, result);
    if (extension == ".npy") return write_readings_npy(file, result);
    const Column column = mesh_column(result);
    const Bands bands = bands_for(result, column);
    std::vector<vec3> colors;
    for (size_t i = 0; i < result.with.size(); ++i) colors.push_back(bands.color_of(result.value(column, i)));
    const auto write = [&](const Sensors& sensors) {
        if (extension == ".ply") return write_tiles_ply(file, sensors, colors);
        write_tiles_glb(file, sensors, colors, result.zenith);
    };
    if (result.sensors.is_grid()) return write(result.sensors);
    Sensors squares = result.sensors;
    add_tiles_to_points(squares, scene_size, result.zenith);
    write(squares);
}

}  // namespace gnomon
