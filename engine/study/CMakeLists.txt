gnomon_library(gnomon_study days.cpp grid.cpp perez.cpp readings.cpp sensors.cpp sky_sources.cpp triangles.cpp
    upright.cpp weather.cpp without.cpp)
target_link_libraries(gnomon_study PUBLIC gnomon_scene)
