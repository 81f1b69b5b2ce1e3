gnomon_library(gnomon_settings content.cpp fields.cpp keyed_fields.cpp settings.cpp view.cpp)
target_link_libraries(gnomon_settings PUBLIC gnomon_study gnomon_user_kernel)
